package hunter

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
)

var defenseFormula = Formula{"defense"}

// Opposition implements [model.Opposed]. It is the opponent's Defense, unless that does not count.
func (a *Attack) Opposition() (model.Opposition, bool) {
	if a.Opponent == nil || len(a.Group) == 0 || !a.attacking().meetsDefense() {
		return model.Opposition{}, false
	}
	now := a.Opponent.defense()
	input := func(dots int) model.Input {
		return model.Input{Key: opponentTrait("defense"), Value: strconv.Itoa(dots)}
	}
	shift := func(by int) model.Strength {
		dots := min(max(now+by, 0), max(maxDots, now))
		strength := model.Strength{By: dots - now, Total: "Defense " + strconv.Itoa(dots)}
		if dots != now {
			strength.Changes = []model.Change{{Input: input(dots), Before: strconv.Itoa(now)}}
		}
		return strength
	}
	return model.Opposition{Input: input(now), Shift: shift}, true
}

// attacking returns the member who attacks. Build reports whatever is wrong with the roles.
func (a *Attack) attacking() *Member {
	return &a.Group[findPrimary(new(model.Sheet).Table(model.Place{}), a.Group, nil)]
}

// Ratings implements [model.Rated].
func (a *Attack) Ratings() []model.Rating {
	defense := a.Opponent.challenges(false, nil, defenseFormula)
	return append(a.attackRatings(nil), opponentRatings(defense)...)
}

// attackRatings lists each member's numbers, for their own weapon and for some other traits and Merits.
func (c *Cell) attackRatings(others []string) []model.Rating {
	var all []model.Rating
	for i := range c.Group {
		alone := Cell{Group: c.Group[i : i+1]}
		all = append(all, alone.ratings(slices.Concat(traitsIn(c.Group[i].attackRoll().recipes), others))...)
	}
	return all
}

// Sample implements [model.Searcher].
func (a *Attack) Sample(_ context.Context, s model.Search) (model.Sample, error) {
	choices := a.choices(s)
	if len(choices) == 0 {
		return model.Sample{}, errors.New("nobody can attack: give a hunter a pool, or their weapon's Attribute")
	}
	sample := model.Sample{Starts: slices.DeleteFunc(choices, func(c model.Choice) bool { return c.Points > 0 })}
	if m := a.attacking(); m.CanAttack() {
		sample.Written = new(a.choice(s, m, m.Effort))
	}
	return sample, nil
}

// Shortlist implements [model.Searcher].
func (a *Attack) Shortlist(_ context.Context, s model.Search) (model.Shortlist, error) {
	choices := a.choices(s)
	return model.Shortlist{Choices: choices, Considered: len(choices)}, nil
}

// choices lists who can attack and, if Willpower is being placed, with what effort.
func (a *Attack) choices(s model.Search) []model.Choice {
	var choices []model.Choice
	for i := range a.Group {
		m := &a.Group[i]
		if !m.CanAttack() || m.startsDown() {
			continue
		}
		efforts := []string{m.Effort}
		if s.Points != nil {
			efforts = []string{NoEffort}
		}
		if s.Points != nil && *s.Points > 0 && m.hasWillpower() {
			efforts = append(efforts, Spend)
			if m.canRisk() {
				efforts = append(efforts, Risk)
			}
		}
		for _, effort := range efforts {
			choices = append(choices, a.choice(s, m, effort))
		}
	}
	return choices
}

func (a *Attack) choice(s model.Search, m *Member, effort string) model.Choice {
	now := a.attacking()
	choice := model.Choice{
		Label:  m.Name + " attacks",
		Inputs: []model.Input{model.MemberInput(Primary, m.Name, "role").Unless(m == now)},
		Near:   func() []model.Choice { return a.choices(s) },
	}
	if m != now && now.role(nil) == Primary {
		choice.Inputs = append(choice.Inputs, model.MemberInput(Out, now.Name, "role"))
	}
	if effort != NoEffort {
		choice.Label = m.Name + " (" + effort + "s) attacks"
	}
	if s.Points != nil {
		choice.Inputs = append(choice.Inputs, model.MemberInput(effort, m.Name, "effort").Unless(effort == m.Effort))
		if effort != NoEffort {
			choice.Points = 1
		}
	}
	return choice
}
