package page

import "github.com/teamodds/teamodds/scenarios"

// A Request is the page's whole state, with the changes that it wants made.
type Request struct {
	YAML string `json:"yaml"`
	// Example or Files replaces some or all of the scenario.
	Example string                `json:"example"`
	Files   []scenarios.NamedFile `json:"files"`
	// Folder is set if the Files are all that a folder holds, and were not picked one by one.
	Folder bool   `json:"folder"`
	Edits  []Edit `json:"edits"`
	Ask    Ask    `json:"ask"`
	// Shelf is the last view's.
	Shelf string `json:"shelf"`

	// FormOnly leaves the question unasked, so that the view comes at once, with no Result unless there is a problem.
	FormOnly bool `json:"formOnly"`
	// Narrow is set on a phone.
	Narrow bool `json:"narrow"`

	// Tell, if set, is told of the progress of work that takes over a second, one call at a time.
	Tell func(Progress) `json:"-"`
}
