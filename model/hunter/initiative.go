package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

var d10 = dice.Plain(1, 10)

// initiative returns the rule for who acts first, if everyone's Initiative is
// known. The cell waits for its slowest member.
func (a *Tactic) initiative(t *model.Table, participants []*Member, f *foe) []sim.Part {
	if a.Opponent == nil {
		return nil
	}
	toBeat, known := a.Opponent.initiative()
	modifiers := make([]int, len(participants))
	for i, m := range participants {
		var has bool
		modifiers[i], has = m.initiative()
		known = known && has
	}
	a.Opponent.heedInitiative(t, opponentPath, known)
	for _, m := range participants {
		m.heedInitiative(t, m.Entry(), known)
	}
	if !known {
		return nil
	}
	if f != nil && a.Rules.Ties == "opponent" {
		toBeat++
	}
	t.Note("The cell acts on its lowest Initiative, and wins a tie there unless the opponent wins ties.")
	first := t.Chance("acts_first", "the cell acts before the opponent")
	type state struct {
		rolled, needed int
		behind         bool
	}
	return []sim.Part{&sim.Rule[state]{
		Writes: []sim.Var{first},
		Roll: func(s state) sim.Roll {
			switch {
			case s.behind || s.rolled > len(participants):
				return sim.Roll{}
			case s.rolled == 0:
				return sim.Roll{Dice: d10, Who: a.Opponent.Name, For: "Initiative"}
			}
			return sim.Roll{Dice: d10, Who: participants[s.rolled-1].Name, For: "Initiative"}
		},
		Next: func(s state, face int) state {
			if s.rolled == 0 {
				return state{rolled: 1, needed: face + toBeat}
			}
			return state{s.rolled + 1, s.needed, face+modifiers[s.rolled-1] < s.needed}
		},
		End: func(s state, out *sim.Out) { out.SetIf(first, !s.behind) },
	}}
}

func (c *Character) heedInitiative(t *model.Table, path string, rolled bool) {
	t.UseIf(rolled, "not everyone's Initiative is known", path+".initiative")
	if rolled && c.Initiative == nil {
		t.Use(path + ".traits")
	}
}
