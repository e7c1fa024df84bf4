package study

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/sim/stats"
)

// A Spread says how the goal differs between drawn cells of one size.
type Spread struct {
	// Fielded is how many of the cells can field the action. Only they count in the mean and the percentiles.
	Fielded int
	// P10 and P90 are the tenth and the ninetieth percentile.
	P10, P90 float64
	// InBand and CannotField are shares of all the cells.
	InBand, CannotField stats.Estimate
	// Reason is the commonest reason why a cell cannot field the action, if any cannot.
	Reason string
}

// A sample has a number for each drawn cell, which is NaN if the cell cannot field the action.
type sample []float64

// fielded returns the numbers that there are.
func (s sample) fielded() []float64 { return slices.DeleteFunc(slices.Clone(s), math.IsNaN) }

// meanChance estimates the mean of a sample of chances, of which there is at least one.
func (s sample) meanChance() stats.Estimate { return boundedMean(s.fielded(), 0, stats.Confidence) }

// minus estimates the mean difference from another sample, cell by cell, over the cells that have both numbers.
// It is nil if fewer than two have. The interval holds for so many comparisons at once (Bonferroni's correction).
func (s sample) minus(other sample, comparisons int) *stats.Estimate {
	differences := sample(floats.SubTo(make([]float64, len(s)), s, other)).fielded()
	if len(differences) < 2 {
		return nil
	}
	if floats.Norm(differences, math.Inf(1)) < rounding {
		return &stats.Estimate{}
	}
	return new(boundedMean(differences, -1, 1-(1-stats.Confidence)/float64(comparisons)))
}

// boundedMean estimates the mean of values that can only be from least to 1.
func boundedMean(values []float64, least, confidence float64) stats.Estimate {
	mean := stats.SampleMean(values, confidence)
	if floats.Max(values)-floats.Min(values) < rounding {
		// Cells that all agree leave room for a share of others, of which none happened to be drawn.
		unseen := 1 - math.Pow(1-confidence, 1/float64(len(values)))
		mean.Low = mean.Value - unseen*(mean.Value-least)
		mean.High = mean.Value + unseen*(1-mean.Value)
	}
	mean.Low = max(mean.Low, least)
	mean.High = min(mean.High, 1)
	return mean
}

// on returns a sample that has 1 for each cell on one side of the band, and 0 for every other.
func (s sample) on(side Side, band *Band) sample {
	marks := make(sample, len(s))
	for i, chance := range s {
		exact := Figure{Estimate: stats.Estimate{Value: chance, Low: chance, High: chance}}
		if !math.IsNaN(chance) && band.Side(&exact) == side {
			marks[i] = 1
		}
	}
	return marks
}

// share estimates the mean of a sample of shares. Wilson's interval is for noughts and ones,
// and errs on the wide side for anything between.
func (s sample) share() stats.Estimate { return shareOf(floats.Sum(s), len(s)) }

func shareOf(some float64, all int) stats.Estimate {
	counts := map[int]float64{0: float64(all) - some, 1: some}
	return stats.NewDistribution(counts, int64(all)).Chance(stats.Confidence)
}

// averaged returns each cell's mean over some samples.
func averaged(samples []sample) sample {
	sum := make(sample, len(samples[0]))
	for _, s := range samples {
		floats.Add(sum, s)
	}
	for i := range sum {
		sum[i] /= float64(len(samples))
	}
	return sum
}

// newSpread describes a sample of chances. The reasons are those of the cells that cannot field the action.
func newSpread(chances sample, band *Band, reasons []string) *Spread {
	sorted := slices.Sorted(slices.Values(chances.fielded()))
	spread := &Spread{
		Fielded:     len(sorted),
		InBand:      chances.on(Inside, band).share(),
		CannotField: shareOf(float64(len(chances)-len(sorted)), len(chances)),
		Reason:      commonest(reasons),
	}
	if len(sorted) > 0 {
		quantile := func(p float64) float64 { return sorted[int(math.Ceil(p*float64(len(sorted))))-1] }
		spread.P10 = quantile(0.1)
		spread.P90 = quantile(0.9)
	}
	return spread
}

// commonest returns the text that comes most often, and of several the first in the alphabet.
func commonest(texts []string) string {
	counts := map[string]int{}
	for _, text := range texts {
		counts[text]++
	}
	if len(counts) == 0 {
		return ""
	}
	byCount := func(a, b string) int { return cmp.Compare(counts[a], counts[b]) }
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), byCount)
}
