package study

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// withoutParts drops what is no scenario from a folder's files, and party files and the like from among several.
func withoutParts(files []File) []File {
	return slices.DeleteFunc(slices.Clone(files), func(f File) bool {
		return f.Err == nil && (f.InFolder && !isScenario(f.Scenario) || len(files) > 1 && isPart(f.Scenario))
	})
}

// isScenario tells a scenario from the other files that a folder may hold.
func isScenario(s *scenarios.Scenario) bool {
	if s.Written().Has("expect") || s.Has("action") || s.Has("steps") {
		return true
	}
	// A party file has its group, and nothing else but what scenarios may share.
	isOwn := func(key string) bool {
		return model.Fold(key) != "group" && model.FindField(s.Format().Sharable(), model.Fold(key)) == nil
	}
	keys := s.Written().Keys()
	return hasParty(s) && len(keys) > 1 && slices.ContainsFunc(keys, isOwn)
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

// Defines returns the input that a file is a definition for, as a Tactic file or a monster's is, or nil.
func Defines(s *scenarios.Scenario) *model.Field {
	var likeliest *model.Field
	most := 0
	for _, input := range s.Format().Sharable() {
		if s.Written().Has(input.Key) {
			return input
		}
		matches := 0
		for _, f := range input.Fields {
			// Many kinds of file have a name, so that tells nothing.
			if f.Key != "name" && s.Has(f.Key) {
				matches++
			}
		}
		if matches > most {
			likeliest = input
			most = matches
		}
	}
	return likeliest
}

// isPart reports whether a file is one for scenarios to name.
func isPart(s *scenarios.Scenario) bool { return !isScenario(s) && (hasParty(s) || Defines(s) != nil) }
