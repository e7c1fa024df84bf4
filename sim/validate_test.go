package sim_test

import (
	"testing"

	"github.com/teamodds/teamodds/sim"
)

// when returns a block that runs where the variable one has a value.
func when(value int, body ...sim.Part) sim.Block { return sim.Block{If: one, Is: value, Parts: body} }

func otherwise(value int, body ...sim.Part) sim.Block {
	return sim.Block{If: one, Is: value, Else: true, Parts: body}
}

func TestEveryEngineRefusesAnInvalidPlan(t *testing.T) {
	change := increase(one)
	other := increase(zero)
	itself := make([]sim.Part, 2)
	itself[0] = sim.Block{Parts: itself}
	itself[1] = itself[0]
	strangeResult := planOf()
	strangeResult.Reported = []sim.Var{4}
	noNext := &sim.Rule[int]{Roll: func(int) sim.Roll { return sim.Roll{} }, End: func(int, *sim.Out) {}}
	const early = "part 1 (block) changes its guard v2 before the end of a round"
	const both = "has Else, but a trial could run both it and part 1"

	for _, c := range []struct {
		plan  *sim.Plan
		words string
	}{
		{planOf(when(1, change, other)), early},
		{planOf(when(1, sim.Block{Parts: parts(change, other)})), early},
		{planOf(when(1, sim.Block{Times: 2, Parts: parts(change)})), early},
		{planOf(other, sim.Block{Parts: parts(when(1, change, other))}), "part 3 (block) changes its guard"},
		{planOf(otherwise(0)), "no block before it"},
		{planOf(when(1), other, otherwise(0)), "no block before it"},
		{planOf(when(1), otherwise(1)), both},
		{planOf(when(1), otherwise(0), otherwise(1)), both},
		{planOf(when(1, change), otherwise(2)), both},
		{planOf(sim.Block{If: zero, Is: 1}, otherwise(0)), both},
		{planOf(sim.Block{}, sim.Block{Is: 1, Else: true}), both},
		{planOf(sim.Block{Times: -1}), "is to run -1 times"},
		{planOf(sim.While{Parts: parts(other)}), "never changes its guard"},
		{planOf(sim.Set{Var: 4}), "uses v4, which is not one of the plan's variables"},
		{planOf(sim.Add{From: -1, To: one}), "uses v-1"},
		{planOf(sim.Block{If: 9}), "uses v9"},
		{planOf(sim.Compute{To: one, Value: sim.Var(5)}), "uses v5"},
		{strangeResult, "reports v4"},
		{planOf(other, nil), "part 2 is nil"},
		{planOf((*sim.Single)(nil)), "part 1 is nil"},
		{planOf((*sim.Rule[int])(nil)), "part 1 is nil"},
		{planOf(&sim.Single{}), "has no End"},
		{planOf(&sim.Rule[int]{}), "has no End"},
		{planOf(noNext), "has a Roll but no Next"},
		{planOf(sim.Compute{To: one}), "missing operand"},
		{planOf(sim.Compute{To: one, Value: sim.Binary{X: one, Y: one}}), "unknown operator"},
		{planOf(sim.Pool{To: one, Die: d6}), "missing operand"},
		{planOf(sim.Pool{To: one, Size: one}), "has no Die"},
		{planOf(itself...), "nest more than 1000 deep"},
	} {
		t.Run(c.words, func(t *testing.T) {
			checkAllFail(t, c.plan, sim.ErrInvalid, c.words)
			if c.plan.Validate() == nil {
				t.Error("Validate finds nothing")
			}
		})
	}
}

func TestGuardsMayChangeAtTheEnd(t *testing.T) {
	change := increase(one)
	other := increase(zero)
	for _, plan := range []*sim.Plan{
		planOf(when(1, other, change)),
		planOf(when(1, other, sim.Block{If: zero, Parts: parts(change)})),
		planOf(when(1, sim.While{If: one, Is: 1, Parts: parts(change, other)})),
		planOf(when(0, other), otherwise(1, other), otherwise(2, change)),
	} {
		if err := plan.Validate(); err != nil {
			t.Errorf("%v, in\n%v", err, plan)
		}
	}
}
