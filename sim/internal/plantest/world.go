package plantest

import (
	"math"

	"github.com/teamodds/teamodds/sim"
)

// vars is the number of variables in a drawn plan. They are sim.Var 1 upwards.
const vars = 5

// A world is every variable's value, and a spread the chance of each world. This
// is the whole meaning of a plan, with none of the engines' economies.
type (
	world  [1 + vars]int
	spread map[world]float64
)

// A meaning is what a part does to a spread.
type meaning func(spread) spread

// with returns the world with one variable changed.
func (w world) with(v sim.Var, value int) world {
	if v != sim.None {
		w[v] = value
	}
	return w
}

// equallyLikely is the meaning of a part that leads from a world to any of some others.
func equallyLikely(outcomes func(world) []world) meaning {
	return func(before spread) spread {
		after := spread{}
		for w, p := range before {
			all := outcomes(w)
			for _, next := range all {
				after[next] += p / float64(len(all))
			}
		}
		return after
	}
}

// assigns is the meaning of a part that rolls nothing.
func assigns(v sim.Var, value func(world) int) meaning {
	return equallyLikely(func(w world) []world { return []world{w.with(v, value(w))} })
}

// repeated is the meaning of playing a body while a guard holds, at most so many times.
func repeated(guard sim.Guard, rounds int, body []drawn) meaning {
	return func(playing spread) spread {
		done := spread{}
		for round := 0; len(playing) > 0; round++ {
			inside := spread{}
			for w, p := range playing {
				switch {
				case round == rounds || guard.If != sim.None && w[guard.If] != guard.Is:
					done[w] += p
				case p > 1e-20:
					inside[w] += p
				}
			}
			for _, part := range body {
				inside = part.meaning(inside)
			}
			playing = inside
		}
		return done
	}
}

// The reference arithmetic is in floats, where NaN behaves much as sim.Absent should.

func toFloat(x int) float64 {
	if x == sim.Absent {
		return math.NaN()
	}
	return float64(x)
}

func toInt(x float64) int {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return sim.Absent
	}
	return int(x)
}

func plus(x, y int) int { return toInt(toFloat(x) + toFloat(y)) }

func operate(op sim.Op, x, y float64) float64 {
	truth := func(yes bool) float64 { return float64(sim.Bit(yes)) }
	switch op {
	case sim.Plus:
		return x + y
	case sim.Minus:
		return x - y
	case sim.Times:
		return x * y
	case sim.Divide:
		return toFloat(toInt(math.Floor(x / y)))
	case sim.Modulo:
		return x - y*math.Floor(x/y)
	case sim.Min:
		return min(x, y)
	case sim.Max:
		return max(x, y)
	case sim.Equal:
		return truth(x == y)
	case sim.NotEqual:
		return truth(x < y || x > y)
	case sim.Less:
		return truth(x < y)
	case sim.LessOrEqual:
		return truth(x <= y)
	case sim.And:
		return truth(math.Abs(x) > 0 && math.Abs(y) > 0)
	case sim.Or:
		return truth(math.Abs(x) > 0 || math.Abs(y) > 0)
	}
	if math.IsNaN(x) {
		return y
	}
	return x
}

func evaluate(e sim.Expr, w world) float64 {
	switch e := e.(type) {
	case sim.Var:
		return toFloat(w[e])
	case sim.Binary:
		return operate(e.Op, evaluate(e.X, w), evaluate(e.Y, w))
	}
	return toFloat(int(e.(sim.Const)))
}
