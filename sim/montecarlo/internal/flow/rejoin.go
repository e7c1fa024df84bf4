package flow

import "slices"

// findRejoins finds where the trials that part at a block all come together again. They
// need not be collected there from each path, since they are the very same trials.
func (g *Graph) findRejoins() {
	sources := make([]interval, len(g.Blocks))
	for i, b := range slices.Backward(g.Blocks) {
		for _, next := range b.Next {
			sources[next.Index].first = i
			sources[next.Index].last = max(sources[next.Index].last, i)
		}
	}
	for i, b := range g.Blocks {
		if end, ok := g.endOfRegion(i, sources); ok && end > i+1 && !g.Blocks[end].Rejoins {
			b.RejoinAt = g.Blocks[end]
			b.RejoinAt.Rejoins = true
		}
	}
}

// An interval has the first and the last of the blocks that jump to another.
type interval struct{ first, last int }

// endOfRegion returns the first block that all trials come to, just once, after the one at
// start. There is none if others can join them on the way, or if they can go back before it.
func (g *Graph) endOfRegion(start int, sources []interval) (end int, ok bool) {
	end = start + 1
	for i := start; i < end && end < len(g.Blocks); i++ {
		for _, next := range g.Blocks[i].Next {
			if next.Index <= start {
				return 0, false
			}
			end = max(end, next.Index)
		}
		if sources[i+1].first < start {
			return 0, false
		}
		// The head of a loop takes the whole loop into the region.
		end = max(end, sources[i+1].last+1)
	}
	return end, end < len(g.Blocks)
}
