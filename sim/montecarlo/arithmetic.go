package montecarlo

import (
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/internal/machine"
	"github.com/teamodds/teamodds/sim/montecarlo/internal/flow"
)

// An operand is a column, or with a mask of 0 the one value in its first lane.
type operand struct {
	values *column
	mask   uint
}

// operandOf returns a step's first or second operand.
func (w *worker) operandOf(o flow.Operand, place int) operand {
	if o.Var != sim.None {
		return operand{w.columns[o.Var], batch - 1}
	}
	w.constants[place][0] = o.Value
	return operand{values: &w.constants[place]}
}

// runArithmetic runs a step straight on the columns.
func (w *worker) runArithmetic(step *flow.Step, lanes []lane) {
	to := w.columns[step.To]
	x := w.operandOf(step.X, 0)
	y := w.operandOf(step.Y, 1)
	switch {
	case step.Kind == flow.Compute:
		compute(to, x, step.Op, y, lanes)
	case step.Kind == flow.Add:
		add(to, x, y, lanes, step.Node.Part.(sim.Add))
	case step.X.Var == sim.None:
		w.setAll(to, lanes, step.X.Value)
	default:
		inEachLane(to, x, y, lanes, func(x, _ int) int { return x })
	}
}

func (w *worker) runTally(step *flow.Step, lanes []lane) {
	if step.X.Var == sim.None {
		w.tallies[step.To].add(step.X.Value, int64(len(lanes)))
	} else {
		w.tallies[step.To].addColumn(w.columns[step.X.Var], lanes)
	}
}

func (w *worker) setAll(values *column, lanes []lane, value int) {
	if w.isWhole(lanes) {
		fill(values[:len(lanes)], value)
		return
	}
	for _, l := range lanes {
		values[l%batch] = value
	}
}

// inEachLane must stay small enough to be inlined. Each call is then a loop of its own, with f inlined in it.
func inEachLane(to *column, x, y operand, lanes []lane, f func(x, y int) int) {
	for _, l := range lanes {
		to[l%batch] = f(x.values[uint(l)&x.mask], y.values[uint(l)&y.mask])
	}
}

//go:noinline
func add(to *column, from, old operand, lanes []lane, a sim.Add) {
	inEachLane(to, from, old, lanes, func(from, old int) int { return a.Apply(from, old) })
}

//go:noinline
func compute(to *column, x operand, op sim.Op, y operand, lanes []lane) {
	_, _, _ = to[0], x.values[0], y.values[0]
	x.mask %= batch
	y.mask %= batch
	switch op {
	case sim.Plus:
		inEachLane(to, x, y, lanes, machine.Plus)
	case sim.Minus:
		inEachLane(to, x, y, lanes, machine.Minus)
	case sim.Min:
		inEachLane(to, x, y, lanes, machine.Min)
	case sim.Max:
		inEachLane(to, x, y, lanes, machine.Max)
	case sim.Equal:
		inEachLane(to, x, y, lanes, machine.Equal)
	case sim.Less:
		inEachLane(to, x, y, lanes, machine.Less)
	case sim.LessOrEqual:
		inEachLane(to, x, y, lanes, machine.LessOrEqual)
	case sim.And:
		inEachLane(to, x, y, lanes, machine.And)
	case sim.Or:
		inEachLane(to, x, y, lanes, machine.Or)
	case sim.Within:
		inEachLane(to, x, y, lanes, func(x, limit int) int {
			if limit >= 0 && uint(x+limit) <= 2*uint(limit) {
				return x
			}
			return op.Apply(x, limit)
		})
	default:
		inEachLane(to, x, y, lanes, op.Apply)
	}
}
