package mission

import (
	"fmt"
	"math"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// No action's result is larger than maxResult, and no outcome may be larger than
// maxValue, so that no total over repeats can overflow.
const (
	maxResult = 1e11
	maxValue  = 1e15
)

// A value is a compiled expression. A yes or no is 1 or 0, and an absent measure
// is NaN: arithmetic on it is absent too, and any comparison with it is false.
type value struct {
	eval         func(sim.Values) float64
	reads        []sim.Var
	truth, whole bool
	// before holds the rules that work out the parts which were split off.
	before []sim.Part
	// linear is set for a plain weighted sum, which needs no table.
	linear *weightedSum
	bound  float64
}

type weightedSum struct {
	constant int
	terms    []sim.Add
}

func number(x float64) value {
	v := value{eval: func(sim.Values) float64 { return x }, whole: x == math.Trunc(x) || math.IsNaN(x), bound: maxValue}
	if v.whole && math.Abs(x) <= maxValue {
		v.linear, v.bound = &weightedSum{constant: int(x)}, math.Abs(x)
	}
	return v
}

func truth(yes bool) value {
	v := number(bit(yes))
	v.truth = true
	return v
}

func bit(yes bool) float64 { return float64(sim.Bit(yes)) }

func variable(v sim.Var, isTruth bool, bound float64) value {
	if isTruth {
		bound = 1
	}
	return value{
		reads: []sim.Var{v}, truth: isTruth, whole: true, bound: bound,
		linear: &weightedSum{terms: []sim.Add{{From: v, Times: 1, Strict: true}}},
		eval: func(in sim.Values) float64 {
			if x := in.Get(v); x != sim.Absent {
				return float64(x)
			}
			return math.NaN()
		},
	}
}

// into returns the rules that put the value in a variable. about names it in an error.
func (v value) into(to sim.Var, about string) []sim.Part {
	parts := slices.Clone(v.before)
	if v.linear != nil && len(v.reads) > 1 {
		parts = append(parts, sim.Set{Var: to, To: v.linear.constant})
		for _, term := range v.linear.terms {
			term.To = to
			parts = append(parts, term)
		}
		return parts
	}
	return append(parts, &sim.Rule[int]{
		Reads:  v.reads,
		Writes: []sim.Var{to},
		Start: func(in sim.Values) int {
			x := v.eval(in)
			if math.IsNaN(x) || math.IsInf(x, 0) {
				return sim.Absent
			}
			return int(min(max(x, -2*maxValue), 2*maxValue))
		},
		End: func(x int, out *sim.Out) {
			if out.Set(to, x); x != sim.Absent && max(x, -x) > maxValue {
				out.Fail(fmt.Errorf("the expression for %s came to more than %g, which is the limit", about, maxValue))
			}
		},
	})
}

// settled gives a value of several variables a variable of its own.
func (s *scope) settled(v value) value {
	if len(v.reads) == 0 || !v.whole || len(v.reads) == 1 && v.linear != nil {
		return v
	}
	own := s.sheet.Plan.Var(0)
	settled := variable(own, v.truth, min(v.bound, maxValue))
	settled.before = v.into(own, s.about)
	return settled
}

// maxReads is the most variables that one rule of an expression reads, if it can be split.
const maxReads = 3

// joined returns a value that reads what its operands read, which it settles if they read too much.
func (s *scope) joined(operands ...*value) value {
	count := 0
	for _, o := range operands {
		count += len(o.reads)
	}
	for _, o := range operands {
		if len(o.reads) > 1 && (count > maxReads || o.linear != nil && !o.truth) {
			*o = s.settled(*o)
		}
	}
	return merged(operands...)
}

func merged(operands ...*value) value {
	v := value{whole: true, bound: maxValue}
	for _, o := range operands {
		v.reads, v.whole = append(v.reads, o.reads...), v.whole && o.whole
		// A value that is used twice is worked out once.
		if len(o.before) > 0 && !slices.Contains(v.before, o.before[len(o.before)-1]) {
			v.before = append(v.before, o.before...)
		}
	}
	v.reads = slices.Compact(slices.Sorted(slices.Values(v.reads)))
	return v
}

func (s *scope) choose(test, yes, no value) value {
	v := s.joined(&test, &yes, &no)
	v.truth = yes.truth && no.truth
	v.eval = func(in sim.Values) float64 {
		if test.eval(in) == 1 {
			return yes.eval(in)
		}
		return no.eval(in)
	}
	return v
}
