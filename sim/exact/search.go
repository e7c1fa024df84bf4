package exact

import (
	"slices"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// A search pushes probability through a graph, one roll at a time, until all of
// it has reached terminal states. Its sums are made in an order that does not
// depend on how states are numbered, so a shared graph changes no last digit.
type search struct {
	*solver
	graph *graph
	found *solution
}

// searchSpace is the working space of one search after another.
type searchSpace struct {
	// queue holds the states that have probability waiting for the next roll, and front those that make this one.
	queue []int32
	front []share
	// ended holds the terminal states that have been reached.
	ended []ending
}

// A share is the probability of a state.
type share struct {
	state int32
	p     float64
}

func newSearch(s *solver, g *graph) *search {
	g.search++
	s.queue = s.queue[:0]
	s.ended = s.ended[:0]
	return &search{solver: s, graph: g, found: &solution{}}
}

func (s *search) from(first int32) *solution {
	s.arrive(first, 1)
	for rolls := 0; len(s.queue) > 0 && s.err == nil; rolls++ {
		if rolls > sim.MaxRolls {
			s.fail(sim.ErrEndless)
		}
		s.front = s.front[:0]
		for _, state := range s.queue {
			s.front = append(s.front, share{state, s.take(state)})
		}
		s.queue = s.queue[:0]
		for _, from := range s.front {
			// Every state is followed once, so that nothing rare is called impossible.
			isNew := s.graph.vertices[from.state].seenIn != s.graph.search
			if s.err == nil && (isNew || from.p >= faint) {
				s.spread(from)
			}
		}
	}
	s.found.endings = slices.Clone(s.ended)
	for i, e := range s.found.endings {
		s.found.endings[i].p = s.take(e.state)
	}
	return s.found
}

func (s *search) arrive(state int32, p float64) {
	g := s.graph
	if int(state) >= len(g.vertices) || g.vertices[state].paidIn != g.run {
		s.reach(g, state)
	}
	v := &g.vertices[state]
	v.mass += p
	if v.queued {
		return
	}
	v.queued = true
	if v.dice == nil {
		s.ended = append(s.ended, ending{state: state, terminal: v.terminal})
	} else {
		s.queue = append(s.queue, state)
	}
}

// take returns the probability that waits at a state, and leaves none.
func (s *search) take(state int32) float64 {
	v := &s.graph.vertices[state]
	mass := v.mass
	v.mass = 0
	v.queued = false
	return mass
}

// spread shares a state's probability among the outcomes of its roll.
func (s *search) spread(from share) {
	v := &s.graph.vertices[from.state]
	roll := v.dice
	n, tail := outcomesToFollow(roll, from.p)
	s.noteVisit(from.state, int32(n))
	if len(v.edges) < n {
		s.graph.extend(from.state, n)
	}
	edges := v.edges[:n] // arrive may move v
	for i := n - 1; i >= 0; i-- {
		if edges[i] != impossible {
			s.arrive(edges[i], from.p*(roll.Chance(roll.Low()+i)+tail))
			tail = 0
		}
	}
}

// outcomesToFollow returns how many of a roll's outcomes matter, from the lowest,
// in a state of probability p. Exploding dice leave a faint tail, which goes with
// the highest of those.
func outcomesToFollow(roll *dice.Dice, p float64) (n int, tail float64) {
	high := roll.High()
	// However rare the state, its roll keeps all but a thousandth of its odds.
	p = max(p, 1e-14)
	for roll.Endless() && high > roll.Low() && (tail+roll.Chance(high))*p < faint {
		tail += roll.Chance(high)
		high--
	}
	return high - roll.Low() + 1, tail
}

// noteVisit charges for following some edges from a state, and records what a later run must pay.
func (s *search) noteVisit(state, edges int32) {
	g := s.graph
	v := &g.vertices[state]
	s.spend(int(edges) * edgeCost)
	s.found.spread += int(edges)
	if v.seenIn == g.search && v.seenEdges >= edges {
		return
	}
	v.seenIn = g.search
	v.seenEdges = edges
	s.payForEdges(v, edges)
	if g.cached {
		s.found.visits = append(s.found.visits, visit{state, edges})
	}
}
