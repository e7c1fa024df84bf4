package scenarios

import (
	"github.com/teamodds/teamodds/model"
)

// inEveryStep returns the paths that a game's penalty, such as "bad", stands for when it is the whole
// of a path in a mission: one for each step of that game. For any other path it returns none.
func (s *Scenario) inEveryStep(path []string) [][]string {
	if len(path) != 1 {
		return nil
	}
	var paths [][]string
	games := s.Games()
	for _, step := range s.root.Get("steps").Listed() {
		game, _, _ := games.Find(step.Get("action").TextOf("type"))
		if game.Penalty != "" && game.Penalty == model.Fold(path[0]) {
			paths = append(paths, []string{"steps", nameOf(step), "action", game.Penalty})
		}
	}
	return paths
}

// spreadOverSteps returns the edits with each of a mission's penalty followed by the same in each step.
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
