package ir

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// An Expr is arithmetic on variables. A yes or no is 1 or 0, and an absent measure
// is NaN: arithmetic on it is absent too, and any comparison with it is false.
type Expr struct {
	// Low and High bound its value.
	Low, High float64
	// Truth marks a yes or no, Whole what is never a fraction, and Optional what is known to be absent at times.
	Truth, Whole, Optional bool

	// An Expr is op on args, a variable, the item of a pool, or else a number.
	op       string
	args     []*Expr
	variable *Var
	number   float64
	// unary or binary is what op does, unless that is a choice.
	unary  func(float64) float64
	binary func(a, b float64) float64
	// place is where op is written.
	place place

	reads    []*Var
	usesItem bool
	// size counts its terms, as if none were shared, up to a little over smallSize.
	size int
	// plain is set if a [sim.Expr] can say the same.
	plain bool
}

const (
	smallSize = 64
	// largestPlain is the largest value on the way to a result for which whole-number arithmetic is safe.
	largestPlain = 4e18
)

// Number returns a constant. NaN is the absent measure.
func Number(x float64) *Expr {
	if math.IsNaN(x) {
		return &Expr{number: x, Whole: true, Optional: true, plain: true}
	}
	whole := x == math.Trunc(x)
	return &Expr{number: x, Low: x, High: x, Whole: whole, plain: whole && math.Abs(x) <= largestPlain}
}

// Absent returns the absent measure.
func Absent() *Expr { return Number(math.NaN()) }

// Truth returns a yes or a no.
func Truth(yes bool) *Expr { return Number(bit(yes)).AsTruth() }

// AsTruth returns the same as a yes or no. It must be 1 or 0.
func (e *Expr) AsTruth() *Expr {
	truth := *e
	truth.Truth = true
	return &truth
}

// asNumber returns the same value, but not as a yes or no.
func (e *Expr) asNumber() *Expr {
	if !e.Truth {
		return e
	}
	number := *e
	number.Truth = false
	return &number
}

func bit(yes bool) float64 { return float64(sim.Bit(yes)) }

func read(v *Var) *Expr {
	return &Expr{variable: v, reads: []*Var{v}, Low: v.low, High: v.high, Whole: true, plain: true}
}

// Constant returns the value of an expression that is the same in every trial.
func (e *Expr) Constant() (float64, bool) { return e.number, len(e.reads) == 0 && !e.usesItem }

// UsesItem reports whether the expression depends on the item of a pool.
func (e *Expr) UsesItem() bool { return e.usesItem }

// Same reports whether two expressions are known to be equal.
func Same(a, b *Expr) bool {
	x, xIsConstant := a.Constant()
	y, yIsConstant := b.Constant()
	equalConstants := xIsConstant && yIsConstant && (x == y || math.IsNaN(x) && math.IsNaN(y))
	return a == b || a.Truth == b.Truth && (equalConstants || a.variable != nil && a.variable == b.variable)
}

// equals is a deeper [Same], which also looks into short tests and functions of an item. Either may be nil.
func (e *Expr) equals(other *Expr) bool {
	switch {
	case e == nil || other == nil:
		return e == other
	case Same(e, other):
		return true
	}
	return e.usesItem && other.usesItem && e.op == other.op && e.size <= smallSize &&
		slices.EqualFunc(e.args, other.args, (*Expr).equals)
}

// Apply returns an operator or a function applied to its arguments. The names are those of
// the language, with "?:" for a choice, and "when" for a value that is absent unless a test holds.
func (b *Builder) Apply(op string, args ...*Expr) *Expr {
	b.Spend(1)
	if simpler := b.simplified(op, args); simpler != nil {
		return simpler
	}
	args = slices.Clone(args)
	// The exact solver takes all that one part reads together, so each part reads little.
	if len(readsOf(args...)) > 1 {
		for i, arg := range args {
			args[i] = b.Settle(arg)
		}
	}
	e := &Expr{op: op, args: args, reads: readsOf(args...), Whole: true, plain: true, size: 1, place: b.here()}
	for _, arg := range args {
		e.Whole = e.Whole && arg.Whole
		e.Optional = e.Optional || arg.Optional
		e.plain = e.plain && arg.plain
		e.usesItem = e.usesItem || arg.usesItem
		e.size = min(e.size+arg.size, smallSize+1)
	}
	b.Spend(len(e.reads))
	e.describe()
	if _, constant := e.Constant(); constant {
		folded := Number(new(evaluator).value(e))
		folded.Truth = e.Truth
		return folded
	}
	if e.size > smallSize/2 {
		return b.Settle(e)
	}
	return e
}

