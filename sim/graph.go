package sim

import "github.com/teamodds/teamodds/sim/dice"

// faint is the probability under which the exact solver stops following an
// explosion or a loop. Even 100,000 such cuts stay under 1e-12.
const faint = 1e-17

// A graph is one rule's states as far as the exact solver has explored them.
type graph struct {
	states  stepper
	points  []point
	changes []change
	// outcomes caches, for a first state, how the rule ends.
	outcomes map[int32][]share
	visit    int32
}

// A point is a state. An ending has no dice.
type point struct {
	dice    *dice.Dice
	edges   []int32 // by outcome; −1 until followed
	mass    float64
	changes int32
	visit   int32
	known   bool
	queued  bool
}

// change is what an ending does to one of the rule's writes.
func (g *graph) change(ending int32, write int) change {
	return g.changes[int(g.points[ending].changes)+write]
}

// A share is the probability of a state.
type share struct {
	state int32
	p     float64
}

// endings pushes probability from a first state, one roll at a time, until all
// of it has reached endings.
func (s *solver) endings(g *graph, first int32) []share {
	if ends, ok := g.outcomes[first]; ok {
		return ends
	}
	g.visit++
	var ends, front []share
	var queue []int32
	arrive := func(state int32, p float64) {
		if int(state) >= len(g.points) || !g.points[state].known {
			s.explore(g, state)
		}
		pt := &g.points[state]
		pt.mass += p
		if pt.queued {
			return
		}
		pt.queued = true
		if pt.dice == nil {
			ends = append(ends, share{state: state})
		} else {
			queue = append(queue, state)
		}
	}
	arrive(first, 1)
	for rolls := 0; len(queue) > 0 && s.err == nil; rolls++ {
		if rolls > maxRolls {
			s.err = ErrEndless
		}
		front = front[:0]
		for _, state := range queue {
			front = append(front, g.take(state))
		}
		queue = queue[:0]
		for _, from := range front {
			// Every state is followed once, so that nothing rare is called impossible.
			if pt := &g.points[from.state]; s.err == nil && (pt.visit != g.visit || from.p >= faint) {
				pt.visit = g.visit
				s.spread(g, from, arrive)
			}
		}
	}
	for i := range ends {
		ends[i] = g.take(ends[i].state)
	}
	g.outcomes[first] = ends
	return ends
}

func (g *graph) take(state int32) share {
	pt := &g.points[state]
	taken := share{state, pt.mass}
	pt.mass, pt.queued = 0, false
	return taken
}

func (s *solver) explore(g *graph, state int32) {
	s.spend(stateCost)
	for int(state) >= len(g.points) {
		g.points = append(g.points, point{})
	}
	pt := &g.points[state]
	pt.known = true
	if pt.dice = g.states.roll(state).Dice; pt.dice != nil {
		return
	}
	changes, err := g.states.end(state)
	if err != nil {
		s.err = err
	}
	pt.changes = int32(len(g.changes))
	g.changes = append(g.changes, changes...)
}

// spread shares a state's probability among the outcomes of its roll.
func (s *solver) spread(g *graph, from share, arrive func(int32, float64)) {
	odds, edges := g.points[from.state].dice.Odds(), g.points[from.state].edges
	last, tail := len(odds.P)-1, 0.0
	for odds.Endless && last > 0 && (tail+odds.P[last])*max(from.p, 1e-14) < faint {
		tail += odds.P[last]
		last--
	}
	s.spend((last + 1) * edgeCost)
	if len(edges) <= last {
		edges = append(make([]int32, 0, last+1), edges...)
		for i := len(edges); i <= last; i++ {
			edges = append(edges, -1)
			if odds.P[i] > 0 {
				edges[i] = g.states.next(from.state, odds.Low+i)
			}
			s.spend(stepCost)
		}
		g.points[from.state].edges = edges
	}
	for i := last; i >= 0; i-- {
		if edges[i] >= 0 {
			arrive(edges[i], from.p*(odds.P[i]+tail))
			tail = 0
		}
	}
}
