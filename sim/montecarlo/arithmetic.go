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
	if test := step.Test; test.Var != sim.None {
		compare(to, w.columns[test.Var], lanes, test.Low, test.Count())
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
	for _, l := range lanes[computeQuickly(step, to, x, y, lanes):] {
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

// compare gives each lane a 1 if it holds one of so many values, counting from low, and otherwise a 0.
//
//go:noinline
func compare(to, values *column, lanes []lane, low int, count uint) {
	_, _ = to[0], values[0]
	for _, l := range lanes {
		to[l%batch] = sim.Bit(uint(values[l%batch]-low) < count)
	}
}

// computeQuickly runs a step in as many of the first lanes as it has a quick loop for, and returns how many.
// Most loops take operands that fit in 32 bits. Those are not absent and cannot overflow, so Go's operators serve.
func computeQuickly(step *flow.Step, to, x, y *column, lanes []lane) (done int) {
	_, _, _ = to[0], x[0], y[0]
	if step.Kind == flow.Add {
		times := step.Node.Part.(sim.Add).Times
		return whileSmall(to, x, y, lanes, func(x, y int) int { return x + times*y })
	}
	switch step.Op {
	case sim.Plus, sim.Minus:
		return sumSmall(step, to, x, y, lanes)
	case sim.Divide, sim.Modulo:
		return divideSmall(to, x, y, lanes, step.Op == sim.Modulo)
	case sim.Otherwise:
		for _, l := range lanes {
			value, other := x[l%batch], y[l%batch]
			if value == sim.Absent {
				value = other
			}
			to[l%batch] = value
		}
		return len(lanes)
	case sim.When:
		for _, l := range lanes {
			test, value := x[l%batch], y[l%batch]
			// Absent has only the bit that this shifts out.
			if test<<1 == 0 {
				value = sim.Absent
			}
			to[l%batch] = value
		}
		return len(lanes)
	case sim.Within:
		if step.Y.Var != sim.None || step.Y.Value < farthestSum {
			return 0
		}
		return whileSmall(to, x, x, lanes, func(x, _ int) int { return x })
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

// farthestSum bounds the sum of two small numbers.
const farthestSum = 1 << 32

//go:noinline
func sumSmall(step *flow.Step, to, x, y *column, lanes []lane) (done int) {
	_, _, _ = to[0], x[0], y[0]
	low, high := -farthestSum, farthestSum
	for _, bound := range step.Bounds {
		if bound.Op == sim.Within && max(-low, high) > bound.Limit {
			return 0
		}
		low = bound.Op.Apply(low, bound.Limit)
		high = bound.Op.Apply(high, bound.Limit)
	}
	sign := step.Op.Apply(0, 1)
	if low == -farthestSum && high == farthestSum {
		return whileSmall(to, x, y, lanes, func(x, y int) int { return x + sign*y })
	}
	return whileSmall(to, x, y, lanes, func(x, y int) int { return min(max(x+sign*y, low), high) })
}

// divideSmall stops at a negative number too, where Go would round the wrong way.
//
//go:noinline
func divideSmall(to, x, y *column, lanes []lane, wantsRemainder bool) (done int) {
	_, _, _ = to[0], x[0], y[0]
	for i, l := range lanes {
		a, b := uint(x[l%batch]), uint(y[l%batch])
		if a|b > math.MaxInt32 || b == 0 {
			return i
		}
		value := uint32(a) / uint32(b)
		if wantsRemainder {
			value = uint32(a) - value*uint32(b)
		}
		to[l%batch] = int(value)
	}
	return len(lanes)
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
