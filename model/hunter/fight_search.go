package hunter

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// mostFightPlans is the most ways to fight that are all tried. Each takes a simulation.
const mostFightPlans = 80

// A stance is what one member does in a fight.
type stance struct {
	out    bool
	effort string
	// points is the most Willpower that the effort takes.
	points int
}

// A fightSearch lists the ways to fight: who stays out or, if Willpower is being placed, who uses how much.
type fightSearch struct {
	*Fight
	model.Search
}

// Sample implements [model.Searcher].
func (a *Fight) Sample(_ context.Context, search model.Search) (model.Sample, error) {
	s := fightSearch{Fight: a, Search: search}
	plain := make([]stance, len(a.Group))
	for i := range plain {
		plain[i] = s.options(i)[0]
	}
	if !anyoneFights(plain) {
		return model.Sample{}, errors.New("nobody can fight: give a hunter a pool, or their weapon's Attribute")
	}
	written := make([]stance, len(a.Group))
	for i := range written {
		written[i] = s.written(i)
	}
	sample := model.Sample{Starts: []model.Choice{s.choice(plain)}, Written: new(s.choice(written))}
	if s.Points != nil {
		sample.Notes = []string{"A point spent goes on one attack, from the first on. Who fights stays as it is."}
	}
	return sample, nil
}

// Shortlist implements [model.Searcher].
func (a *Fight) Shortlist(_ context.Context, search model.Search) (model.Shortlist, error) {
	s := fightSearch{Fight: a, Search: search}
	plans := [][]stance{nil}
	for i := range a.Group {
		var longer [][]stance
		for _, plan := range plans {
			for _, option := range s.options(i) {
				if next := append(slices.Clip(plan), option); s.affords(next) {
					longer = append(longer, next)
				}
			}
		}
		if len(longer) > mostFightPlans {
			return model.Shortlist{}, model.ErrTooManyChoices
		}
		plans = longer
	}
	choices := s.choices(plans)
	return model.Shortlist{Choices: choices, Considered: len(choices)}, nil
}

// written returns a member's stance as the scenario has it.
func (s fightSearch) written(member int) stance {
	m := &s.Group[member]
	st := stance{out: m.role(nil) == Out, effort: m.Effort}
	switch {
	case st.out:
	case m.Effort == Risk:
		st.points = 1
	case m.Effort == Spend:
		st.points = s.spendable(m)
		if _, most, limited := s.mostSpentBy(m); limited {
			st.points = min(st.points, most)
		}
	}
	return st
}

func (s fightSearch) spendable(m *Member) int {
	left, _ := m.willpower()
	return min(left, s.Turns)
}

// options lists a member's stances. The first is to fight if they can, and to place no points.
func (s fightSearch) options(member int) []stance {
	m := &s.Group[member]
	out := stance{out: true, effort: m.Effort}
	switch {
	case !m.CanAttack() || s.Points != nil && m.role(nil) == Out:
		return []stance{out}
	case s.Points == nil:
		fights := s.written(member)
		fights.out = false
		return []stance{fights, out}
	}
	options := []stance{{effort: NoEffort}}
	for points := 1; points <= min(s.spendable(m), *s.Points); points++ {
		options = append(options, stance{effort: Spend, points: points})
	}
	if len(options) > 1 && m.canRisk() {
		options = append(options, stance{effort: Risk, points: 1})
	}
	return options
}

func anyoneFights(plan []stance) bool {
	return slices.ContainsFunc(plan, func(st stance) bool { return !st.out })
}

func pointsIn(plan []stance) int {
	points := 0
	for _, st := range plan {
		points += st.points
	}
	return points
}

func (s fightSearch) affords(plan []stance) bool {
	return s.Points == nil || pointsIn(plan) <= *s.Points
}

// near lists the plans in which one member has another stance, or has a point that another had.
func (s fightSearch) near(plan []stance) [][]stance {
	var plans [][]stance
	for i := range plan {
		for _, option := range s.options(i) {
			if option == plan[i] || option.points > plan[i].points+1 {
				continue
			}
			changed := slices.Clone(plan)
			changed[i] = option
			plans = append(plans, changed)
			if !s.affords(changed) {
				plans = append(plans, withOnePointLess(changed, i)...)
			}
		}
	}
	return plans
}

// withOnePointLess lists the plans in which a member other than the one who is spared gives up a point.
func withOnePointLess(plan []stance, spared int) [][]stance {
	var plans [][]stance
	for i, st := range plan {
		if i == spared || st.points == 0 {
			continue
		}
		less := slices.Clone(plan)
		less[i].points--
		if less[i].points == 0 {
			less[i].effort = NoEffort
		}
		plans = append(plans, less)
	}
	return plans
}

func (s fightSearch) choices(plans [][]stance) []model.Choice {
	var choices []model.Choice
	for _, plan := range plans {
		if anyoneFights(plan) {
			choices = append(choices, s.choice(plan))
		}
	}
	return choices
}

func (s fightSearch) choice(plan []stance) model.Choice {
	choice := model.Choice{Near: func() []model.Choice { return s.choices(s.near(plan)) }}
	var fighting, out []string
	for i, st := range plan {
		name := s.Group[i].Name
		written := s.written(i)
		role := "fighting"
		if st.out {
			role = Out
			out = append(out, name)
		} else {
			fighting = append(fighting, name+st.words())
		}
		choice.Inputs = append(choice.Inputs, model.MemberInput(role, name, "role").Unless(st.out == written.out))
		if s.Points == nil || st.out {
			continue
		}
		effort := model.MemberInput(st.effort, name, "effort")
		choice.Inputs = append(choice.Inputs, effort.Unless(st.effort == written.effort))
		if st.effort == Spend {
			most := model.Input{Key: []string{"most_spent", name}, Value: strconv.Itoa(st.points)}
			choice.Inputs = append(choice.Inputs, most.Unless(st == written))
		}
		choice.Points += st.points
	}
	choice.Label = strings.Join(fighting, ", ") + " in the fight"
	if len(out) > 0 {
		choice.Label += "; out: " + strings.Join(out, ", ")
	}
	return choice
}

// words says what a stance does with Willpower, to go after a name.
func (st stance) words() string {
	switch {
	case st.effort == Risk:
		return " (risks)"
	case st.points > 0:
		return " (spends " + strconv.Itoa(st.points) + ")"
	}
	return ""
}
