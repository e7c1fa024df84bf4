package sim_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/stats"
)

var d6 = dice.Plain(1, 6)

// total returns a plan that adds up some rolls in one rule.
func total(dice *dice.Dice, rolls int) (*sim.Plan, sim.Var) {
	type state struct{ rolled, sum int }
	plan := &sim.Plan{}
	sum := plan.Var(0)
	plan.Reported, plan.Parts = []sim.Var{sum}, []sim.Part{&sim.Rule[state]{
		Writes: []sim.Var{sum},
		Roll: func(s state) sim.Roll {
			if s.rolled == rolls {
				return sim.Roll{}
			}
			return sim.Roll{Dice: dice}
		},
		Next: func(s state, face int) state { return state{s.rolled + 1, s.sum + face} },
		End:  func(s state, out *sim.Out) { out.Set(sum, s.sum) },
	}}
	return plan, sum
}

func simulate(t *testing.T, plan *sim.Plan, opts sim.Options) *sim.Results {
	t.Helper()
	results, err := sim.Simulate(t.Context(), plan, opts)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestPublishedTables(t *testing.T) {
	for count, ways := range map[int][]float64{
		2: {1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1},
		3: {1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1},
	} {
		plan, sum := total(d6, count)
		exact, err := sim.Solve(t.Context(), plan)
		if err != nil {
			t.Fatal(err)
		}
		for i, n := range ways {
			want := n / math.Pow(6, float64(count))
			if inOne, inTurn := dice.Plain(count, 6).Odds().P[i], exact.Of(sum).Weights[i]; math.Abs(inOne-want)+math.Abs(inTurn-want) > 1e-15 {
				t.Errorf("%dd6 gives %d with chance %v at once and %v in turn, want %v", count, count+i, inOne, inTurn, want)
			}
		}
	}
}

// A change here changes every figure that users have recorded with a seed.
func TestSeededOutputIsFrozen(t *testing.T) {
	plan, sum := total(d6, 2)
	got := simulate(t, plan, sim.Options{Trials: 36_000, Seed: 1}).Of(sum).Weights
	if want := []float64{994, 2071, 2954, 3972, 5041, 6109, 4972, 4005, 2936, 1956, 990}; !slices.Equal(got, want) {
		t.Errorf("got %#v", got)
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const seeds = 1000
	event, happened := total(dice.Event(0.3), 1)
	dice, sum := total(d6, 3)
	var chances, means float64
	for seed := range uint64(seeds) {
		opts := sim.Options{Trials: 2000, Seed: seed, Workers: 1}
		chance, mean := simulate(t, event, opts).Of(happened).Chance(0.95), simulate(t, dice, opts).Of(sum).Mean(0.95)
		chances += float64(sim.Bit(chance.Low <= 0.3 && 0.3 <= chance.High))
		means += float64(sim.Bit(mean.Low <= 10.5 && 10.5 <= mean.High))
	}
	for name, covered := range map[string]float64{"chance": chances, "mean": means} {
		if math.Abs(covered/seeds-0.95) > 3.5*math.Sqrt(0.95*0.05/seeds) {
			t.Errorf("the %s's interval held the truth for %v of %d seeds", name, covered, seeds)
		}
	}
}

// Sixty d100 in one rule have far more states than a table holds, so it is
// emptied again and again, and at different times in different workers.
func TestFullTableChangesNothing(t *testing.T) {
	plan, sum := total(dice.Plain(1, 100), 60)
	one, three := simulate(t, plan, sim.Options{Trials: 34_000, Workers: 1}), simulate(t, plan, sim.Options{Trials: 34_000, Workers: 3})
	if !reflect.DeepEqual(one, three) {
		t.Error("one worker and three differ")
	}
	d := one.Of(sum)
	if mean, sd := d.Mean(1-1e-6), math.Sqrt(60*(100*100-1)/12.0); mean.Low > 3030 || mean.High < 3030 || math.Abs(d.SD()/sd-1) > 5/math.Sqrt(2*34_000) {
		t.Errorf("mean %v and deviation %v, want 3030 and %v", mean, d.SD(), sd)
	}
	if _, err := sim.Solve(t.Context(), plan); !errors.Is(err, sim.ErrTooLarge) {
		t.Errorf("solving it gave %v", err)
	}
}

// until returns a plan that rolls until the outcome is 1 and reports a second roll's.
func until(stop *dice.Dice) (*sim.Plan, sim.Var) {
	plan := &sim.Plan{}
	ended := plan.Var(0)
	plan.Reported, plan.Parts = []sim.Var{ended}, []sim.Part{&sim.Rule[bool]{
		Writes: []sim.Var{ended},
		Roll:   func(done bool) sim.Roll { return map[bool]sim.Roll{false: {Dice: stop}}[done] },
		Next:   func(_ bool, outcome int) bool { return outcome == 1 },
		End:    func(_ bool, out *sim.Out) { out.SetIf(ended, true) },
	}}
	return plan, ended
}

func TestLoopsLoseAlmostNothing(t *testing.T) {
	plan, ended := until(dice.Event(0.01))
	exact, err := sim.Solve(t.Context(), plan)
	if err != nil || math.Abs(exact.Of(ended).Weights[0]-1) > 1e-12 {
		t.Errorf("got %v, %v", exact, err)
	}
}

func TestEndlessRuleIsRefused(t *testing.T) {
	plan, _ := until(dice.Event(0))
	_, simulated := sim.Simulate(t.Context(), plan, sim.Options{Trials: 10})
	_, solved := sim.Solve(t.Context(), plan)
	_, told := sim.NewNarrator(plan).Tell(1)
	for _, err := range []error{simulated, solved, told} {
		if !errors.Is(err, sim.ErrEndless) {
			t.Errorf("got %v", err)
		}
	}
}

func TestStoppedRunKeepsWhatItCounted(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	plan, sum := total(d6, 2)
	results, err := sim.Simulate(ctx, plan, sim.Options{Trials: sim.MaxTrials, Progress: func(int64) { stop() }})
	if !errors.Is(err, context.Canceled) || results.Trials == 0 || results.Trials == sim.MaxTrials {
		t.Fatalf("got %v and %v", results, err)
	}
	counts := map[int]float64{}
	for i, value := range results.Of(sum).Values {
		counts[value] = results.Of(sum).Weights[i]
	}
	modeltest.Fits(t, "2d6", counts, stats.Distribution{Values: []int{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, Weights: dice.Plain(2, 6).Odds().P})
}

func TestStatistics(t *testing.T) {
	// Wilson's intervals as Newcombe (1998) gives them, for 81 of 263 and 0 of 20.
	for _, c := range []struct{ yes, n, low, high float64 }{{81, 263, 0.2553, 0.3662}, {0, 20, 0, 0.1611}} {
		e := stats.Distribution{Values: []int{0, 1}, Weights: []float64{c.n - c.yes, c.yes}, Trials: int64(c.n)}.Chance(0.95)
		if math.Abs(e.Low-c.low)+math.Abs(e.High-c.high) > 1e-4 {
			t.Errorf("%v of %v gives %v", c.yes, c.n, e)
		}
	}
	plan, face := total(dice.Plain(1, 20), 1)
	exact, err := sim.Solve(t.Context(), plan)
	if err != nil {
		t.Fatal(err)
	}
	d := exact.Of(face)
	if got := []int{d.Quantile(0), d.Quantile(0.05), d.Quantile(0.5), d.Quantile(0.95), d.Quantile(1)}; !slices.Equal(got, []int{1, 1, 10, 19, 20}) {
		t.Errorf("a d20's quantiles are %v", got)
	}
	if want := math.Sqrt(399.0 / 12); math.Abs(d.SD()-want) > 1e-12 {
		t.Errorf("a d20's deviation is %v, want %v", d.SD(), want)
	}
	if e := (stats.Distribution{Values: []int{0, 1}, Weights: []float64{1e-30, 1}}).Chance(0); e.Value == 1 {
		t.Error("nearly sure became sure")
	}
}
