package sim

import "gonum.org/v1/gonum/floats"

// cells is the number of values of a random byte.
const cells = 256

// A fork picks a roll's outcome with one random byte, without bias.
//
// An outcome of probability p owns ⌊256p⌋ cells outright. The fractions left
// over add up to the cells left over, and those cells lead to a finer fork that
// shares them out in proportion to the fractions, with a fresh byte. So the
// outcome comes with probability (⌊256p⌋ + fraction)/256 = p.
type fork struct {
	branches []branch
	branchAt [cells]uint8
}

// A branch is a run of cells. It gives an outcome, or else a finer fork.
type branch struct {
	from, to int
	outcome  int
	shares   []float64 // of the finer fork, for outcome upwards
	finer    *fork
}

func newFork(low int, shares []float64) *fork {
	f := &fork{}
	scale := cells / floats.Sum(shares)
	fractions := make([]float64, len(shares))
	used := 0
	for i, share := range shares {
		whole := min(int(share*scale), cells-used)
		fractions[i] = max(share*scale-float64(whole), 0)
		if whole > 0 {
			f.add(branch{from: used, to: used + whole, outcome: low + i})
			used += whole
		}
	}
	if left := cells - used; left > cells/2 {
		f.slice(used, low, fractions)
	} else if left > 0 {
		f.add(branch{from: used, to: cells, outcome: low, shares: fractions})
	}
	return f
}

// slice gives each leftover cell its own stretch of the fractions. A roll with
// hundreds of outcomes needs this: one finer fork would be no narrower.
func (f *fork) slice(used, low int, fractions []float64) {
	i := 0
	for cell := used; cell < cells; cell++ {
		b := branch{from: cell, to: cell + 1, outcome: low + i}
		for room := 1.0; ; i++ {
			taken := min(fractions[i], room)
			b.shares = append(b.shares, taken)
			fractions[i] -= taken
			if room -= taken; room <= 0 || i == len(fractions)-1 {
				break
			}
		}
		f.add(b)
	}
}

func (f *fork) add(b branch) {
	for cell := b.from; cell < b.to; cell++ {
		f.branchAt[cell] = uint8(len(f.branches))
	}
	f.branches = append(f.branches, b)
}

// pick returns the branch of a byte, with its finer fork built if it has one.
func (f *fork) pick(cell byte) *branch {
	b := &f.branches[f.branchAt[cell]]
	if b.shares != nil && b.finer == nil {
		b.finer = newFork(b.outcome, b.shares)
	}
	return b
}
