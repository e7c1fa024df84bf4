package hunter_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestPoolArithmetic(t *testing.T) {
	for _, c := range []struct {
		member, roll, says string
		dice               float64
	}{
		{
			member: "traits: {wits: 2}, effort: spend",
			roll:   "wits + brawl",
			says:   "Wits 2, untrained Brawl −1, Willpower +3 = 4 dice",
			dice:   4,
		},
		{
			member: "traits: {int: 4}",
			roll:   "intelligence + occult",
			says:   "untrained Occult −3 = 1 die",
			dice:   1,
		},
		{
			member: "traits: {Dex: 2, firearms: 1}, specialties: [Firearms (Rifles)]",
			roll:   "Dexterity + Firearms - 1",
			says:   "Specialty +1, −1 = 3 dice",
			dice:   3,
		},
		{
			member: "traits: {wits: 2, brawl: 1, weaponry: 3}",
			roll:   "wits + brawl or weaponry",
			says:   "Weaponry 3 = 5 dice",
			dice:   5,
		},
		{
			member: "traits: {strength: 1, athletics: 3, dexterity: 4, larceny: 1}",
			roll:   "str + athletics or dex + larceny",
			says:   "Dexterity 4, Larceny 1 = 5 dice",
			dice:   5,
		},
		{
			member: "traits: {wits: 2, composure: 3, investigation: 2}",
			roll:   "wits + composure or wits + investigation",
			says:   "Wits 2, Composure 3 = 5 dice",
			dice:   5,
		},
		{
			member: "traits: {wits: 2, presence: 1, manipulation: 3, rank: 1}",
			roll:   "wits + presence or manipulation + potency",
			says:   "Potency 1 = 6 dice",
			dice:   6,
		},
		{
			member: "traits: {manipulation: 3, intimidation: 1}",
			roll:   "strength/manipulation + intimidation",
			says:   "= 4 dice",
			dice:   4,
		},
	} {
		yaml := fmt.Sprintf("group: [{name: A, %s}]\naction: {type: hunter.roll, roll: %s}", c.member, c.roll)
		Says(t, yaml, c.says)
		Check(t, yaml, Values{"failure": miss(c.dice)})
	}
}

func TestResisted(t *testing.T) {
	const roll = "group: [{name: A, pool: 6}]\naction: {type: hunter.roll, resisted_by: %s}"
	for resistedBy, dice := range map[string]float64{
		"composure, opponent: {traits: {composure: 4}}": 2,
		"1": 5,
		"resolve, opponent: {pool: 7, traits: {resolve: 2}}": 4,
		"resolve, opponent: {pool: 3}":                       3,
	} {
		Check(t, fmt.Sprintf(roll, resistedBy), Values{"failure": miss(dice)})
	}
}

func TestTies(t *testing.T) {
	// One die each: we win outright 0.3 × 0.7, and tie on successes 0.3 × 0.3.
	const duel = "group: [{name: A, " + one + "}]\naction: {type: hunter.roll, opponent: {" + one + "}}\n"
	Check(t, duel, Values{"success": 0.21 / (1 - 0.09)})
	Check(t, duel+"rules: {ties: hunters}", Values{"success": 0.3})
	Check(t, duel+"rules: {ties: opponent}", Values{"success": 0.21})
	// A frail opponent is not yet a wounded one.
	Check(t, strings.Replace(duel, "opponent: {", "opponent: {health: 1, ", 1)+"rules: {ties: opponent}",
		Values{"success": 0.21})
}

func TestExtended(t *testing.T) {
	// Two successes in three single dice: 3 × 0.3² × 0.7 + 0.3³. It ends after two rolls only on 0.3².
	Check(t, "group: [{name: A, "+one+"}]\naction: {type: hunter.roll, extended: {target: 2, rolls: 3}}",
		Values{"success": 0.216, "rolls": 3 - 0.09})
	// A chance die's 1 ends it: 0.1 + 0.8 × 0.1 either way.
	Check(t, "group: [{name: A, pool: 0}]\naction: {type: hunter.roll, extended: {target: 1, rolls: 2}}",
		Values{"success": 0.18, "dramatic_failure": 0.18})
	// Attribute + Skill rolls of 3 dice, after the modifier.
	Check(t, "group: [{name: A, traits: {wits: 1, drive: 1}}]\n"+
		"action: {type: hunter.roll, roll: wits + drive, modifier: 1, extended: {target: 1}}",
		Values{"failure": miss(6)})
	Check(t, "group: [{name: A, traits: {wits: 1, drive: 1}}]\n"+
		"action: {type: hunter.roll, roll: wits + drive + 1, extended: {target: 1}}",
		Values{"failure": miss(6)})
	// Each round fails if the helper misses and then 1 die does, or hits and then 2 do.
	round := 0.7*miss(1) + 0.3*miss(2)
	Check(t, "group: [{name: A, "+one+", count: 2}]\naction: {type: hunter.teamwork, extended: {target: 1, rolls: 2}}",
		Values{"failure": round * round})
}

func TestAStepsTraitsReplaceOnlyThePoolThatTheyMake(t *testing.T) {
	const step = "group: [{name: A, pool: 4, traits: {wits: 1}}]\n" +
		"steps: [{name: s, group: [{name: A, %s}], action: {type: hunter.roll, roll: wits + brawl}}]"
	Check(t, fmt.Sprintf(step, "traits: {Brawl: 1}"), Values{"s.failure": miss(2)})
	Check(t, fmt.Sprintf(step, "traits: {dexterity: 3}"), Values{"s.failure": miss(4)})
	Check(t, fmt.Sprintf(step, "traits: {brawl: 1}, pool: 3"), Values{"s.failure": miss(3)})
}

func TestDefenseIsTheLowerOfWitsAndDexterityPlusAthletics(t *testing.T) {
	Check(t, `group: [{name: A, pool: 6}]
action: {type: hunter.roll, resisted_by: defense, opponent: {traits: {wits: 1, dexterity: 3, athletics: 1}}}`,
		Values{"failure": miss(4)})
}

func TestAnExtendedActionThatFailsIsNotExceptional(t *testing.T) {
	Check(t, `group: [{name: A, `+one+`}]
rules: {exceptional_at: 1}
action: {type: hunter.roll, extended: {target: 2, rolls: 2}}`, Values{"exceptional": 0.09})
}
