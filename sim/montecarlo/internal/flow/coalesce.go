package flow

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A class is some variables that share a column.
type class struct {
	// leader stands for them all. Only its class is kept up.
	leader sim.Var
	life
}

type classes []class

func (cs classes) leaderOf(v sim.Var) sim.Var {
	for cs[v].leader != v {
		cs[v].leader = cs[cs[v].leader].leader
		v = cs[v].leader
	}
	return v
}

// spoils reports whether one class is written while another is live, with anything but that one's value.
func (cs classes) spoils(written, live sim.Var) bool {
	return slices.ContainsFunc(cs[written].writes, func(w write) bool {
		spans := cs[live].spans
		// The place after a step is one less than its own.
		i, _ := slices.BinarySearchFunc(spans, w.place, func(s span, place int) int { return cmp.Compare(s.to, place) })
		return i < len(spans) && spans[i].from < w.place && cs.leaderOf(w.source) != live
	})
}

// join makes one class of two, unless they can hold different values that are both needed.
func (cs classes) join(a, b sim.Var) {
	a, b = cs.leaderOf(a), cs.leaderOf(b)
	if a == b || cs.spoils(a, b) || cs.spoils(b, a) {
		return
	}
	cs[a].spans = union(cs[a].spans, cs[b].spans)
	cs[a].writes = append(cs[a].writes, cs[b].writes...)
	cs[b] = class{leader: a}
}

func union(a, b []span) []span {
	both := make([]span, 0, len(a)+len(b))
	for len(a)+len(b) > 0 {
		if len(a) == 0 || len(b) > 0 && b[0].from < a[0].from {
			a, b = b, a
		}
		if last := len(both) - 1; last >= 0 && both[last].to >= a[0].from {
			both[last].to = max(both[last].to, a[0].to)
		} else {
			both = append(both, a[0])
		}
		a = a[1:]
	}
	return both
}

// coalesce makes one variable of a copy and its source wherever it can, and removes
// the copy. It returns the variable that now stands for each.
func (g *Graph) coalesce(found liveness) []sim.Var {
	cs := make(classes, len(g.Column))
	for v, l := range g.lives(found) {
		cs[v] = class{leader: sim.Var(v), life: l}
	}
	for _, b := range g.Blocks {
		for i := range b.Steps {
			if s := &b.Steps[i]; s.source() != sim.None {
				cs.join(s.source(), s.To)
			}
		}
	}
	leaders := make([]sim.Var, len(cs))
	for v := range leaders {
		leaders[v] = cs.leaderOf(sim.Var(v))
	}
	g.rename(leaders)
	return leaders
}

// source returns the variable that the step copies, or None.
func (s *Step) source() sim.Var {
	if s.Kind != Copy {
		return sim.None
	}
	return s.X.Var
}

func (g *Graph) rename(to []sim.Var) {
	for _, b := range g.Blocks {
		b.Test.Var = to[b.Test.Var]
		for i := range b.Steps {
			s := &b.Steps[i]
			s.Test.Var = to[s.Test.Var]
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
