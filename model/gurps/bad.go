package gurps

import "github.com/teamodds/teamodds/model"

// badPath is where an action's Basic Abstract Difficulty stands.
const badPath = "action.bad"

// averageLevel is the level, at BAD 0, of an opponent who has none of their own.
const averageLevel = 10

// underBAD returns skills with BAD as a penalty, for a roll that nobody opposes.
func (e *Effort) underBAD(t *model.Table, skills ...skillFor) []skillFor {
	t.Use(badPath)
	penalised := make([]skillFor, len(skills))
	for i, levelOf := range skills {
		penalised[i] = levelOf.plus("BAD", e.BAD)
	}
	return penalised
}

// levelFromBAD returns the level of an opponent who has none of their own.
func (e *Effort) levelFromBAD(t *model.Table) model.Sum {
	t.Use(badPath)
	t.OpposeByPenalty()
	t.Note("In a Quick Contest BAD is no penalty: an opponent with no level of their own has 10 + |BAD|.")
	return model.Sum{}.With("level", averageLevel).Plus("for BAD", -e.BAD)
}

// givenOrFromBAD returns an opponent's own level, under a name, or else the one that BAD gives.
func (e *Effort) givenOrFromBAD(t *model.Table, name string, given *int) model.Sum {
	if given == nil {
		return e.levelFromBAD(t)
	}
	return model.Sum{}.With(name, *given)
}
