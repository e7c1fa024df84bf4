// Package stats turns counts and probabilities into estimates with intervals.
package stats

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
)

// Confidence is the coverage of the intervals that reports show.
const Confidence = 0.95

// A Distribution says how a variable came out. Where it has nothing to go on, an
// estimate is 0 with an interval that rules nothing out.
type Distribution struct {
	// Values is in rising order, without Absent.
	Values []int
	// Weights are counts of trials, or probabilities if Trials is 0.
	Weights []float64
	// Missing is the weight of Absent.
	Missing float64
	Trials  int64
}

// An Estimate is a value and its interval. In an exact answer all three are equal.
type Estimate struct{ Value, Low, High float64 }

// Absent is the value of a measure in a trial where it does not exist.
const Absent = math.MinInt

// NewDistribution returns the distribution with these weights, by value.
func NewDistribution(weights map[int]float64, trials int64) Distribution {
	d := Distribution{Missing: weights[Absent], Trials: trials}
	for _, value := range slices.Sorted(maps.Keys(weights)) {
		if value != Absent && weights[value] > 0 {
			d.Values = append(d.Values, value)
			d.Weights = append(d.Weights, weights[value])
		}
	}
	return d
}

// Chance estimates the probability that the variable is there and not 0.
func (d Distribution) Chance(confidence float64) Estimate {
	yes := 0.0
	no := d.Missing
	for i, value := range d.Values {
		if value != 0 {
			yes += d.Weights[i]
		} else {
			no += d.Weights[i]
		}
	}
	return d.proportion(yes, no, confidence)
}

// Present estimates the probability that the variable is not Absent.
func (d Distribution) Present(confidence float64) Estimate {
	return d.proportion(floats.Sum(d.Weights), d.Missing, confidence)
}

// proportion gives Wilson's score interval, which stays honest near 0 and 1:
//
//	(p + z²/2n ± z·√(p(1−p)/n + z²/4n²)) / (1 + z²/n)
func (d Distribution) proportion(yes, no, confidence float64) Estimate {
	n := yes + no
	if n == 0 {
		return Estimate{Low: 0, High: 1}
	}
	p := yes / n
	if no > 0 {
		p = min(p, math.Nextafter(1, 0)) // nearly sure must not round to sure
	}
	if d.Trials == 0 {
		return Estimate{p, p, p}
	}
	z := mathext.NormalQuantile((1 + confidence) / 2)
	centre := p + z*z/(2*n)
	half := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	e := Estimate{p, (centre - half) / (1 + z*z/n), (centre + half) / (1 + z*z/n)}
	if yes == 0 {
		e.Low = 0
	}
	if no == 0 {
		e.High = 1
	}
	return e
}

func (d Distribution) floats() []float64 {
	x := make([]float64, len(d.Values))
	for i, value := range d.Values {
		x[i] = float64(value)
	}
	return x
}

// Mean estimates the mean where the variable is there, with Student's interval.
// With no values, the interval is from −∞ to +∞.
func (d Distribution) Mean(confidence float64) Estimate {
	if len(d.Values) == 0 {
		return Estimate{Low: math.Inf(-1), High: math.Inf(1)}
	}
	if len(d.Values) == 1 {
		only := float64(d.Values[0])
		return Estimate{only, only, only}
	}
	mean, _ := weightedMean(d.floats(), d.Weights)
	half := 0.0
	if d.Trials > 0 {
		half = studentsMargin(d.SD(), floats.Sum(d.Weights), confidence)
	}
	return Estimate{mean, mean - half, mean + half}
}

// SampleMean estimates a mean from one or more independent values, with Student's interval.
// With one, the interval is from −∞ to +∞.
func SampleMean(values []float64, confidence float64) Estimate {
	if len(values) == 1 {
		return Estimate{values[0], math.Inf(-1), math.Inf(1)}
	}
	mean := floats.Sum(values) / float64(len(values))
	sd := weightedSD(values, slices.Repeat([]float64{1}, len(values)))
	half := studentsMargin(sd, float64(len(values)), confidence)
	return Estimate{mean, mean - half, mean + half}
}

// studentsMargin is half the width of the interval for the mean of n values, whose own standard deviation is sd.
func studentsMargin(sd, n, confidence float64) float64 {
	freedom := n - 1
	// Past a million, t is the normal to six digits and its quantile loses them.
	t := studentsQuantile((1+confidence)/2, min(freedom, 1e6))
	return t * sd / math.Sqrt(freedom)
}

// SD is the standard deviation, which is 0 for fewer than two values.
func (d Distribution) SD() float64 {
	if len(d.Values) < 2 {
		return 0
	}
	return weightedSD(d.floats(), d.Weights)
}

// Quantile is the least value that a share p of the trials do not exceed, with p
// held to 0..1. With no values it is [Absent].
func (d Distribution) Quantile(p float64) int {
	if len(d.Values) == 0 {
		return Absent
	}
	p = min(max(p, 0), 1)
	counts := d.Weights
	if d.Trials == 0 {
		// Whole counts add up exactly. The nudge keeps rounding from moving a
		// quantile that falls exactly on a step, like the median of a d20.
		counts = make([]float64, len(d.Weights))
		scale := (1 << 50) / floats.Sum(d.Weights)
		for i, weight := range d.Weights {
			counts[i] = math.Round(weight * scale)
		}
		p = max(p-1e-11, 0)
	}
	upTo := floats.CumSum(make([]float64, len(counts)), counts)
	i, _ := slices.BinarySearch(upTo, p*upTo[len(upTo)-1])
	return d.Values[i]
}
