package hunter_test

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestTeamworkRollsOneSkill(t *testing.T) {
	// The lead picks Brawl, so the helper's Weaponry is no use.
	Says(t, `group: [{name: A, traits: {wits: 2, brawl: 2}}, {name: B, traits: {wits: 3, weaponry: 4}}]
action: {type: hunter.teamwork, roll: wits + brawl or weaponry}`, "Wits 3, untrained Brawl −1 = 2 dice")
}

func TestSomeoneWhoStaysOutDoesNotPickTheSkill(t *testing.T) {
	// A is as good in either Skill, so it is B's Weaponry: 4 dice, of which 30% succeed.
	Check(t, `group:
- {name: A, traits: {wits: 2, brawl: 2, weaponry: 2}}
- {name: B, traits: {wits: 2, weaponry: 2}, again: none}
- {name: C, traits: {wits: 2, brawl: 5}, role: none}
action: {type: hunter.teamwork, roll: wits + brawl or weaponry}`, Values{"bonus_dice": 1.2})
}

func TestHouseRules(t *testing.T) {
	const pair = "group: [{name: A, " + one + ", count: 2}]\naction: {type: hunter.teamwork}\nrules: "
	Check(t, pair+"{dice_per_success: 3}", Values{"failure": 0.7*miss(1) + 0.3*miss(4), "bonus_dice": 0.9})
	Check(t, pair+"{helpers_add: successes}", Values{"failure": miss(2), "successes": 0.6, "bonus_dice": 0})
	Check(t, pair+"{success_on: 6, exceptional_at: 2}",
		Values{"failure": 0.5*0.5 + 0.5*0.25, "exceptional": 0.5 * 0.25})
	Check(t, "group: [{name: A, pool: 5}, {name: B, pool: 0}]\n"+
		"action: {type: hunter.teamwork}\nrules: {dramatic_failure_penalty: 2}",
		Values{"failure": 0.1*miss(3) + 0.8*miss(5) + 0.1*miss(6), "helper_dramatic_failure": 0.1})
	Says(t, pair+"{dice_per_success: 3}", "House rule")
}

func TestOneMoreDieNeverHurts(t *testing.T) {
	const rounding = 1e-12
	rapid.Check(t, func(r *rapid.T) {
		pools := rapid.SliceOfN(rapid.IntRange(0, 8), 3, 5).Draw(r, "pools")
		efforts := rapid.SliceOfN(rapid.SampledFrom([]string{"none", "spend", "risk"}), 5, 5).Draw(r, "efforts")
		efforts[0] = "none"
		rest := fmt.Sprintf("action: {type: %s, opponent: {pool: %d}}\nrules: {ties: %s, max_bonus_dice: %d}",
			rapid.SampledFrom([]string{"hunter.teamwork", "hunter.tactic, tactic: corral"}).Draw(r, "action"),
			rapid.IntRange(0, 10).Draw(r, "opponent"),
			rapid.SampledFrom([]string{"hunters", "opponent", "reroll"}).Draw(r, "ties"),
			rapid.IntRange(0, 12).Draw(r, "cap"))
		odds := func() Values {
			yaml := "group:\n"
			for i, pool := range pools {
				yaml += fmt.Sprintf("- {name: H%d, pool: %d, effort: %s}\n", i, pool, efforts[i])
			}
			return Exact(t, yaml+rest)
		}
		before := odds()
		who := rapid.IntRange(0, len(pools)-1).Draw(r, "who")
		pools[who]++
		after := odds()
		if total := before["success"] + before["failure"]; math.Abs(total-1) > rounding {
			r.Errorf("success and failure add up to %v", total)
		}
		gain := func(result string) float64 { return after[result] - before[result] }
		if gain("success") < -rounding || gain("exceptional") < -rounding || gain("dramatic_failure") > rounding {
			r.Errorf("from %v to %v", before, after)
		}
	})
}

func TestTheBonusLimitHoldsForHelpersWhoRisk(t *testing.T) {
	// The one die is added unless both helpers miss.
	Check(t, `group: [{name: A, pool: 1}, {name: B, pool: 1, count: 2, effort: risk, benefits: [damage]}]
rules: {max_bonus_dice: 1, dramatic_failure_penalty: 0}
action: hunter.teamwork`, Values{"bonus_dice": 1 - miss(2)})
}
