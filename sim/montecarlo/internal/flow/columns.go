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

// joined returns the spans of both lists, unless two of them overlap.
func joined(a, b []span) (both []span, ok bool) {
	both = make([]span, 0, len(a)+len(b))
	for len(a)+len(b) > 0 {
		if len(a) == 0 || len(b) > 0 && b[0].from < a[0].from {
			a, b = b, a
		}
		switch last := len(both) - 1; {
		case last < 0 || both[last].to < a[0].from:
			both = append(both, a[0])
		case both[last].to == a[0].from:
			both[last].to = a[0].to
		default:
			return nil, false
		}
		a = a[1:]
	}
	return both, true
}

// coalesce makes one variable of a copy and its source wherever the two are never live
// together, and removes the copy. It returns the variable that now stands for each.
func (g *Graph) coalesce(found liveness) []sim.Var {
	spans := g.spans(found)
	shared := make([]sim.Var, len(g.Column))
	for v := range shared {
		shared[v] = sim.Var(v)
	}
	find := func(v sim.Var) sim.Var {
		for shared[v] != v {
			shared[v] = shared[shared[v]]
			v = shared[v]
		}
		return v
	}
	for _, b := range g.Blocks {
		for _, s := range b.Steps {
			if s.Kind != Copy || s.X.isConstant() {
				continue
			}
			source, copied := find(s.X.Var), find(s.To)
			if source == copied {
				continue
			}
			if both, ok := joined(spans[source], spans[copied]); ok {
				spans[source] = both
				shared[copied] = source
			}
		}
	}
	for v := range shared {
		shared[v] = find(sim.Var(v))
	}
	g.rename(shared)
	return shared
}

func (g *Graph) rename(to []sim.Var) {
	for _, b := range g.Blocks {
		b.Test.Var = to[b.Test.Var]
		for i := range b.Steps {
			s := &b.Steps[i]
			s.X.Var = to[s.X.Var]
			s.Y.Var = to[s.Y.Var]
			if s.isArithmetic() {
				s.To = to[s.To]
			}
			for _, vars := range [][]sim.Var{s.Reads, s.Writes} {
				for k, v := range vars {
					vars[k] = to[v]
				}
			}
		}
		b.Steps = slices.DeleteFunc(b.Steps, func(s Step) bool { return s.Kind == Copy && s.X.Var == s.To })
	}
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
