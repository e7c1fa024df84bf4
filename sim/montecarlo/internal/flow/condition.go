package flow

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// MostCases is the most values that one [Switch] tells apart.
const MostCases = 31

// mostTerms bounds how far a condition is taken apart, since its terms may be shared many times over.
const mostTerms = 100

// pickAmong sends each trial to the path of the alternative whose guard it passes, or else to the last path.
func (l *lowering) pickAmong(nodes []*sim.Node, paths []*Block) {
	guard := nodes[0].Guard
	if len(nodes) == 2 && l.coversBoth(guard, nodes[1].Guard) {
		l.jumpOnGuard(nodes[1].Guard, paths[1], paths[0])
		return
	}
	// Rest speaks of all the alternatives. Those up to one that repeats have been written apart.
	if last := len(nodes) - 1; nodes[last].Part.(sim.Block).Rest && !nodes[0].Else {
		nodes = nodes[:last]
	}
	for len(nodes) > 0 {
		cases := casesIn(nodes)
		rest := &Block{}
		first := nodes[0].Guard.Is
		if value := l.operand(guard.If); cases > 2 && !value.isConstant() {
			l.at.Jump = Switch
			l.at.Test = Test{value.Var, first, first + cases - 1}
			l.at.Next = slices.Concat(paths[:cases], []*Block{rest})
		} else {
			cases = 1
			l.jumpOnGuard(nodes[0].Guard, paths[0], rest)
		}
		l.begin(rest)
		nodes = nodes[cases:]
		paths = paths[cases:]
	}
	l.at.goTo(paths[0])
}

// coversBoth reports whether two guards are for the no and the yes of a condition.
func (l *lowering) coversBoth(no, yes sim.Guard) bool {
	return no.Is == 0 && yes.Is == 1 && l.isCondition(yes.If)
}

// casesIn counts the alternatives at the start of nodes that are for one value after another.
func casesIn(nodes []*sim.Node) int {
	cases := 1
	for cases < min(len(nodes), MostCases) && nodes[cases].Guard.Is-cases == nodes[0].Guard.Is {
		cases++
	}
	return cases
}

func (l *lowering) jumpOnGuard(guard sim.Guard, yes, no *Block) {
	l.termsLeft = mostTerms
	switch {
	case guard.If == sim.None:
		l.at.goTo(yes)
	case guard.Is == 1 && l.isCondition(guard.If):
		l.jumpOnYes(guard.If, yes, no)
	case guard.Is == 0 && l.isCondition(guard.If):
		l.jumpOnYes(guard.If, no, yes)
	default:
		l.jumpOnRange(l.operand(guard.If), guard.Is, guard.Is, yes, no)
	}
}

// jumpOnYes tests a condition term by term, so that no trial works out more of it than decides it.
func (l *lowering) jumpOnYes(e sim.Expr, yes, no *Block) {
	condition, ok := l.expanded(e)
	l.termsLeft--
	if !ok || l.termsLeft < 0 || !decides(condition.Op) {
		l.jumpOnValue(e, yes, no)
		return
	}
	second := &Block{}
	switch condition.Op {
	case sim.And:
		l.jumpOnYes(condition.X, second, no)
	case sim.Or:
		l.jumpOnYes(condition.X, yes, second)
	default:
		l.jumpOnComparison(e, condition, yes, no)
		return
	}
	l.begin(second)
	l.jumpOnYes(condition.Y, yes, no)
}

func (l *lowering) jumpOnComparison(e sim.Expr, comparison sim.Binary, yes, no *Block) {
	x := l.original(comparison.X)
	y := l.original(comparison.Y)
	if comparison.Op == sim.Equal && y == sim.Const(0) && l.isCondition(x) {
		l.jumpOnYes(x, no, yes)
		return
	}
	_, xIsTerm := x.(sim.Binary)
	_, yIsTerm := y.(sim.Binary)
	if !xIsTerm && !yIsTerm {
		if test, ok := testOf(l.operand(x), comparison.Op, l.operand(y)); ok {
			l.jumpOnRange(Operand{Var: test.Var}, test.Low, test.High, yes, no)
			return
		}
	}
	l.jumpOnValue(e, yes, no)
}

// jumpOnValue works out an expression, and tests whether it is a yes.
func (l *lowering) jumpOnValue(e sim.Expr, yes, no *Block) {
	value := l.operand(e)
	if l.isCondition(e) {
		l.jumpOnRange(value, 1, 1, yes, no)
		return
	}
	notZero := &Block{}
	l.jumpOnRange(value, 0, 0, no, notZero)
	l.begin(notZero)
	l.jumpOnRange(value, sim.Absent, sim.Absent, no, yes)
}

func (l *lowering) jumpOnRange(value Operand, low, high int, yes, no *Block) {
	switch {
	case !value.isConstant():
		l.at.Jump = Branch
		l.at.Test = Test{value.Var, low, high}
		l.at.Next = []*Block{yes, no}
	case low <= value.Value && value.Value <= high:
		l.at.goTo(yes)
	default:
		l.at.goTo(no)
	}
}

// expanded returns the operation that gives an expression its value, if that is known.
func (l *lowering) expanded(e sim.Expr) (sim.Binary, bool) {
	e = l.original(e)
	if v, ok := e.(sim.Var); ok {
		e = l.valueOf(v)
	}
	binary, ok := e.(sim.Binary)
	return binary, ok
}

// isCondition reports whether an expression is known to be 1 or 0.
func (l *lowering) isCondition(e sim.Expr) bool {
	binary, ok := l.expanded(e)
	return ok && decides(binary.Op)
}

// decides reports whether an operator gives 1 or 0.
func decides(op sim.Op) bool {
	switch op {
	case sim.Equal, sim.NotEqual, sim.Less, sim.LessOrEqual, sim.And, sim.Or:
		return true
	}
	return false
}

// testOf returns the test that says the same as the comparison of a variable with a constant.
func testOf(x Operand, op sim.Op, y Operand) (test Test, ok bool) {
	const lowest, highest = sim.Absent + 1, math.MaxInt
	variable, constant := x, y
	if x.isConstant() {
		variable, constant = y, x
	}
	limit := constant.Value
	if variable.isConstant() || !constant.isConstant() || limit <= lowest || limit == highest {
		return Test{}, false
	}
	gap := sim.Bit(op == sim.Less)
	switch {
	case op == sim.Equal:
		return Test{variable.Var, limit, limit}, true
	case op != sim.Less && op != sim.LessOrEqual:
		return Test{}, false
	case x.isConstant():
		return Test{variable.Var, limit + gap, highest}, true
	}
	return Test{variable.Var, lowest, limit - gap}, true
}
