package dice

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext/prng"
)

// A Roller rolls like dice one by one, each with one random number. The chance of a face
// is off by no more than its odds are by rounding.
type Roller struct {
	low, sides int
	// again is the lowest face that explodes.
	again int
	// upTo is nil for a fair die. Otherwise it has the chance of each face or a lower one,
	// and guide has where to begin looking for each 256th of the chances.
	upTo  []float64
	guide []int
}

// NewRoller returns the roller of a pool's dice.
func NewRoller(p Pool) *Roller {
	chances := p.Die.odds.P
	r := &Roller{low: p.Die.Low(), sides: len(chances), again: math.MaxInt}
	if p.Explodes {
		r.again = p.Again
	}
	if slices.Min(chances) == slices.Max(chances) {
		return r
	}
	r.upTo = floats.CumSum(make([]float64, len(chances)), chances)
	total := r.upTo[len(chances)-1]
	for i := range r.upTo {
		r.upTo[i] /= total
	}
	for i := range 256 {
		place, _ := slices.BinarySearch(r.upTo, float64(i)/256)
		r.guide = append(r.guide, place)
	}
	return r
}

// below returns a random number under n.
func below(n int, random *prng.SplitMix64) int {
	high, _ := bits.Mul64(random.Uint64(), uint64(n))
	return int(high)
}

// Roll appends so many dice, and any that they explode into, each as a run of one.
func (r *Roller) Roll(runs []Run, count int, random *prng.SplitMix64) []Run {
	if r.upTo == nil && r.again == math.MaxInt {
		runs = slices.Grow(runs, count)[:len(runs)+count]
		rollFair(runs[len(runs)-count:], r.low, r.sides, random)
		return runs
	}
	for count > 0 {
		face := r.low
		if r.upTo == nil {
			face += below(r.sides, random)
		} else {
			face += r.placeOf(random.Uint64())
		}
		runs = append(runs, Run{Face: face, Count: 1})
		if face < r.again {
			count--
		}
	}
	return runs
}

// rollFair is the loop for the usual dice. It works on a copy of the generator, which can stay in a register.
func rollFair(runs []Run, low, sides int, random *prng.SplitMix64) {
	own := *random
	for i := range runs {
		runs[i] = Run{Face: low + below(sides, &own), Count: 1}
	}
	*random = own
}

// placeOf returns the place among an unfair die's faces that a random number stands for.
func (r *Roller) placeOf(random uint64) int {
	chance := float64(random>>11) / (1 << 53)
	place := r.guide[random>>56]
	for r.upTo[place] <= chance {
		place++
	}
	return place
}

// Deal takes so many cards out of a deck, or all that it has, and appends each as a run of one.
func Deal(runs, deck []Run, count int, random *prng.SplitMix64) []Run {
	left, mostAlike := 0, 0
	for _, run := range deck {
		left += run.Count
		mostAlike = max(mostAlike, run.Count)
	}
	for range min(count, left) {
		// A random copy of a random face is a fair card if the deck has it, as it mostly does.
		// If not, so is the one that a search finds.
		face, rest := bits.Mul64(random.Uint64(), uint64(len(deck)))
		nth, _ := bits.Mul64(rest, uint64(mostAlike))
		i := int(face)
		if int(nth) >= deck[i].Count {
			i = runOfCard(deck, below(left, random))
		}
		deck[i].Count--
		left--
		runs = append(runs, Run{Face: deck[i].Face, Count: 1})
	}
	return runs
}

// runOfCard returns the place of the run that has a card, counting the cards from 0.
func runOfCard(deck []Run, card int) int {
	i := 0
	for ; card >= deck[i].Count; i++ {
		card -= deck[i].Count
	}
	return i
}

// Size returns how many dice or cards some runs have.
func Size(runs []Run) int {
	size := 0
	for _, run := range runs {
		size += run.Count
	}
	return size
}

// A Sorter puts runs in order, by counting where their faces are close together. The zero Sorter is ready.
type Sorter struct {
	// counts is by the way down from the highest face, and shown has a bit for each that is not 0.
	counts [sorterFaces]int
	shown  [sorterFaces / 64]uint64
}

const sorterFaces = 1024

// Sort returns one run for each face, from the highest, in the room of the runs given. No face is outside low..high.
func (s *Sorter) Sort(runs []Run, low, high int) []Run {
	if len(runs) < 2 {
		return runs
	}
	if high-low >= sorterFaces {
		low, high = Ends(runs)
	}
	if high-low >= sorterFaces {
		return sortFarApart(runs)
	}
	for _, run := range runs {
		down := uint(high-run.Face) % sorterFaces
		s.counts[down] += run.Count
		s.shown[down/64] |= 1 << (down % 64)
	}
	n := 0
	for i, shown := range s.shown[:(high-low)/64+1] {
		for ; shown != 0; shown &= shown - 1 {
			down := uint(64*i+bits.TrailingZeros64(shown)) % sorterFaces
			runs[n] = Run{Face: high - int(down), Count: s.counts[down]}
			s.counts[down] = 0
			n++
		}
		s.shown[i] = 0
	}
	return runs[:n]
}

// Ends returns the lowest and the highest face of one or more runs, which are in any order.
func Ends(runs []Run) (low, high int) {
	low, high = runs[0].Face, runs[0].Face
	for _, run := range runs[1:] {
		low = min(low, run.Face)
		high = max(high, run.Face)
	}
	return low, high
}

func sortFarApart(runs []Run) []Run {
	slices.SortFunc(runs, func(a, b Run) int { return b.Face - a.Face })
	merged := runs[:1]
	for _, run := range runs[1:] {
		if last := &merged[len(merged)-1]; last.Face == run.Face {
			last.Count += run.Count
		} else {
			merged = append(merged, run)
		}
	}
	return merged
}
