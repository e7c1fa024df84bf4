package montecarlo

import (
	"math/bits"

	"github.com/teamodds/teamodds/sim/montecarlo/internal/flow"
)

// A pile is the lanes that wait at a block.
type pile struct {
	size   int
	sorted bool
	lanes  [batch]lane
}

func (p *pile) all() []lane { return p.lanes[:p.size] }

// sort puts the lanes in rising order.
func (p *pile) sort() {
	switch {
	case p.sorted:
	case p.size <= batch/5:
		sortFew(&p.lanes, p.size)
	default:
		sortMany(&p.lanes, p.size)
	}
	p.sorted = true
}

// piles holds the trials of a batch between blocks.
type piles struct {
	// byBlock is nil where no trial waits, and waiting has a bit for each of the others.
	byBlock []*pile
	waiting []uint64
	// earliest is a word of waiting before which there is no bit.
	earliest int
	spare    []*pile
	// dealt is working space, made when first needed.
	dealt *dealt
}

// dealt holds the lanes for each case of a switch, and for none.
type dealt struct {
	lanes [flow.MostCases + 1][batch]lane
	sizes [flow.MostCases + 1]uint32
}

func newPiles(blocks int) piles {
	return piles{byBlock: make([]*pile, blocks), waiting: make([]uint64, blocks/64+1)}
}

// takePile returns a pile with anything at all on it.
func (ps *piles) takePile() *pile {
	last := len(ps.spare) - 1
	if last < 0 {
		return new(pile)
	}
	p := ps.spare[last]
	ps.spare = ps.spare[:last]
	return p
}

func (ps *piles) release(p *pile) { ps.spare = append(ps.spare, p) }

// takeEarliest returns the first block at which trials wait, and their pile. That is nil if there is none.
func (ps *piles) takeEarliest() (block int, p *pile) {
	for ; ps.earliest < len(ps.waiting); ps.earliest++ {
		if word := ps.waiting[ps.earliest]; word != 0 {
			ps.waiting[ps.earliest] = word & (word - 1)
			block = ps.earliest*64 + bits.TrailingZeros64(word)
			p = ps.byBlock[block]
			ps.byBlock[block] = nil
			return block, p
		}
	}
	return 0, nil
}

// send has some lanes wait at a block, unless they are there already.
func (ps *piles) send(to *flow.Block, lanes []lane, sorted bool) {
	if to.Rejoins {
		return
	}
	p := ps.takePile()
	copy(p.lanes[:], lanes)
	ps.hand(to, p, len(lanes), sorted)
}

// hand is send for the first lanes of a pile, which it takes over.
func (ps *piles) hand(to *flow.Block, p *pile, size int, sorted bool) {
	switch there := ps.byBlock[to.Index]; {
	case size == 0:
		ps.release(p)
	case there != nil:
		there.size += copy(there.lanes[there.size:], p.lanes[:size])
		there.sorted = false
		ps.release(p)
	default:
		p.size = size
		p.sorted = sorted
		ps.byBlock[to.Index] = p
		ps.waiting[to.Index/64] |= 1 << (to.Index % 64)
		ps.earliest = min(ps.earliest, to.Index/64)
	}
}

// sendByTest sends lanes on from a block that branches on some values.
func (ps *piles) sendByTest(from *flow.Block, values *column, p *pile) {
	yes, no := from.Next[0], from.Next[1]
	low := from.Test.Low
	count := from.Test.Count()
	if yes.Rejoins {
		// The values that fail the test are a range too, which wraps round.
		yes, no = no, yes
		low = from.Test.High + 1
		count = -count
	}
	if yes.Rejoins {
		return
	}
	passed := ps.takePile()
	if no.Rejoins {
		ps.hand(yes, passed, choose(&passed.lanes, p.all(), values, low, count), p.sorted)
		return
	}
	failed := ps.takePile()
	n := split(&passed.lanes, &failed.lanes, p.all(), values, low, count)
	ps.hand(yes, passed, n, p.sorted)
	ps.hand(no, failed, p.size-n, p.sorted)
}

// sendByValue sends lanes on from a block that switches on some values.
func (ps *piles) sendByValue(from *flow.Block, values *column, p *pile) {
	if ps.dealt == nil {
		ps.dealt = new(dealt)
	}
	clear(ps.dealt.sizes[:])
	deal(ps.dealt, p.all(), values, from.Test.Low, uint(len(from.Next)-1))
	for i, next := range from.Next {
		if size := ps.dealt.sizes[i]; size > 0 {
			ps.send(next, ps.dealt.lanes[i][:size], p.sorted)
		}
	}
}
