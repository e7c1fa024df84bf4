package flow

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A span is a stretch of the graph, by places that count back from its end.
// It takes in from, which is where a value is last read, but not to, where it is written.
type span struct{ from, to int }

// spans returns, by variable, the stretches in which it is live, in rising order.
func (g *Graph) spans(found liveness) [][]span {
	spans := make([][]span, len(g.Column))
	var live varSet
	place := 0
	for _, b := range slices.Backward(g.Blocks) {
		top := place + len(b.Steps) + 1
		// liveAt notes that a variable is live from here to the block's top, until a write cuts that short.
		liveAt := func(v sim.Var) {
			if last := len(spans[v]) - 1; last >= 0 && spans[v][last].to >= place {
				spans[v][last].to = top
			} else {
				spans[v] = append(spans[v], span{place, top})
			}
		}
		live = found.after(b, live)
		for _, v := range live {
			liveAt(v)
		}
		for _, s := range slices.Backward(b.Steps) {
			place++
			for _, v := range s.writes() {
				if v != sim.None {
					spans[v][len(spans[v])-1].to = place
				}
			}
			for v := range s.reads() {
				liveAt(v)
			}
		}
		place++
	}
	return spans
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
	for v, spans := range g.spans(found) {
		if len(spans) > 0 {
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
