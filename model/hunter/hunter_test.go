package hunter_test

import (
	"math"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

// Most tests roll without 10-again, so that a die is simply a 30% chance, and n
// dice all miss with chance 0.7ⁿ.
const one = "pool: 1, again: none"

func miss(dice float64) float64 { return math.Pow(0.7, dice) }

func TestRefusals(t *testing.T) {
	refuses := func(member, action, words string) {
		t.Helper()
		Refuses(t, "group: [{name: A, "+member+"}]\naction: {type: hunter."+action+"}", words)
	}
	const corral = "tactic, tactic: corral, opponent: {pool: 5}"
	refuses("pool: 3, count: 2", corral, "at least 1 helper in the role keep in sight and 1 helper in the role herd")
	refuses("pool: 3, count: 3, hunter: no", corral, "only hunters")
	refuses("pool: 3, count: 3, effort: spend", corral, "cannot also spend")
	refuses("pool: 3, count: 3, willpower: 0", corral, "must risk a point")
	refuses("pool: 3, count: 3, role: primary", corral, "one primary actor")
	refuses("pool: 3}, {name: B, pool: 3, role: hurd", corral, `did you mean "herd"`)
	refuses("pool: 3, count: 3", "tactic, tactic: corral", "needs an opponent")
	refuses("pool: 3", "tactic, tactic: adrenaline_rush", "recall lore or encourage")
	refuses("traits: {brawl: 2}", "roll, roll: wits + brawl", "needs Wits")
	refuses("traits: {wits: 2, brwal: 2}", "roll, roll: wits + brawl", `did you mean "brawl"`)
	refuses("traits: {wits: 2}", "roll, roll: wits + brall", `did you mean "brawl"`)
	refuses("pool: 2, willpower: 0, effort: spend", "roll", "no Willpower left")
	refuses("pool: 2, willpower: 5, traits: {res: 2, com: 2}", "roll", "at most Resolve + Composure")
	refuses("pool: 2, effort: risk, benefits: [dice, dice]", "roll", "two different benefits")
	refuses("pool: 2", "breaking_point", "either a level or an event")
	refuses("pool: 100, count: 50", "teamwork", "the limit is 600")
	refuses("pool: 2", "roll, extended: {target: 3}, opponent: {pool: 2}", "use resisted_by")
}
