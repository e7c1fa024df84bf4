package montecarlo

import (
	"math"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/montecarlo/internal/flow"
)

// columnOf returns an operand's values.
func (w *worker) columnOf(o flow.Operand) *column {
	const mostConstants = 64
	if o.Var != sim.None {
		return w.columns[o.Var]
	}
	values := w.constants[o.Value]
	if values == nil {
		if len(w.constants) == mostConstants {
			clear(w.constants)
		}
		values = new(column)
		fill(values[:], o.Value)
		w.constants[o.Value] = values
	}
	return values
}

// runArithmetic runs a step straight on the columns.
func (w *worker) runArithmetic(step *flow.Step, lanes []lane) {
	to := w.columns[step.To]
	if step.Kind == flow.Copy && step.X.Var == sim.None {
		setAll(to, lanes, step.X.Value)
		return
	}
	x := w.columnOf(step.X)
	if step.Kind == flow.Copy {
		for _, l := range lanes {
			to[l%batch] = x[l%batch]
		}
		return
	}
	y := w.columnOf(step.Y)
	for _, l := range lanes[computeSmall(step, to, x, y, lanes):] {
		to[l] = step.Apply(x[l], y[l])
	}
}

func (w *worker) runTally(step *flow.Step, lanes []lane) {
	if step.X.Var == sim.None {
		w.tallies[step.To].add(step.X.Value, int64(len(lanes)))
	} else {
		w.tallies[step.To].addColumn(w.columns[step.X.Var], lanes)
	}
}

func setAll(values *column, lanes []lane, value int) {
	if isWhole(lanes) {
		fill(values[:len(lanes)], value)
		return
	}
	for _, l := range lanes {
		values[l%batch] = value
	}
}

// computeSmall runs a step for as long as its operands fit in 32 bits, and returns how many lanes that is.
// Such numbers are not absent and cannot overflow, so Go's own operators give the right answer.
func computeSmall(step *flow.Step, to, x, y *column, lanes []lane) (done int) {
	_, _, _ = to[0], x[0], y[0]
	if step.Kind == flow.Add {
		return sumSmall(to, x, y, lanes, step.Node.Part.(sim.Add).Times, math.MinInt, math.MaxInt)
	}
	switch step.Op {
	case sim.Plus, sim.Minus:
		low, high, ok := smallRange(step.Bounds)
		if !ok {
			return 0
		}
		return sumSmall(to, x, y, lanes, step.Op.Apply(0, 1), low, high)
	case sim.Times:
		return whileSmall(to, x, y, lanes, func(x, y int) int { return x * y })
	case sim.Min:
		return whileSmall(to, x, y, lanes, func(x, y int) int { return min(x, y) })
	case sim.Max:
		return whileSmall(to, x, y, lanes, func(x, y int) int { return max(x, y) })
	case sim.Equal:
		return whileSmall(to, x, y, lanes, func(x, y int) int { return sim.Bit(x == y) })
	case sim.NotEqual:
		return whileSmall(to, x, y, lanes, func(x, y int) int { return sim.Bit(x != y) })
	case sim.Less:
		return whileSmall(to, x, y, lanes, func(x, y int) int { return sim.Bit(x < y) })
	case sim.LessOrEqual:
		return whileSmall(to, x, y, lanes, func(x, y int) int { return sim.Bit(x <= y) })
	case sim.And:
		return whileSmall(to, x, y, lanes, func(x, y int) int { return sim.Bit(x*y != 0) })
	case sim.Or:
		return whileSmall(to, x, y, lanes, func(x, y int) int { return sim.Bit(x|y != 0) })
	}
	return 0
}

// smallRange returns the range that some bounds hold a small sum to, unless one may refuse it.
func smallRange(bounds []flow.Bound) (low, high int, ok bool) {
	const farthest = 1 << 32
	low, high = -farthest, farthest
	for _, bound := range bounds {
		if bound.Op == sim.Within && max(-low, high) > bound.Limit {
			return 0, 0, false
		}
		low = bound.Op.Apply(low, bound.Limit)
		high = bound.Op.Apply(high, bound.Limit)
	}
	return low, high, true
}

//go:noinline
func sumSmall(to, x, y *column, lanes []lane, times, low, high int) (done int) {
	_, _, _ = to[0], x[0], y[0]
	return whileSmall(to, x, y, lanes, func(x, y int) int { return min(max(x+times*y, low), high) })
}

// whileSmall must stay short enough to be inlined. Each call is then a loop of its own, with f written into it.
func whileSmall(to, x, y *column, lanes []lane, f func(x, y int) int) (done int) {
	for i, l := range lanes {
		a, b := x[l%batch], y[l%batch]
		if a != int(int32(a)) || b != int(int32(b)) {
			return i
		}
		to[l%batch] = f(a, b)
	}
	return len(lanes)
}
