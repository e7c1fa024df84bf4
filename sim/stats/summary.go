package stats

// gonum's stat and distuv have these too, but they link in all of its linear algebra: a seventh of the static site.

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// weightedMean also returns the weights' total.
func weightedMean(values, weights []float64) (mean, total float64) {
	sum := 0.0
	for i, weight := range weights {
		sum += weight * values[i]
		total += weight
	}
	return sum / total, total
}

// weightedSD is the standard deviation of a whole population.
func weightedSD(values, weights []float64) float64 {
	mean, total := weightedMean(values, weights)
	// The deviations would add up to 0 but for rounding, which their sum then corrects.
	var squares, deviations float64
	for i, weight := range weights {
		deviation := values[i] - mean
		squares += weight * deviation * deviation
		deviations += weight * deviation
	}
	return math.Sqrt((squares - deviations*deviations/total) / total)
}

// studentsQuantile is the quantile of Student's t, for a p of a half or more.
func studentsQuantile(p, freedom float64) float64 {
	x := mathext.InvRegIncBeta(freedom/2, 0.5, 2*(1-p))
	return math.Sqrt(freedom * (1 - x) / x)
}
