package scenarios

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// IsMeantAsScenario reports whether a file is a scenario, even if a faulty one, and not a part for scenarios to name.
func (s *Scenario) IsMeantAsScenario() bool {
	own := slices.DeleteFunc(keysOf(FileInputs()), func(key string) bool { return key == mechanicsKey })
	hasParty := s.Has(partyInput.Key)
	return slices.ContainsFunc(s.Written().Keys(), func(key string) bool {
		key = model.Fold(key)
		isShared := slices.Contains(s.format.topKeys, key) || s.format.sharable[key] != nil || key == schemaKey
		return isSlipForAction(key) || slices.Contains(own, key) || hasParty && !isShared
	})
}

// MechanicsIn returns the mechanics that a file holds, by name. One that has no name gets the file's.
func (s *Scenario) MechanicsIn(name string) Written {
	if one := cmp.Or(s.root.Get(mechanicFile.Key), s.root); one.Get("play") != nil {
		return Written{one.Under(cmp.Or(model.Fold(stem(name)), mechanicFile.Key))}
	}
	return Written{s.root.Get(mechanicsKey)}
}

// YAML writes the piece as a document of its own.
func (w Written) YAML() (string, error) { return w.n.YAML() }

// A Use is a place in a scenario for a definition, such as a Tactic or an opponent.
type Use struct {
	// Step is empty but for an input of a step's action.
	Step string
	Path []string
}

// UsesOf lists the places where the scenario can use a definition for an input. If there are
// none because of what the definition holds, the error says why.
func (s *Scenario) UsesOf(key string, definition Written) ([]Use, error) {
	var uses []Use
	var refusal error
	top := s.top()
	for _, action := range top.actions() {
		at := action.get(key)
		if at.input.Top {
			at = top.get(key)
		}
		isListed := func(u Use) bool { return slices.Equal(u.Path, at.path()) }
		if action.get(key).input == undeclared || slices.ContainsFunc(uses, isListed) {
			continue
		}
		problems := s.withRoot(at.with(definition.n)).readProblems()
		problems = slices.DeleteFunc(problems, func(p Problem) bool { return p.File != definition.n.At.File })
		if len(problems) > 0 {
			refusal = problems.asError()
		} else {
			uses = append(uses, Use{at.step, at.path()})
		}
	}
	if len(uses) > 0 {
		return uses, nil
	}
	return nil, refusal
}

// PassedOver says what the members' character files had that could change a roll and is not counted. It
// goes by the comments that are written above a member who is imported, and so needs no file.
func (s *Scenario) PassedOver() []string {
	var notes []string
	for _, entry := range s.root.Get("group").Listed() {
		if entrySize(entry) > 0 && entry.Is(tree.Mapping) {
			notes = append(notes, notesInComment(nameOf(entry), entry.CommentAbove())...)
		}
	}
	return plainTexts(notes)
}
