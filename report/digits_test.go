package report

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios/study"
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
		"65.38%":    exactly(0.65382),
		"3.13%":     exactly(1.0 / 32),
		"0.0055%":   exactly(0.000055),
		"<0.0001%":  exactly(1e-30),
		">99.9999%": exactly(1 - 1e-16),
		"99.9945%":  exactly(1 - 0.000055),
		// Half-widths of 2.9, 0.066 and 0.003 points need 0, 2 and 3 decimals.
		"65%":     seen(654, 1000),
		"65.37%":  seen(1_307_440, 2e6),
		"65.382%": seen(653_820_000, 1e9),
		// Never seen in n trials is under about 3.84 ÷ n.
		"<0.0002%":  seen(0, 2e6),
		">99.9998%": seen(2e6, 2e6),
		"<4%":       seen(0, 100),
		"0.1%":      seen(1, 1000),
	} {
		if got := percent(e); got != want {
			t.Errorf("%v is written %s, want %s", e, got, want)
		}
	}
}

func TestChange(t *testing.T) {
	for want, d := range map[string]stats.Estimate{
		"0":        exactly(0),
		"−6.40":    exactly(-0.064),
		"+0.00001": exactly(1e-7),
		"−0.004":   exactly(-4.2e-5),
		"≈0":       {Value: 0.001, Low: -0.001, High: 0.003},
		"+1.23":    {Value: 0.0123, Low: 0.0115, High: 0.0131},
		"+5":       {Value: 0.05, Low: 0.032, High: 0.068},
	} {
		if got := change(&d, false); got != want {
			t.Errorf("%v is written %s, want %s", d, got, want)
		}
	}
}

// numbersOf reads the numbers back from a cell.
func numbersOf(cell string) []float64 {
	var numbers []float64
	for _, text := range regexp.MustCompile(`−?[\d.]+`).FindAllString(cell, -1) {
		x, _ := strconv.ParseFloat(strings.Replace(text, "−", "-", 1), 64) // the pattern matches only numbers
		numbers = append(numbers, x)
	}
	return numbers
}

func TestAnIntervalLooksAtMostTwiceItsWidth(t *testing.T) {
	r := rand.New(rand.NewPCG(12, 1))
	powerOfTen := func(low, high float64) float64 { return math.Pow(10, low+(high-low)*r.Float64()) }
	chance := func() *study.Figure {
		trials := math.Round(powerOfTen(1, 12))
		yes := min(math.Ceil(trials*powerOfTen(-7, 0)), trials-1)
		if r.IntN(2) == 0 {
			yes = trials - yes
		}
		return &study.Figure{Estimate: seen(yes, trials)}
	}
	mean := func() *study.Figure {
		x, half := powerOfTen(-2, 4)*r.NormFloat64(), powerOfTen(-6, 3)
		f := &study.Figure{Estimate: stats.Estimate{Value: x, Low: x - half, High: x + half}}
		f.Measure = true
		f.Distribution.Values = []int{0, 1}
		return f
	}
	for range 5000 {
		for _, draw := range []func() *study.Figure{chance, mean} {
			f := draw()
			scale := scaleOf(f.Measure)
			width := (f.High - f.Low) * scale
			slack := width / 100 // for the floats' own error
			ends := numbersOf(interval(f))
			if ends[0] > f.Low*scale+slack || ends[1] < f.High*scale-slack || ends[1]-ends[0] > 2*width+slack {
				t.Fatalf("%v is written %s", f.Estimate, interval(f))
			}
			d := study.Difference(f, draw())
			half := halfWidth(*d) * scale
			if shown := numbersOf(margin(d, f.Measure))[0]; shown < 0.99*half || shown > 2.01*half {
				t.Fatalf("the difference %v has the margin%s", *d, margin(d, f.Measure))
			}
		}
	}
}
