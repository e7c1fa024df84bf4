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

// add passes over None.
func (s *varSet) add(v sim.Var) {
	if v == sim.None {
		return
	}
	if i, found := slices.BinarySearch(*s, v); !found {
		*s = slices.Insert(*s, i, v)
	}
}

// addAll goes through both sets side by side, since they are mostly the same.
func (s *varSet) addAll(more varSet) {
	i := 0
	for _, v := range more {
		for i < len(*s) && (*s)[i] < v {
			i++
		}
		if i == len(*s) || (*s)[i] != v {
			*s = slices.Insert(*s, i, v)
		}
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
			live.addAll(more)
		}
	}
	live.add(b.Test.Var)
	return live
}

// isNeeded reports whether a step does anything, given the variables that are live after it.
func (s *Step) isNeeded(live varSet) bool {
	if s.isArithmetic() {
		return live.has(s.To)
	}
	return !s.onlyWrites || slices.ContainsFunc(s.Writes, live.has)
}

// stepBack takes the live variables from after a needed step to before it.
func stepBack(live *varSet, s *Step) {
	if s.isArithmetic() {
		live.remove(s.To)
	}
	// A write that may leave the old value changes nothing: that is live before if it is after.
	for i, v := range s.Writes {
		if s.overwrites[i] {
			live.remove(v)
		}
	}
	for _, v := range s.Reads {
		live.add(v)
	}
	live.add(s.X.Var)
	live.add(s.Y.Var)
}

// dropWrites puts None for each of a rule's writes that is not live after it.
func (s *Step) dropWrites(live varSet) {
	for i, v := range s.Writes {
		if !live.has(v) {
			s.Writes[i] = sim.None
		}
	}
}

// findLive goes backwards through the blocks, and again for as long as a loop's head needs more.
func (g *Graph) findLive() liveness {
	found := make(liveness, len(g.Blocks))
	var live varSet
	for grew := true; grew; {
		grew = false
		for i, b := range slices.Backward(g.Blocks) {
			live = found.after(b, live)
			for k := len(b.Steps) - 1; k >= 0; k-- {
				if s := &b.Steps[k]; s.isNeeded(live) {
					stepBack(&live, s)
				}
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
		if len(b.Steps) == 0 {
			continue
		}
		live = found.after(b, live)
		kept := len(b.Steps)
		for k := len(b.Steps) - 1; k >= 0; k-- {
			s := &b.Steps[k]
			if !s.isNeeded(live) {
				continue
			}
			s.dropWrites(live)
			stepBack(&live, s)
			kept--
			if kept != k {
				b.Steps[kept] = *s
			}
		}
		b.Steps = b.Steps[kept:]
	}
	return found
}
