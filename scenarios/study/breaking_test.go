package study_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// This rule cannot be read with no sides, and never ends at a pace of 1.
const brittle = `
mechanics:
  climb:
    inputs: {sides: 4, pace: 2}
    play: |
      height = 0
      while height < 3 {
        height += d(pace) - 1
      }
      won = d(sides) >= 4 && height >= 3
    results: {won: it is won}
action: climb`

func TestSolvePassesOverValuesThatBreakARule(t *testing.T) {
	for _, method := range []study.Method{study.Exact, study.Simulate} {
		opts := study.Options{Method: method, Trials: 50_000}
		own := study.SolveOptions{Path: "action.sides", Target: &scenarios.Number{Value: 0.5}}
		found, err := study.Solve(t.Context(), parse(t, brittle), opts, own)
		if err != nil || found.Values[0] != "6" {
			t.Errorf("%v: got %+v and %v, want 6 sides", method, found, err)
		}
		own.Path = "action.pace"
		own.Range = "1..3"
		found, err = study.Solve(t.Context(), parse(t, brittle), opts, own)
		if err != nil {
			t.Fatal(err)
		}
		if reason := found.Results[slices.Index(found.Values, "1")].NotPlayable; !strings.Contains(reason, "for ever") {
			t.Errorf("%v: a pace of 1 has the reason %q", method, reason)
		}
		own.Range = "1..1"
		if _, err := study.Solve(t.Context(), parse(t, brittle), opts, own); !says(err, "for ever") {
			t.Errorf("%v: with no other pace, got %v", method, err)
		}
	}
}

func TestWorthPassesOverAChangeThatBreaksARule(t *testing.T) {
	found, err := study.Worth(t.Context(), parse(t, brittle), study.Options{})
	if err != nil {
		t.Fatal(err)
	}
	lever := func(path string) study.Lever {
		return found.Levers[slices.IndexFunc(found.Levers, func(l study.Lever) bool { return l.Path == path })]
	}
	if got := lever("action.sides").More.Difference.Value; math.Abs(got-(2.0/5-1.0/4)) > 1e-9 {
		t.Errorf("one more side is worth %v", got)
	}
	if reason := lever("action.pace").Less.NotPlayable; !strings.Contains(reason, "for ever") {
		t.Errorf("a pace of 1 has the reason %q", reason)
	}
}

func TestARuleThatIsBrokenAsWrittenIsRefused(t *testing.T) {
	s := parse(t, strings.Replace(brittle, "pace: 2", "pace: 1", 1))
	own := study.SolveOptions{Path: "action.sides", Target: &scenarios.Number{Value: 0.5}}
	if _, err := study.Solve(t.Context(), s, study.Options{}, own); !says(err, ":7:") {
		t.Errorf("solve gives %v, want the loop's line", err)
	}
	if _, err := study.Worth(t.Context(), s, study.Options{}); !says(err, ":7:") {
		t.Errorf("worth gives %v, want the loop's line", err)
	}
}

func TestSolveRefusesAnAnswerThatBreaksAwayFromTheGoal(t *testing.T) {
	s := parse(t, strings.NewReplacer(" && height >= 3", "", "is won}", "is won, height: the height}").Replace(brittle))
	own := study.SolveOptions{Path: "action.pace", Range: "1..1", Target: &scenarios.Number{Value: 0.5}}
	if _, err := study.Solve(t.Context(), s, study.Options{}, own); !says(err, "for ever") {
		t.Errorf("got %v", err)
	}
}

func says(err error, words string) bool { return err != nil && strings.Contains(err.Error(), words) }
