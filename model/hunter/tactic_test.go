package hunter_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestTactics(t *testing.T) {
	const alone = "group: [{name: A, pool: 2}]\naction: {type: hunter.tactic, tactic: {name: T"
	Check(t, alone+"}, impossible: yes}", Values{"dramatic_failure": 1, "willpower_change": -1, "beats": 2})
	Check(t, alone+"}, second_today: yes}\nrules: {repeat_penalty: 1}", Values{"failure": miss(1)})
	Check(t, alone+", sustained: yes}, turns: 3}", Values{"lasts": 0.132651, "turns": 0.51 + 0.2601 + 0.132651})
	Check(t, "group: [{name: A, pool: 2, rote: yes}]\naction: {type: hunter.tactic, tactic: {name: T}}",
		Values{"failure": miss(2)})
	// A lookout on a chance die adds nothing on a 10, and still costs 4 dice on a 1.
	Check(t, "group: [{name: A, pool: 5}, {name: B, pool: 0, role: lookout}]\n"+
		"action: {type: hunter.tactic, tactic: {roles: {lookout: {no_dice: yes}}}}",
		Values{"lookout_success": 0.1, "failure": 0.1*miss(1) + 0.9*miss(5)})
	// Y can only watch, so X must herd, though X would be the better watcher.
	Says(t, `group:
- {name: L, pool: 6}
- {name: X, traits: {wits: 3, com: 3, man: 2, subterfuge: 2}}
- {name: Y, traits: {wits: 2, com: 2}}
action: {type: hunter.tactic, tactic: corral, opponent: {pool: 5}}`, "X (herd)")
	// With equal modifiers, both hunters reach the monster's d10 with chance Σ (k/10)² ÷ 10.
	Check(t, "group: [{name: A, pool: 2, initiative: 5, count: 2}]\n"+
		"action: {type: hunter.tactic, tactic: {name: T}, opponent: {pool: 1, traits: {dex: 2, composure: 3}}}",
		Values{"acts_first": 0.385})
}

// Everyone here has 2 in every Attribute and 1 in every Skill that the Tactics
// use, and the monster 3 and 2 with Potency 1. So an Attribute and a Skill make 3
// dice, two Attributes 4, and each dot short of a requirement is one less.
func TestPublishedTactics(t *testing.T) {
	const asTactic = `group: [{name: H, count: 3, traits: {%s}}]
action: {type: hunter.tactic, tactic: %s, opponent: {traits: {%s, potency: 1}}}`
	const asTeamwork = `group: [{name: L, pool: 0, modifier: %d}, {name: H, pool: %d, count: 2}]
action: {type: hunter.teamwork%s}`
	for tactic, pools := range map[string]struct{ lead, helper, opponent int }{
		"identification":  {lead: 2, helper: 3, opponent: 6},
		"monster_lore":    {lead: 3, helper: 3},
		"profiling":       {lead: 1, helper: 2, opponent: 6},
		"sweep":           {lead: 4, helper: 3, opponent: 6},
		"called_shot":     {lead: 3 - 5, helper: 3},
		"capture":         {lead: 3, helper: 3, opponent: 6},
		"harvest":         {lead: 1, helper: 3, opponent: 6},
		"lure":            {lead: 3, helper: 3, opponent: 7},
		"scatter":         {lead: 4, helper: 3, opponent: 7},
		"adrenaline_rush": {lead: 3, helper: 3},
		"expose":          {lead: 4, helper: 3, opponent: 6},
		"freeing_mind":    {lead: 3, helper: 3, opponent: 7},
	} {
		opponent := ""
		if pools.opponent > 0 {
			opponent = fmt.Sprintf(", opponent: {pool: %d}", pools.opponent)
		}
		want := Exact(t, fmt.Sprintf(asTeamwork, pools.lead, pools.helper, opponent))
		Check(t, fmt.Sprintf(asTactic, evenTraits(2, 1), tactic, evenTraits(3, 2)),
			Values{"success": want["success"], "dramatic_failure": want["failure"]})
	}
}

// evenTraits gives the same dots in every Attribute, and in every Skill that the Tactics use.
func evenTraits(attribute, skill int) string {
	const attributes = "int wits res str dex sta pre man com"
	const skills = `academics computer crafts investigation medicine occult science
		athletics brawl firearms larceny stealth survival weaponry
		empathy expression intimidation persuasion socialize streetwise subterfuge`
	var traits []string
	for name := range strings.FieldsSeq(attributes) {
		traits = append(traits, fmt.Sprintf("%s: %d", name, attribute))
	}
	for name := range strings.FieldsSeq(skills) {
		traits = append(traits, fmt.Sprintf("%s: %d", name, skill))
	}
	return strings.Join(traits, ", ")
}

func TestCorralOverADistance(t *testing.T) {
	const corral = `group: [{name: A, pool: 1}]
rules: {exceptional_at: 1}
action: {type: hunter.tactic, tactic: {effect: corral, contested: no}, opponent: {speed: 10}, distance: %d}`
	Check(t, fmt.Sprintf(corral, 20), Values{"arrives": 0.09, "surrounded": 0.09})
	Check(t, fmt.Sprintf(corral, 21), Values{"arrives": 0.027})
}

func TestTheRepeatPenaltyLastsEveryTurn(t *testing.T) {
	Check(t, `group: [{name: A, pool: 2}]
rules: {repeat_penalty: 1}
action: {type: hunter.tactic, tactic: {sustained: yes}, turns: 2, second_today: yes}`, Values{"lasts": 0.09})
}

func TestABurningMonsterIsWounded(t *testing.T) {
	// One success wins only if the monster has none: on 2 dice, and then with one box left on a chance die.
	Check(t, `group: [{name: A, `+one+`}]
rules: {ties: opponent}
action: {type: hunter.tactic, tactic: {effect: immolation}, opponent: {pool: 2, health: 4}}`,
		Values{"downed": 0.3 * miss(2) * 0.3 * 0.9})
}

func TestAnOpponentWhoWinsTiesWinsThemInInitiative(t *testing.T) {
	Check(t, `group: [{name: A, pool: 2, initiative: 5}]
rules: {ties: opponent}
action: {type: hunter.tactic, tactic: {name: T}, opponent: {pool: 1, initiative: 5}}`, Values{"acts_first": 0.45})
}

func TestRequirements(t *testing.T) {
	// A rolls 5 dice with the Specialty, and has a Defense of 2.
	const tactic = `group:
- {name: A, traits: {wits: 3, dexterity: 2, occult: 1}, specialties: [occult], merits: {library: 1}}
action: {type: hunter.tactic, tactic: {primary: wits + occult, %s}}`
	for requirement, dice := range map[string]float64{
		"requires: {library: 2}":                     4,
		"requires: {defense: 3}":                     4,
		"requires: {skill: 3, specialty: 1}":         3,
		"someone_requires: {skill: 2, specialty: 1}": 4,
	} {
		Check(t, fmt.Sprintf(tactic, requirement), Values{"failure": miss(dice)})
	}
}
