package hunter_test

import (
	"math"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

// crowd has nine helpers of one die and ten with a chance die. Only a 10 succeeds.
const crowd = `group:
- {name: A, pool: 12, again: none}
- {name: Able, pool: 1, again: none, count: 9}
- {name: Weak, pool: 0, again: none, count: 10}
rules: {success_on: 10, dramatic_failure_penalty: 1`

// Each die that the primary gains makes a failure 0.9 times as likely, and each that is lost undoes that.
var crowdFails = math.Pow(0.9, 12) * math.Pow(0.9+0.1*0.9, 9) * math.Pow(0.1/0.9+0.8+0.1*0.9, 10)

func TestACrowdOfHelpers(t *testing.T) {
	Check(t, crowd+"}\naction: hunter.teamwork", Values{
		"failure":                 crowdFails,
		"bonus_dice":              0.9,
		"helper_dramatic_failure": 1 - math.Pow(0.9, 10),
	})
	// The limit is on what is gained, before any penalty.
	Check(t, crowd+", max_bonus_dice: 1}\naction: hunter.teamwork", Values{"bonus_dice": 1 - math.Pow(0.9, 19) - 1})
	Check(t, crowd+", helpers_add: successes}\naction: hunter.teamwork", Values{"bonus_dice": -1, "successes": 3})
}

func TestACrowdOfHelpersRollsAgain(t *testing.T) {
	const tactic = "action: {type: hunter.tactic, turns: 3, tactic: {sustained: yes}}"
	p := 1 - crowdFails
	Check(t, crowd+"}\n"+tactic, Values{"lasts": p * p * p, "turns": p + p*p + p*p*p})
	p = 1 - math.Pow(0.9, 12)*math.Pow(0.1/0.9+0.9, 10)
	Check(t, crowd+", max_bonus_dice: 0}\n"+tactic, Values{"lasts": p * p * p})
}

// Helpers who roll in several rules must not gain the limit once in each.
func TestTheLimitOnBonusDiceHoldsOnLaterRolls(t *testing.T) {
	const rules = "rules: {success_on: 10, max_bonus_dice: 1, max_participants: 50}\n"
	const lead = "group:\n- {name: A, pool: 2, again: none}\n"
	const tactic = "{type: hunter.tactic, turns: 3, tactic: {sustained: yes}}"
	// Of so many dice, one all but surely succeeds.
	p := 1 - 0.9*0.9*0.9
	Check(t, rules+lead+"- {name: H, pool: 30, count: 17}\naction: "+tactic, Values{"lasts": p * p * p})
}
