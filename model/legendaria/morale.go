package legendaria

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Morale is a morale check for the team's hirelings.
type Morale struct {
	Party `scope:"scenario"`
	Score int `required:"yes" range:"2..12" label:"morale" help:"Their morale: 2 always flees, and 12 never does."`
}

// The two scores that no roll or modifier changes.
const (
	alwaysFlees = 2
	neverFlees  = 12
)

// Build implements [model.Action].
func (a *Morale) Build(t *model.Table) {
	c := a.cohesion(t)
	score := model.Sum{}.With("morale", a.Score)
	teamBonus := 0
	if a.Score == alwaysFlees || a.Score == neverFlees {
		t.Idle("such a morale never changes", "action.modifier", "adjust")
		t.Note("A morale of 2 always flees and one of 12 never does, whatever the modifiers.")
	} else {
		score = score.Plus("modifier", t.Modifier())
		if c.allows(hirelingMorale) {
			teamBonus = 1
		}
	}
	t.Show("the hirelings", "%s or less, on 2d6", score.Plus("team", c.bonusAtStart(teamBonus)))
	holds := t.Chance("holds", "the hirelings stand", model.Not("the hirelings flee"))
	t.Add(&sim.Single{
		Reads:  []sim.Var{c.intervals},
		Writes: []sim.Var{holds},
		Roll:   sim.Always(sim.Roll{Dice: twoD6s, Who: "the hirelings", For: "morale"}),
		End: func(in sim.Values, roll int, out *sim.Out) {
			out.SetIf(holds, a.Score != alwaysFlees && roll <= score.Total+c.bonusNow(in, teamBonus))
		},
	})
}
