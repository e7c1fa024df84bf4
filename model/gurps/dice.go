package gurps

import (
	"github.com/teamodds/teamodds/sim/dice"
)

var (
	threeDice = dice.Plain(3, 6)
	// luckyDice is a roll for which Luck was declared beforehand.
	luckyDice = bestOf(3, "3d6 with Luck")
	// twoMoreTries is what Luck adds to a roll that has been made.
	twoMoreTries = bestOf(2, "3d6 twice more")
)

// bestOf returns the lowest of several rolls of 3d6.
func bestOf(rolls int, name string) *dice.Dice {
	lowest := threeDice.Odds().Kept(dice.Keep{Count: 1, Of: rolls, Lowest: true})
	return dice.New(name, lowest, func(h dice.Hand) int {
		best := threeDice.High()
		for range rolls {
			rolled, _ := threeDice.Play(h)
			best = min(best, rolled)
		}
		return best
	})
}

// A grade is how a success roll came out, from the worst to the best.
type grade int8

const (
	criticalFailure grade = iota
	failure
	success
	criticalSuccess
)

// minSkill is the least effective skill that allows a success roll. A Quick Contest has no such floor.
const minSkill = 3

// gradeOf grades a success roll against an effective skill.
func gradeOf(roll, skill int) grade {
	switch {
	case roll <= 4, roll == 5 && skill >= 15, roll == 6 && skill >= 16:
		return criticalSuccess
	case roll == 18, roll == 17 && skill <= 15, roll >= skill+10:
		return criticalFailure
	case roll <= skill && roll < 17:
		return success
	}
	return failure
}
