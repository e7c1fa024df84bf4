package hunter

import (
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// dramatic is the outcome of a chance die's 1. Any other outcome counts successes.
const dramatic = -1

// A pool's Again runs from 8-again to noAgain, with which no face is rolled again.
const (
	lowestAgain = 8
	noAgain     = 11
)

// A Pool is a handful of d10s and the way they are rolled.
type Pool struct {
	// Dice of 0 or fewer means a chance die.
	Dice  int
	Again int
	Rote  bool

	successOn      int
	chanceDieAgain bool
}

// pool returns so many dice, rolled in the character's way.
func (r Rules) pool(c *Character, dice int) Pool {
	again, err := strconv.Atoi(c.Again)
	if err != nil {
		again = noAgain
	}
	return Pool{Dice: dice, Again: again, Rote: c.Rote, successOn: r.SuccessOn, chanceDieAgain: r.ChanceDieAgain}
}

func (p Pool) plus(dice int) Pool {
	p.Dice += dice
	return p
}

// String describes the pool as a player would: "4 dice, 9-again".
func (p Pool) String() string {
	text := diceText(p.Dice)
	switch {
	case p.Dice <= 0:
		text = "a chance die"
	case p.Again == noAgain:
		text += ", no 10-again"
	case p.Again < 10:
		text += ", " + strconv.Itoa(p.Again) + "-again"
	}
	if p.Rote {
		text += ", rote"
	}
	return text
}

// madeFrom describes the pool with its arithmetic, if there was any.
func (p Pool) madeFrom(sum model.Sum) string {
	if terms := sum.Terms(); terms != "pool "+strconv.Itoa(p.Dice) {
		return terms + " = " + p.String()
	}
	return p.String()
}

// pools keeps the dice already worked out: a sweep asks for the same few often.
var pools = memo[Pool, *dice.Dice]{most: 2000}

// Roll returns the pool's dice.
func (p Pool) Roll() *dice.Dice {
	p.Dice = max(p.Dice, 0)
	return pools.get(p, func() *dice.Dice { return dice.New(p.String(), p.odds(), p.play).Saying(saySuccesses) })
}

func saySuccesses(outcome int) string {
	if outcome == dramatic {
		return "dramatic failure"
	}
	return model.Plural(outcome, "success", "successes")
}

// faces gives the lowest face that succeeds, and the lowest that is rolled again.
func (p Pool) faces() (target, again int) {
	switch {
	case p.Dice > 0:
		return p.successOn, max(p.Again, p.successOn)
	case p.chanceDieAgain && p.Again != noAgain:
		return 10, 10
	}
	return 10, noAgain
}

func (p Pool) odds() dice.Odds {
	target, again := p.faces()
	die := dice.Exploding(10, again, func(face int) int { return sim.Bit(face >= target) })
	if p.Dice == 0 {
		// Of a chance die's nine misses, the 1 is a dramatic failure.
		die.Low = dramatic
		die.P = append([]float64{0.1, 0.8}, die.P[1:]...)
	}
	if p.Rote {
		die = rerollMiss(die)
	}
	return die.Times(max(p.Dice, 1))
}

// rerollMiss changes one die's odds to those of a die whose first plain miss is rolled again.
func rerollMiss(die dice.Odds) dice.Odds {
	missed := die.P[-die.Low]
	for i := range die.P {
		if die.Low+i == 0 {
			die.P[i] *= missed // it must miss twice
		} else {
			die.P[i] *= 1 + missed // it comes at once, or after a miss
		}
	}
	return die
}

// play rolls the pool die by die.
func (p Pool) play(h dice.Hand) int {
	target, again := p.faces()
	isDramatic := func(face int) bool { return p.Dice == 0 && face == 1 }
	successes := 0
	for range max(p.Dice, 1) {
		face := h.Roll(10)
		if p.Rote && face < target && !isDramatic(face) {
			face = h.Again(10)
		}
		if isDramatic(face) {
			return dramatic
		}
		// A face that is rolled again is always a success.
		for face >= again {
			successes++
			face = h.Again(10)
		}
		if face >= target {
			successes++
		}
	}
	return successes
}
