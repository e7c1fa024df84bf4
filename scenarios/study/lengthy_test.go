package study_test

import (
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func TestOnlyALargeFightGetsFewerTrials(t *testing.T) {
	const fight = "action: {type: hunter.fight, opponent: {pool: 4, health: 3}}\n"
	for _, c := range []struct {
		yaml   string
		method study.Method
		trials int64
	}{
		{"group: [{name: A, pool: 4, health: 3}]\n" + fight, study.Exact, 0},
		{"group: [{name: A, pool: 4, count: 5}]\n" + fight, study.Simulate, 80_000},
		{"group: [{name: A, pool: 4, count: 5}]\ntrials: 90000\n" + fight, study.Simulate, 90_000},
	} {
		s, err := scenarios.Parse("test", []byte(c.yaml), "")
		if err != nil {
			t.Fatal(err)
		}
		ranking, err := study.Best(t.Context(), s, study.Options{}, study.BestOptions{Top: 1, Willpower: new(1)})
		if err != nil {
			t.Fatal(err)
		}
		best := ranking.Results[0]
		placed := strings.Contains(best.Label, "(risks)") || strings.Contains(best.Label, "(spends 1)")
		if ranking.Method != c.method || best.Trials != c.trials || c.method == study.Exact && !placed {
			t.Errorf("got %q by %s in %d trials, for\n%s", best.Label, ranking.Method, best.Trials, c.yaml)
		}
	}
}
