package stats_test

import (
	"math"
	"slices"
	"testing"

	"github.com/teamodds/teamodds/sim/stats"
)

// Wilson's intervals as Newcombe (1998) gives them, for 81 of 263 and 0 of 20.
func TestWilsonIntervals(t *testing.T) {
	for _, c := range []struct{ yes, n, low, high float64 }{{81, 263, 0.2553, 0.3662}, {0, 20, 0, 0.1611}} {
		e := stats.NewDistribution(map[int]float64{0: c.n - c.yes, 1: c.yes}, int64(c.n)).Chance(0.95)
		if math.Abs(e.Low-c.low)+math.Abs(e.High-c.high) > 1e-4 {
			t.Errorf("%v of %v gives %v", c.yes, c.n, e)
		}
	}
}

// The values 1 to 5 have a standard error of √0.5, and Student's t for four degrees of freedom is 2.776.
func TestStudentInterval(t *testing.T) {
	e := stats.NewDistribution(map[int]float64{1: 1, 2: 1, 3: 1, 4: 1, 5: 1, stats.Absent: 7}, 12).Mean(0.95)
	half := 2.776 * math.Sqrt(0.5)
	if e.Value != 3 || math.Abs(e.Low-(3-half))+math.Abs(e.High-(3+half)) > 1e-3 {
		t.Errorf("got %v", e)
	}
}

func TestD20(t *testing.T) {
	weights := map[int]float64{}
	for face := 1; face <= 20; face++ {
		weights[face] = 0.05
	}
	d := stats.NewDistribution(weights, 0)
	var got []int
	for _, p := range []float64{-1, 0, 0.05, 0.5, 0.95, 1, 2} {
		got = append(got, d.Quantile(p))
	}
	if !slices.Equal(got, []int{1, 1, 1, 10, 19, 20, 20}) {
		t.Errorf("the quantiles are %v", got)
	}
	if want := math.Sqrt(399.0 / 12); math.Abs(d.SD()-want) > 1e-12 {
		t.Errorf("the deviation is %v, want %v", d.SD(), want)
	}
}

func TestNearlySureIsNotSure(t *testing.T) {
	if e := stats.NewDistribution(map[int]float64{0: 1e-30, 1: 1}, 0).Chance(0); e.Value == 1 {
		t.Error("nearly sure became sure")
	}
}

func TestAbsentIsANo(t *testing.T) {
	d := stats.NewDistribution(map[int]float64{0: 0.25, 3: 0.25, stats.Absent: 0.5}, 0)
	if chance, present := d.Chance(0).Value, d.Present(0).Value; chance != 0.25 || present != 0.5 {
		t.Errorf("the chance is %v, and present %v", chance, present)
	}
}

func TestEmptyDistributionRulesNothingOut(t *testing.T) {
	var d stats.Distribution
	anyChance := stats.Estimate{Low: 0, High: 1}
	if d.Chance(0.95) != anyChance || d.Present(0.95) != anyChance {
		t.Errorf("the chance is %v, and present %v", d.Chance(0.95), d.Present(0.95))
	}
	if mean := d.Mean(0.95); mean != (stats.Estimate{Low: math.Inf(-1), High: math.Inf(1)}) {
		t.Errorf("the mean is %v", mean)
	}
	if d.SD() != 0 || d.Quantile(0.5) != stats.Absent {
		t.Errorf("the deviation is %v, and the median %v", d.SD(), d.Quantile(0.5))
	}
}
