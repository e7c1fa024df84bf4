package scenarios_test

import (
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

func TestLabelsOfInputs(t *testing.T) {
	const cell = "group: [{name: Mara, pool: 5}, {name: Helper, pool: 2, count: 2}, {name: J.R., pool: 1}]\n"
	tactic := must(scenarios.Parse("t", []byte(cell+"action: {type: hunter.tactic, tactic: corral}"), ""))
	mission := must(scenarios.Parse("m", []byte("group: [{name: Ann}]\nsteps:\n"+
		"- {name: sneak_in, action: {type: gurps.stealth, watchers: [{hearing: 9}, {name: Dog, hearing: 14}]}}"), ""))
	guards := parse("group: [{name: Guard, pool: 3, count: 2}]\naction: hunter.teamwork")
	for _, c := range []struct {
		s                 *scenarios.Scenario
		path, value, want string
	}{
		{tactic, "group.Helper.count", "3", "Helpers = 3"},
		{mission, "Ann.count", "0", "copies of Ann = 0"},
		{guards, "Guard.count", "3", "Guards = 3"},
		{tactic, "Helper 2.rote", "true", "Helper 2's rote quality = yes"},
		{tactic, "mara.traits.stamina", "2", "Mara's Stamina = 2"},
		{tactic, "group.#1.traits.animal_ken", "2", "Mara's Animal Ken = 2"},
		{tactic, "group.J.R..role", "keep_in_sight", "J.R.'s role = keep in sight"},
		{tactic, "action.opponent.pool", "6", "the opponent's dice = 6"},
		{tactic, "rules.crowd_penalty", "2", "crowd penalty = 2"},
		{tactic, "tactic", "adrenaline_rush", "Tactic = Adrenaline Rush"},
		{tactic, "action.tactic.roles.herd.max", "2", "the herd role's most helpers = 2"},
		{mission, "sneak_in.modifier", "-1", "sneak in: modifier = -1"},
		{mission, "steps.sneak_in.repeat", "2", "sneak in: repeat = 2"},
		{mission, "steps.sneak_in.action.watchers.1.hearing", "9", "sneak in: watcher 1's Hearing = 9"},
		{mission, "steps.sneak_in.action.watchers.2.hearing", "9", "sneak in: Dog's Hearing = 9"},
		{mission, "steps.sneak_in.group.Ann.luck", "1", "sneak in: Ann's Luck = 1"},
		{mission, "Ann.traits.dx", "12", "Ann's DX = 12"},
		{nil, "no_such.input", "a_b", "no such input = a b"},
	} {
		label := c.s.Label(c.path)
		if got := label.Text + " = " + label.Value(c.value); got != c.want {
			t.Errorf("%s reads %q, want %q", c.path, got, c.want)
		}
	}
}

func TestEveryInputAndResultHasALabel(t *testing.T) {
	for _, s := range samples(t) {
		inputs := map[string]string{}
		for _, p := range s.probes(s.game.Inputs(s.kind), []string{"action"}, "") {
			path := scenarios.JoinPath(p.path)
			label := s.Label(path).Text
			undeclared := len(p.path) > 1 && label == model.Spaced(strings.Join(p.path, " "))
			if label == "" || strings.ContainsAny(label, "_.%") || undeclared {
				t.Errorf("%s: the input %s reads %q", s.Name, path, label)
			}
			if other, taken := inputs[label]; taken {
				t.Errorf("%s: both %s and %s read %q", s.Name, other, path, label)
			}
			inputs[label] = path
		}
		results := map[string]string{}
		for _, r := range must(s.Build()).Sheet.Results {
			if r.Label == "" || strings.ContainsAny(r.Title()+r.OwnTitle()+r.Label+r.Not, "_.") {
				t.Errorf("%s: the result %s reads %q and %q", s.Name, r.Name, r.Title(), r.Label)
			}
			if !r.Measure && strings.HasPrefix(r.DoesNotHappen(), "it is not so") {
				t.Errorf("%s: the chance %s needs model.Not", s.Name, r.Name)
			}
			if other, taken := results[r.Title()]; taken {
				t.Errorf("%s: both %s and %s read %q", s.Name, other, r.Name, r.Title())
			}
			results[r.Title()] = r.Name
		}
	}
}
