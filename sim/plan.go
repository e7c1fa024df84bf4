package sim

import (
	"errors"

	"github.com/teamodds/teamodds/sim/stats"
)

// A Var is a whole number that each trial has its own copy of.
type Var int32

// None is the variable that is not there: it reads as 0 and ignores writes, so
// that a rule can treat an optional result like any other.
const None Var = 0

// Absent is the value of a measure in a trial where it does not exist.
const Absent = stats.Absent

// ErrEndless is returned for a rule that keeps rolling and never ends.
var ErrEndless = errors.New("this scenario can go on rolling for ever")

// maxRolls bounds one rule's rolls in one trial.
const maxRolls = 200_000

// A Plan is a whole trial: its variables, and the parts that run in order.
type Plan struct {
	Parts []Part
	// Reported lists the variables whose final values are the results.
	Reported []Var

	starts []int // by Var − 1
}

// Var adds a variable that holds start when a trial begins.
func (p *Plan) Var(start int) Var {
	p.starts = append(p.starts, start)
	return Var(len(p.starts))
}

// Start returns the value that v has when a trial begins.
func (p *Plan) Start(v Var) int { return p.starts[v-1] }

// A Part is a *[Rule], a *[Single], a [Set], an [Add] or a [Block]. A rule that stands
// in a plan several times has one table for all of them.
type Part interface{ compile(c *compiler) op }

// A Block runs its parts Times times (once if 0), in the trials where the
// variable If equals Is (in all, if None). The test is made before each round,
// and only the block's last part may change If.
type Block struct {
	If    Var
	Is    int
	Times int
	Parts []Part
	// Else says that no trial runs both this block and the one before it.
	Else bool
	// Title heads each round in a story.
	Title string
}

// Set gives Var the value To. At the top of a loop, it also tells the exact
// solver that the last round's value need not be remembered.
type Set struct {
	Var Var
	To  int
}

// Add adds Times × From to To. It needs no table, so it suits values of any
// range. An Absent From adds nothing or, if Strict, makes To Absent.
type Add struct {
	From, To Var
	Times    int
	Strict   bool
}

func (a Add) change(from int) change {
	switch {
	case from != Absent:
		return change{keep: -1, add: a.Times * from}
	case a.Strict:
		return change{add: Absent}
	}
	return unchanged
}

// Size is the most rules that one trial can run.
func Size(parts []Part) int {
	size := 0
	for _, part := range parts {
		if block, ok := part.(Block); ok {
			size += max(block.Times, 1) * Size(block.Parts)
		} else {
			size++
		}
	}
	return size
}

// Bit is 1 for true and 0 for false: how a variable holds a yes or no.
func Bit(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
