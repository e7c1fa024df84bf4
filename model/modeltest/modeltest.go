// Package modeltest holds a scenario to values that were worked out by hand.
package modeltest

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
	"github.com/teamodds/teamodds/sim/narrate"
	"github.com/teamodds/teamodds/sim/stats"
)

// Values gives a chance, or a measure's mean, by the result's name.
type Values map[string]float64

func build(yaml string) (*scenarios.Setup, error) {
	s, err := scenarios.Parse("test.yaml", []byte(yaml), "")
	if err != nil {
		return nil, err
	}
	return s.Build()
}

// Sheet builds a scenario.
func Sheet(t testing.TB, yaml string) *model.Sheet {
	t.Helper()
	setup, err := build(yaml)
	if err != nil {
		t.Fatalf("%v\nin %s", err, yaml)
	}
	return setup.Sheet
}

// Exact solves a scenario.
func Exact(t testing.TB, yaml string) Values {
	t.Helper()
	return Means(t, Sheet(t, yaml))
}

// Means solves a sheet.
func Means(t testing.TB, sheet *model.Sheet) Values {
	t.Helper()
	results, err := exact.Solve(context.Background(), &sheet.Plan, exact.Options{})
	if err != nil {
		t.Fatal(err)
	}
	values := Values{}
	for _, r := range sheet.Results {
		if d := results.Of(r.Var); len(d.Values) > 0 {
			values[r.Name] = d.Mean(0).Value
		}
	}
	return values
}

// Check holds a scenario to some values, and its three consumers to each other.
// A value of NaN is a measure that never exists.
func Check(t testing.TB, yaml string, want Values) {
	t.Helper()
	got := Exact(t, yaml)
	for name, value := range want {
		found, exists := got[name]
		if exists == math.IsNaN(value) || math.Abs(found-value) > 1e-9*max(1, math.Abs(value)) {
			t.Errorf("%s is %v (exists: %v), want %v, in\n%s", name, found, exists, value, yaml)
		}
	}
	Agree(t, Sheet(t, yaml), 50_000, 1000)
}

// Agree checks that simulated trials, and trials told with real dice, come out as the exact answer says.
func Agree(t testing.TB, sheet *model.Sheet, trials, stories int) {
	t.Helper()
	solved, err := exact.Solve(context.Background(), &sheet.Plan, exact.Options{})
	if err != nil {
		t.Fatal(err)
	}
	simulated, err := montecarlo.Run(context.Background(), &sheet.Plan, montecarlo.Options{Trials: int64(trials), Seed: 1, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	narrator, err := narrate.New(&sheet.Plan)
	if err != nil {
		t.Fatal(err)
	}
	told := map[sim.Var]map[int]float64{}
	for seed := range uint64(stories) {
		story, err := narrator.Tell(seed)
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range sheet.Results {
			if told[r.Var] == nil {
				told[r.Var] = map[int]float64{}
			}
			told[r.Var][story.Value(r.Var)]++
		}
	}
	for _, r := range sheet.Results {
		want, got := solved.Of(r.Var), simulated.Of(r.Var)
		if total := floats.Sum(want.Weights) + want.Missing; math.Abs(total-1) > 1e-12 {
			t.Errorf("the probabilities of %s add up to 1%+g", r.Name, total-1)
		}
		counts := map[int]float64{sim.Absent: got.Missing}
		for i, value := range got.Values {
			counts[value] = got.Weights[i]
		}
		Fits(t, "simulated "+r.Name, counts, want)
		Fits(t, "narrated "+r.Name, told[r.Var], want)
	}
}

// Fits checks how often each value came against its probability. The tolerance is
// six standard errors, and a few more counts for values so rare that the normal
// curve does not hold.
func Fits(t testing.TB, name string, counts map[int]float64, want stats.Distribution) {
	t.Helper()
	n, chances := 0.0, map[int]float64{sim.Absent: want.Missing}
	for i, value := range want.Values {
		chances[value] = want.Weights[i]
	}
	for value, count := range counts {
		if n += count; count > 0 && chances[value] == 0 {
			t.Errorf("%s came to %d, which cannot be", name, value)
		}
	}
	for value, p := range chances {
		if math.Abs(counts[value]-n*p) > 6*math.Sqrt(max(n*p*(1-p), 0))+5 {
			t.Errorf("%s came to %d in %v of %v trials, want about %.1f", name, value, counts[value], n, n*p)
		}
	}
}

// Refuses checks that a scenario is refused, with a position and these words.
func Refuses(t testing.TB, yaml, words string) {
	t.Helper()
	if _, err := build(yaml); err == nil || !strings.Contains(err.Error(), words) || !strings.HasPrefix(err.Error(), "test.yaml:") {
		t.Errorf("got the error %v, want a position and %q, for\n%s", err, words, yaml)
	}
}

// Says checks that one of a scenario's workings or notes has these words.
func Says(t testing.TB, yaml, words string) {
	t.Helper()
	sheet := Sheet(t, yaml)
	lines := slices.Clone(sheet.Notes)
	for _, w := range sheet.Workings {
		lines = append(lines, w.Who+": "+w.Text)
	}
	if all := strings.Join(lines, "\n"); !strings.Contains(all, words) {
		t.Errorf("want %q in\n%s", words, all)
	}
}
