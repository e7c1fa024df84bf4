package scenarios_test

import (
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
)

// checkUnused holds a scenario to the paths of its unused inputs, with spaces between them.
func checkUnused(t *testing.T, text, want string) {
	t.Helper()
	var paths []string
	for _, unused := range must(parse(text).Build()).Unused {
		paths = append(paths, unused.Path)
	}
	if got := strings.Join(paths, " "); got != want {
		t.Errorf("unused are %q, want %q, in\n%s", got, want, text)
	}
}

const (
	justJo  = "group: [{name: Jo, pool: 3}]\n"
	joAndAl = "group: [{name: Jo, pool: 3}, {name: Al, pool: 2}]\n"
)

func TestUnusedInputs(t *testing.T) {
	const roll = "\naction: {type: hunter.roll, roll: wits + brawl}"
	const corral = "group: [{name: H, pool: 3, count: 3}]\n" +
		"action: {type: hunter.tactic, tactic: corral, opponent: {pool: 3}"
	for _, c := range []struct{ text, want string }{
		{justJo + "action: hunter.roll", ""},
		{"group: [{name: Jo, traits: {wits: 2, drive: 4}, specialties: [drive]}]" + roll, ""},
		{
			"group: [{name: Jo, traits: {wits: 2}, benefits: [dice], merits: {a: 1, b: 2}}]" + roll,
			"group.Jo.benefits",
		},
		{"group: [{name: Jo, pool: 3, traits: {wits: 2}}]" + roll, "group.Jo.traits action.roll"},
		{"group: [{name: Jo, pool: 3, effort: spend, traits: {res: 2, com: 2}}]\naction: hunter.roll", ""},
		{
			"group: [{name: Jo, traits: {wits: 2}}, {name: Al, pool: 2}]\n" +
				"action: {type: hunter.teamwork, roll: wits + brawl - 2}",
			"action.roll",
		},
		{
			"group: [{name: Jo, pool: 2, health: 8, damage: 1, armor: 1, weapon: melee, merits: {a: 1}, " +
				"risked: yes, conditions: Shaken, virtue: Hope, vice: Envy, notes: tall}]\n" +
				"action: {type: hunter.roll, opponent: {pool: 2, armor: 2, weapon: {kind: brawl, damage: 1}}}",
			"",
		},
		{"group: [{name: Jo, pool: 2}, {name: Al, rolled: 0, role: none}]\naction: hunter.teamwork", "group.Al.rolled"},
		{
			"group: [{name: Jo, rolled: 1, traits: {res: 2, com: 2}}]\n" +
				"action: {type: hunter.breaking_point, level: low}",
			"group.Jo.rolled",
		},
		{justJo + "rules: {crowd_penalty: 2, success_on: 7}\naction: hunter.roll", "rules.crowd_penalty"},
		{joAndAl + "rules: {crowd_penalty: 2, max_participants: 1}\naction: hunter.teamwork", ""},
		{joAndAl + "action: hunter.roll", "group.Al.pool"},
		// J sits out, which says nothing of J.R.
		{
			"group: [{name: J.R., pool: 3, initiative: 2}, {name: J, pool: 2, role: none}]\naction: hunter.teamwork",
			"group.J.R..initiative",
		},
		{
			"group: [{name: Jo, pool: 3, role: herd}, {name: Al, pool: 2, role: out}]\naction: hunter.teamwork",
			"group.Jo.role",
		},
		{
			justJo + "action: {type: hunter.chronicle, sessions: 1, events: [{level: low}], buy_up_to: 7}",
			"action.buy_up_to",
		},
		{corral + ", turns: 3}", "action.turns"},
		{corral + "}", ""},
		// A monster's Defense does not lose to its pool, and its Composure does.
		{strings.Replace(corral, "{pool: 3}", "{pool: 3, traits: {defense: 2}}", 1) + "}", ""},
		{strings.Replace(corral, "{pool: 3}", "{pool: 3, traits: {composure: 2}}", 1) + "}", "action.opponent.traits"},
		{justJo + "action: {type: hunter.roll, opponent: {pool: 2, traits: {defense: 2}}}", ""},
		{"group: [{name: Jo}]\naction: {type: gurps.stealth, cover: behind}", "action.cover"},
		{
			"group: [{name: Jo}]\naction: {type: gurps.tailing, quarry: {vision: 9}, quarry_on_foot: yes}",
			"action.quarry_on_foot",
		},
		{justJo + "office: {size: 1}\naction: {type: dice, roll: d6}", "group office"},
	} {
		checkUnused(t, c.text, c.want)
	}
}

func TestUnusedInputsInAMission(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		// It is enough that one step uses it.
		{
			"group: [{name: Jo, pool: 3, touchstones: 1, initiative: 3}]\n" +
				"steps: [{name: a, action: hunter.roll}, {name: b, action: {type: hunter.breaking_point, level: low}}]",
			"group.Jo.initiative",
		},
		{
			joAndAl + "steps: [{name: a, group: [{name: Jo, pool: 2, rote: yes, integrity: 3}], action: hunter.roll}]",
			"group.Jo.pool steps.a.group.Jo.integrity",
		},
		// Al's pool is overridden wherever he takes part, and Jo's is not.
		{joAndAl + "steps: [{name: a, group: [Jo, {name: Al, pool: 5}], action: hunter.teamwork}]", "group.Al.pool"},
		// A member whom a count leaves out needs no mention, even if a step picks them.
		{
			"group: [{name: Jo, pool: 3}, {name: Al, pool: 2, count: 0}]\n" +
				"steps: [{name: a, group: [Jo, {name: Al, pool: 5}], action: hunter.teamwork}]",
			"",
		},
		{"steps: [{name: a, begin: day, repeat: 2, action: {type: dice, roll: d6}}]", "steps.a.begin"},
		{"group: [{name: Jo}]\nsteps: [{name: a, adjust: [{modifier: 1}], action: gurps.payphone}]", "steps.a.adjust"},
	} {
		checkUnused(t, c.text, c.want)
	}
}

func TestNoExampleHasAnUnusedInput(t *testing.T) {
	for _, name := range scenarios.Examples() {
		setup := must(lastCell(must(scenarios.Load(name))).Build())
		if len(setup.Unused) > 0 {
			t.Errorf("%s: %v", name, setup.Unused)
		}
	}
}

func TestHelpingIsTeamworksOwnRole(t *testing.T) {
	const text = "group: [{name: Jo, pool: 3}, {name: Al, pool: 2, role: helping}]\naction: hunter.teamwork"
	if unused := must(must(scenarios.Parse("test", []byte(text), "")).Build()).Unused; len(unused) > 0 {
		t.Errorf("unused are %v", unused)
	}
}
