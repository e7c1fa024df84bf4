package scenarios

// An Expectation is what check holds one result to.
type Expectation struct {
	// Name is a chance's, or a measure's followed by ".mean".
	Name string
	// Text is the value or range as it was written.
	Text      string
	Low, High Number
	IsRange   bool
	At        Position
}

// Bounds gives the values that pass. A single value has one unit of its last
// digit to either side and, for a chance, one percentage point at most.
func (e Expectation) Bounds(chance bool) (low, high float64) {
	const rounding = 1e-11
	slack := e.Low.Unit
	if e.IsRange {
		slack = 0
	} else if chance {
		slack = min(slack, 0.01)
	}
	return e.Low.Value - slack - rounding, e.High.Value + slack + rounding
}

func (r *reader) expectations(n *node) []Expectation {
	if !n.given() {
		return nil
	}
	if n = r.mapping(n, &Field{}, "expect"); n == nil {
		return nil
	}
	var all []Expectation
	for i, key := range n.keys {
		value := n.items[i]
		low, high, err := ParseRange(value.text)
		if err != nil {
			r.fail(value, "expect", "%s %v; expect a value like 0.65 or 65%%, or a range like 50%%..80%%", value.describe(), err)
		}
		_, _, isRange := cutRange(value.text)
		all = append(all, Expectation{key.text, value.text, low, high, isRange, key.at})
	}
	return all
}
