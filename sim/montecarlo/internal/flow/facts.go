package flow

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// facts are tests that hold in all the trials at some place, with at most one for a variable.
type facts []Test

// mostFacts bounds the work on each block. The oldest go first.
const mostFacts = 12

// rangeOf returns what is known of an operand's value.
func (f facts) rangeOf(o Operand) (low, high int) {
	if o.isConstant() {
		return o.Value, o.Value
	}
	for _, fact := range f {
		if fact.Var == o.Var {
			return fact.Low, fact.High
		}
	}
	return math.MinInt, math.MaxInt
}

func (f *facts) forget(v sim.Var) {
	*f = slices.DeleteFunc(*f, func(fact Test) bool { return fact.Var == v })
}

func (f *facts) learn(v sim.Var, low, high int) {
	f.forget(v)
	if low == math.MinInt && high == math.MaxInt {
		return
	}
	if len(*f) == mostFacts {
		*f = slices.Delete(*f, 0, 1)
	}
	*f = append(*f, Test{v, low, high})
}

// decide returns the outcome of a test, and whether that is known.
func (f facts) decide(test Test) (holds, isKnown bool) {
	low, high := f.rangeOf(Operand{Var: test.Var})
	holds = test.Low <= low && high <= test.High
	return holds, holds || high < test.Low || test.High < low
}

// assume takes in the outcome of a test that was not known.
func (f *facts) assume(test Test, holds bool) {
	low, high := f.rangeOf(Operand{Var: test.Var})
	switch {
	case holds:
		f.learn(test.Var, max(low, test.Low), min(high, test.High))
	case test.Low <= low:
		f.learn(test.Var, test.High+1, high)
	case high <= test.High:
		f.learn(test.Var, low, test.Low-1)
	}
}

// valueOf returns the value that a step gives its variable, if that is known.
func (f facts) valueOf(s *Step) (value int, ok bool) {
	if s.Kind != Copy && (s.Kind != Compute || s.Op == sim.Within || s.Bounds != nil) {
		return 0, false
	}
	x, xHigh := f.rangeOf(s.X)
	y, yHigh := f.rangeOf(s.Y)
	switch {
	case s.Kind == Copy:
		return x, x == xHigh
	case x == xHigh && y == yHigh:
		return s.Op.Apply(x, y), true
	case s.Test.Var == sim.None:
		return 0, false
	}
	holds, isKnown := f.decide(s.Test)
	return sim.Bit(holds), isKnown
}

// setting returns the step that gives a variable a constant.
func setting(v sim.Var, value int) Step { return Step{Kind: Copy, To: v, X: Operand{Value: value}} }

// follow takes in what a step does.
func (f *facts) follow(s *Step) {
	switch {
	case s.Kind == Copy:
		low, high := f.rangeOf(s.X)
		f.learn(s.To, low, high)
	case s.Kind == Compute && decides(s.Op):
		f.learn(s.To, 0, 1)
	default:
		for _, v := range s.writes() {
			f.forget(v)
		}
	}
}

// meet keeps what holds for these trials and for some others, in the memory of f.
func (f facts) meet(other facts) facts {
	both := f[:0]
	for _, fact := range f {
		low, high := other.rangeOf(Operand{Var: fact.Var})
		both.learn(fact.Var, min(low, fact.Low), max(high, fact.High))
	}
	return both
}
