package model

// A Unit is what a strength is counted in: "die" and "dice".
type Unit struct{ One, Many string }

// An Opposed is an action whose other side's strength is not just the numbers under [Game.Opposition].
type Opposed interface {
	// Opposition returns the other side, if there is one.
	Opposition() (Opposition, bool)
}

// An Opposition is how strong the other side is, and how to make it stronger or weaker.
type Opposition struct {
	// Input is the one input that gives the strength, or that would if it were
	// written. Its value is the present strength, if that is known.
	Input
	// Shift is nil if Input is what the scenario goes by. Otherwise it returns the other
	// side made stronger by so much, or as near to that as it can be.
	Shift func(by int) Strength
}

// A Strength is the other side made stronger or weaker.
type Strength struct {
	// By is how much stronger it is, in the game's [Unit].
	By int
	// Changes holds the inputs that make it so.
	Changes []Change
	// Total is what they come to, like "Defense 6".
	Total string
}

// A Change is an input with a new value, and the one that it had.
type Change struct {
	Input
	Before string
}

// OpposeByPenalty records that an opponent's strength comes from [Game.Penalty].
func (t *Table) OpposeByPenalty() {
	if t.sheet.OpposedByPenalty == nil {
		t.sheet.OpposedByPenalty = map[int]bool{}
	}
	t.sheet.OpposedByPenalty[t.place.Number] = true
}
