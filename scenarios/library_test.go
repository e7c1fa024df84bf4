package scenarios_test

import (
	"slices"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

func TestPartyAndTacticFiles(t *testing.T) {
	folder := t.TempDir()
	party := write(t, folder, "party.yaml", "- {name: A, traits: {wits: 3, brawl: 2}}\n")
	write(t, folder, "mine.yaml", "name: Mine\nprimary: wits + brawl\nrequires: {brawl: 3}\n")
	tonight := write(t, folder, "tonight.yaml", `group: party.yaml
action: {type: hunter.tactic, tactic: mine.yaml}
sweep: {group.A.traits.wits: [3, 4]}`)
	s := edited(must(scenarios.Load(tonight)), "action.tactic.requires.brawl=4")
	if got := pools(t, s); !slices.Equal(got, []int{3, 4}) {
		t.Errorf("the pools are %v", got)
	}

	// The scenario's own YAML needs no files.
	text := must(s.YAML())
	if got := pools(t, parse(text)); !slices.Equal(got, []int{3, 4}) {
		t.Errorf("the pools are %v in\n%s", got, text)
	}

	write(t, folder, "party.yaml", "group:\n  - {name: A, pool: many}\n")
	_, err := must(scenarios.Load(tonight)).Build()
	wantError(t, err, party+":2:21:")
}

func TestFilesInASweepAreWrittenIn(t *testing.T) {
	folder := t.TempDir()
	party := write(t, folder, "party.yaml", "- {name: A, traits: {wits: 3, brawl: 2, drive: 1}}\n")
	punch := write(t, folder, "punch.yaml", "primary: wits + brawl\n")
	ram := write(t, folder, "ram.yaml", "primary: wits + drive\n")
	for _, sweep := range []string{
		"action.tactic: [punch.yaml, ram.yaml]",
		"tactic: [punch.yaml, ram.yaml]",
		"action: [{type: hunter.tactic, tactic: punch.yaml}, {type: hunter.tactic, tactic: ram.yaml}]",
	} {
		tonight := write(t, folder, "tonight.yaml", "group: party.yaml\naction: hunter.tactic\nsweep: {"+sweep+"}")
		s := must(scenarios.Load(tonight))
		if got := s.Files(); !slices.Equal(got, []string{party, punch, ram, tonight}) {
			t.Errorf("with %s the files are %v", sweep, got)
			continue
		}
		if got := pools(t, parse(must(s.YAML()))); !slices.Equal(got, []int{5, 4}) {
			t.Errorf("with %s the pools are %v", sweep, got)
		}
	}
}

func TestOtherKeysOfAFileAreNamedAsUnused(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "party.yaml", `title: Another night
usual: &usual {traits: {wits: 2}}
group: [{<<: *usual, name: A}]
rules: {success_on: 7}`)
	write(t, folder, "mine.yaml", "tactic: {primary: wits + brawl}\nrequires: {brawl: 3}\n")
	tonight := write(t, folder, "tonight.yaml", "group: party.yaml\naction: {type: hunter.tactic, tactic: mine.yaml}")
	s := must(scenarios.Load(tonight))
	want := []model.Unused{
		{Path: "rules", Why: "the scenario does not take its rules from party.yaml"},
		{Path: "requires", Why: "the scenario does not take its requires from mine.yaml"},
	}
	// An edit writes the party into the scenario.
	for _, s := range []*scenarios.Scenario{s, edited(s, "A.traits.brawl=1")} {
		if got := must(s.Build()).Unused; !slices.Equal(got, want) {
			t.Errorf("unused are %v, want %v", got, want)
		}
	}
}
