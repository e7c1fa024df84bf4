package dice

import "gonum.org/v1/gonum/floats"

// negligible is the probability under which an endless tail is cut off.
const negligible = 1e-18

// Odds gives the chance of each whole number from Low upwards.
type Odds struct {
	Low int
	P   []float64
	// Endless marks exploding dice, whose last outcome stands for all higher
	// ones. Together those are less likely than 1e-18.
	Endless bool
}

// Certain returns the odds of an outcome that always comes.
func Certain(outcome int) Odds { return Odds{Low: outcome, P: []float64{1}} }

// Uniform returns equal odds for low..high.
func Uniform(low, high int) Odds {
	p := make([]float64, high-low+1)
	floats.AddConst(1/float64(len(p)), p)
	return Odds{Low: low, P: p}
}

// High is the largest outcome.
func (o Odds) High() int { return o.Low + len(o.P) - 1 }

// Plus returns the odds of the sum of two independent rolls.
func (o Odds) Plus(other Odds) Odds {
	sum := Odds{
		Low:     o.Low + other.Low,
		P:       make([]float64, len(o.P)+len(other.P)-1),
		Endless: o.Endless || other.Endless,
	}
	for i, p := range o.P {
		floats.AddScaled(sum.P[i:i+len(other.P)], p, other.P)
	}
	return sum.trimmed()
}

// trimmed cuts off the negligible tail of endless odds, in place.
func (o Odds) trimmed() Odds {
	for last := len(o.P) - 1; o.Endless && last > 0 && o.P[last]+o.P[last-1] < negligible; last-- {
		o.P[last-1] += o.P[last]
		o.P = o.P[:last]
	}
	return o
}

// Times returns the odds of the sum of n independent rolls, for n ≥ 0.
func (o Odds) Times(n int) Odds {
	if n == 0 {
		return Certain(0)
	}
	half := o.Times(n / 2)
	sum := half.Plus(half)
	if n%2 == 1 {
		sum = sum.Plus(o)
	}
	return sum
}

// Map returns the odds of f(outcome).
func (o Odds) Map(f func(outcome int) int) Odds {
	low, high := f(o.Low), f(o.Low)
	for i := range o.P {
		outcome := f(o.Low + i)
		low = min(low, outcome)
		high = max(high, outcome)
	}
	mapped := Odds{Low: low, P: make([]float64, high-low+1), Endless: o.Endless}
	for i, p := range o.P {
		mapped.P[f(o.Low+i)-low] += p
	}
	return mapped
}

// Exploding returns the odds of one die whose faces are each worth
// score(face), and which is rolled again, without limit, on a face of again or
// more. Scores must not be negative, and again must be at least 2.
func Exploding(sides, again int, score func(face int) int) Odds {
	return Uniform(1, sides).Exploding(again, score)
}

// Exploding is [Exploding] for a die with any odds. Some face must be under again.
func (o Odds) Exploding(again int, score func(face int) int) Odds {
	die := Odds{Endless: again <= o.High()}
	rolling := []float64{1} // by the score so far
	for floats.Sum(rolling) >= negligible {
		var next []float64
		for i, chance := range o.P {
			if chance == 0 {
				continue
			}
			face := o.Low + i
			worth := score(face)
			into := &die.P
			if face >= again {
				into = &next
			}
			for sofar, p := range rolling {
				if p > 0 {
					addAt(into, sofar+worth, p*chance)
				}
			}
		}
		rolling = next
	}
	return die
}

func addAt(ps *[]float64, i int, p float64) {
	if missing := i + 1 - len(*ps); missing > 0 {
		*ps = append(*ps, make([]float64, missing)...)
	}
	(*ps)[i] += p
}
