package report

import (
	"testing"

	"github.com/teamodds/teamodds/sim/stats"
)

func exactly(x float64) stats.Estimate { return stats.Estimate{Value: x, Low: x, High: x} }

// seen estimates a chance from how often it came about in some trials.
func seen(yes, trials float64) stats.Estimate {
	d := stats.Distribution{Values: []int{0, 1}, Weights: []float64{trials - yes, yes}, Trials: int64(trials)}
	return d.Chance(stats.Confidence)
}

func TestPercent(t *testing.T) {
	for want, e := range map[string]stats.Estimate{
		"0%":        exactly(0),
		"100%":      exactly(1),
		"65.37%":    exactly(0.65372),
		"3.13%":     exactly(1.0 / 32),
		"0.0055%":   exactly(0.000055),
		"<0.0001%":  exactly(1e-30),
		">99.9999%": exactly(1 - 1e-16),
		"99.9945%":  exactly(1 - 0.000055),
		// Half-widths of 2.9, 0.066 and 0.003 points support 0, 1 and 2 decimals.
		"65%":    seen(654, 1000),
		"65.4%":  seen(1_307_440, 2e6),
		"65.38%": seen(653_820_000, 1e9),
		// Never seen in n trials is under about 3.84 ÷ n.
		"<0.0002%":  seen(0, 2e6),
		">99.9998%": seen(2e6, 2e6),
		"<4%":       seen(0, 100),
		"<0.6%":     seen(1, 1000),
	} {
		if got := percent(e); got != want {
			t.Errorf("%v is written %s, want %s", e, got, want)
		}
	}
}

func TestChange(t *testing.T) {
	for want, d := range map[string]stats.Estimate{
		"0":      exactly(0),
		"−6.40":  exactly(-0.064),
		"+<0.01": exactly(1e-7),
		"≈0":     {Value: 0.001, Low: -0.001, High: 0.003},
		"+1.2":   {Value: 0.0123, Low: 0.0115, High: 0.0131},
		"+5":     {Value: 0.05, Low: 0.032, High: 0.068},
	} {
		if got := change(&d, false); got != want {
			t.Errorf("%v is written %s, want %s", d, got, want)
		}
	}
}
