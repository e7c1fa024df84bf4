package mforce

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Reaction is a roll for how someone feels about the office.
type Reaction struct{ Call }

// Build implements [model.Action].
func (a *Reaction) Build(t *model.Table) {
	const warm = 10
	number, size := a.number(t, "reaction", a.Office.rating(t, reputation, false)), a.Office.size(t)
	positive := t.Chance("positive", "they think well of the office")
	neutral := t.Chance("neutral", "they have no strong feelings")
	grudge := t.Chance("grudge", "they hold a grudge", model.Bad)
	t.Add(officeRolls([]sim.Var{positive, neutral, grudge}, func(roll int, out *sim.Out) {
		out.SetIf(positive, under(roll, number) && roll+size >= warm)
		out.SetIf(neutral, under(roll, number) && roll+size < warm)
		out.SetIf(grudge, !under(roll, number))
	}))
}
