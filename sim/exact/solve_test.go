package exact

import (
	"context"
	"errors"
	"math"
	"reflect"
	"testing"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/internal/plantest"
)

// solveCounting also returns how much of the budget was spent.
func solveCounting(t *testing.T, plan *sim.Plan, cache *Cache) (map[sim.Var]map[int]float64, int) {
	t.Helper()
	program, err := plan.Analyze()
	if err != nil {
		t.Fatal(err)
	}
	s := newSolver(t.Context(), program, Options{Cache: cache})
	s.solve()
	if s.err != nil {
		t.Fatal(s.err)
	}
	s.returnGraphs()
	return s.weights, s.spent
}

func TestThreeDiceInTurn(t *testing.T) {
	plan, sum := plantest.Total(dice.Plain(1, 6), 3)
	weights, _ := solveCounting(t, plan, nil)
	for i, ways := range []float64{1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1} {
		if got := weights[sum][3+i]; math.Abs(got-ways/216) > 1e-15 {
			t.Errorf("the chance of %d is %v, want %v in 216", 3+i, got, ways)
		}
	}
}

func TestRuleThatLoopsLosesAlmostNothing(t *testing.T) {
	plan, ended := plantest.Until(dice.Event(0.01))
	if weights, _ := solveCounting(t, plan, nil); math.Abs(weights[ended][1]-1) > 1e-12 {
		t.Errorf("got %v", weights)
	}
}

func TestSolverGivesUp(t *testing.T) {
	large, _ := plantest.Total(dice.Plain(1, 100), 60)
	if _, err := Solve(t.Context(), large, Options{}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("60d100 in turn gave %v", err)
	}
	middling, _ := plantest.Total(dice.Plain(1, 20), 30)
	if _, err := Solve(t.Context(), middling, Options{}); err != nil {
		t.Errorf("30d20 in turn gave %v", err)
	}
	if _, err := Solve(t.Context(), middling, Options{Sooner: 100}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("in a hurry it gave %v", err)
	}
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if _, err := Solve(ctx, middling, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("once stopped it gave %v", err)
	}
}

func TestSharingChangesNoDigitAndCachingNoCharge(t *testing.T) {
	cache := NewCache(1 << 24)
	for seed := range uint64(500) {
		plan, _ := plantest.Draw(seed)
		alone, _ := solveCounting(t, plantest.Unkeyed(plan), nil)
		cold, coldCharge := solveCounting(t, plan, nil)
		warm, warmCharge := solveCounting(t, plan, cache)
		if !reflect.DeepEqual(alone, cold) || !reflect.DeepEqual(alone, warm) || coldCharge != warmCharge {
			t.Fatalf("seed %d: alone %v\ncold %v for %d\nwarm %v for %d",
				seed, alone, cold, coldCharge, warm, warmCharge)
		}
	}
}

// walkPlan returns a plan whose rules each go from a start to 12 or more, by exploding
// dice. Searches from different starts cross, and follow the explosions to different depths.
func walkPlan(calls *int, starts ...int) *sim.Plan {
	die := dice.New("d4!", dice.Exploding(4, 4, func(face int) int { return face - 1 }), nil)
	plan := &sim.Plan{}
	for _, start := range starts {
		v := plan.Var(start)
		plan.Reported = append(plan.Reported, v)
		plan.Parts = append(plan.Parts, sim.Keyed{Key: "walk", Parts: []sim.Part{&sim.Rule[int]{
			Reads:  []sim.Var{v},
			Writes: []sim.Var{v},
			Start:  func(in sim.Values) int { return in.Get(v) },
			Roll: func(at int) sim.Roll {
				if at >= 12 {
					return sim.Roll{}
				}
				return sim.Roll{Dice: die}
			},
			Next: func(at, outcome int) int {
				*calls++
				return at + outcome
			},
			End: func(at int, out *sim.Out) { out.Set(v, at) },
		}}})
	}
	return plan
}

func TestCacheSavesWorkButNotItsCharge(t *testing.T) {
	var calls, ignored int
	cache := NewCache(1 << 24)
	for _, starts := range [][]int{{0}, {11}, {0}, {5, 11}, {11, 0, 5}, {3}, {5, 5}} {
		cold, coldCharge := solveCounting(t, walkPlan(&ignored, starts...), nil)
		warm, warmCharge := solveCounting(t, walkPlan(&calls, starts...), cache)
		if !reflect.DeepEqual(cold, warm) || coldCharge != warmCharge {
			t.Errorf("from %v: cold %v for %d, warm %v for %d", starts, cold, coldCharge, warm, warmCharge)
		}
	}
	calls = 0
	solveCounting(t, walkPlan(&calls, 0, 3), cache)
	if calls > 0 {
		t.Errorf("the rule was called %d times for what the cache has", calls)
	}
}

func TestEqualRulesAreSolvedOnce(t *testing.T) {
	var one, three int
	solveCounting(t, walkPlan(&one, 0), nil)
	solveCounting(t, walkPlan(&three, 0, 0, 0), nil)
	if one == 0 || three != one {
		t.Errorf("one rule was called %d times, and three equal ones %d", one, three)
	}
}
