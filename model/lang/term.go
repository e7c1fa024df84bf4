package lang

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

func (t term) score(face int) int {
	if t.counts {
		return sim.Bit(t.least <= face && face <= t.most)
	}
	return face
}

func (t term) play(h dice.Hand) int {
	rolled := make([]int, t.dice)
	total := t.constant
	for i := range rolled {
		// Without keeping, a die's worth is known at once, explosions included.
		worth := t.score
		if t.keep < t.dice {
			worth = func(face int) int { return face }
		}
		face := h.Roll(t.sides)
		for rolled[i] = worth(face); t.explodes && face == t.sides; rolled[i] += worth(face) {
			face = h.Again(t.sides)
		}
	}
	if slices.Sort(rolled); !t.lowest {
		slices.Reverse(rolled)
	}
	for _, value := range rolled[:t.keep] {
		if t.keep < t.dice {
			value = t.score(value)
		}
		total += value
	}
	return total
}

func (t term) die(score func(int) int) dice.Odds {
	return dice.Exploding(t.sides, t.sides+sim.Bit(!t.explodes), score)
}

func (t term) odds() dice.Odds {
	switch {
	case t.dice == 0:
		return dice.Certain(t.constant)
	case t.keep == t.dice:
		return t.die(t.score).Times(t.dice)
	}
	die := t.die(func(face int) int { return face })
	return die.Kept(dice.Keep{Count: t.keep, Of: t.dice, Lowest: t.lowest, Score: t.score})
}

// reach is about the highest value that one die's odds list.
func (t term) reach() int {
	if !t.explodes {
		return t.sides
	}
	return t.sides * int(math.Ceil(18/math.Log10(float64(t.sides))))
}

// spread is about how many totals the term has.
func (t term) spread() int {
	switch {
	case t.counts || t.dice == 0:
		return t.keep
	case t.explodes && t.keep < t.dice:
		return t.keep * t.reach()
	case t.explodes:
		return 2*t.dice*t.sides + t.reach()
	}
	return t.keep * t.sides
}

// keepWork is about how many operations the odds of the kept dice take.
func (t term) keepWork() int {
	if t.keep == t.dice {
		return 0
	}
	const perProb = 200
	return t.reach() * t.keep * (t.keep*t.spread()/2 + t.dice*perProb)
}
