package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

var d10 = dice.Plain(1, 10)

// initiative returns the rule for who acts first, if everyone's Initiative is
// known. The cell waits for its slowest member.
func (a *Tactic) initiative(t *model.Table, participants []*Member, contested bool) []sim.Part {
	if a.Opponent == nil {
		return nil
	}
	theirs, allKnown := a.Opponent.initiative()
	hunters := make([]initiativeRoll, len(participants))
	for i, m := range participants {
		modifier, known := m.initiative()
		hunters[i] = initiativeRoll{who: m.Name, modifier: modifier}
		allKnown = allKnown && known
	}
	a.Opponent.useInitiative(t, opponentPath, allKnown)
	for _, m := range participants {
		m.useInitiative(t, m.Entry(), allKnown)
	}
	if !allKnown {
		return nil
	}
	if contested && a.Rules.Ties == opponentWinsTies {
		theirs++
	}
	t.Note("The cell acts on its lowest Initiative, and wins a tie there unless the opponent wins ties.")
	actsFirst := t.Chance("acts_first", "the cell acts before the opponent",
		model.Not("the cell does not act before the opponent"))
	opponent := initiativeRoll{who: a.Opponent.Name, modifier: theirs}
	return []sim.Part{initiativeRule(opponent, hunters, actsFirst)}
}

// An initiativeRoll is one character's d10 + modifier.
type initiativeRoll struct {
	who      string
	modifier int
}

// initiativeRule rolls for the opponent, and then for each hunter until one falls short of it.
func initiativeRule(opponent initiativeRoll, hunters []initiativeRoll, actsFirst sim.Var) sim.Part {
	order := append(initiativeRolls{opponent}, hunters...)
	type state struct {
		rolled, needed int
		behind         bool
	}
	rule := &sim.Rule[state]{
		Writes: []sim.Var{actsFirst},
		Roll: func(s state) sim.Roll {
			if s.behind || s.rolled == len(order) {
				return sim.Roll{}
			}
			return sim.Roll{Dice: d10, Who: order[s.rolled].who, For: "Initiative"}
		},
		Next: func(s state, face int) state {
			total := face + order[s.rolled].modifier
			if s.rolled == 0 {
				s.needed = total
			}
			s.behind = total < s.needed
			s.rolled++
			return s
		},
		End: func(s state, out *sim.Out) { out.SetIf(actsFirst, !s.behind) },
	}
	return model.KeyedBy(rule, "acting first", order.modifiers())
}

// useInitiative records whether the inputs that give the character's Initiative count.
func (c *Character) useInitiative(t *model.Table, path string, rolled bool) {
	t.UseIf(rolled, "not everyone's Initiative is known", path+".initiative")
	if rolled && c.Initiative == nil {
		t.Use(path + ".traits")
	}
}
