package study_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios/study"
)

// A search for the best line-up alone compares helpers across their efforts, and under a formula that rewards them.
func TestTheBestLineUpAloneAgainstEveryLineUp(t *testing.T) {
	const size = 6
	styles := []string{"again: 10", "again: 8", "effort: risk", "effort: risk, again: 9", "effort: spend"}
	formulas := []string{"", "", ", bonus_dice: max(successes)", "", ", bonus_dice: count(successes == 1)"}
	for seed := range uint64(15) {
		random := rand.New(rand.NewPCG(seed, 5))
		members := make([]string, size)
		for i := range members {
			members[i] = fmt.Sprintf("name: M%d, pool: %d, %s", i, 1+random.IntN(4), styles[random.IntN(len(styles))])
		}
		rest := "rules: {max_participants: 3" + formulas[seed%5] + "}\n" +
			"action: {type: hunter.tactic, opponent: {pool: 3}, tactic: {roles: {help: {min: 2}}}}"
		want := 0.0
		for way := range size * size * size {
			lead, a, b := way%size, way/size%size, way/size/size
			if a < b && lead != a && lead != b {
				group := fmt.Sprintf("group: [{%s}, {%s}, {%s}]\n", members[lead], members[a], members[b])
				chance, _ := solved(t, group+rest, "success")
				want = max(want, chance)
			}
		}
		text := "group: [{" + strings.Join(members, "}, {") + "}]\n" + rest
		ranking, err := study.Best(t.Context(), parse(t, text), study.Options{Method: study.Exact},
			study.BestOptions{Top: 1})
		if err != nil {
			t.Fatal(err)
		}
		if got := ranking.Results[0].Figure("success").Value; !near(got, want) {
			t.Errorf("the best is %v, want %v, in\n%s", got, want, text)
		}
	}
}
