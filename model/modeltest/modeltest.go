// Package modeltest holds a scenario to values that were worked out by hand.
package modeltest

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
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

// Check holds a scenario to some values, and the three engines to each other.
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
	names := map[sim.Var]string{}
	for _, r := range sheet.Results {
		names[r.Var] = r.Name
	}
	EnginesAgree(t, &sheet.Plan, names, trials, stories)
}

// Refuses checks that a scenario is refused, with a position and these words.
func Refuses(t testing.TB, yaml, words string) {
	t.Helper()
	_, err := build(yaml)
	if err == nil || !strings.Contains(err.Error(), words) || !strings.HasPrefix(err.Error(), "test.yaml:") {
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
