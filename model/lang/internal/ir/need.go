package ir

import (
	"math"
	"slices"
)

// A need says how much of a value matters: all values under low act like low, and all
// over high like high. Hit points that only fall, and are only asked whether they are
// over 0, need not tell −1 from −9. Holding them at 0 spares the solver most of a fight's states.
type need struct {
	// any is false if the value does not matter at all.
	any       bool
	low, high float64
}

var everything = need{true, math.Inf(-1), math.Inf(1)}

// within narrows a need to the values that can come, and keeps it among them.
func (n need) within(low, high float64) need {
	return need{true, min(max(n.low, low), high), max(min(n.high, high), low)}
}

// An analysis finds the needs of a program's variables, going backwards until they stop growing.
type analysis struct {
	passes int
	grew   bool
}

// patience is the number of passes after which a need that still grows is taken to have no end.
const patience = 3

func (b *Builder) findNeeds() {
	a := &analysis{}
	for _, v := range b.results {
		a.widen(v, everything)
	}
	for a.grew = true; a.grew; a.passes++ {
		a.grew = false
		b.top.findNeeds(a)
	}
}

func (a *analysis) widen(v *Var, n need) {
	n = n.within(v.low, v.high)
	old := v.need
	if old.any {
		n.low = min(n.low, old.low)
		n.high = max(n.high, old.high)
	}
	if old.any && a.passes >= patience && n.low < old.low {
		n.low = v.low
	}
	if old.any && a.passes >= patience && n.high > old.high {
		n.high = v.high
	}
	v.need = n
	a.grew = a.grew || n != old
}

// want notes that so much of an expression matters.
func (a *analysis) want(e *Expr, n need) {
	if e.variable != nil {
		a.widen(e.variable, n)
		return
	}
	if !e.plain || len(e.args) == 0 {
		a.wantAll(e.reads)
		return
	}
	n = n.within(e.Low, e.High)
	x, y := e.args[0], e.args[len(e.args)-1]
	ofX, ofY := everything, everything
	switch e.op {
	case "+":
		ofX = between(n.low-y.High, n.high-y.Low)
		ofY = between(n.low-x.High, n.high-x.Low)
	case "-":
		ofX = between(n.low+y.Low, n.high+y.High)
		ofY = between(x.Low-n.high, x.High-n.low)
	case "*":
		if isPositiveConstant(x) {
			ofY = between(math.Floor(n.low/x.Low), math.Ceil(n.high/x.Low))
		}
		if isPositiveConstant(y) {
			ofX = between(math.Floor(n.low/y.Low), math.Ceil(n.high/y.Low))
		}
	case "//":
		if isPositiveConstant(y) {
			ofX = between((n.low+1)*y.Low-1, n.high*y.Low)
			ofX.low = min(ofX.low, ofX.high)
		}
	case "<":
		ofX = between(y.Low-1, y.High)
		ofY = between(x.Low, x.High+1)
	case "<=":
		ofX = between(y.Low, y.High+1)
		ofY = between(x.Low-1, x.High)
	case "==", "!=":
		ofX = between(y.Low-1, y.High+1)
		ofY = between(x.Low-1, x.High+1)
	case "min", "max", "??":
		ofX, ofY = n, n
	case "when":
		ofY = n
	case "?:":
		a.want(e.args[1], n)
		ofY = n
	}
	a.want(x, ofX)
	if len(e.args) > 1 {
		a.want(y, ofY)
	}
}

func isPositiveConstant(e *Expr) bool {
	x, isKnown := e.Constant()
	return isKnown && x > 0
}

// between returns a need. An end that is far from 0 comes of a bound that is none, and counts as no end.
func between(low, high float64) need {
	const far = 1e10
	n := need{true, low, high}
	if math.Abs(low) > far {
		n.low = everything.low
	}
	if math.Abs(high) > far {
		n.high = everything.high
	}
	return n
}

func (a *analysis) wantAll(vars []*Var) {
	for _, v := range vars {
		a.widen(v, everything)
	}
}

func (block *Block) findNeeds(a *analysis) bool {
	runs := false
	for _, in := range slices.Backward(block.instructions) {
		runs = in.findNeeds(a) || runs
	}
	return runs
}

func (in *assign) findNeeds(a *analysis) bool {
	if in.to.need.any {
		a.want(in.value, between(in.to.need.low, in.to.need.high))
	}
	return in.to.need.any
}

func (in *branch) findNeeds(a *analysis) bool {
	yesRuns := in.yes.findNeeds(a)
	noRuns := in.no.findNeeds(a)
	if yesRuns || noRuns {
		a.widen(in.test, everything)
	}
	return yesRuns || noRuns
}

// A loop always runs, so that one which may never end is found.
func (in *loop) findNeeds(a *analysis) bool {
	a.widen(in.test, everything)
	in.body.findNeeds(a)
	return true
}

func (r *roll) findNeeds(a *analysis) bool {
	asked := r.asked()
	for _, q := range asked {
		a.wantAll(q.reads)
	}
	return len(asked) > 0
}

// held returns the bounds that the variable's values are kept within.
func (v *Var) held() (low, high int) {
	low, high = math.MinInt, math.MaxInt
	if v.need.any && v.need.low > v.low {
		low = int(v.need.low)
	}
	if v.need.any && v.need.high < v.high {
		high = int(v.need.high)
	}
	return low, high
}

// hold keeps a value of the variable within what is needed of it.
func (v *Var) hold(value int) int {
	if isAbsent(value) {
		return value
	}
	low, high := v.held()
	return min(max(value, low), high)
}

// holdAll holds some values of the variable. One that is too large stops the run.
func (v *Var) holdAll(values []int) error {
	low, high := v.held()
	for i, value := range values {
		switch {
		case uint(value+MaxValue) <= 2*MaxValue:
			values[i] = min(max(value, low), high)
		case !isAbsent(value):
			return errOutOfRange
		}
	}
	return nil
}
