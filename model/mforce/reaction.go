package mforce

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Reaction is a roll for how someone feels about the office.
type Reaction struct{ Call }

// positiveReaction is the least that a successful roll and the office's Size must add up to for a positive attitude.
const positiveReaction = 10

// Build implements [model.Action].
func (a *Reaction) Build(t *model.Table) {
	number := a.number(t, "reaction", a.Office.rating(t, reputation))
	size := a.Office.size(t)
	positive := t.Chance("positive", "they think well of the office",
		model.Not("they do not think well of the office"))
	neutral := t.Chance("neutral", "they have no strong feelings", model.Not("they have strong feelings"))
	grudge := t.Chance("grudge", "they hold a grudge", model.Bad, model.Not("they hold no grudge"))
	t.Add(officeRolls([]sim.Var{positive, neutral, grudge}, func(roll int, out *sim.Out) {
		switch {
		case !succeeds(roll, number):
			out.SetIf(grudge, true)
		case roll+size >= positiveReaction:
			out.SetIf(positive, true)
		default:
			out.SetIf(neutral, true)
		}
	}))
}
