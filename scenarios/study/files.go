package study

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// isScenario tells a scenario from the other files that a folder may hold.
func isScenario(s *scenarios.Scenario) bool {
	if s.Written().Has("expect") || s.Has("action") || s.Has("steps") {
		return true
	}
	// A party file has its group and nothing else.
	return hasParty(s) && len(s.Written().Keys()) > 1
}

// hasParty reports whether a file has a group, or anything else that a game keeps from scenario to scenario.
func hasParty(s *scenarios.Scenario) bool {
	for _, game := range s.Format().Games() {
		if slices.ContainsFunc(game.TopInputs(), func(f *model.Field) bool { return f.Only == "" && s.Has(f.Key) }) {
			return true
		}
	}
	return false
}

// Defines returns the input that a file is a definition for, as a Tactic file is, or nil.
func Defines(s *scenarios.Scenario) *model.Field {
	// Many kinds of file have a name, so that tells nothing.
	telling := func(f *model.Field) bool { return f.Key != "name" && s.Has(f.Key) }
	for _, library := range s.Format().Libraries() {
		if s.Has(library.Key) || slices.ContainsFunc(library.Fields, telling) {
			return library
		}
	}
	return nil
}

// isPart reports whether a file is one for scenarios to name.
func isPart(s *scenarios.Scenario) bool { return !isScenario(s) && (hasParty(s) || Defines(s) != nil) }
