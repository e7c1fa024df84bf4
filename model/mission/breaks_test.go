package mission_test

import (
	"fmt"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestAChronicleIsEveryBreakForEveryone(t *testing.T) {
	Check(t, `group: [{name: Jo, pool: 1}, {name: Vic, pool: 1, willpower: 0, luck: 1}]
office: {size: 1, reputation: 9}
steps:
  - {name: tips, action: mforce.tipline}
  - {name: radio, group: Vic, action: gurps.message}
  - {name: years, group: Jo, action: {type: hunter.chronicle, sessions: 1, events: [{level: low}]}}
  - {name: try, group: Vic, action: hunter.roll}`, Values{"Vic.willpower": 5, "Vic.luck": 1, "minutes_elapsed": 0})
}

func TestAnEpisodeStartsAfresh(t *testing.T) {
	const twice = "steps: [{name: a, action: %s}, {name: b, begin: %s, action: %[1]s}]"
	const office = "office: {size: 1, manpower: 9}\n"
	const call = "{type: mforce.backup, max_rolls: 1}"
	Check(t, office+fmt.Sprintf(twice, call, "episode"), Values{"agents_on_scene": 1.5, "backup_rolls_used": 0})
	Check(t, office+fmt.Sprintf(twice, call, "day"), Values{"agents_on_scene": 3, "backup_rolls_used": 0.5})
	const squad = "group: [{name: A, traits: {communications: 10, stealth: 10, rank: 1}}]\n"
	Check(t, squad+fmt.Sprintf(twice, "gurps.network", "episode"), Values{"b.stays_up": 0.5})
	Check(t, squad+fmt.Sprintf(twice, "gurps.patch", "episode"), Values{"b.success": 0.5})
	Check(t, squad+"steps: [{name: a, action: {type: gurps.message, phone_betrays: yes}}, "+
		"{name: b, begin: episode, action: gurps.stealth}]", Values{"b.unnoticed": 0.5})
}

func TestOneWhoIsDownGivesAndSpendsNothingInAnEpisode(t *testing.T) {
	// The blast downs K whatever the save. P needs 14, and would need 11 with K's three points.
	const mission = `group: [{name: K, level: 8, hp: 1, thac0: 19, saves: {spells: 15}},
  {name: P, thac0: 19, saves: {spells: 15}}]
steps:
  - {name: s, action: {type: legendaria.area_spell, damage: 9}}
  - {name: e, action: {type: legendaria.episode, intervals: 2, ac: 5, policy: %s}}`
	Check(t, fmt.Sprintf(mission, "give"), Values{"e.hits": 2 * 0.35})
	Check(t, fmt.Sprintf(mission, "keep"), Values{"e.hits": 0.4 + 0.35, "K.points": 3, "P.points": 0})
}

func TestAStepsOwnFailure(t *testing.T) {
	const step = "steps: [{name: s, action: {type: dice, roll: 1d2}, repeat: 3, outcomes: {failed: total == 1}%s}]"
	Check(t, fmt.Sprintf(step, ""), Values{"s.failed": 0.875, "s.sum.failed": 1.5, "no_step_fails": 0.125})
	// Trying until it works fails only if the last try does.
	Check(t, fmt.Sprintf(step, ", until: not failed"), Values{"s.failed": 0.125})
	// Within the step it is the latest round's: a failure makes only the next round safe.
	Check(t, fmt.Sprintf(step, ", adjust: [{if: failed, modifier: 1}]"), Values{"s.sum.failed": 0.5 + 0.25 + 0.375})
}

func TestNamesThatAreNotIdentifiers(t *testing.T) {
	const mission = `group: [{name: %q, pool: 1, willpower: 2, effort: spend}, {name: J, pool: 1}]
steps: [{name: "the door", action: hunter.roll}, {name: s, action: {type: hunter.breaking_point, level: high}}]
outcomes: {x: %q}`
	for name, spellings := range map[string][]string{
		"O'Neil":    {"O'Neil", "o’neil", "O_Neil"},
		"J.R.":      {"J.R.", "J.R", "J_R"},
		"Dr. Who":   {"Dr. Who", "Dr_Who"},
		"Mary-Jane": {"Mary-Jane", "Mary_Jane"},
		"007":       {"007"},
		"Nil":       {"Nil"},
		"🔐":         {"🔐"},
	} {
		for _, spelt := range spellings {
			sum := "10 * s." + spelt + ".loses_integrity + " + spelt + ".beats - the door.beats"
			Check(t, fmt.Sprintf(mission, name, sum), Values{"x": 8})
		}
	}
}
