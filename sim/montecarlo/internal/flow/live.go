package flow

import (
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A varSet is variables in rising order. Few are live at once, however many a program has.
type varSet []sim.Var

func (s varSet) has(v sim.Var) bool {
	_, found := slices.BinarySearch(s, v)
	return found
}

func (s *varSet) add(v sim.Var) {
	if i, found := slices.BinarySearch(*s, v); !found {
		*s = slices.Insert(*s, i, v)
	}
}

func (s *varSet) remove(v sim.Var) {
	if i, found := slices.BinarySearch(*s, v); found {
		*s = slices.Delete(*s, i, i+1)
	}
}

// A liveness gives, by block, the variables whose values on entering it may be read.
type liveness []varSet

// after returns the variables that are live after a block's last step, in the memory of into.
func (l liveness) after(b *Block, into varSet) varSet {
	live := into[:0]
	for _, next := range b.Next {
		switch more := l[next.Index]; {
		case len(live) == 0:
			live = append(live, more...)
		case !slices.Equal(live, more):
			for _, v := range more {
				live.add(v)
			}
		}
	}
	if b.Test.Var != sim.None {
		live.add(b.Test.Var)
	}
	return live
}

// stepBack takes the live variables from after a step to before it. It returns the step
// without the writes that nothing reads, and whether there is anything left of it.
func stepBack(live *varSet, s Step) (trimmed Step, needed bool) {
	if s.isArithmetic() && !live.has(s.To) || s.onlyWrites && !slices.ContainsFunc(s.Writes, live.has) {
		return s, false
	}
	isDead := func(v sim.Var) bool { return v != sim.None && !live.has(v) }
	if slices.ContainsFunc(s.Writes, isDead) {
		s.Writes = slices.Clone(s.Writes)
		for i, v := range s.Writes {
			if isDead(v) {
				s.Writes[i] = sim.None
			}
		}
	}
	for _, v := range s.writes() {
		live.remove(v)
	}
	for v := range s.reads() {
		live.add(v)
	}
	return s, true
}

// findLive goes backwards through the blocks, and again for as long as a loop's head needs more.
func (g *Graph) findLive() liveness {
	found := make(liveness, len(g.Blocks))
	var live varSet
	for grew := true; grew; {
		grew = false
		for i, b := range slices.Backward(g.Blocks) {
			live = found.after(b, live)
			for _, s := range slices.Backward(b.Steps) {
				stepBack(&live, s)
			}
			if len(live) == len(found[i]) {
				continue
			}
			grew = grew || b.isLoopHead
			if i+1 < len(found) && slices.Equal(live, found[i+1]) {
				found[i] = found[i+1]
			} else {
				found[i] = slices.Clone(live)
			}
		}
	}
	return found
}

// dropDead removes the writes that nothing reads, and returns what is live.
func (g *Graph) dropDead() liveness {
	found := g.findLive()
	var live varSet
	for _, b := range g.Blocks {
		live = found.after(b, live)
		kept := len(b.Steps)
		for _, s := range slices.Backward(b.Steps) {
			if trimmed, needed := stepBack(&live, s); needed {
				kept--
				b.Steps[kept] = trimmed
			}
		}
		b.Steps = b.Steps[kept:]
	}
	return found
}
