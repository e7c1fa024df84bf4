package scenarios_test

import (
	"fmt"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
)

// account is all that building a scenario says.
func account(s *scenarios.Scenario) string {
	setup, err := s.Build()
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(setup.Sheet.Workings, setup.Sheet.Notes, setup.Unused)
}

func TestAnEditIsCheckedAlikeAfterAnEarlierBuild(t *testing.T) {
	edits := []string{
		"title=Another", "group.#1.nonsense=1", "group.#1.count=2", "group.#1.count=99", "group.#2.name=Another",
		"group.#1.traits.wits=1", "group.#1.traits.wist=1", "group.#1.role=none", "steps.#1.group.#1.pool=3",
		"action.type=gurps.stealth", "action.type=hunter.breaking_point", "steps.#1.action.type=mforce.task",
	}
	for _, name := range scenarios.Examples() {
		built := must(scenarios.Load(name))
		account(built)
		for _, assignment := range edits {
			edit := must(scenarios.ParseEdit(assignment))
			fresh, err := must(scenarios.Load(name)).With(edit)
			if err != nil {
				continue
			}
			if got, want := account(must(built.With(edit))), account(fresh); got != want {
				t.Errorf("%s with %s: got\n%s\nwant\n%s", name, assignment, got, want)
			}
		}
	}
}

func TestAMemberIsEditedAlikeAfterOtherEdits(t *testing.T) {
	load := func() *scenarios.Scenario {
		const text = "group: [{name: A, pool: 3}, {name: B, pool: 4}]\naction: hunter.teamwork"
		return must(scenarios.Parse("test.yaml", []byte(text), ""))
	}
	edited := load()
	for _, edits := range [][]scenarios.Edit{
		{scenarios.Put("5", "group", "A", "pool")},
		{scenarios.Put("6", "group", "A", "pool")},
		{scenarios.Put("6", "group", "B", "pool")},
		{scenarios.Put("2", "group", "A", "modifier"), scenarios.Put("6", "group", "A", "pool")},
		{scenarios.Put("many", "group", "A", "pool")},
		{scenarios.Put("many", "group", "#1", "pool")},
	} {
		if got, want := account(must(edited.With(edits...))), account(must(load().With(edits...))); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
