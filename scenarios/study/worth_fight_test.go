package study_test

import (
	"testing"

	"github.com/teamodds/teamodds/scenarios/study"
)

// The best of many noisy changes flatters itself, and every change is measured from the scenario as it stands.
func TestWorthOfAFightMeasuresItsAnswerMoreCloselyThanTheRest(t *testing.T) {
	s := parse(t, `
group: [{name: Hunter, count: 5, traits: {strength: 2, brawl: 2, stamina: 2, defense: 2}}]
action:
  type: hunter.fight
  opponent: {count: 4, health: 7, traits: {strength: 3, brawl: 2, defense: 2}}`)
	found, err := study.Worth(t.Context(), s, study.Options{})
	if err != nil {
		t.Fatal(err)
	}
	fewest := found.Results[0].Trials
	for _, result := range found.Results {
		if result.Trials > 0 {
			fewest = min(fewest, result.Trials)
		}
	}
	if trials := found.Results[0].Trials; trials < 4*fewest {
		t.Errorf("the scenario has %d trials, and the least change %d", trials, fewest)
	}
}
