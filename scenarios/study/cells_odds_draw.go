package study

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
)

// drawnCells is the cells that a question tries. They suit every Tactic and variant.
type drawnCells struct {
	// members lists each cell's characters. At size N the first N take part.
	members [][]model.Character
	// most is the size of every cell. It is less than was asked for if the roster is smaller.
	most int
	// roster counts the roster's characters, and is 0 for starting characters.
	roster int
}

// drawCells draws count cells of most members from the seed: from a roster's group without repeats or, if roster is
// nil, as starting characters of the game that s plays. A cell depends only on the seed, the roster and its place.
// A roster is a party file or a scenario, as [scenarios.Format.Load] reads it.
func (r *runner) drawCells(s, roster *scenarios.Scenario, count, most int) (*drawnCells, error) {
	regrouped, err := withGroupOf(s, roster)
	if err != nil {
		return nil, err
	}
	action, _, err := fielderOf(regrouped)
	if err != nil {
		return nil, err
	}
	drawn := &drawnCells{most: most}
	characters := action.Characters()
	if roster != nil {
		r.note(regrouped.CharacterNotes()...)
		drawn.roster = len(characters)
		drawn.most = min(most, drawn.roster)
	}
	for cell := range count {
		random := rand.New(rand.NewPCG(sim.Reseed(*r.Seed, uint64(cell)), 0))
		var members []model.Character
		if roster == nil {
			for i := range most {
				members = append(members, action.Starting("Hunter "+strconv.Itoa(i+1), random))
			}
		} else {
			for _, i := range random.Perm(drawn.roster)[:drawn.most] {
				members = append(members, characters[i])
			}
		}
		drawn.members = append(drawn.members, members)
	}
	return drawn, nil
}

// withGroupOf returns a scenario with a roster's group or, if roster is nil, with one member whose sheet is blank.
func withGroupOf(s, roster *scenarios.Scenario) (*scenarios.Scenario, error) {
	if roster == nil {
		return s.With(scenarios.Put("", "group"), scenarios.Put("Anyone", "group", model.NewItem, "name"))
	}
	if !roster.Has("group") {
		return nil, fmt.Errorf("%s has no group to draw cells from; a roster is a list of characters", roster.Name)
	}
	return s.WithPartyOf(roster)
}

// errNoFielder says that a scenario is not one that cells can try.
var errNoFielder = errors.New("drawn cells need a scenario with one action in which one leads and the others help")

// fielderOf returns a scenario's one action, and its modifier.
func fielderOf(s *scenarios.Scenario) (model.Fielder, int, error) {
	plays, err := s.Plays()
	if len(plays) > 0 && plays[0].Action != nil {
		if _, ok := plays[0].Action.(model.Fielder); !ok || plays[0].Step != "" {
			return nil, 0, fmt.Errorf("%w: %s", errNoFielder, model.JoinWords(recruiterTypes(s.Games()), "or"))
		}
	}
	if err != nil {
		return nil, 0, err
	}
	return plays[0].Action.(model.Fielder), plays[0].Modifier, nil
}
