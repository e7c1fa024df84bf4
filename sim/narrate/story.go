package narrate

import "github.com/teamodds/teamodds/sim"

// A Story is one trial, played with real dice.
type Story struct {
	Lines  []Line
	values []int // by Var
}

// Value returns what v was when the trial ended.
func (s *Story) Value(v sim.Var) int { return s.values[v] }

// A Line is one thing that happened: a heading, a roll or a change.
type Line struct {
	// Heading is the title of a block or a loop, at the start of its Round of at
	// most Rounds. Rounds is 0 for a loop on a condition, and for a heading with its own number.
	Heading       string
	Round, Rounds int

	// Roll has Dice for a roll, which showed Faces and came to Outcome.
	Roll    sim.Roll
	Faces   []Face
	Outcome string
	// Sorted is set for a pool whose dice are looked at one by one, and not just added up or counted.
	Sorted bool
	// Meaning is what the rule makes of that, if it says.
	Meaning string

	// Var is not None for a variable that a part set, From one value To another.
	Var      sim.Var
	From, To int
	// Constant is set if that was a [sim.Set], as when a round begins afresh.
	Constant bool
}

// A Face is what one die showed. Again marks a further roll of the die before it.
type Face struct {
	Value int
	Again bool
}

func (s *Story) passes(guard sim.Guard) bool {
	return guard.If == sim.None || s.values[guard.If] == guard.Is
}
