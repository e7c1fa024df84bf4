package montecarlo_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/internal/plantest"
	"github.com/teamodds/teamodds/sim/montecarlo"
	"github.com/teamodds/teamodds/sim/stats"
)

var d6 = dice.Plain(1, 6)

func simulate(t *testing.T, plan *sim.Plan, opts montecarlo.Options) *sim.Results {
	t.Helper()
	results, err := montecarlo.Run(t.Context(), plan, opts)
	if err != nil {
		t.Error(err)
	}
	return results
}

// A change here changes every figure that users have recorded with a seed.
func TestSeededOutputIsFrozen(t *testing.T) {
	plan, sum := plantest.Total(d6, 2)
	got := simulate(t, plan, montecarlo.Options{Trials: 36_000, Seed: 1}).Of(sum).Weights
	want := []float64{994, 2071, 2954, 3972, 5041, 6109, 4972, 4005, 2936, 1956, 990}
	if !slices.Equal(got, want) {
		t.Errorf("got %#v", got)
	}
}

func TestTrialsMustBeInRange(t *testing.T) {
	plan, _ := plantest.Total(d6, 2)
	for _, trials := range []int64{0, -1, montecarlo.MaxTrials + 1} {
		_, err := montecarlo.Run(t.Context(), plan, montecarlo.Options{Trials: trials})
		if !errors.Is(err, montecarlo.ErrTrials) {
			t.Errorf("%d trials gave %v", trials, err)
		}
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const seeds = 1000
	event, happened := plantest.Total(dice.Event(0.3), 1)
	threeDice, sum := plantest.Total(d6, 3)
	covered := map[string]float64{"chance": 0, "mean": 0}
	for seed := range uint64(seeds) {
		opts := montecarlo.Options{Trials: 2000, Seed: seed, Workers: 1}
		if e := simulate(t, event, opts).Of(happened).Chance(0.95); e.Low <= 0.3 && 0.3 <= e.High {
			covered["chance"]++
		}
		if e := simulate(t, threeDice, opts).Of(sum).Mean(0.95); e.Low <= 10.5 && 10.5 <= e.High {
			covered["mean"]++
		}
	}
	for name, times := range covered {
		if math.Abs(times/seeds-0.95) > 3.5*math.Sqrt(0.95*0.05/seeds) {
			t.Errorf("the %s's interval held the truth for %v of %d seeds", name, times, seeds)
		}
	}
}

func TestWorkersSharingAndCacheChangeNothing(t *testing.T) {
	cache := montecarlo.NewCache(1 << 22)
	var group sync.WaitGroup
	for half := range uint64(2) {
		group.Go(func() {
			for seed := half; seed < 300; seed += 2 {
				plan, _ := plantest.Draw(seed)
				opts := montecarlo.Options{Trials: 40_001, Seed: seed, Workers: 1}
				want := simulate(t, plantest.Unkeyed(plan), opts)
				opts.Workers = 2 + int(seed%3)
				opts.Cache = cache
				if got := simulate(t, plan, opts); !reflect.DeepEqual(got, want) {
					t.Errorf("seed %d: got %v, want %v", seed, got, want)
				}
			}
		})
	}
	group.Wait()
}

func TestLeavingOutResultsChangesNoOther(t *testing.T) {
	check := func(plan *sim.Plan) {
		opts := montecarlo.Options{Trials: 3000, Workers: 1}
		all := simulate(t, plan, opts)
		for _, v := range plan.Reported {
			one := *plan
			one.Reported = []sim.Var{v}
			if got := simulate(t, &one, opts).Of(v); !reflect.DeepEqual(got, all.Of(v)) {
				t.Fatalf("alone, %v is %v, and otherwise %v, in\n%v", v, got, all.Of(v), plan)
			}
		}
	}
	for seed := range uint64(200) {
		plan, _ := plantest.Draw(seed)
		check(plan)
	}
	// One rule that rolls nothing is too rare for the trials that plan the pace. The other feeds a relay.
	plan := &sim.Plan{}
	rare, noted, size, total := plan.Var(0), plan.Var(0), plan.Var(0), plan.Var(0)
	onePlus := func(from, to sim.Var) sim.Part {
		end := func(in sim.Values, _ int, out *sim.Out) { out.Set(to, in.Get(from)+1) }
		return &sim.Single{Reads: []sim.Var{from}, Writes: []sim.Var{to}, End: end}
	}
	plan.Parts = []sim.Part{
		sim.Pool{To: rare, Size: sim.Const(1), Die: dice.Event(0.001)},
		sim.Block{If: rare, Is: 1, Parts: []sim.Part{onePlus(rare, noted)}},
		onePlus(rare, size),
		sim.Pool{To: total, Size: size, Die: d6},
	}
	plan.Reported = []sim.Var{noted, size, total}
	check(plan)
}

func TestEqualRulesShareATable(t *testing.T) {
	var calls atomic.Int64
	callsFor := func(rules int, cache *montecarlo.Cache) int64 {
		plan := &sim.Plan{}
		for range rules {
			v := plan.Var(0)
			plan.Reported = append(plan.Reported, v)
			plan.Parts = append(plan.Parts, sim.Keyed{Key: "d6", Parts: []sim.Part{&sim.Single{
				Writes: []sim.Var{v},
				Roll:   sim.Always(sim.Roll{Dice: d6}),
				End: func(_ sim.Values, face int, out *sim.Out) {
					calls.Add(1)
					out.Set(v, face)
				},
			}}})
		}
		simulate(t, plan, montecarlo.Options{Trials: 1000, Workers: 1, Cache: cache})
		return calls.Swap(0)
	}
	if got := callsFor(10, nil); got != 6 {
		t.Errorf("ten equal rolls of a d6 asked about %d faces", got)
	}
	// The cache takes a table when it sees its rule for the second time.
	cache := montecarlo.NewCache(1 << 20)
	got := []int64{callsFor(1, cache), callsFor(1, cache), callsFor(2, cache), callsFor(1, cache)}
	if !slices.Equal(got, []int64{6, 6, 0, 0}) {
		t.Errorf("four plans with one cache asked about %v faces", got)
	}
}

// Sixty d100 in one rule have far more states than a table holds, so each worker
// gives its table up, after different trials.
func TestFullTableChangesNothing(t *testing.T) {
	const trials = 34_000
	plan, sum := plantest.Total(dice.Plain(1, 100), 60)
	one := simulate(t, plan, montecarlo.Options{Trials: trials, Workers: 1})
	three := simulate(t, plan, montecarlo.Options{Trials: trials, Workers: 3})
	if !reflect.DeepEqual(one, three) {
		t.Error("one worker and three differ")
	}
	d := one.Of(sum)
	if mean := d.Mean(1 - 1e-6); mean.Low > 3030 || mean.High < 3030 {
		t.Errorf("the mean is %v, want 3030", mean)
	}
	if want := math.Sqrt(60 * (100*100 - 1) / 12.0); math.Abs(d.SD()/want-1) > 5/math.Sqrt(2*trials) {
		t.Errorf("the deviation is %v, want %v", d.SD(), want)
	}
}

func TestStoppedRunKeepsWhatItCounted(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	plan, sum := plantest.Total(d6, 2)
	opts := montecarlo.Options{Trials: montecarlo.MaxTrials, Progress: func(int64) { stop() }}
	results, err := montecarlo.Run(ctx, plan, opts)
	if !errors.Is(err, context.Canceled) || results.Trials == 0 || results.Trials == montecarlo.MaxTrials {
		t.Fatalf("got %v and %v", results, err)
	}
	want := stats.Distribution{Values: []int{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, Weights: dice.Plain(2, 6).Odds().P}
	modeltest.Fits(t, "2d6", modeltest.Weights(results.Of(sum)), want)
}

func TestRestLeavesOutTheTrialsOfARepeatedAlternative(t *testing.T) {
	plan, face := plantest.Total(dice.Plain(1, 2), 1)
	total := plan.Var(0)
	plan.Reported = append(plan.Reported, total)
	adding := func(times int) []sim.Part { return []sim.Part{sim.Add{From: face, To: total, Times: times}} }
	plan.Parts = append(plan.Parts,
		sim.Block{If: face, Is: 1, Times: 3, Parts: adding(1)},
		sim.Block{If: face, Is: 2, Else: true, Rest: true, Parts: adding(10)},
	)
	got := simulate(t, plan, montecarlo.Options{Trials: 1000}).Of(total).Values
	if want := []int{3, 20}; !slices.Equal(got, want) {
		t.Errorf("the totals are %v, want %v", got, want)
	}
}

// Values that need more bytes in a table's entry trie come more and more rarely, so it widens in mid-run.
func TestRulesReadAnyValue(t *testing.T) {
	values := []int{0, sim.Absent, -32, 95, 96, -33, -8192, 24576, -8193, 1 << 30, -1 << 40, math.MaxInt, -math.MaxInt}
	for i := range values {
		checkReads(t, values[:i+1])
	}
}

func checkReads(t *testing.T, values []int) {
	var rarer dice.Odds
	for i := range values {
		rarer.P = append(rarer.P, math.Pow(2.5, -float64(i)))
	}
	floats.Scale(1/floats.Sum(rarer.P), rarer.P)
	plan := &sim.Plan{}
	rolled, given, small, found := plan.Var(0), plan.Var(0), plan.Var(0), plan.Var(0)
	plan.Parts = []sim.Part{
		&sim.Single{
			Writes: []sim.Var{rolled, small},
			Roll:   sim.Always(sim.Roll{Dice: dice.New("", rarer, nil)}),
			End: func(_ sim.Values, i int, out *sim.Out) {
				out.Set(rolled, values[i])
				out.Set(small, i%2)
			},
		},
		sim.Compute{To: given, Value: rolled},
		&sim.Single{
			Reads:  []sim.Var{small, given},
			Writes: []sim.Var{found},
			End:    func(in sim.Values, _ int, out *sim.Out) { out.Set(found, in.Get(given)) },
		},
	}
	plan.Reported = []sim.Var{rolled, found}
	results, err := montecarlo.Run(t.Context(), plan, montecarlo.Options{Trials: 1_000_000})
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(results.Of(found), results.Of(rolled)) {
		t.Errorf("the rule read %v, and was given %v", results.Of(found), results.Of(rolled))
	}
}
