package hunter_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/sim/exact"
)

func TestSharedFirstRollsChangeNoFigure(t *testing.T) {
	const text = `
group:
- {name: L, pool: 3, %s}
- {name: A, pool: 2, again: none, %s}
- {name: B, pool: 1, %s}
rules: {%s}
action: {%s, opponent: {pool: 3, %s}}`
	efforts := []string{
		"again: 9", "modifier: 1", "rolled: 1", "rolled: 2", "effort: risk", "effort: risk, willpower: 1",
		"effort: risk, benefits: [dice, exceptional_on_three]", "effort: risk, benefits: [dice, no_opponent_again]",
	}
	inputs := [][]string{
		efforts,
		{"modifier: 0", "modifier: -2", "effort: spend", "effort: risk", "effort: risk, willpower: 1", "rolled: 2"},
		append([]string{"effort: spend"}, efforts...),
		{
			"ties: reroll", "exceptional_at: 2", "dice_per_success: 2", "max_bonus_dice: 1", "helpers_add: successes",
			"dramatic_failure_penalty: 1", "bonus_dice: max(successes)", "bonus_dice: participants - dramatic_failures",
		},
		{
			"type: hunter.teamwork", "type: hunter.teamwork, modifier: 1",
			"type: hunter.tactic, tactic: {roles: {any: {min: 1}}}",
			"type: hunter.tactic, tactic: {roles: {any: {min: 1}}}, impossible: yes",
		},
		{"again: 8", "effort: spend", "effort: risk", "rolled: 1", "health: 4, damage: 3", "health: 4, damage: 2"},
	}
	checkSharing(t, text, inputs)
}

func TestSharedAttacksChangeNoFigure(t *testing.T) {
	const text = `
group: [{name: A, pool: 2, again: none, health: 3, %s}, {name: B, pool: 2, again: none, health: 3, %s}]
action: {type: hunter.fight, turns: 1, opponent: {pool: 3, again: none, count: %s, health: %s, %s}}`
	traits := []string{
		"modifier: 0", "modifier: 1", "damage: 1", "damage: 1, merits: {iron_stamina: 1}", "armor: 1",
		"traits: {defense: 1}", "traits: {defense: 2}", "weapon: firearm", "weapon: {kind: melee, damage: 1}",
		"effort: spend", "effort: risk", "effort: risk, willpower: 6", "rolled: 1", "rolled: 2",
	}
	checkSharing(t, text, [][]string{traits, traits, {"1", "2", "3"}, {"3", "4"}, traits[:11]})
}

// checkSharing solves scenarios with one cache, and without. Each differs from the last in one of the
// inputs that fill the text, so a key that left that input out would share the wrong rule.
func checkSharing(t *testing.T, text string, inputs [][]string) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	cache := exact.NewCache(64 << 20)
	chosen := make([]any, len(inputs))
	for i, options := range inputs {
		chosen[i] = options[0]
	}
	for range 150 {
		i := random.IntN(len(inputs))
		chosen[i] = inputs[i][random.IntN(len(inputs[i]))]
		yaml := fmt.Sprintf(text, chosen...)
		sheet := Sheet(t, yaml)
		alone, err := exact.Solve(t.Context(), &sheet.Plan, exact.Options{})
		if err != nil {
			t.Fatal(err)
		}
		// The cache keeps a rule from the second time that it comes.
		for range 2 {
			shared, err := exact.Solve(t.Context(), &sheet.Plan, exact.Options{Cache: cache})
			if err != nil {
				t.Fatal(err)
			}
			for _, result := range sheet.Results {
				if !maps.Equal(Weights(shared.Of(result.Var)), Weights(alone.Of(result.Var))) {
					t.Fatalf("sharing changes %s in%s", result.Name, yaml)
				}
			}
		}
	}
}
