package flow

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A span is a stretch of the graph, by places that count back from its end.
// It takes in from, which is where a value is last read, but not to, where it is written.
type span struct{ from, to int }

// A write is at such a place. If it is a copy, it has a source.
type write struct {
	place  int
	source sim.Var
}

// A life has the stretches in which a variable is live, in rising order, and its writes.
type life struct {
	spans  []span
	writes []write
}

// lives is by variable.
func (g *Graph) lives(found liveness) []life {
	lives := make([]life, len(g.Column))
	var live varSet
	place := 0
	for _, b := range slices.Backward(g.Blocks) {
		top := place + len(b.Steps) + 1
		// liveAt notes that a variable is live from here to the block's top, until a write cuts that short.
		liveAt := func(v sim.Var) {
			l := &lives[v]
			if last := len(l.spans) - 1; last >= 0 && l.spans[last].to >= place {
				l.spans[last].to = top
			} else {
				l.spans = append(l.spans, span{place, top})
			}
		}
		live = found.after(b, live)
		for _, v := range live {
			liveAt(v)
		}
		for k := len(b.Steps) - 1; k >= 0; k-- {
			s := &b.Steps[k]
			place++
			for _, v := range s.writes() {
				if l := &lives[v]; v != sim.None {
					l.spans[len(l.spans)-1].to = place
					l.writes = append(l.writes, write{place, s.source()})
				}
			}
			for v := range s.reads() {
				liveAt(v)
			}
		}
		place++
	}
	return lives
}

// allocate gives out the columns. The one that was last to come free is used
// again first, since it is the likeliest to be in the processor's cache.
func (g *Graph) allocate(found liveness, shared []sim.Var) {
	type event struct {
		place int
		// takes is 0 where a column comes free, which at one place comes before its next use.
		takes int
		v     int
	}
	var events []event
	for v, l := range g.lives(found) {
		if spans := l.spans; len(spans) > 0 {
			events = append(events, event{spans[len(spans)-1].to, 1, v}, event{spans[0].from, 0, v})
		}
	}
	slices.SortFunc(events, func(a, b event) int { return cmp.Or(b.place-a.place, a.takes-b.takes, a.v-b.v) })
	var free []int
	columns := 0
	for _, e := range events {
		switch last := len(free) - 1; {
		case e.takes == 0:
			free = append(free, g.Column[e.v])
		case last >= 0:
			g.Column[e.v] = free[last]
			free = free[:last]
		default:
			columns++
			g.Column[e.v] = columns
		}
	}
	for v, to := range shared {
		g.Column[v] = g.Column[to]
	}
}
