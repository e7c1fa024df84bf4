package scenarios_test

import (
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
)

func TestUnusedInputs(t *testing.T) {
	const jo, pair = "group: [{name: Jo, pool: 3}]\n", "group: [{name: Jo, pool: 3}, {name: Al, pool: 2}]\n"
	const roll = "\naction: {type: hunter.roll, roll: wits + brawl}"
	const corral = "group: [{name: H, pool: 3, count: 3}]\naction: {type: hunter.tactic, tactic: corral, opponent: {pool: 3}"
	for text, want := range map[string]string{
		jo + "action: hunter.roll": "",
		"group: [{name: Jo, traits: {wits: 2, drive: 4}, specialties: [drive]}]" + roll:              "",
		"group: [{name: Jo, traits: {wits: 2}, benefits: [dice], merits: {a: 1, b: 2}}]" + roll:      "group.Jo.merits group.Jo.benefits",
		"group: [{name: Jo, pool: 3, traits: {wits: 2}}]" + roll:                                     "group.Jo.traits action.roll",
		"group: [{name: Jo, pool: 3, effort: spend, traits: {res: 2, com: 2}}]\naction: hunter.roll": "",
		"group: [{name: Jo, traits: {wits: 2}}, {name: Al, pool: 2}]\n" +
			"action: {type: hunter.teamwork, roll: wits + brawl - 2}": "action.roll",
		"group: [{name: Jo, traits: {wits: 2}, merits: {a: 1, b: 2}}]\n" +
			"action: {type: hunter.tactic, tactic: {primary: wits + brawl, requires: {a: 2}}}": "group.Jo.merits.b",
		jo + "rules: {crowd_penalty: 2, success_on: 7}\naction: hunter.roll":             "rules.crowd_penalty",
		pair + "rules: {crowd_penalty: 2, max_participants: 1}\naction: hunter.teamwork": "",
		pair + "action: hunter.roll": "group.Al.pool",
		"group: [{name: Jo, pool: 3, role: herd}, {name: Al, pool: 2, role: out}]\naction: hunter.teamwork": "group.Jo.role",
		jo + "action: {type: hunter.chronicle, sessions: 1, events: [{level: low}], buy_up_to: 7}":          "action.buy_up_to",
		corral + ", turns: 3}": "action.turns",
		corral + "}":           "",
		"group: [{name: Jo}]\naction: {type: gurps.stealth, cover: behind}":                            "action.cover",
		"group: [{name: Jo}]\naction: {type: gurps.tailing, quarry: {vision: 9}, quarry_on_foot: yes}": "action.quarry_on_foot",
		jo + "office: {size: 1}\naction: {type: dice, roll: d6}":                                       "group office",

		// In a mission it is enough that one step uses it.
		"group: [{name: Jo, pool: 3, touchstones: 1, initiative: 3}]\n" +
			"steps: [{name: a, action: hunter.roll}, {name: b, action: {type: hunter.breaking_point, level: low}}]": "group.Jo.initiative",
		pair + "steps: [{name: a, group: [{name: Jo, pool: 2, rote: yes, integrity: 3}], action: hunter.roll}]": "group.Jo.pool steps.a.group.Jo.integrity",
		"steps: [{name: a, begin: day, repeat: 2, action: {type: dice, roll: d6}}]":                             "steps.a.begin",
		"group: [{name: Jo}]\nsteps: [{name: a, adjust: [{modifier: 1}], action: gurps.payphone}]":              "steps.a.adjust",
	} {
		var paths []string
		for _, u := range must(must(scenarios.Parse("test", []byte(text), "")).Build()).Unused {
			paths = append(paths, u.Path)
		}
		if got := strings.Join(paths, " "); got != want {
			t.Errorf("unused are %q, want %q, in\n%s", got, want, text)
		}
	}
}

func TestNoExampleHasAnUnusedInput(t *testing.T) {
	for _, name := range scenarios.Examples() {
		sweep := must(must(scenarios.Load(name)).Sweep())
		if unused := must(must(sweep.Cell(sweep.Cells() - 1)).Build()).Unused; len(unused) > 0 {
			t.Errorf("%s: %v", name, unused)
		}
	}
}
