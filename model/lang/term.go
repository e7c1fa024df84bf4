package lang

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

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
	return t.keptOdds()
}

// keptOdds goes through the values from the best to the worst. Given that no die
// left is better, the number that show this value is binomial.
func (t term) keptOdds() dice.Odds {
	die := t.die(func(face int) int { return face })
	values := make([]int, len(die.P))
	for v := range values {
		values[v] = v
	}
	if t.lowest {
		slices.Reverse(values)
	}
	width := t.keep*max(t.score(die.High()), 1) + 1
	// placed[n] is the odds of the total with n dice placed, the last being done.
	placed := make([][]float64, t.keep+1)
	for n := range placed {
		placed[n] = make([]float64, width)
	}
	placed[0][0] = 1
	noBetter := make([]float64, len(values))
	for i, v := range values {
		noBetter[i] = die.P[v] + noBetter[max(i-1, 0)]
	}
	for i, v := range slices.Backward(values) {
		for n := t.keep - 1; n >= 0 && die.P[v] > 0; n-- {
			showing := t.showing(n, die.P[v]/noBetter[i])
			for count := 1; count < len(showing); count++ {
				shift := count * t.score(v)
				floats.AddScaled(placed[n+count][shift:], showing[count], placed[n][:width-shift])
			}
			floats.Scale(showing[0], placed[n])
		}
	}
	return dice.Odds{P: placed[t.keep], Endless: t.explodes}
}

// showing gives the odds of how many more dice are kept, with n placed and each
// of the rest showing the value with probability p.
func (t term) showing(n int, p float64) []float64 {
	odds := make([]float64, t.keep-n+1)
	if p >= 1 {
		odds[len(odds)-1] = 1
		return odds
	}
	binomial := distuv.Binomial{N: float64(t.dice - n), P: p}
	for count := range t.dice - n + 1 {
		odds[min(count, len(odds)-1)] += binomial.Prob(float64(count))
	}
	return odds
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

// keepWork is about how many operations keptOdds takes.
func (t term) keepWork() int {
	if t.keep == t.dice {
		return 0
	}
	const perProb = 200
	return t.reach() * t.keep * (t.keep*t.spread()/2 + t.dice*perProb)
}
