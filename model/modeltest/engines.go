package modeltest

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
	"github.com/teamodds/teamodds/sim/narrate"
	"github.com/teamodds/teamodds/sim/stats"
)

// EnginesAgree is [Agree] for a plan, and for those of its reported variables that have names.
func EnginesAgree(t testing.TB, plan *sim.Plan, names map[sim.Var]string, trials, stories int) {
	t.Helper()
	solved, err := exact.Solve(t.Context(), plan, exact.Options{})
	if err != nil {
		t.Fatal(err)
	}
	simulate := func(dieByDie bool) *sim.Results {
		options := montecarlo.Options{Trials: int64(trials), Seed: 1, Workers: 1, DieByDie: dieByDie}
		results, err := montecarlo.Run(t.Context(), plan, options)
		if err != nil {
			t.Fatal(err)
		}
		return results
	}
	simulated, played := simulate(false), simulate(true)
	told := tell(t, plan, stories)
	for v, name := range names {
		want := solved.Of(v)
		if total := floats.Sum(want.Weights) + want.Missing; math.Abs(total-1) > 1e-12 {
			t.Errorf("the probabilities of %s add up to 1%+g", name, total-1)
		}
		Fits(t, "simulated "+name, Weights(simulated.Of(v)), want)
		Fits(t, "played die by die, "+name, Weights(played.Of(v)), want)
		Fits(t, "narrated "+name, told[v], want)
	}
}

// tell counts how each reported variable comes out in some stories.
func tell(t testing.TB, plan *sim.Plan, stories int) map[sim.Var]map[int]float64 {
	t.Helper()
	narrator, err := narrate.New(plan)
	if err != nil {
		t.Fatal(err)
	}
	counts := map[sim.Var]map[int]float64{}
	for _, v := range plan.Reported {
		counts[v] = map[int]float64{}
	}
	for seed := range uint64(stories) {
		story, err := narrator.Tell(seed)
		if err != nil {
			t.Fatal(err)
		}
		for v := range counts {
			counts[v][story.Value(v)]++
		}
	}
	return counts
}

// Weights returns the weight of each value that came, sim.Absent included.
func Weights(d stats.Distribution) map[int]float64 {
	weights := map[int]float64{}
	if d.Missing > 0 {
		weights[sim.Absent] = d.Missing
	}
	for i, value := range d.Values {
		weights[value] = d.Weights[i]
	}
	return weights
}

// Fits checks how often each value came against its probability. The tolerance is
// six standard errors, and a few more counts for values so rare that the normal
// curve does not hold.
func Fits(t testing.TB, name string, counts map[int]float64, want stats.Distribution) {
	t.Helper()
	chances := Weights(want)
	n := 0.0
	for value, count := range counts {
		n += count
		if count > 0 && chances[value] == 0 {
			t.Errorf("%s came to %d, which cannot be", name, value)
		}
	}
	for value, p := range chances {
		if math.Abs(counts[value]-n*p) > 6*math.Sqrt(max(n*p*(1-p), 0))+5 {
			t.Errorf("%s came to %d in %v of %v trials, want about %.1f", name, value, counts[value], n, n*p)
		}
	}
}
