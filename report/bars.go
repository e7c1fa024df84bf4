package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/sim/stats"
)

const barWidth = 20

// bar draws a share of barWidth cells, in eighths.
func bar(share float64) string {
	eighths := int(math.Round(min(max(share, 0), 1) * barWidth * 8))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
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
	step := 0
	for _, v := range d.Values {
		step = gcd(step, v-d.Values[0])
	}
	// Damage that comes in threes has no gaps between its bars.
	step = max(step, 1)
	width := step * ((high-low)/step/most + 1)
	bins, total := make([]bin, (high-low)/width+1), floats.Sum(d.Weights)
	for i := range bins {
		bins[i].low, bins[i].high = low+i*width, low+(i+1)*width-step
	}
	for i, v := range d.Values {
		b := &bins[min(max(v-low, 0)/width, len(bins)-1)]
		b.weight += d.Weights[i]
		b.share += d.Weights[i] / total
	}
	return bins
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// sparkline draws a distribution between its lowest and highest usual values.
func sparkline(d stats.Distribution) string {
	if len(d.Values) < 2 {
		return ""
	}
	bins := binned(d, 12, 0.002)
	if len(bins) == 1 {
		return ""
	}
	tallest := slices.MaxFunc(bins, func(a, b bin) int { return cmp.Compare(a.share, b.share) }).share
	var line strings.Builder
	for _, b := range bins {
		line.WriteRune([]rune("·▁▂▃▄▅▆▇█")[int(math.Ceil(b.share/tallest*8-1e-9))])
	}
	return count(bins[0].low) + " " + line.String() + " " + count(d.Quantile(0.998))
}
