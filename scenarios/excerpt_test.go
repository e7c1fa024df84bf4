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
