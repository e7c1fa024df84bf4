package dice_test

import (
	"math"
	"slices"
	"testing"

	"github.com/teamodds/teamodds/sim/dice"
)

// keptByListing goes through every way that the rolls can come.
func keptByListing(one dice.Odds, k dice.Keep) map[int]float64 {
	chances := map[int]float64{}
	var roll func(rolled []int, chance float64)
	roll = func(rolled []int, chance float64) {
		if len(rolled) < k.Of {
			for i, p := range one.P {
				roll(append(rolled, one.Low+i), chance*p)
			}
			return
		}
		sorted := slices.Sorted(slices.Values(rolled))
		if !k.Lowest {
			slices.Reverse(sorted)
		}
		total := 0
		for _, outcome := range sorted[:k.Count] {
			if k.Score != nil {
				outcome = k.Score(outcome)
			}
			total += outcome
		}
		chances[total] += chance
	}
	roll(nil, 1)
	return chances
}

func TestKeptAgainstEveryRoll(t *testing.T) {
	uneven := dice.Odds{Low: -2, P: []float64{0.1, 0, 0.4, 0.2, 0.3, 0}}
	odd := func(outcome int) int { return outcome & 1 }
	for _, one := range []dice.Odds{dice.Uniform(1, 6), uneven, dice.Certain(3)} {
		for _, k := range []dice.Keep{
			{Count: 0, Of: 2},
			{Count: 1, Of: 3},
			{Count: 1, Of: 3, Lowest: true},
			{Count: 3, Of: 4},
			{Count: 2, Of: 5, Lowest: true},
			{Count: 3, Of: 3},
			{Count: 2, Of: 4, Score: odd},
		} {
			got := one.Kept(k)
			want := keptByListing(one, k)
			covered := 0.0
			for i, p := range got.P {
				total := got.Low + i
				covered += want[total]
				if math.Abs(p-want[total]) > 1e-12 {
					t.Errorf("%+v of %v: a total of %d has chance %v, want %v", k, one, total, p, want[total])
				}
			}
			if math.Abs(covered-1) > 1e-12 {
				t.Errorf("%+v of %v: totals with chance %v are left out", k, one, 1-covered)
			}
		}
	}
}
