package study

import (
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A penalty is one step's [model.Game.Penalty], as a strength that can be moved.
type penalty struct {
	opponent
	// opposes is set if an opponent's strength comes from it, and written if the scenario gives it.
	opposes, written bool
}

// penaltiesIn returns the penalty of each of some plays in which it counts.
func penaltiesIn(s *scenarios.Scenario, plays []scenarios.Play) ([]penalty, error) {
	if !slices.ContainsFunc(plays, func(play scenarios.Play) bool { return gameOf(s, play).Penalty != "" }) {
		return nil, nil
	}
	all, err := s.Plays()
	if err != nil {
		return nil, err
	}
	setup, err := s.Build()
	if err != nil {
		return nil, err
	}
	settings := s.Settings()
	var found []penalty
	for _, play := range plays {
		game := gameOf(s, play)
		number := 0
		if play.Step != "" {
			number = 1 + slices.IndexFunc(all, func(other scenarios.Play) bool { return other.Step == play.Step })
		}
		if game.Penalty == "" || setup.Sheet.Mark(number, "action."+game.Penalty).Heed != model.Used {
			continue
		}
		game.Descending = true
		game.Unit = model.Unit{}
		for _, o := range numbersUnder(game.Penalty, play.Step, game, settings) {
			found = append(found, penalty{
				opponent: o,
				opposes:  setup.Sheet.OpposedByPenalty[number],
				written:  s.GivesPenalty(play.Step),
			})
		}
	}
	return found, nil
}

// setsDifficulty reports whether the scenario goes by the penalty, and does not just leave it out.
func (p penalty) setsDifficulty() bool { return p.opposes || p.written }

// addPenalties takes in the penalties. Beside opponents with strengths of their own, those are the ones that stand for
// an opponent or are written for a step with none. With no such opponents they are all, if the scenario goes by any.
func (o *opposition) addPenalties(s *scenarios.Scenario, penalties []penalty) {
	if len(o.opponents) == 0 {
		if slices.ContainsFunc(penalties, penalty.setsDifficulty) {
			o.becomePenalties(s, penalties)
		}
		return
	}
	for _, p := range penalties {
		isOpposed := slices.ContainsFunc(o.opponents, func(other opponent) bool { return other.step == p.step })
		if p.opposes || p.written && !isOpposed {
			o.opponents = append(o.opponents, p.opponent)
		}
	}
}

// becomePenalties makes an empty opposition of nothing but penalties.
func (o *opposition) becomePenalties(s *scenarios.Scenario, penalties []penalty) {
	for _, p := range penalties {
		o.opponents = append(o.opponents, p.opponent)
	}
	o.penalty = penaltyLabel(s, penalties[0].path)
}

// penaltyLabel returns what players call the penalty at a path, without its step.
func penaltyLabel(s *scenarios.Scenario, path string) string {
	keys := scenarios.SplitPath(path)
	return s.Games().Words(keys[len(keys)-1])
}

// namesPenalty reports whether a path is just the key of the penalty in one of a mission's games.
func namesPenalty(s *scenarios.Scenario, path string) bool {
	plays, err := s.Plays()
	return err == nil && path != "" && slices.ContainsFunc(plays, func(play scenarios.Play) bool {
		return play.Step != "" && gameOf(s, play).Penalty == model.Fold(path)
	})
}

// findPenalties returns the penalty of one step, or of every step in which it counts.
func findPenalties(s *scenarios.Scenario, key, step string) (opposition, error) {
	plays, err := playsIn(s, step)
	if err != nil {
		return opposition{}, err
	}
	penalties, err := penaltiesIn(s, plays)
	if err != nil {
		return opposition{}, err
	}
	var found opposition
	switch {
	case len(penalties) > 0:
		found.becomePenalties(s, penalties)
	case step != "":
		// The answer then says that it makes no difference, and why.
		found.opponents = []opponent{{path: actionPath(plays[0].Step, key)}}
	default:
		return found, fmt.Errorf("%s counts in none of the steps; leave out --for to vary the opposition",
			penaltyLabel(s, model.Fold(key)))
	}
	return found, nil
}

// sharedValue returns the value that every opponent has once moved, or nothing if they differ.
func (o opposition) sharedValue(by int) string {
	var values []int
	for _, each := range o.opponents {
		values = append(values, each.now+each.shift(by).By*each.direction())
	}
	if slices.Min(values) != slices.Max(values) {
		return ""
	}
	return model.Number(values[0])
}
