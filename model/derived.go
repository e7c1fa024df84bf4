package model

// A Deriver is a section of inputs, such as a character, that works out some of its numbers
// from the others when they are left out.
type Deriver interface {
	// Derived returns those numbers by key, as they would be if none of them were given.
	Derived() map[string]int
}

// A Derived is what an input comes to, or would, when it is left out.
type Derived struct {
	// Step counts from 1, and is 0 outside a step. Key is the input's, in the section at Path.
	Step      int
	Path, Key string
	Value     int
}

// Derive is [Deriver] for a number that depends on the action, such as a pool made from traits.
func (t *Table) Derive(path, key string, value int) {
	t.sheet.Derived = append(t.sheet.Derived, Derived{t.place.Number, path, key, value})
}
