package gurps_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestSuccessTable(t *testing.T) {
	for skill := 3; skill <= 20; skill++ {
		criticalFailure := 1 - upTo(min(skill+9, 16)) // 17 and 18, or ten over
		if skill >= 16 {
			criticalFailure = 1.0 / 216
		}
		Check(t, solo(fmt.Sprintf("traits: {guns: %d}", skill), "roll, skill: Guns"), Values{
			"success":          upTo(min(max(skill, 4), 16)),
			"critical_success": upTo(min(max(skill-10, 4), 6)),
			"critical_failure": criticalFailure,
			"margin":           float64(skill) - 10.5,
		})
	}
	// At skill 2 there is no roll.
	Check(t, solo("traits: {guns: 12}", "roll, skill: guns, bad: -10"),
		Values{"failure": 1, "critical_failure": 0, "margin": math.NaN()})
}

func TestWhoRolls(t *testing.T) {
	// C lacks Stealth, and has DX − 5 = 9.
	const squad = "{name: A, traits: {stealth: 10}}, {name: B, traits: {stealth: 15}}, {name: C, traits: {dx: 14}}"
	Check(t, scenario(squad, "stealth"), Values{"unnoticed": upTo(14)})
	Says(t, scenario(squad, "stealth"), "Stealth 15, one untrained −1 = 14")
	Check(t, scenario(squad, "stealth, group_roll: best"), Values{"unnoticed": upTo(15)})
	Check(t, scenario(squad, "stealth, group_roll: actor"), Values{"unnoticed": upTo(10)})
	Check(t, scenario(squad, "stealth, actor: C"), Values{"unnoticed": upTo(9)})
	Check(t, scenario(squad, "stealth, group_roll: everyone"), Values{"unnoticed": upTo(10) * upTo(15) * upTo(9)})
	// Someone alone does not cover for themselves.
	Check(t, solo("traits: {dx: 14}", "stealth"), Values{"unnoticed": upTo(9)})
}

func TestComplementarySkills(t *testing.T) {
	// At 10: 4 rolls are critical each way, and 104 each way are plain.
	Check(t, solo("traits: {acting: 10}", "roll, skill: iq, complementary: acting"),
		Values{"success": (4*upTo(12) + 104*upTo(11) + 104*upTo(9) + 4*upTo(8)) / 216})
	// At 3: 4 rolls are critical successes, the 56 of 13 or more are critical failures, and the rest fail.
	Check(t, solo("traits: {acting: 3}", "roll, skill: iq, complementary: acting"),
		Values{"success": (4*upTo(12) + 156*upTo(9) + 56*upTo(8)) / 216})
	// At 2 there is no roll, and it is a plain failure.
	Check(t, solo("traits: {acting: 2}", "roll, skill: iq, complementary: acting"), Values{"success": upTo(9)})
	// Whoever is named rolls it, though another is better.
	const pair = "{name: A, traits: {acting: 18}}, {name: B, traits: {acting: 2}}"
	Check(t, scenario(pair, "roll, skill: iq, complementary: {skill: acting, by: B}"), Values{"success": upTo(9)})
}

func TestSOPChangeTakesTheBetterSkill(t *testing.T) {
	// Both have Soldier. Tactics is less one, since B lacks it.
	const pair = "{name: A, traits: {soldier: 12, tactics: %d}}, {name: B, traits: {soldier: 10}}"
	Check(t, scenario(fmt.Sprintf(pair, 12), "sop_change"), Values{"success": upTo(12)})
	Check(t, scenario(fmt.Sprintf(pair, 14), "sop_change"), Values{"success": upTo(13)})
}

func TestPerceptionIsIQIfLeftOut(t *testing.T) {
	Check(t, solo("traits: {iq: 13}", "roll, skill: per"), Values{"success": upTo(13)})
}

func TestContestBetweenEquals(t *testing.T) {
	Check(t, solo("traits: {iq: 12}", "contest, skill: iq, opponent: {level: 12}"),
		Values{"win": win, "tie": tie, "lose": win, "margin": 0})
}

