package ir

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/teamodds/teamodds/sim/dice"
)

func TestAnyPoolWithinItsExtentFitsItsWords(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		faces := 1 + random.IntN(1<<random.IntN(40))
		low := random.IntN(2*faces+200) - faces - 100
		size := random.IntN(1 << random.IntN(17))
		extent := Extent{Low: float64(low), High: float64(low + faces - 1), Most: float64(size)}
		shown := []int{low, low + faces - 1}
		for range random.IntN(10) {
			shown = append(shown, low+random.IntN(faces))
		}
		runs := dice.Runs(shown[:min(size, len(shown))])
		if len(runs) > 0 {
			runs[random.IntN(len(runs))].Count += max(size-len(shown), 0)
		}
		f := formatOf(extent)
		words := make([]int, f.words)
		if err := f.pack(words, runs); err != nil {
			t.Fatalf("%v within %v: %v", runs, extent, err)
		}
		if got := f.unpack(nil, words); !slices.Equal(got, runs) || slices.Max(words) > MaxValue {
			t.Fatalf("%v within %v is written as %v, and read as %v", runs, extent, words, got)
		}
	}
}

func TestUsualPoolsTakeFewWords(t *testing.T) {
	for extent, want := range map[Extent]int{
		{1, 6, 12}:                         1,
		{1, 20, 3}:                         1,
		{1, 13, 52}:                        2,
		{1, 6, math.Inf(1)}:                3,
		{-MaxValue, MaxValue, math.Inf(1)}: 20,
	} {
		if got := extent.Words(); got != want {
			t.Errorf("%v takes %d words, want %d", extent, got, want)
		}
	}
}
