package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
)

func (a *Fight) challenges() []challenge {
	if a.Opponent == nil {
		return nil
	}
	return []challenge{{Opponent: a.Opponent, formula: a.Opponent.attackFormula()}}
}

// Opposition implements [model.Opposed]. It is the dice that the opponent attacks with.
func (a *Fight) Opposition() (model.Opposition, bool) { return opposition(a.challenges()) }

// Ratings implements [model.Rated].
func (a *Fight) Ratings() []model.Rating {
	survival := []string{"defense", "athletics", ironStamina, fastReflexes}
	all := append(a.attackRatings(survival), opponentRatings(a.challenges())...)
	// Any of them may count for Health, Defense or Initiative, which change no pool.
	for i := range all {
		all[i].OnlyInRolls = all[i].OnlyInRolls && !slices.ContainsFunc(all[i].Key, bearsOnSurvival)
	}
	return all
}

func bearsOnSurvival(key string) bool {
	return slices.Contains([]string{"stamina", "defense", "wits", "athletics", ironStamina, fastReflexes}, key)
}

// usualTurns is about how long an even fight lasts.
const usualTurns = 8

// Size implements [model.Lengthy].
func (a *Fight) Size() model.Size {
	pack := a.Opponent.Count
	// The solver has a case for each turn, order of Initiative, and everyone's wounds and Willpower.
	cases := float64(a.Turns * pack * boxesOpen(&a.Opponent.Character))
	hunters := 0
	wounds := 1.0
	for i := range a.Group {
		m := &a.Group[i]
		if m.role(nil) == Out {
			continue
		}
		hunters++
		cases *= float64(hunters + 1)
		switch {
		case a.Targets != targetRandom:
			wounds += float64(boxesOpen(&m.Character)) // they fall one after another
		case hunters <= a.Turns*pack:
			wounds *= float64(boxesOpen(&m.Character))
		}
		if m.Effort != NoEffort {
			cases *= 2
		}
	}
	attacks := hunters + pack
	return model.Size{Rolls: attacks * min(a.Turns, usualTurns), Cases: cases * wounds * float64(attacks+pack+2)}
}

func boxesOpen(c *Character) int { return max(c.health()-c.startingDamage(), 1) }
