package mforce

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Trait is a roll for one of the office's Gimmicks or Weaknesses.
type Trait struct {
	Base `scope:"scenario"`
	Name string `required:"yes" help:"The Gimmick or Weakness."`
}

// Build implements [model.Action].
func (a *Trait) Build(t *model.Table) {
	key := model.Fold(a.Name)
	gimmick, isGimmick := a.Office.Gimmicks[key]
	weakness, isWeakness := a.Office.Weaknesses[key]
	var rating int
	var options []model.Option
	switch {
	case isGimmick && isWeakness:
		t.Invalid("action.name", "%q is both a Gimmick and a Weakness; rename one", a.Name)
	case isGimmick:
		rating = gimmick
	case isWeakness:
		rating = weakness
		options = append(options, model.Bad)
	default:
		hint := model.Suggest(a.Name, namesIn(a.Office.Gimmicks, a.Office.Weaknesses))
		t.Invalid("action.name", "the office has no Gimmick or Weakness %q%s", a.Name, hint)
	}
	number := model.Sum{}.With(model.Title(key), rating).Plus("modifier", t.Modifier())
	t.Show("the office", "%s, on a d20", number)
	options = append(options, model.Short("taking effect"), model.Not(model.Title(key)+" does not take effect"))
	takesEffect := t.Chance("takes_effect", model.Title(key)+" takes effect", options...)
	t.Add(officeRolls([]sim.Var{takesEffect}, func(roll int, out *sim.Out) {
		out.SetIf(takesEffect, succeeds(roll, number.Total))
	}))
}
