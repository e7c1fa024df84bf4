package study_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios/study"
)

// unlikeCrowd is Teamwork for a group, no two of whom roll alike.
func unlikeCrowd(members, opponent int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "action: {type: hunter.teamwork, opponent: {pool: %d}}\ngroup:\n", opponent)
	for i := range members {
		fmt.Fprintf(&text, "  - {name: H%d, pool: %d, again: %d, rote: %t}\n", i, 1+i/6, 8+i%3, i%6 >= 3)
	}
	return text.String()
}

func TestALargeGroupsLineUpsAreSolvedEvenInAHurry(t *testing.T) {
	opts := study.Options{Hurry: true, Trials: 1}
	best, err := study.Best(t.Context(), parse(t, unlikeCrowd(50, 10)), opts, study.BestOptions{Top: 1})
	if err != nil {
		t.Fatal(err)
	}
	if best.Method != study.Exact {
		t.Errorf("the method is %s", best.Method)
	}
}

func TestSimulatedLineUpsAreRankedAsSolvedOnesAre(t *testing.T) {
	const top = 6
	s := parse(t, unlikeCrowd(9, 8))
	solved, err := study.Best(t.Context(), s, study.Options{Method: study.Exact}, study.BestOptions{Top: top})
	if err != nil {
		t.Fatal(err)
	}
	opts := study.Options{Method: study.Simulate, Trials: 200_000}
	simulated, err := study.Best(t.Context(), s, opts, study.BestOptions{Top: top})
	if err != nil || len(simulated.Results) != top {
		t.Fatalf("got %v, %v", simulated, err)
	}
	for i := range top {
		got := simulated.Results[i].Figure("success").Value
		if want := solved.Results[i].Figure("success").Value; math.Abs(got-want) > 0.006 {
			t.Errorf("row %d has %v, want %v", i+1, got, want)
		}
	}
}
