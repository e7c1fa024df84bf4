package machine

import "github.com/teamodds/teamodds/sim/stats"

// A Change is what a rule does to one variable: it sets it, or adds to it. Both
// are old&Keep + Add, so that the simulator's loops need not branch on which.
type Change struct {
	// Keep has no bits for a set, and all bits for an addition.
	Keep int
	Add  int
}

// Unchanged adds nothing.
var Unchanged = Change{Keep: -1}

// Set returns the change that gives a variable this value.
func Set(value int) Change { return Change{Add: value} }

// Sets reports whether the new value is Add, whatever the old one.
func (c Change) Sets() bool { return c.Keep == 0 }

// Apply returns a variable's new value. Adding to an absent one leaves it absent.
func (c Change) Apply(old int) int {
	kept := old & c.Keep
	value := kept + c.Add
	if kept == stats.Absent {
		value = stats.Absent
	}
	return value
}

// Plus returns the change that is c followed by an addition.
func (c Change) Plus(amount int) Change {
	if amount == stats.Absent || c == Set(stats.Absent) {
		return Set(stats.Absent)
	}
	c.Add += amount
	return c
}
