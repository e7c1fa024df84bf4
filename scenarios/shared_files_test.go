package scenarios_test

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
)

// chanceOf returns one chance of a scenario that uses all its inputs.
func chanceOf(t *testing.T, s *scenarios.Scenario, name string) float64 {
	t.Helper()
	setup := must(s.Build())
	if len(setup.Unused) > 0 {
		t.Errorf("unused are %v", setup.Unused)
	}
	return modeltest.Means(t, setup.Sheet)[name]
}

func TestSharedFiles(t *testing.T) {
	const oneDie = "group: [{name: A, pool: 1}]\n"
	for _, c := range []struct {
		name, scenario, shared, edit, result string
		want                                 float64
	}{
		{"rules alone", oneDie + "action: hunter.roll\nrules: shared.yaml", "success_on: 6", "", "success", 0.5},
		{"rules under their key", oneDie + "action: hunter.roll\nrules: shared.yaml", "rules: {success_on: 9}", "",
			"success", 0.2},
		{"no rules yet", oneDie + "action: hunter.roll\nrules: shared.yaml", "{}", "", "success", 0.3},
		{"no rules under their key", oneDie + "action: hunter.roll\nrules: shared.yaml", "rules:", "", "success", 0.3},
		{"an edit inside rules", oneDie + "action: hunter.roll\nrules: shared.yaml", "success_on: 6",
			"rules.exceptional_at=1", "exceptional", 0.5},
		{"a party and its rules", "group: shared.yaml\naction: hunter.roll\nrules: shared.yaml",
			oneDie + "rules: {success_on: 6}", "A.pool=2", "success", 0.75},
		// Two rolls of 3d6 are equal 4,332 times in 46,656.
		{"a GURPS opponent",
			"group: [{name: A, traits: {stealth: 10}}]\n" +
				"action: {type: gurps.contest, skill: stealth, opponent: shared.yaml}",
			"level: 10", "", "tie", 4332.0 / 46656},
		{"an office", "office: shared.yaml\naction: {type: mforce.trait, name: red_tape}",
			"weaknesses: {red_tape: 9}", "",
			"takes_effect", 0.45},
	} {
		t.Run(c.name, func(t *testing.T) {
			folder := t.TempDir()
			shared := write(t, folder, "shared.yaml", c.shared)
			s := must(scenarios.Load(write(t, folder, "tonight.yaml", c.scenario)))
			if !slices.Contains(s.Files(), shared) {
				t.Errorf("the files are %v", s.Files())
			}
			if c.edit != "" {
				s = edited(s, c.edit)
			}
			standalone := parse(must(s.YAML()))
			for _, s := range []*scenarios.Scenario{s, standalone} {
				if got := chanceOf(t, s, c.result); math.Abs(got-c.want) > 1e-9 {
					t.Errorf("%s is %v, want %v", c.result, got, c.want)
				}
			}
		})
	}
}

func TestOneMonsterInSeveralSteps(t *testing.T) {
	const steps = `group: [{name: A, pool: 5}]
steps:
  - {name: first, action: {type: hunter.teamwork, opponent: MONSTER}}
  - {name: second, action: {type: hunter.teamwork, opponent: MONSTER}}
outcomes: {both: first.success and second.success}`
	const ghoul = "{name: Ghoul, pool: 6, effort: spend, willpower: 1}"
	folder := t.TempDir()
	write(t, folder, "ghoul.yaml", ghoul)
	s := must(scenarios.Load(write(t, folder, "hunt.yaml", strings.ReplaceAll(steps, "MONSTER", "ghoul.yaml"))))
	want := chanceOf(t, parse(strings.ReplaceAll(steps, "MONSTER", ghoul)), "both")
	if got := chanceOf(t, s, "both"); got != want {
		t.Errorf("from the file it is %v, and written in %v", got, want)
	}
	if text := must(s.YAMLFor(filepath.Join(folder, "out"))); strings.Count(text, "../ghoul.yaml") != 2 {
		t.Errorf("from another folder it is\n%s", text)
	}
}

func TestFaultsInSharedFiles(t *testing.T) {
	for _, c := range []struct{ rules, shared, want string }{
		{"house.yaml", "ties: reroll\nsuccess_in: 7", "house.yaml:2:1: unknown key \"success_in\""},
		{"house.yaml", "- success_on: 7", "should hold keys, each with a value, not a list"},
		{"house.yaml", "", "the rules file is empty"},
		{"other.yaml", "", "cannot read the rules file"},
		{"house", "", "or a file like rules.yaml"},
		{"7.5", "", "or a file like rules.yaml"},
	} {
		folder := t.TempDir()
		write(t, folder, "house.yaml", c.shared)
		tonight := write(t, folder, "tonight.yaml", "group: [{name: A, pool: 1}]\naction: hunter.roll\nrules: "+c.rules)
		_, err := must(scenarios.Load(tonight)).Build()
		wantError(t, err, c.want)
	}
}
