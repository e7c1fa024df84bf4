package flow

import "slices"

// Limits on one jump, which keep the work and the graph in proportion to the program.
const (
	mostPassed = 400
	mostMoved  = 4
)

// thread does jump threading: each jump goes straight on past the blocks whose outcome is known
// for its trials. So a loop over foes ends for the trials that have struck, with no test for each
// foe left. It also removes the blocks that no trial can reach.
func (g *Graph) thread() {
	known := make([]facts, len(g.Blocks))
	reached := make([]bool, len(g.Blocks))
	reached[0] = true
	var blocks []*Block
	for i, b := range g.Blocks {
		if !reached[i] {
			continue
		}
		blocks = append(blocks, b)
		here := known[i]
		if b.isLoopHead {
			here = nil
		}
		b.simplify(&here)
		for k, next := range b.Next {
			if next.Index <= i {
				continue
			}
			there := slices.Clone(here)
			if b.Jump == Branch {
				there.assume(b.Test, k == 0)
			}
			next, moved := passOver(next, &there)
			if reached[next.Index] {
				there = there.meet(known[next.Index])
			}
			known[next.Index] = there
			reached[next.Index] = true
			b.Next[k] = next
			if len(moved) > 0 {
				b.Next[k] = &Block{Steps: moved, Next: []*Block{next}}
				blocks = append(blocks, b.Next[k])
			}
		}
		if b.Jump == Branch && b.Next[0] == b.Next[1] {
			b.goTo(b.Next[0])
		}
	}
	g.Blocks = blocks
	g.number()
}

// simplify uses what is known on entering the block, and leaves in that what is known at its end.
func (b *Block) simplify(known *facts) {
	for i := range b.Steps {
		s := &b.Steps[i]
		if value, ok := known.valueOf(s); ok {
			*s = setting(s.To, value)
		}
		known.follow(s)
	}
	if next := b.sureNext(*known); next != nil {
		b.goTo(next)
	}
}

// sureNext returns the block that all trials go on to, or nil.
func (b *Block) sureNext(known facts) *Block {
	if b.Jump == Goto && len(b.Next) == 1 {
		return b.Next[0]
	}
	if b.Jump != Branch {
		return nil
	}
	switch holds, isKnown := known.decide(b.Test); {
	case !isKnown:
		return nil
	case holds:
		return b.Next[0]
	}
	return b.Next[1]
}

// passOver returns the first block from b on whose outcome is not known, and the constants that are
// set on the way. It stops at either end of a loop, where trials must wait for each other.
func passOver(b *Block, known *facts) (next *Block, moved []Step) {
	for range mostPassed {
		if b.isLoopHead || len(moved)+len(b.Steps) > mostMoved {
			break
		}
		after := *known
		if len(b.Steps) > 0 {
			if _, ok := after.valueOf(&b.Steps[0]); !ok {
				break
			}
			after = slices.Clone(after)
		}
		more := moved
		for i := range b.Steps {
			value, ok := after.valueOf(&b.Steps[i])
			if !ok {
				return b, moved
			}
			constant := setting(b.Steps[i].To, value)
			after.follow(&constant)
			more = append(more, constant)
		}
		next := b.sureNext(after)
		if next == nil {
			break
		}
		// Trials that pass a place where all others meet must be sorted back in among them
		// later. That pays for a flag, which spares many tests, but not for one comparison.
		if low, high := after.rangeOf(Operand{Var: b.Test.Var}); low != high && !b.isNested {
			break
		}
		b = next
		moved = more
		*known = after
	}
	return b, moved
}
