package scenarios

import (
	"slices"

	"github.com/teamodds/teamodds/model"
)

// Each function here returns the followUp for one kind of named thing. An empty new name means that it is gone.

// totalWord comes between a step's name and a result's, for the total over its repeats.
const totalWord = "sum"

// withWord returns a dotted name with another word at an index, or nil if the word is empty.
func withWord(words []string, i int, word string) []string {
	if word == "" {
		return nil
	}
	words[i] = word
	return words
}

// ownPart returns the step that a dotted name is about, and the index of the first word after that and any "sum".
func (s *Scenario) ownPart(inStep string, words []string) (step string, start int) {
	step = inStep
	if len(words) > 1 && hasName(s.stepNames(), words[0]) {
		step = words[0]
		start++
	}
	if step != "" && len(words) > start+1 && model.SameName(words[start], totalWord) {
		start++
	}
	return step, start
}

// membersBecome takes the new name of each member who has one, by the folded old name.
func (s *Scenario) membersBecome(names map[string]string) followUp {
	return followUp{
		name: func(at *site, name string) string {
			now, changes := names[model.Fold(name)]
			if changes && (at.input.NamesMember || at.input.Type == model.Group) {
				return now
			}
			return name
		},
		result: func(step string, words []string) []string {
			_, i := s.ownPart(step, words)
			if now, changes := names[model.Fold(words[i])]; changes && i < len(words)-1 {
				return withWord(words, i, now)
			}
			return words
		},
	}
}

func stepBecomes(old, now string) followUp {
	return followUp{
		name: func(at *site, name string) string {
			if at.is("steps") && model.SameName(name, old) {
				return now
			}
			return name
		},
		result: func(_ string, words []string) []string {
			if len(words) > 1 && model.SameName(words[0], old) {
				return withWord(words, 0, now)
			}
			return words
		},
	}
}

// resultBecomes is for an outcome or a mechanic's result in some steps, among which "" is the scenario as a whole.
func (s *Scenario) resultBecomes(steps []string, old, now string) followUp {
	return followUp{result: func(inStep string, words []string) []string {
		step, i := s.ownPart(inStep, words)
		if i < len(words)-1 && s.hasMember(words[i]) {
			i++
		}
		if hasName(steps, step) && model.SameName(words[i], old) {
			return withWord(words, i, now)
		}
		return words
	}}
}

// entryBecomes is for an entry of a Keyed input that other inputs refer to, such as a Tactic's role.
func entryBecomes(entry *site, now string) followUp {
	// In a mission, the group's own roles may be meant for another step's Tactic.
	elsewhere := slices.ContainsFunc(entry.scenario.suggestionsOutside(entry.step), func(name string) bool {
		return model.SameName(name, entry.key)
	})
	return followUp{name: func(at *site, name string) string {
		inReach := model.SameName(at.step, entry.step) || at.step == "" && !elsewhere
		if inReach && at.input.Refers == entry.parent.input.Key && model.SameName(name, entry.key) {
			return now
		}
		return name
	}}
}

// suggestionsOutside lists what the actions of all steps but one suggest for members' inputs that refer to something.
func (s *Scenario) suggestionsOutside(step string) []string {
	var names []string
	plays, _ := s.Plays() // as far as they can be read
	for _, input := range s.top().get("group").item(0).input.Fields {
		for _, play := range plays {
			action, suggests := play.Action.(model.Suggester)
			if suggests && input.Refers != "" && !model.SameName(play.Step, step) {
				names = append(names, action.Suggest(input.Key)...)
			}
		}
	}
	return names
}

func mechanicBecomes(old, now string) followUp {
	return followUp{name: func(at *site, name string) string {
		if at.input.Key == "type" && at.parent.isAction() && model.SameName(name, old) {
			return now
		}
		return name
	}}
}

// inputBecomes is for a key in the sections that holds picks out.
func inputBecomes(holds func(*site) bool, old, now string) followUp {
	return followUp{name: func(at *site, name string) string {
		if at.input.Type == model.Section && model.SameName(name, old) && holds(at) {
			return now
		}
		return name
	}}
}

// stepsPlaying lists the steps whose action is of a type, with "" for the scenario's own.
func (s *Scenario) stepsPlaying(action string) []string {
	var steps []string
	for _, at := range s.top().actions() {
		if model.SameName(at.action, action) {
			steps = append(steps, at.step)
		}
	}
	return steps
}

// keyBecomes returns the followUp for renaming or removing the key at a site.
func keyBecomes(at *site, now string) followUp {
	s := at.scenario
	var change followUp
	switch {
	case at.parent.input.Key == "outcomes":
		change = s.resultBecomes([]string{at.step}, at.key, now)
	case at.is(mechanicsKey, "*"):
		change = mechanicBecomes(at.key, now)
	case at.is(mechanicsKey, "*", "results", "*"):
		change = s.resultBecomes(s.stepsPlaying(at.parent.parent.key), at.key, now)
	case at.is(mechanicsKey, "*", "inputs", "*"):
		plays := func(holder *site) bool {
			return holder.isAction() && model.SameName(holder.action, at.parent.parent.key)
		}
		change = inputBecomes(plays, at.key, now)
	case at.is(mechanicsKey, "*", "member", "*") && s.stepsPlaying(at.parent.parent.key) != nil:
		isMember := func(holder *site) bool { return holder.parent != nil && holder.parent.input.Type == model.Group }
		change = inputBecomes(isMember, at.key, now)
	case at.parent.input.Type == model.Keyed && at.action != "":
		change = entryBecomes(at, now)
	}
	change.pathKey = func(other *site, key string) string {
		if other.is(at.path()...) {
			return now
		}
		return key
	}
	return change
}
