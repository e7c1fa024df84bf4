package gurps

import "github.com/teamodds/teamodds/sim/dice"

var (
	threeDice = dice.Plain(3, 6)
	luckyDice = dice.New("3d6 with Luck", bestOfThree(threeDice.Odds()), func(h dice.Hand) int {
		best := 18
		for range 3 {
			rolled, _ := threeDice.Play(h)
			best = min(best, rolled)
		}
		return best
	})
)

// bestOfThree gives the odds of the lowest of three rolls: it is at least n when all three are.
func bestOfThree(odds dice.Odds) dice.Odds {
	above := 0.0
	for i := len(odds.P) - 1; i >= 0; i-- {
		atLeast := above + odds.P[i]
		odds.P[i], above = atLeast*atLeast*atLeast-above*above*above, atLeast
	}
	return odds
}

// A grade is how a success roll came out, from the worst to the best.
type grade int8

const (
	criticalFailure grade = iota
	failure
	success
	criticalSuccess
)

// minSkill is the least effective skill that allows a roll.
const minSkill = 3

func gradeOf(roll, skill int) grade {
	switch {
	case roll <= 4 || roll == 5 && skill >= 15 || roll == 6 && skill >= 16:
		return criticalSuccess
	case roll == 18 || roll == 17 && skill <= 15 || roll >= skill+10:
		return criticalFailure
	case roll <= skill && roll < 17:
		return success
	}
	return failure
}
