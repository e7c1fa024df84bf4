package mforce

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Fundraiser is a drive for money.
type Fundraiser struct {
	Call
	Goal int `required:"yes" range:"1..1000000000" unit:"$" help:"The dollars hoped for."`
	DN   int `required:"yes" range:"1..20" opposition:"4" help:"The Difficulty Number, from the goal and the event."`
}

// Build implements [model.Action].
func (a *Fundraiser) Build(t *model.Table) {
	number := a.number(t, "fundraiser", a.Office.rating(t, reputation))
	t.Note("As printed, goal × DN ÷ roll pays more for a worse roll, which looks like a misprint. " +
		"The corrected results use goal × roll ÷ DN.")
	met := t.Chance("goal_met", "the goal is met, by the rule as printed",
		model.Short("goal met, as printed"), model.Not("the goal is missed, by the rule as printed"))
	metCorrected := t.Chance("goal_met_corrected", "the goal is met, by the corrected rule",
		model.Short("goal met, as corrected"), model.Not("the goal is missed, by the corrected rule"))
	flop := t.Chance("flop", "it is a complete flop", model.Bad)
	raised := t.Counter("raised", "dollars raised, by the rule as printed", model.Short("dollars raised, as printed"))
	corrected := t.Counter("raised_corrected", "dollars raised, by the corrected rule",
		model.Short("dollars raised, as corrected"))
	t.Add(officeRolls([]sim.Var{met, metCorrected, flop, raised, corrected}, func(roll int, out *sim.Out) {
		if !succeeds(roll, number) {
			out.SetIf(flop, true)
			return
		}
		out.Set(raised, a.Goal*a.DN/roll)
		out.Set(corrected, a.Goal*roll/a.DN)
		out.SetIf(met, a.DN >= roll)
		out.SetIf(metCorrected, roll >= a.DN)
	}))
}
