package mission

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

type operator struct {
	apply func(a, b float64) float64
	// compares gives a yes or no, and joins also takes them.
	compares, joins bool
	// splits may give a fraction.
	splits bool
}

var (
	and   = operator{apply: math.Min, compares: true, joins: true}
	or    = operator{apply: math.Max, compares: true, joins: true}
	power = operator{apply: math.Pow, splits: true}

	operators = map[string]operator{
		"&&": and, "and": and, "||": or, "or": or, "**": power, "^": power,
		"==":  {apply: func(a, b float64) float64 { return bit(a == b) }, compares: true},
		"!=":  {apply: func(a, b float64) float64 { return bit(a < b || a > b) }, compares: true},
		"<":   {apply: func(a, b float64) float64 { return bit(a < b) }, compares: true},
		"<=":  {apply: func(a, b float64) float64 { return bit(a <= b) }, compares: true},
		">":   {apply: func(a, b float64) float64 { return bit(a > b) }, compares: true},
		">=":  {apply: func(a, b float64) float64 { return bit(a >= b) }, compares: true},
		"+":   {apply: func(a, b float64) float64 { return a + b }},
		"-":   {apply: func(a, b float64) float64 { return a - b }},
		"*":   {apply: func(a, b float64) float64 { return a * b }},
		"/":   {apply: divide, splits: true},
		"%":   {apply: math.Mod},
		"min": {apply: math.Min},
		"max": {apply: math.Max},
		"??":  {apply: otherwise},
	}
)

func divide(a, b float64) float64 {
	if b == 0 {
		return math.NaN()
	}
	return a / b
}

func otherwise(a, b float64) float64 {
	if math.IsNaN(a) {
		return b
	}
	return a
}

func (s *scope) operate(name string, a, b value) value {
	op := operators[name]
	var v value
	if sum, bound := weigh(name, a, b); sum != nil && bound <= maxValue {
		v = merged(&a, &b)
		v.linear, v.bound = sum, bound
	} else {
		v = s.joined(&a, &b)
	}
	v.truth = op.compares || name == "??" && a.truth && b.truth
	v.whole = op.compares || v.whole && !op.splits
	v.eval = func(in sim.Values) float64 { return op.apply(a.eval(in), b.eval(in)) }
	return v
}

// weigh returns the result as a weighted sum, if it is one, and a bound on its size.
func weigh(name string, a, b value) (*weightedSum, float64) {
	switch {
	case a.linear == nil || b.linear == nil:
	case name == "+" || name == "-":
		right := b.linear.times(1 - 2*sim.Bit(name == "-"))
		return &weightedSum{a.linear.constant + right.constant, slices.Concat(a.linear.terms, right.terms)}, a.bound + b.bound
	case name == "*" && len(a.reads) == 0:
		return b.linear.times(a.linear.constant), a.bound * b.bound
	case name == "*" && len(b.reads) == 0:
		return a.linear.times(b.linear.constant), a.bound * b.bound
	}
	return nil, 0
}

func (w *weightedSum) times(factor int) *weightedSum {
	scaled := &weightedSum{w.constant * factor, slices.Clone(w.terms)}
	for i := range scaled.terms {
		scaled.terms[i].Times *= factor
	}
	return scaled
}
