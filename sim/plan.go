package sim

import (
	"errors"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/sim/stats"
)

// A Var is a whole number that each trial has its own copy of.
type Var int32

// None is the variable that is not there: it reads as 0 and ignores writes, so
// that a rule can treat an optional result like any other.
const None Var = 0

// Absent is the value of a measure in a trial where it does not exist.
const Absent = stats.Absent

// String returns the name that dumps and errors use, such as "v3".
func (v Var) String() string {
	if v == None {
		return "none"
	}
	return "v" + strconv.Itoa(int(v))
}

// Bit is 1 for true and 0 for false: how a variable holds a yes or no.
func Bit(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func isYes(value int) bool { return value != 0 && value != Absent }

// Limits on one trial. A rule or a loop that goes past them gives [ErrEndless].
const (
	// MaxRolls bounds the rolls of one [Rule].
	MaxRolls = 200_000
	// MaxRounds bounds the rounds of one [While].
	MaxRounds = 100_000
)

// ErrEndless is the error for a rule or a loop that may never end.
var ErrEndless = errors.New("this scenario can go on rolling for ever")

// A Plan is a whole trial: its variables, and the parts that run in order.
type Plan struct {
	Parts []Part
	// Reported lists the variables whose final values are the results.
	Reported []Var
	// Lean leaves out the parts that bear on no result, and any error in them. The odds stay the same, but a seed
	// gives other trials than it does with those parts.
	Lean bool

	starts []int // by Var − 1
	temps  []Var
	// program is set by [Plan.Analyzed].
	program *Program
}

// Var adds a variable that holds start when a trial begins.
func (p *Plan) Var(start int) Var {
	p.starts = append(p.starts, start)
	return Var(len(p.starts))
}

// Temp adds a variable that holds something for a short while, so that the engines may forget
// it between the rounds of any loop that it is first written in. Its user promises that each
// such round writes it before reading it, and that a rule which has it in Writes always sets it.
func (p *Plan) Temp() Var {
	v := p.Var(0)
	p.temps = append(p.temps, v)
	return v
}

// Vars returns how many variables the plan has.
func (p *Plan) Vars() int { return len(p.starts) }

// CopyVars adds the variables that another plan has beyond as many as this one has.
func (p *Plan) CopyVars(other *Plan) {
	first, _ := slices.BinarySearch(other.temps, Var(p.Vars()+1))
	p.temps = append(p.temps, other.temps[first:]...)
	p.starts = append(p.starts, other.starts[p.Vars():]...)
}

// Start returns the value that v has when a trial begins.
func (p *Plan) Start(v Var) int {
	if v == None {
		return 0
	}
	return p.starts[v-1]
}

// Results is what an engine finds out about a plan.
type Results struct {
	// Trials is 0 for an exact answer.
	Trials int64
	// Distributions has an entry for each reported variable.
	Distributions map[Var]stats.Distribution
}

// Of returns the distribution of a reported variable.
func (r *Results) Of(v Var) stats.Distribution { return r.Distributions[v] }
