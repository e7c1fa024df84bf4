package ir

import (
	"fmt"
	"math"

	"github.com/teamodds/teamodds/sim"
)

var errOutOfRange = fmt.Errorf("%w: it came to more than %g, which is the limit", sim.ErrOutOfRange, MaxValue)

type operator struct {
	apply func(a, b float64) float64
	// plain does the same to whole numbers, if any operator of the plan does.
	plain sim.Op
	// decides is set if it gives a yes or no.
	decides bool
}

var operators = map[string]operator{
	"&&":   {math.Min, sim.And, true},
	"||":   {math.Max, sim.Or, true},
	"==":   {func(a, b float64) float64 { return bit(a == b) }, sim.Equal, true},
	"!=":   {func(a, b float64) float64 { return bit(a < b || a > b) }, sim.NotEqual, true},
	"<":    {func(a, b float64) float64 { return bit(a < b) }, sim.Less, true},
	"<=":   {func(a, b float64) float64 { return bit(a <= b) }, sim.LessOrEqual, true},
	"+":    {apply: func(a, b float64) float64 { return a + b }, plain: sim.Plus},
	"-":    {apply: func(a, b float64) float64 { return a - b }, plain: sim.Minus},
	"*":    {apply: func(a, b float64) float64 { return a * b }, plain: sim.Times},
	"/":    {apply: divide},
	"//":   {apply: func(a, b float64) float64 { return math.Floor(divide(a, b)) }, plain: sim.Divide},
	"%":    {apply: math.Mod, plain: sim.Modulo},
	"**":   {apply: power},
	"min":  {apply: math.Min, plain: sim.Min},
	"max":  {apply: math.Max, plain: sim.Max},
	"??":   {apply: otherwise, plain: sim.Otherwise},
	"when": {apply: when, plain: sim.When},
}

var functions = map[string]func(float64) float64{
	"abs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "round": math.Round, "int": math.Trunc,
}

// IsFunction reports whether a name is that of a function of one number.
func IsFunction(name string) bool { return functions[name] != nil }

func divide(a, b float64) float64 {
	if b == 0 {
		return math.NaN()
	}
	return a / b
}

func power(a, b float64) float64 {
	if math.IsNaN(a) || math.IsNaN(b) {
		return math.NaN()
	}
	return math.Pow(a, b)
}

func otherwise(a, b float64) float64 {
	if math.IsNaN(a) {
		return b
	}
	return a
}

func when(test, value float64) float64 {
	if test == 1 {
		return value
	}
	return math.NaN()
}

// describe works out what is known of an operation's value, from what is known of its arguments.
func (e *Expr) describe() {
	x, y := e.args[0], e.args[len(e.args)-1]
	e.unary = functions[e.op]
	e.binary = operators[e.op].apply
	e.Low, e.High = e.bounds()
	if math.IsNaN(e.Low) || math.IsNaN(e.High) {
		e.Low, e.High = math.Inf(-1), math.Inf(1)
	}
	e.plain = e.plain && max(-e.Low, e.High) <= largestPlain && e.size <= smallSize
	switch e.op {
	case "?:":
		e.Truth = e.args[1].Truth && y.Truth
	case "??":
		e.Truth = x.Truth && y.Truth
		e.Optional = x.Optional && y.Optional
	case "when":
		e.Optional = true
	case "/", "**":
		e.Whole = e.Whole && e.op == "**" && y.Low >= 0
		e.Optional = e.Optional || e.op == "/" && y.Low <= 0 && y.High >= 0
		e.plain = false
	case "//", "%":
		e.Whole = e.Whole || e.op == "//"
		e.Optional = e.Optional || y.Low <= 0 && y.High >= 0
		// The language's remainder has the sign of x, and the plan's has that of y.
		e.plain = e.plain && (e.op == "//" || x.Low >= 0 && y.Low >= 0)
	case "floor", "ceil", "round", "int":
		e.Whole = true
	}
	if operators[e.op].decides {
		e.Truth = true
		e.Whole = true
		e.Optional = false
	}
}

func (e *Expr) bounds() (low, high float64) {
	x, y := e.args[0], e.args[len(e.args)-1]
	atCorners := func() (low, high float64) {
		f := e.binary
		a, b, c, d := f(x.Low, y.Low), f(x.Low, y.High), f(x.High, y.Low), f(x.High, y.High)
		return min(a, b, c, d), max(a, b, c, d)
	}
	farthest := max(-x.Low, x.High)
	switch e.op {
	case "+", "-", "*", "min", "max":
		return atCorners()
	case "/", "//":
		if y.Low > 0 || y.High < 0 {
			return atCorners()
		}
		if y.Whole {
			return math.Floor(-farthest), farthest
		}
	case "%":
		farthest = min(farthest, max(-y.Low, y.High))
		return max(min(x.Low, 0), -farthest), farthest
	case "**":
		if x.Low >= 1 {
			return atCorners()
		}
	case "??":
		return min(x.Low, y.Low), max(x.High, y.High)
	case "when":
		return y.Low, y.High
	case "?:":
		return min(e.args[1].Low, y.Low), max(e.args[1].High, y.High)
	case "abs":
		return 0, farthest
	case "floor", "ceil", "round", "int":
		return e.unary(x.Low), e.unary(x.High)
	default:
		return 0, 1
	}
	return math.Inf(-1), math.Inf(1)
}
