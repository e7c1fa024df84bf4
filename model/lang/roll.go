// Package lang reads dice notation, for any mechanic that the games lack.
package lang

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Game lists the one action.
var Game = model.Game{
	Name:     "dice",
	Title:    "Plain dice",
	Modifier: "Added to the total.",
	Kinds:    []model.Kind{model.Declare[Roll]("dice", "Any roll in dice notation, such as 4d6kh3 + 2.")},
}

// Roll is one roll of plain dice.
type Roll struct {
	Roll Notation `required:"yes" help:"Sums of NdS and numbers, with kh or kl to keep dice, ! to explode, and >=8 or <=3 to count successes."`
}

// Build implements [model.Action].
func (a *Roll) Build(t *model.Table) {
	rolled, modifier := a.Roll.Dice(t), t.Modifier()
	total := t.Measure("total", "the total of "+rolled.Name())
	if modifier != 0 {
		t.Show("roll", "%s, %s", rolled.Name(), model.Sum{}.Plus("modifier", modifier))
	}
	t.Add(&sim.Single{
		Writes: []sim.Var{total},
		Roll:   sim.Always(sim.Roll{Dice: rolled}),
		End:    func(_ sim.Values, rolled int, out *sim.Out) { out.Set(total, rolled+modifier) },
	})
}
