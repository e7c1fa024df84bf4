package dice

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Keep says which of several equal rolls count, as in "the highest 3 of 4".
type Keep struct {
	// Count is how many are kept, from 0 to Of.
	Count, Of int
	// Lowest keeps the lowest rolls in place of the highest.
	Lowest bool
	// Score gives what a kept outcome adds to the total. If nil, that is the outcome itself.
	Score func(outcome int) int
}

// Kept returns the odds of the total of the rolls that are kept, where each roll has the odds o.
//
// It goes through the outcomes from the best to the worst. Given that no roll
// still unplaced is better, the number that show this outcome is binomial.
func (o Odds) Kept(k Keep) Odds {
	score := k.Score
	if score == nil {
		score = func(outcome int) int { return outcome }
	}
	scores := o.Map(score)
	width := k.Count*(scores.High()-scores.Low) + 1

	// totals[n] holds the chance of each total so far, above its least, with n rolls kept.
	totals := make([][]float64, k.Count+1)
	for n := range totals {
		totals[n] = make([]float64, width)
	}
	totals[0][0] = 1
	for _, next := range o.bestFirst(k.Lowest) {
		for n := k.Count - 1; n >= 0; n-- {
			showing := cappedBinomial(k.Of-n, next.chance, k.Count-n)
			for count := 1; count < len(showing); count++ {
				shift := count * (score(next.outcome) - scores.Low)
				floats.AddScaled(totals[n+count][shift:], showing[count], totals[n][:width-shift])
			}
			floats.Scale(showing[0], totals[n])
		}
	}
	return Odds{Low: k.Count * scores.Low, P: totals[k.Count], Endless: o.Endless}
}

// A rankedOutcome is an outcome with its chance, given that the roll is no better.
type rankedOutcome struct {
	outcome int
	chance  float64
}

// bestFirst lists the possible outcomes from the highest, or from the lowest.
func (o Odds) bestFirst(lowest bool) []rankedOutcome {
	worstFirst := slices.All(o.P)
	if lowest {
		worstFirst = slices.Backward(o.P)
	}
	var ranked []rankedOutcome
	noBetter := 0.0
	for i, p := range worstFirst {
		noBetter += p
		if p > 0 {
			ranked = append(ranked, rankedOutcome{outcome: o.Low + i, chance: p / noBetter})
		}
	}
	slices.Reverse(ranked)
	return ranked
}

// cappedBinomial gives the chance of each number of hits in n tries, with any over most counted as most.
func cappedBinomial(n int, p float64, most int) []float64 {
	chances := make([]float64, most+1)
	odds := binomial(n, p)
	for i, chance := range odds.P {
		chances[min(odds.Low+i, most)] += chance
	}
	return chances
}
