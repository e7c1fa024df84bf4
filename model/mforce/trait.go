package mforce

import (
	"maps"
	"slices"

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
	o, key := &a.Office, model.Fold(a.Name)
	gimmick, weakness := o.Gimmicks[key], o.Weaknesses[key]
	var options []model.Option
	switch {
	case gimmick > 0 && weakness > 0:
		t.Invalid("action.name", "%q is both a Gimmick and a Weakness; rename one", a.Name)
	case weakness > 0:
		options = append(options, model.Bad)
	case gimmick == 0:
		known := slices.Concat(slices.Sorted(maps.Keys(o.Gimmicks)), slices.Sorted(maps.Keys(o.Weaknesses)))
		t.Invalid("action.name", "the office has no Gimmick or Weakness %q%s", a.Name, model.Suggest(a.Name, known))
	}
	number := model.Sum{}.With(model.Title(key), gimmick+weakness).Plus("modifier", t.Modifier())
	t.Show("the office", "%s, on a d20", number)
	effect := t.Chance("takes_effect", model.Title(key)+" takes effect", options...)
	t.Add(officeRolls([]sim.Var{effect}, func(roll int, out *sim.Out) { out.SetIf(effect, under(roll, number.Total)) }))
}
