package montecarlo

import (
	"sync"

	"gonum.org/v1/gonum/floats"
)

// cells is the number of values of a random byte.
const cells = 256

// A sampler picks a roll's outcome with one random byte, without bias.
//
// An outcome of probability p owns ⌊256p⌋ cells outright. The fractions left
// over add up to the cells left over, and those cells lead to a finer sampler that
// shares them out in proportion to the fractions, with a fresh byte. So the
// outcome comes with probability (⌊256p⌋ + fraction)/256 = p.
//
// It is safe for concurrent use, since tables that share it may go through the
// cache to different workers.
type sampler struct {
	branches []branch
	branchAt [cells]uint8
}

// A branch is a run of cells. It gives an outcome, or else a finer sampler.
type branch struct {
	from, to int
	outcome  int
	// finer builds its sampler when first called, because there is no end to them.
	finer func() *sampler
}

// newSampler returns the sampler whose outcomes, from low upwards, come in proportion to shares.
func newSampler(low int, shares []float64) *sampler {
	s := &sampler{}
	scale := cells / floats.Sum(shares)
	fractions := make([]float64, len(shares))
	used := 0
	for i, share := range shares {
		whole := min(int(share*scale), cells-used)
		fractions[i] = max(share*scale-float64(whole), 0)
		if whole > 0 {
			s.add(branch{from: used, to: used + whole, outcome: low + i})
			used += whole
		}
	}
	switch left := cells - used; {
	case left > cells/2:
		s.shareCellByCell(used, low, fractions)
	case left > 0:
		s.add(branch{from: used, to: cells, finer: lazySampler(low, fractions)})
	}
	return s
}

func lazySampler(low int, shares []float64) func() *sampler {
	return sync.OnceValue(func() *sampler { return newSampler(low, shares) })
}

// shareCellByCell gives each leftover cell its own stretch of the fractions. A roll
// with hundreds of outcomes needs this: one finer sampler would be no narrower.
func (s *sampler) shareCellByCell(used, low int, fractions []float64) {
	i := 0
	for cell := used; cell < cells; cell++ {
		first := i
		var shares []float64
		for room := 1.0; ; i++ {
			taken := min(fractions[i], room)
			shares = append(shares, taken)
			fractions[i] -= taken
			room -= taken
			if room <= 0 || i == len(fractions)-1 {
				break
			}
		}
		s.add(branch{from: cell, to: cell + 1, finer: lazySampler(low+first, shares)})
	}
}

func (s *sampler) add(b branch) {
	for cell := b.from; cell < b.to; cell++ {
		s.branchAt[cell] = uint8(len(s.branches))
	}
	s.branches = append(s.branches, b)
}

// pick returns the branch of a byte.
func (s *sampler) pick(cell byte) *branch { return &s.branches[s.branchAt[cell]] }