// simplified returns a simpler way to say the same, or nil.
func (b *Builder) simplified(op string, args []*Expr) *Expr {
	x, y := args[0], args[len(args)-1]
	first, firstIsKnown := x.Constant()
	last, lastIsKnown := y.Constant()
	switch {
	case op == ">":
		return b.Apply("<", y, x)
	case op == ">=":
		return b.Apply("<=", y, x)
	case op == "floor" && x.op == "/":
		return b.Apply("//", x.args...)
	case op == "+" && firstIsKnown && first == 0:
		return y.asNumber()
	case (op == "+" || op == "-") && lastIsKnown && last == 0:
		return x.asNumber()
	case isComparison(op) && lastIsKnown && y.plain && x.isShifted():
		return b.Apply(op, x.args[0], b.unshifted(y, x))
	case isComparison(op) && firstIsKnown && x.plain && y.isShifted():
		return b.Apply(op, b.unshifted(x, y), y.args[0])
	case (op == "&&" || op == "||") && firstIsKnown:
		if first == bit(op == "&&") {
			return y
		}
		return x
	case (op == "&&" || op == "||") && lastIsKnown:
		return b.simplified(op, []*Expr{y, x})
	case op == "?:" && firstIsKnown && args[1].Truth == y.Truth, op == "when" && firstIsKnown && first == 1:
		return args[len(args)-1-sim.Bit(op == "?:" && first == 1)]
	}
	return nil
}

func isComparison(op string) bool { return op == "==" || op == "!=" || op == "<" || op == "<=" }

// isShifted reports whether the expression is a whole number plus or minus a constant.
func (e *Expr) isShifted() bool {
	if !e.plain || e.op != "+" && e.op != "-" {
		return false
	}
	_, isKnown := e.args[1].Constant()
	return isKnown && max(-e.Low, e.High) <= 2*MaxValue
}

// unshifted takes from a limit what a shifted expression adds.
func (b *Builder) unshifted(limit, shifted *Expr) *Expr {
	if shifted.op == "+" {
		return b.Apply("-", limit, shifted.args[1])
	}
	return b.Apply("+", limit, shifted.args[1])
}

// Not returns the opposite of a yes or no.
func (b *Builder) Not(e *Expr) *Expr { return b.Apply("==", e, Number(0)) }

// Present returns whether a value is there.
func (b *Builder) Present(e *Expr) *Expr {
	e = b.Settle(e)
	return b.Apply("==", e, e)
}

func readsOf(all ...*Expr) []*Var {
	var reads []*Var
	for _, e := range all {
		if e == nil {
			continue
		}
		for _, v := range e.reads {
			if !slices.Contains(reads, v) {
				reads = append(reads, v)
			}
		}
	}
	return reads
}

// An evaluator works out expressions for the values of their variables.
type evaluator struct {
	get  func(*Var) int
	item float64
	// shared holds the values of large expressions, whose terms may be used many times over.
	shared map[*Expr]float64
}

func (ev *evaluator) value(e *Expr) float64 {
	switch {
	case e.variable != nil:
		if x := ev.get(e.variable); x != sim.Absent {
			return float64(x)
		}
		return math.NaN()
	case e.op == "" && e.usesItem:
		return ev.item
	case e.op == "":
		return e.number
	case e.size <= smallSize:
		return ev.apply(e)
	}
	if _, known := ev.shared[e]; !known {
		if ev.shared == nil {
			ev.shared = map[*Expr]float64{}
		}
		ev.shared[e] = ev.apply(e)
	}
	return ev.shared[e]
}

func (ev *evaluator) apply(e *Expr) float64 {
	x := ev.value(e.args[0])
	switch {
	case len(e.args) == 1:
		return e.unary(x)
	case len(e.args) == 2:
		return e.binary(x, ev.value(e.args[1]))
	case x == 1:
		return ev.value(e.args[1])
	}
	return ev.value(e.args[2])
}

// whole returns a value as a variable holds it. One that is too large stops the run.
func (ev *evaluator) whole(e *Expr) (int, error) {
	if e.variable != nil {
		return ev.get(e.variable), nil
	}
	return asWhole(ev.value(e))
}

func asWhole(x float64) (int, error) {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return sim.Absent, nil
	case math.Abs(x) > MaxValue:
		return 0, errOutOfRange
	}
	return int(x), nil
}

// forItem is whole for an expression in one item of a pool.
func (ev evaluator) forItem(e *Expr, item int) (int, error) {
	ev.item = float64(item)
	ev.shared = nil
	return ev.whole(e)
}

// worthOf is forItem for a pool's test or function, whose error comes only if the item is used.
func (ev evaluator) worthOf(e *Expr, item int) int {
	worth, err := ev.forItem(e, item)
	if err != nil {
		// Whatever becomes of so large an item is out of range too.
		return 2 * MaxValue
	}
	return worth
}
