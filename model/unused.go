package model

// An Unused is an input that is set, and does nothing in this scenario.
type Unused struct {
	// Path names the input, as a sweep would.
	Path string
	// Why is a short clause, such as "nobody watches". It is empty for an input
	// that none of the scenario's actions so much as looks at.
	Why string
}
