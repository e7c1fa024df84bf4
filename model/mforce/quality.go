package mforce

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Quality is a roll for how good a piece of equipment is.
type Quality struct {
	Call
	DN           int  `range:"0..20" default:"0" opposition:"4" help:"The Difficulty Number, which the roll must be higher than."`
	SizeModifier bool `default:"no" label:"Size modifier" help:"The optional rule: add Size − DN to the quality."`
}

// Build implements [model.Action].
func (a *Quality) Build(t *model.Table) {
	number := a.number(t, "quality", a.Office.rating(t, resources))
	lowest := a.Rules.lowestToBeat(t, a.DN)
	t.Use("action.size_modifier")
	bonus := 0
	if a.SizeModifier {
		sum := model.Sum{}.With("Size", a.Office.size(t)).Plus("DN", -a.DN)
		t.Show("added to it", "%s", sum)
		bonus = sum.Total
	}
	t.Note("Quality is taken as the Success Degree of a Resources roll. " +
		"That is our reading: the rule's own article was not available.")
	success := t.Chance("success", "the office has the item", model.Not("the office does not have the item"))
	quality := t.Measure("quality", "the item's quality")
	t.Add(officeRolls([]sim.Var{success, quality}, func(roll int, out *sim.Out) {
		if succeeds(roll, number) && roll >= lowest {
			out.SetIf(success, true)
			out.Set(quality, roll+bonus)
		}
	}))
}
