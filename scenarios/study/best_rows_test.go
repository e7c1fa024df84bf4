package study_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios/study"
)

func TestSimulatedRowsAreThoseOfTheExactSearch(t *testing.T) {
	const trials = 200_000
	s := parse(t, `group: [{name: A, pool: 1}, {name: B, pool: 2}, {name: C, pool: 4}, {name: D, pool: 7}]
steps: [{name: a, action: {type: hunter.teamwork, opponent: {pool: 9}}}]`)
	rank := func(opts study.Options) *study.Ranking {
		ranking, err := study.Best(t.Context(), s, opts, study.BestOptions{Top: 3})
		if err != nil {
			t.Fatal(err)
		}
		return ranking
	}
	want := rank(study.Options{Method: study.Exact})
	got := rank(study.Options{Method: study.Simulate, Trials: trials})
	if len(got.Results) != len(want.Results) {
		t.Fatalf("got %d rows, want %d", len(got.Results), len(want.Results))
	}
	for row, result := range got.Results {
		f := result.Figure(got.Goal.Name)
		if result.Trials != trials || !isNear(goalOf(want, row), f.Value, f.Low, f.High) {
			t.Errorf("row %d has %v in %d trials, want %v", row+1, f.Estimate, result.Trials, goalOf(want, row))
		}
	}
}

func TestAnExactSearchIsKeptIfOnlyOtherResultsAreTooLarge(t *testing.T) {
	ranking := best(t, `group: [{name: L, pool: 6}, {name: H, pool: 5, count: 2, willpower: 3}]
steps: [{name: a, begin: scene, repeat: 3, action: {type: hunter.teamwork, opponent: {pool: 8}}}]`,
		study.BestOptions{Top: 2, Willpower: new(15)})
	saysSo := slices.ContainsFunc(ranking.Notes, func(note string) bool {
		return strings.HasPrefix(note, "Only these odds are solved")
	})
	if ranking.Method != study.Exact || !saysSo || !ranking.Results[0].Figure(ranking.Goal.Name).Exists() {
		t.Errorf("got the method %s, and the notes %q", ranking.Method, ranking.Notes)
	}
}
