package scenarios_test

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A sample is a scenario of one action, without any sweep.
type sample struct {
	*scenarios.Scenario
	game model.Game
	kind model.Kind
}

// moreSamples go where the examples do not: to pools, resistance, and tasks with no clock.
var moreSamples = []string{
	"group: [{name: A, pool: 3}, {name: B, pool: 2}]\naction: {type: hunter.roll, opponent: {pool: 3}}",
	"group: [{name: A, pool: 5}]\naction: {type: hunter.roll, resisted_by: resolve, opponent: {traits: {resolve: 1}}}",
	"group: [{name: A, pool: 3, effort: risk}, {name: B, pool: 1, effort: risk}]\naction: {type: hunter.teamwork}",
	"group: [{name: A, pool: 3, count: 3}]\n" +
		"action: {type: hunter.tactic, tactic: adrenaline_rush, opponent: {pool: 3}}",
	"group: [{name: A, pool: 6, count: 3}]\naction: {type: hunter.tactic, tactic: called_shot, opponent: {pool: 3}}",
	"group: [{name: A, pool: 3}]\naction: {type: hunter.chronicle, sessions: 3, events: [{level: low}]}",
	"group: [{name: A, pool: 4, health: 2}, {name: B, pool: 3, health: 3, effort: spend, willpower: 2}]\n" +
		"action: {type: hunter.fight, turns: 2, opponent: {pool: 3, health: 4, traits: {defense: 1}}}",
	"group: [{name: A, traits: {stealth: 12}}, {name: B}]\naction: gurps.stealth",
	"group: [{name: A, traits: {shadowing: 12}}]\naction: {type: gurps.tailing, quarry: {vision: 11}}",
	"group: [{name: A, luck: 1, traits: {observation: 12}}, {name: B}]\naction: gurps.observation",
	"group: [{name: A}]\naction: gurps.payphone",
	"office: {size: 2, resources: 12}\naction: mforce.resource",
	"office: {size: 2, resources: 12}\naction: {type: mforce.research, tasks: 2, dn: 3}",
}

// samples returns every example that has one action of a game's, at the end of any sweep, and some more.
func samples(t *testing.T) []sample {
	t.Helper()
	texts := map[string]string{}
	for _, e := range scenarios.Catalog() {
		// These would take most of the tests' time, and have smaller stand-ins.
		slow := slices.Contains([]string{"hunter.chronicle", "hunter.fight", "mforce.research"}, e.Type)
		if e.Type != "" && !e.Mechanic && !slow {
			texts[e.Name], _ = scenarios.Unchecked(e.Name)
		}
	}
	for i, text := range moreSamples {
		texts["sample "+strconv.Itoa(i+1)] = text
	}
	var all []sample
	covered := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		s := lastCell(must(scenarios.Parse(name, []byte(texts[name]), "")))
		game, kind, _ := s.Format().Games().Find(must(s.Plays())[0].Type)
		covered[kind.Type] = true
		all = append(all, sample{s, game, kind})
	}
	if types := scenarios.BuiltIn().Games().Types(); len(covered) != len(types) {
		t.Fatalf("the samples have %d of the %d actions", len(covered), len(types))
	}
	return all
}
