package scenarios_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/modeltest"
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
	"group: [{name: A, pool: 3, count: 3}]\naction: {type: hunter.tactic, tactic: adrenaline_rush, opponent: {pool: 3}}",
	"group: [{name: A, pool: 6, count: 3}]\naction: {type: hunter.tactic, tactic: called_shot, opponent: {pool: 3}}",
	"group: [{name: A, pool: 3}]\naction: {type: hunter.chronicle, sessions: 3, events: [{level: low}]}",
	"group: [{name: A, traits: {stealth: 12}}, {name: B}]\naction: gurps.stealth",
	"group: [{name: A, traits: {shadowing: 12}}]\naction: {type: gurps.tailing, quarry: {vision: 11}}",
	"group: [{name: A, luck: 1, traits: {observation: 12}}, {name: B}]\naction: gurps.observation",
	"group: [{name: A}]\naction: gurps.payphone",
	"office: {size: 2, resources: 12}\naction: mforce.resource",
	"office: {size: 2, resources: 12}\naction: {type: mforce.research, tasks: 2, dn: 3}",
}

// samples returns every example that has one action, at the end of any sweep, and some more.
func samples(t *testing.T) []sample {
	t.Helper()
	texts := map[string]string{}
	for _, e := range scenarios.Catalog() {
		// These two would take most of the tests' time, and have smaller stand-ins.
		if e.Type != "" && e.Type != "hunter.chronicle" && e.Type != "mforce.research" {
			texts[e.Name], _ = scenarios.Unchecked(e.Name)
		}
	}
	for i, text := range moreSamples {
		texts["sample "+strconv.Itoa(i+1)] = text
	}
	var all []sample
	covered := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		s := must(scenarios.Parse(name, []byte(texts[name]), ""))
		sweep := must(s.Sweep())
		s = must(sweep.Cell(sweep.Cells() - 1))
		game, kind, _ := s.Format().Games().Find(must(s.Plays())[0].Type)
		covered[kind.Type] = true
		all = append(all, sample{s, game, kind})
	}
	if types := scenarios.BuiltIn().Games().Types(); len(covered) != len(types) {
		t.Fatalf("the samples have %d of the %d actions", len(covered), len(types))
	}
	return all
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A trial is one input of a sample, with some values to give it.
type trial struct {
	path []string
	// key is the path without the names of members and items.
	key    string
	field  *model.Field
	values []string
}

// trials lists every declared input under a path: for a group, its first and last member's.
func (s sample) trials(fields []*model.Field, path []string, key string) []trial {
	var all []trial
	for _, f := range fields {
		at := append(slices.Clone(path), f.Key)
		under := key + "." + f.Key
		if f.Top {
			at = []string{f.Key}
		}
		switch {
		case f.Type == model.Group:
			// In the one larger cell, the rest stay out and so need no mention.
			members := must(s.Members())
			members = members[:min(len(members), 5)]
			for _, name := range slices.Compact([]string{members[0], members[len(members)-1]}) {
				all = append(all, s.trials(f.Item.Fields, append(at, name), under)...)
			}
		case f.Type == model.Section:
			all = append(all, s.trials(f.Fields, at, under)...)
		case f.Type == model.Keyed:
			all = append(all, s.trials(f.Item.Fields, append(at, "grapple"), under)...)
		case f.Type == model.List && f.Item.Type == model.Section:
			all = append(all, s.trials(f.Item.Fields, append(at, "1"), under)...)
		case f.Type == model.Map:
			entry := "library"
			if f.NamesMember {
				entry = must(s.Members())[1]
			} else if len(f.Words) > 0 {
				entry = f.Choices()[0]
			}
			all = append(all, trial{append(at, entry), under, f, s.valuesOf(f.Item)})
		case under != ".group.name" && under != ".group.count":
			all = append(all, trial{at, under, f, s.valuesOf(f)})
		}
	}
	return all
}

func (s sample) valuesOf(f *model.Field) []string {
	switch f.Type {
	case model.List:
		return s.valuesOf(f.Item)
	case model.Whole:
		var values []string
		for _, n := range []int{-4, 0, 1, 2, 6, 14} {
			values = append(values, strconv.Itoa(min(max(n, f.Min), f.Max)))
		}
		if f.Max > 1000 {
			values = append(values, "500")
		}
		return slices.Compact(values)
	case model.Probability:
		return []string{"0.2", "0.9"}
	case model.Flag:
		return []string{"yes", "no"}
	case model.Word:
		return f.Choices()
	}
	members, _ := s.Members()
	return append(members, "none", "primary", "library", "1d4", "stealth", "wits + brawl", "strength + brawl - 1", "1")
}

// An answer is what a sample comes to with one input set.
type answer struct {
	refused, unused bool
	// figures is every result, and words all that is said of them.
	figures, words string
	why            string
}

func (s sample) answer(t *testing.T, path []string, value string) answer {
	t.Helper()
	edited, err := s.With(scenarios.Put(value, path...))
	if err != nil {
		return answer{refused: true}
	}
	setup, err := edited.Build()
	if err != nil {
		return answer{refused: true}
	}
	a := answer{words: fmt.Sprint(setup.Sheet.Workings, setup.Sheet.Notes)}
	means := modeltest.Means(t, setup.Sheet)
	for _, r := range setup.Sheet.Results {
		a.figures += fmt.Sprintf("%s=%.10f ", r.Name, means[r.Name])
		a.words += r.Label
	}
	for _, u := range setup.Unused {
		if strings.HasPrefix(model.Fold(scenarios.JoinPath(path))+".", model.Fold(u.Path)+".") {
			a.unused = true
			a.why = u.Why
		}
	}
	return a
}

// consulted lists the inputs that a rule does look at, and may find to make no
// difference by the numbers of one scenario.
var consulted = map[string]bool{
	"legendaria.group.believes":    true, // it takes a majority to lose faith
	"gurps.group.communicator":     true, // one that is left out suits any other
	"hunter.tactic.roles.max":      true, // a role that was weighed for a helper, and not chosen
	"hunter.tactic.roles.no_dice":  true,
	"hunter.tactic.roles.requires": true,
}

func TestEveryInputTakesEffectOrIsRefusedOrIsNamed(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			for _, input := range s.trials(s.game.Inputs(s.kind), []string{"action"}, "") {
				heeded, named := map[answer]bool{}, map[string]bool{}
				refused := false
				for _, value := range input.values {
					switch a := s.answer(t, input.path, value); {
					case a.refused:
						refused = true
					case !a.unused:
						heeded[a] = true
					case !strings.Contains(a.why, "count"): // "counts for nothing" is said of a part
						named[a.figures] = true
					}
				}
				path := scenarios.JoinPath(input.path)
				if len(named) > 1 {
					t.Errorf("%s is named as unused, but changes the figures", path)
				}
				silent := len(heeded) == 1 && len(named) == 0 && !refused
				if silent && !input.field.Trait && !consulted[s.game.Name+input.key] {
					t.Errorf("%s does nothing, and is not named as unused", path)
				}
			}
		})
	}
}
