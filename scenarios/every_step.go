package scenarios

import (
	"slices"

	"github.com/teamodds/teamodds/model"
)

// InSteps returns the path in each step that a path like "bad" or "the thing.health" stands for.
// Any other path stands for itself.
func (s *Scenario) InSteps(path string) []string {
	var paths []string
	for _, inStep := range s.inEveryStep(SplitPath(path)) {
		paths = append(paths, JoinPath(inStep))
	}
	if paths == nil {
		return []string{path}
	}
	return paths
}

// inEveryStep returns the paths in a mission's steps that a game's penalty, such as "bad", stands for, or
// an input under an opponent's name. For any other path it returns none.
func (s *Scenario) inEveryStep(path []string) [][]string {
	var paths [][]string
	if len(path) != 1 {
		found, rest := s.opponentAt(path)
		for _, a := range found {
			paths = append(paths, slices.Concat(a.path, rest))
		}
		return paths
	}
	games := s.Games()
	for _, step := range s.root.Get("steps").Listed() {
		game, _, _ := games.Find(step.Get("action").TextOf("type"))
		if game.Penalty != "" && game.Penalty == model.Fold(path[0]) {
			paths = append(paths, []string{"steps", nameOf(step), "action", game.Penalty})
		}
	}
	return paths
}

// covers reports whether setting what is at one full path replaces what is at another.
func (s *Scenario) covers(whole, part []string) bool {
	holdsIt := func(inStep []string) bool { return within(part, inStep) }
	return within(part, whole) || slices.ContainsFunc(s.inEveryStep(whole), holdsIt)
}

// spreadOverSteps returns the edits with each that is for a whole mission followed by the same in each step.
func (s *Scenario) spreadOverSteps(edits []Edit) []Edit {
	var spread []Edit
	for _, e := range edits {
		spread = append(spread, e)
		for _, path := range s.inEveryStep(e.Path) {
			e.Path = path
			spread = append(spread, e)
		}
	}
	return spread
}

// GivesPenalty reports whether the action of a step, or with no name the scenario's, has its game's penalty written.
func (s *Scenario) GivesPenalty(step string) bool {
	holder := s.root
	for _, written := range s.root.Get("steps").Listed() {
		if model.Fold(nameOf(written)) == model.Fold(step) {
			holder = written
		}
	}
	action := holder.Get("action")
	game, _, _ := s.Games().Find(action.TextOf("type"))
	return game.Penalty != "" && action.Get(game.Penalty).Given()
}
