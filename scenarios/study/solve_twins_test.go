package study_test

import (
	"math"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func TestValuesWithOnePlanHaveTheFiguresThatRunGives(t *testing.T) {
	// From −3 down, all that is left is a chance die.
	s := parse(t, "group: [{name: A, pool: 3}]\naction: hunter.roll")
	own := study.SolveOptions{Path: "modifier", Range: "-9..0", Target: &scenarios.Number{Value: 0.01}}
	for _, method := range []study.Method{study.Exact, study.Simulate} {
		found, err := study.Solve(t.Context(), s, study.Options{Method: method, Trials: 20_000}, own)
		if err != nil {
			t.Fatal(err)
		}
		if found.Values[0] != "-3" || len(found.Results) != 10 {
			t.Errorf("%v: got %v, want -3 first of 10", method, found.Values)
		}
		for i, result := range found.Results {
			edited, _ := s.With(scenarios.Put(found.Values[i], "modifier"))
			alone, err := study.Run(t.Context(), edited, study.Options{Method: method, Trials: result.Trials})
			if err != nil {
				t.Fatal(err)
			}
			want := alone.Results[0]
			if math.Abs(result.Figure("success").Value-want.Figure("success").Value) > 1e-12 ||
				result.Workings[0] != want.Workings[0] {
				t.Errorf("%v at %s: got %v, want %v", method, found.Values[i], result, want)
			}
		}
	}
}

func TestSolveKeepsAnExactGoalWhoseOtherResultsAreTooLarge(t *testing.T) {
	s := parse(t, `
mechanics:
  own:
    inputs: {need: {default: 3, range: 1..6}}
    play: |
      hit = d6 >= need
      noise = d1000 * d1000 * d1000 % 997
    results: {hit: it hits, noise: the noise}
action: own`)
	own := study.SolveOptions{Target: &scenarios.Number{Value: 0.5}}
	found, err := study.Solve(t.Context(), s, study.Options{}, own)
	if err != nil {
		t.Fatal(err)
	}
	if found.Method != study.Exact || found.Values[0] != "4" || !strings.Contains(found.Notes[0], "Only the goal") {
		t.Errorf("got %s by %v, with the notes %q", found.Values[0], found.Method, found.Notes)
	}
}

func TestSolveStaysExactShortOfAValueThatIsTooLarge(t *testing.T) {
	// From 16 dice it is too large to solve. The chance of a six among n dice is 1 − (5/6)ⁿ.
	s := parse(t, `
mechanics:
  own:
    inputs: {n: {default: 1, range: 1..99}}
    play: |
      six = count((n)d6 == 6) > 0
      if n > 15 && d1000 * d1000 * d1000 % 997 == 1 { six = false }
    results: {six: a six shows}
action: own`)
	own := study.SolveOptions{Path: "n", Target: &scenarios.Number{Value: 0.84}}
	found, err := study.Solve(t.Context(), s, study.Options{Trials: 1000}, own)
	if err != nil {
		t.Fatal(err)
	}
	if found.Method != study.Exact || found.Values[0] != "10" {
		t.Errorf("got %s by %v, want 10 exactly", found.Values[0], found.Method)
	}
}
