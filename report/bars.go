package report

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/sim/stats"
)

const (
	barWidth = 20
	// rareTail is the share at each end of a long distribution that is not worth bins of its own.
	rareTail = 0.0005
)

// Block characters, by how many eighths of their width or height they fill.
var (
	partBlocks  = []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	sparkBlocks = []rune("·▁▂▃▄▅▆▇█")
)

// bar draws a share of barWidth cells, in eighths.
func bar(share float64) string {
	eighths := int(math.Round(min(max(share, 0), 1) * barWidth * 8))
	return strings.Repeat("█", eighths/8) + partBlocks[eighths%8]
}

// A bin is a stretch of a measure's values.
type bin struct {
	low, high int
	// weight is as in stats.Distribution, and share is its part of the whole.
	weight, share float64
}

// binned cuts a distribution into at most so many equal bins. The least likely
// values at each end, up to tail of the whole, go into the end bins.
func binned(d stats.Distribution, most int, tail float64) []bin {
	low, high := d.Quantile(tail), d.Quantile(1-tail)
	step := spacing(d.Values)
	width := step * ((high-low)/step/most + 1)
	bins := make([]bin, (high-low)/width+1)
	for i := range bins {
		bins[i].low = low + i*width
		bins[i].high = bins[i].low + width - step
	}
	total := floats.Sum(d.Weights)
	for i, v := range d.Values {
		b := &bins[min(max(v-low, 0)/width, len(bins)-1)]
		b.weight += d.Weights[i]
		b.share += d.Weights[i] / total
	}
	return bins
}

// spacing is the largest step that reaches all the values, so that damage that
// comes in threes has no gaps between its bars.
func spacing(values []int) int {
	step := 0
	for _, v := range values {
		step = gcd(step, v-values[0])
	}
	return max(step, 1)
}

func tallestShare(bins []bin) float64 {
	tallest := 0.0
	for _, b := range bins {
		tallest = max(tallest, b.share)
	}
	return tallest
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// sparkline draws a distribution between its lowest and highest usual values.
func sparkline(d stats.Distribution) string {
	const mostBins, tail = 12, 0.002
	if len(d.Values) < 2 {
		return ""
	}
	bins := binned(d, mostBins, tail)
	if len(bins) == 1 {
		return ""
	}
	tallest := tallestShare(bins)
	var line strings.Builder
	for _, b := range bins {
		// Rounded up, so that a rare value does not look like an impossible one.
		eighths := int(math.Ceil(b.share/tallest*8 - 1e-9))
		line.WriteRune(sparkBlocks[eighths])
	}
	return count(bins[0].low) + " " + line.String() + " " + count(d.Quantile(1-tail))
}
