package study_test

import (
	"math"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// longMission is quick to solve, and seems long to simulate: its last step is never reached.
func longMission(t *testing.T) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Parse("test", []byte(`
group: [{name: A, pool: 3}, {name: B, pool: 2}]
steps:
  - {name: door, action: {type: hunter.teamwork, opponent: {pool: 3}}}
  - {name: wait, if: door.successes > 900, repeat: 50, action: hunter.teamwork}
outcomes: {through: door.success}
`), "")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const usualTrials = 2_000_000

// isNear reports whether a value is within twice the margin of error of a simulated one.
func isNear(value, simulated, low, high float64) bool { return math.Abs(value-simulated) <= high-low }

func TestSolveStopsEarlyWithTheExactAnswer(t *testing.T) {
	own := study.SolveOptions{Target: &scenarios.Number{Value: 0.4}}
	solve := func(opts study.Options) *study.Solution {
		solution, err := study.Solve(t.Context(), longMission(t), opts, own)
		if err != nil {
			t.Fatal(err)
		}
		return solution
	}
	want := solve(study.Options{Method: study.Exact})
	got := solve(study.Options{Method: study.Simulate})
	if got.Values[0] != want.Values[0] || got.Results[0].Trials != usualTrials {
		t.Fatalf("got %s in %d trials, want %s", got.Values[0], got.Results[0].Trials, want.Values[0])
	}
	for _, i := range got.Near {
		f := got.Results[i].Figure("through")
		if exact := want.Results[i].Figure("through").Value; !isNear(exact, f.Value, f.Low, f.High) {
			t.Errorf("at %s got %v, want %v", got.Values[i], f.Estimate, exact)
		}
		if i > 0 && got.Results[i].Trials != usualTrials/8 {
			t.Errorf("%s has lost, and got %d trials", got.Values[i], got.Results[i].Trials)
		}
	}
}

func TestWorthStopsEarlyWithTheExactFindings(t *testing.T) {
	worth := func(opts study.Options) *study.Sensitivity {
		sensitivity, err := study.Worth(t.Context(), longMission(t), opts)
		if err != nil {
			t.Fatal(err)
		}
		return sensitivity
	}
	want := worth(study.Options{Method: study.Exact})
	got := worth(study.Options{Method: study.Simulate})
	var trials int64
	for i, result := range got.Results {
		trials += result.Trials
		d := result.Difference
		if d == nil {
			continue
		}
		exact := want.Results[i].Difference.Value
		isSeen := study.Moves(&result) == (math.Abs(exact) > 0.002)
		if !isNear(exact, d.Value, d.Low, d.High) || !isSeen {
			t.Errorf("%v: got %v, want %v", result.Params, *d, exact)
		}
	}
	if inFull := int64(len(got.Results)) * usualTrials; trials > inFull/2 {
		t.Errorf("ran %d trials of %d", trials, inFull)
	}
	wantBuy, _ := want.BestBuy()
	buy, _ := got.BestBuy()
	if buy.Path != wantBuy.Path || buy.Bought().Trials != usualTrials || got.Results[0].Trials != usualTrials {
		t.Errorf("got %s in %d trials, want %s", buy.Path, buy.Bought().Trials, wantBuy.Path)
	}
}
