package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/internal/machine"
)

// A Roll is what a rule asks for next. The zero Roll means the rule has ended.
type Roll struct {
	Dice *dice.Dice
	// Who rolls, and For what, are only for the narrator.
	Who, For string
}

// A Rule is a pure step function over the state S. Keep S small, and clear what
// no longer matters: equal states share one row of the table. The functions
// are mostly called once per state, not per trial, and from several goroutines.
type Rule[S comparable] struct {
	// Reads and Writes list every variable that Start and End use.
	Reads, Writes []Var
	// Start gives the first state. If nil, that is the zero S.
	Start func(in Values) S
	// Roll says which roll comes next. If nil, there is none.
	Roll func(s S) Roll
	// Next gives the state that the roll's outcome leads to.
	Next func(s S, outcome int) S
	// End reports a state that has no further roll.
	End func(s S, out *Out)

	// During and Tell are only for the narrator, and may be nil. In a rule that lasts several turns,
	// During gives the heading that a state's roll comes under: "turn 2".
	During func(s S) string
	// Tell gives a clause for what the roll's outcome means, or "": "the attack misses".
	Tell func(s S, outcome int) string
}

// Single is a rule of at most one roll, which needs no state of its own.
type Single struct {
	Reads, Writes []Var
	// Roll is nil, or returns the zero Roll, when nothing is rolled.
	Roll func(in Values) Roll
	// End gets the roll's outcome, or 0 when nothing was rolled.
	End func(in Values, outcome int, out *Out)
}

// Always is a [Single.Roll] that does not depend on any variable.
func Always(roll Roll) func(Values) Roll { return func(Values) Roll { return roll } }

// ErrUndeclared is the error for a rule that uses a variable which its Reads or Writes do not list.
var ErrUndeclared = errors.New("a rule uses a variable that it does not declare")

// Values holds the variables that a rule reads, until the function that was given it returns.
type Values struct {
	vars   []Var
	values []int
}

// Get returns the value of v, which must be among the rule's Reads.
func (in Values) Get(v Var) int {
	if v == None {
		return 0
	}
	return in.values[position(v, in.vars, "Reads")]
}

// Is reports whether v holds a yes: anything but 0 and [Absent].
func (in Values) Is(v Var) bool { return isYes(in.Get(v)) }

// Out takes the changes that a rule makes, in order. A variable it is not told
// about keeps its value.
type Out struct {
	vars    []Var
	changes []machine.Change
	err     error
}

// Set gives v, which must be among the rule's Writes, a new value.
func (out *Out) Set(v Var, value int) {
	if v != None {
		out.changes[position(v, out.vars, "Writes")] = machine.Set(value)
	}
}

// SetIf makes v a yes or a no.
func (out *Out) SetIf(v Var, yes bool) { out.Set(v, Bit(yes)) }

// Add adds to v without reading it, so that a running total costs no states.
// If v or the amount is [Absent], so is the sum.
func (out *Out) Add(v Var, amount int) {
	if v != None {
		change := &out.changes[position(v, out.vars, "Writes")]
		*change = change.Plus(amount)
	}
}

// Fail stops the whole run with err.
func (out *Out) Fail(err error) { out.err = err }

func newOut(writes []Var) Out {
	return Out{vars: writes, changes: make([]machine.Change, len(writes))}
}

func (out *Out) reset() {
	out.err = nil
	for i := range out.changes {
		out.changes[i] = machine.Unchanged
	}
}

// position finds v among a rule's variables, or else ends the run.
func position(v Var, declared []Var, list string) int {
	i := slices.Index(declared, v)
	if i < 0 {
		machine.Abort(fmt.Errorf("%w: %v is not in its %s", ErrUndeclared, v, list))
	}
	return i
}
