package ir

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/sim"
)

// A calculator is an evaluator for a batch of trials at once. It suits only short expressions.
type calculator struct {
	sim.Batch
	// stack has a column for each depth of an expression.
	stack [][]float64
}

// resized returns a slice of n items, which may hold anything.
func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// wholes puts an expression's value in each trial, as a variable holds it, into a column.
func (c *calculator) wholes(into []int, e *Expr) error {
	if e.variable != nil {
		copy(into, c.In(e.variable.plan))
		return nil
	}
	for i, x := range c.values(e, 0) {
		if math.Abs(x) <= MaxValue {
			into[i] = int(x)
			continue
		}
		var err error
		if into[i], err = asWhole(x); err != nil {
			return err
		}
	}
	return nil
}

// values returns an expression's value in each trial. It leaves the stack alone under a depth.
func (c *calculator) values(e *Expr, depth int) []float64 {
	for depth >= len(c.stack) {
		c.stack = append(c.stack, nil)
	}
	if len(e.args) == 0 {
		c.stack[depth] = resized(c.stack[depth], c.Size)
		c.load(c.stack[depth], e)
		return c.stack[depth]
	}
	values := c.values(e.args[0], depth)
	switch len(e.args) {
	case 1:
		for i, x := range values {
			values[i] = e.unary(x)
		}
	case 2:
		applyToAll(e, values, c.values(e.args[1], depth+1))
	default:
		yes, no := c.values(e.args[1], depth+1), c.values(e.args[2], depth+2)
		for i, test := range values {
			values[i] = no[i]
			if test == 1 {
				values[i] = yes[i]
			}
		}
	}
	return values
}

// applyToAll applies an operator to two columns, and leaves the result in the first.
// The commonest have loops that make no call.
func applyToAll(e *Expr, xs, ys []float64) {
	switch e.op {
	case "+":
		floats.Add(xs, ys)
	case "-":
		floats.Sub(xs, ys)
	case "*":
		floats.Mul(xs, ys)
	case "/":
		for i, y := range ys {
			xs[i] = divide(xs[i], y)
		}
	default:
		for i, y := range ys {
			xs[i] = e.binary(xs[i], y)
		}
	}
}

// load fills a column with a variable or a number.
func (c *calculator) load(into []float64, e *Expr) {
	if e.variable == nil {
		into[0] = e.number
		for done := 1; done < len(into); done *= 2 {
			copy(into[done:], into[:done])
		}
		return
	}
	for i, x := range c.In(e.variable.plan) {
		into[i] = float64(x)
		if isAbsent(x) {
			into[i] = math.NaN()
		}
	}
}

// An assigner is the [sim.Player] of arithmetic that the plan has no operator for.
type assigner struct {
	*assign
	calculator
}

func (a *assigner) Play(b sim.Batch) error {
	a.Batch = b
	values := b.Out(a.to.plan)
	if err := a.wholes(values, a.value); err != nil {
		return a.place().blame(err)
	}
	return a.place().blame(a.to.holdAll(values))
}
