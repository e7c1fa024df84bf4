package montecarlo_test

import (
	"errors"
	"math"
	"reflect"
	"testing"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

// edges holds the values at which the quick loops for arithmetic and for a rule's inputs give way to the slow ones.
var edges = []int{
	7, 2, 0, 1, -1, -16, -17, 47, 48, 64, -8192, 8192,
	math.MaxInt32, math.MaxInt32 + 1, math.MinInt32, math.MinInt32 - 1, math.MaxInt, sim.Absent + 1, sim.Absent,
}

// drawEdge adds a rule that gives a new variable one of the first so many edges.
func drawEdge(plan *sim.Plan, among int) sim.Var {
	v := plan.Var(0)
	plan.Parts = append(plan.Parts, &sim.Single{
		Writes: []sim.Var{v},
		Roll:   sim.Always(sim.Roll{Dice: dice.Plain(1, among)}),
		End:    func(_ sim.Values, face int, out *sim.Out) { out.Set(v, edges[face-1]) },
	})
	return v
}

func TestColumnsAndRulesComputeAlike(t *testing.T) {
	for op := sim.Plus; op < sim.Within; op++ {
		for _, among := range []int{2, 7, 12, len(edges)} {
			plan := &sim.Plan{}
			x := drawEdge(plan, among)
			y := drawEdge(plan, among)
			plain, held, wantPlain, wantHeld := plan.Var(0), plan.Var(0), plan.Var(0), plan.Var(0)
			plan.Reported = []sim.Var{plain, held, wantPlain, wantHeld}
			value := sim.Binary{X: x, Op: op, Y: y}
			atLeast := sim.Binary{X: value, Op: sim.Max, Y: sim.Const(-3)}
			plan.Parts = append(plan.Parts,
				sim.Compute{To: plain, Value: value},
				sim.Compute{To: held, Value: sim.Binary{X: atLeast, Op: sim.Min, Y: sim.Const(50)}},
				&sim.Single{
					Reads:  []sim.Var{x, y},
					Writes: []sim.Var{wantPlain, wantHeld},
					End: func(in sim.Values, _ int, out *sim.Out) {
						want := op.Apply(in.Get(x), in.Get(y))
						out.Set(wantPlain, want)
						out.Set(wantHeld, sim.Min.Apply(sim.Max.Apply(want, -3), 50))
					},
				})
			got := simulate(t, plan, montecarlo.Options{Trials: 5000, Workers: 1})
			areAlike := func(a, b sim.Var) bool { return reflect.DeepEqual(got.Of(a), got.Of(b)) }
			if !areAlike(plain, wantPlain) || !areAlike(held, wantHeld) {
				t.Errorf("%v among %d values gives %v", op, among, got)
			}
		}
	}
}

func TestSumPastItsLimitStopsTheRun(t *testing.T) {
	for limit, want := range map[int]error{14: nil, 13: sim.ErrOutOfRange} {
		plan := &sim.Plan{}
		sum := sim.Binary{X: drawEdge(plan, 4), Op: sim.Plus, Y: drawEdge(plan, 4)}
		plan.Reported = []sim.Var{plan.Var(0)}
		checked := sim.Binary{X: sum, Op: sim.Within, Y: sim.Const(limit)}
		plan.Parts = append(plan.Parts, sim.Compute{To: plan.Reported[0], Value: checked})
		if _, err := montecarlo.Run(t.Context(), plan, montecarlo.Options{Trials: 2000}); !errors.Is(err, want) {
			t.Errorf("7 + 7 within %d gives %v", limit, err)
		}
	}
}