// sixDiceUpTo is the chance that 6d6 comes to a total or less, by listing every roll.
func sixDiceUpTo(total int) float64 {
	const allRolls = 6 * 6 * 6 * 6 * 6 * 6
	count := 0.0
	for digits := range allRolls {
		sum := 0
		for range 6 {
			sum += 1 + digits%6
			digits /= 6
		}
		if sum <= total {
			count++
		}
	}
	return count / allRolls
}

// Our 3d6 less theirs is 6d6 − 21, so a contest's margin is the gap in skill, plus 21, less 6d6.
func TestContestsGoByMarginsAtAnyLevel(t *testing.T) {
	Check(t, solo("traits: {shadowing: 2}", "tailing, quarry: {vision: 11}"),
		Values{"follows": sixDiceUpTo(11), "seen": 1 - sixDiceUpTo(17), "margin": -9})
	Check(t, solo("traits: {iq: 5}", "contest, skill: iq, opponent: 2"), Values{"win": sixDiceUpTo(23)})
}

func TestDefaultsFromOtherSkills(t *testing.T) {
	for _, c := range []struct {
		has, skill string
		level      int
	}{
		{`"Survival (Desert)": 14`, "camouflage", 12},
		{"sleight_of_hand: 14", "holdout", 11},
		{"shadowing: 14", "observation", 9},
		{"observation: 14", "shadowing", 9},
		{"stealth: 14", "shadowing", 10},
		{"criminology: 14", "search", 9},
		{"strategy: 14", "tactics", 8},
		{`"Electronics Operation (Security)": 14`, "communications", 10},
		{`"Electronics Repair (Communications)": 14`, "communications", 9},
		{`"Engineer (Electronics)": 14`, "communications", 9},
		{`"Driving (Heavy Wheeled)": 14`, "driving", 12},
		{`"Driving (Motorcycle)": 14`, "driving", 10},
		// Stealth would default to 13 here, but was never learnt.
		{"dx: 18", "shadowing", 5},
		{"urban_survival: 18", "camouflage", 6},
	} {
		Check(t, solo("traits: {"+c.has+"}", "roll, skill: "+c.skill), Values{"success": upTo(c.level)})
	}
	// In a vehicle, Shadowing does not default to Stealth.
	Says(t, solo("traits: {stealth: 18, driving: 15}", "tailing, in_vehicle: yes, quarry: {vision: 9}"),
		"IQ 10, Shadowing")
	// B's default from Survival still leaves them untrained.
	const pair = "{name: A, traits: {camouflage: 13}}, {name: B, traits: {survival: 12}}"
	Check(t, scenario(pair, "camouflage, group_roll: covered"), Values{"unnoticed": upTo(12)})
}

func TestRefusals(t *testing.T) {
	Refuses(t, solo("count: 1", "roll, skill: dx, bad: +3"), "always a penalty")
	Refuses(t, solo("traits: {stelth: 15}", "stealth"), `did you mean "stealth"`)
	Refuses(t, solo("traits: {stealth: 15}", "roll, skill: stelth"), "lacks that skill")
	Refuses(t, solo(`traits: {"Stealth (Urban)": 15}`, "roll, skill: stealth"), "spell them alike")
	Refuses(t, solo("count: 1", "stealth, cover: behind, watchers: [{vision: 9}]"), "rolls hearing")
	Refuses(t, solo("count: 1", "holdout, items: [{bulk: 2}]"), "never positive")
	Refuses(t, solo("count: 1", "camouflage, concealment: no"), "needs some concealment")
	Refuses(t, solo("count: 1", "stealth, actor: Z"), "nobody in the group")
	const misspelt = "{name: A, traits: {lockpicking: 12}}, {name: B, traits: {lockpiking: 12}}"
	Refuses(t, scenario(misspelt, "roll, skill: lockpicking, group_roll: covered"), "spell them alike")
}

func TestAnActorByDefaultIsPointedOut(t *testing.T) {
	const squad, note = "{name: A}, {name: B}", "the first in the squad does"
	Says(t, scenario(squad, "tailing"), note)
	notes := Sheet(t, scenario(squad, "tailing, group_roll: best")).Notes
	if strings.Contains(strings.Join(notes, "\n"), note) {
		t.Errorf("got %q", notes)
	}
}
