package gurps_test

import (
	"math"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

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
		Check(t, solo("traits: {"+c.has+"}", "roll, skill: "+c.skill), Values{"success": under(c.level)})
	}
	Says(t, solo("traits: {stealth: 18, driving: 15}", "tailing, in_vehicle: yes, quarry: {vision: 9}"), "IQ 10, Shadowing")
	Check(t, "group: [{name: A, traits: {camouflage: 13}}, {name: B, traits: {survival: 12}}]\n"+
		"action: {type: gurps.camouflage, group_roll: covered}", Values{"unnoticed": under(12)})
}

// sixDiceUpTo counts the rolls of 6d6 that come to a total or less, of 46,656.
func sixDiceUpTo(total int) float64 {
	count := 0.0
	for rolls := range 46656 {
		sum := 0
		for range 6 {
			sum += 1 + rolls%6
			rolls /= 6
		}
		if sum <= total {
			count++
		}
	}
	return count / 46656
}

// Our 3d6 less theirs is 6d6 − 21, so a contest's margin is the gap in skill, plus 21, less 6d6.
func TestContestsGoByMarginsAtAnyLevel(t *testing.T) {
	Check(t, solo("traits: {shadowing: 2}", "tailing, quarry: {vision: 11}"),
		Values{"follows": sixDiceUpTo(11), "seen": 1 - sixDiceUpTo(17), "margin": -9})
	Check(t, solo("traits: {iq: 5}", "contest, skill: iq, opponent: 2"), Values{"win": sixDiceUpTo(23)})
	Check(t, solo("traits: {observation: 30}", "observation, darkness: -10, hidden: {stealth: 3}"), Values{"notices": 0})
	Check(t, "group: [{name: A, traits: {observation: 30}}, {name: B, night_vision: yes, traits: {observation: 10}}]\n"+
		"action: {type: gurps.observation, darkness: -10, group_roll: everyone}", Values{"notices": 0.5})
}

func TestLuckIsUsedOnARollThatWentWrong(t *testing.T) {
	step := func(group, action string) string {
		return "group: [" + group + "]\nsteps: [{name: s, action: {type: gurps." + action + "}}]"
	}
	const lucky = "{name: A, luck: 1, traits: {iq: 10, stealth: 10, observation: 10, communications: 10, gesture: 10}}"
	// The contest is lost only if all three of our rolls are at least theirs.
	lost := 0.0
	for theirs := 3; theirs <= 18; theirs++ {
		chance := threeDiceUpTo(theirs) - threeDiceUpTo(theirs-1)
		lost += chance * math.Pow(1-threeDiceUpTo(theirs-1), 3)
	}
	Check(t, step(lucky, "contest, skill: iq, opponent: 10"), Values{"s.win": 1 - lost, "A.luck": edge})
	Check(t, step(lucky, "message"), Values{"s.delivered": 0.875, "A.luck": 0})
	Check(t, step(lucky, "gesture"), Values{"s.delivered": 0.875, "A.luck": 0})
	Check(t, step(lucky, "stealth, modifier: -8"), Values{"s.unnoticed": 0, "A.luck": 1})
	// Two checks are passed with no bad roll, or with one that Luck saves three times in four.
	Check(t, "group: ["+lucky+"]\naction: {type: gurps.network, checks: 2}", Values{"stays_up": 0.25 + 2*0.5*0.75*0.5})
	// In a search it is kept unless everyone has failed.
	pair := lucky + ", {name: B, traits: {observation: 10, stealth: 10}}"
	Check(t, step(pair, "observation, group_roll: everyone"), Values{"s.notices": 1 - 0.25*0.25, "A.luck": 0.75})
	Check(t, step(pair, "stealth, group_roll: everyone"), Values{"s.unnoticed": 0.875 * 0.5, "A.luck": 0.5})
}

func threeDiceUpTo(total int) float64 {
	switch {
	case total == 17:
		return 215.0 / 216
	case total >= 18:
		return 1
	}
	return under(total)
}
