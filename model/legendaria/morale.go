package legendaria

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Morale is a morale check for the team's hirelings.
type Morale struct {
	Party `scope:"scenario"`
	Score int `required:"yes" range:"2..12" help:"Their morale: 2 always flees, and 12 never does."`
}

// Build implements [model.Action].
func (a *Morale) Build(t *model.Table) {
	c := a.cohesion(t)
	score, backing := model.Sum{}.With("morale", a.Score), 0
	if a.Score == 2 || a.Score == 12 {
		t.Idle("such a morale never changes", "action.modifier", "adjust")
		t.Note("A morale of 2 always flees and one of 12 never does, whatever the modifiers.")
	} else {
		score, backing = score.Plus("modifier", t.Modifier()), sim.Bit(c.allows(unsupported))
	}
	t.Show("the hirelings", "%s or less, on 2d6", score.Plus("team", c.bonus(unsupported, backing)))
	holds := t.Chance("holds", "the hirelings stand")
	t.Add(&sim.Single{
		Reads:  []sim.Var{c.together},
		Writes: []sim.Var{holds},
		Roll:   sim.Always(sim.Roll{Dice: twoD6s, Who: "the hirelings", For: "morale"}),
		End: func(in sim.Values, roll int, out *sim.Out) {
			out.SetIf(holds, a.Score > 2 && roll <= score.Total+backing*sim.Bit(c.gelled(in)))
		},
	})
}
