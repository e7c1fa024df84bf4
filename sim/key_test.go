package sim_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/internal/plantest"
	"github.com/teamodds/teamodds/sim/montecarlo"
	"github.com/teamodds/teamodds/sim/stats"
)

// leanPlan returns a drawn plan that reports one variable, and that variable's chances by brute force.
func leanPlan(seed uint64) (*sim.Plan, map[int]float64) {
	plan, brute := plantest.Draw(seed)
	plan.Reported = plan.Reported[:1]
	plan.Lean = true
	return plan, brute()[plan.Reported[0]]
}

func TestALeanPlanHasTheSameOdds(t *testing.T) {
	dropped := 0
	for seed := range uint64(500) {
		plan, want := leanPlan(seed)
		found, err := exact.Solve(t.Context(), plan, exact.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := found.Of(plan.Reported[0])
		for i, value := range got.Values {
			if math.Abs(got.Weights[i]-want[value]) > 1e-9 {
				t.Fatalf("seed %d: %d has the chance %v, want %v", seed, value, got.Weights[i], want[value])
			}
		}
		program, _ := plan.Analyze()
		dropped += sim.Bit(len(program.Nodes) < len(plan.Parts))
	}
	if dropped < 250 {
		t.Errorf("only %d plans lost a part", dropped)
	}
}

func TestPlansWithOneKeyHaveTheSameTrials(t *testing.T) {
	byKey := map[string]stats.Distribution{}
	shared := 0
	for seed := range uint64(1500) {
		plan, _ := plantest.Draw(seed)
		plan.Reported = plan.Reported[:1]
		plan.Lean = true
		key := plan.Key()
		found, err := montecarlo.Run(t.Context(), plan, montecarlo.Options{Trials: 100, Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		got := found.Of(plan.Reported[0])
		if want, met := byKey[key]; met && key != "" {
			shared++
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: got %v, and an earlier plan with its key %v\n%v", seed, got, want, plan)
			}
		}
		byKey[key] = got
	}
	if shared < 100 {
		t.Errorf("only %d plans had an earlier one's key", shared)
	}
}

func TestARuleWithNoKeyLeavesItsPlanWithNone(t *testing.T) {
	plan, _ := plantest.Until(nil)
	if plan.Key() != "" || !sim.NeedsKey(plan.Parts) {
		t.Error("it has a key")
	}
	plan.Parts = []sim.Part{sim.Keyed{Key: "until", Parts: plan.Parts}}
	if plan.Key() == "" || sim.NeedsKey(plan.Parts) {
		t.Error("it has no key")
	}
}
