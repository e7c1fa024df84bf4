package exact

import (
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/internal/machine"
)

// A graph is one rule's states, as far as the solver has explored them.
//
// A graph from the cache has done some of a run's work already. The run is charged
// for that work all the same, as it comes to need it, so that the budget gives
// the same verdict with any cache or none.
type graph struct {
	states   machine.States
	vertices []vertex // by state
	// changes holds what each terminal state does to each of the rule's writes.
	changes   []machine.Change
	writes    int
	terminals int32
	// solutions is by first state.
	solutions map[int32]*solution

	// run counts the calls of Solve that have had the graph, and search the solutions worked out.
	run, search int32
	// cached is set if the graph goes to the cache, and bytes is about its size.
	cached bool
	bytes  int
}

// About the memory that each piece of a graph takes.
const (
	vertexBytes   = 200 // with the rule's own state
	edgeBytes     = 4
	changeBytes   = 16
	solutionBytes = 100
	endingBytes   = 16
	visitBytes    = 8
)

// A vertex is a state.
type vertex struct {
	// dice is nil for a terminal state, which has its number among those instead.
	dice     *dice.Dice
	terminal int32
	// edges holds the state that each outcome leads to, from the lowest and as far as followed.
	edges []int32

	// paidIn is the last run to be charged for the state, or 0 if it is unexplored.
	// That run has been charged for paidEdges.
	paidIn, paidEdges int32
	// seenIn is the last search to leave the state. That search has followed seenEdges.
	seenIn, seenEdges int32

	// mass is the probability that waits here, while the state is queued.
	mass   float64
	queued bool
}

// impossible is the edge of an outcome that never comes.
const impossible = -1

// A solution says how a rule ends from one first state.
type solution struct {
	endings []ending
	// paidIn is the last run to be charged for it. The charge is edgeCost for each
	// of spread, and that for any of the endings and visits which are new to the run.
	paidIn int32
	spread int
	visits []visit // only in a graph for the cache
}

// An ending is a terminal state, its number among those, and its probability.
type ending struct {
	state, terminal int32
	p               float64
}

// A visit says that a search followed so many edges from a state.
type visit struct{ state, edges int32 }

func newGraph(n *sim.Node, cached bool) *graph {
	return &graph{
		states:    n.Machine.NewStates(),
		writes:    len(n.Writes),
		solutions: map[int32]*solution{},
		cached:    cached,
	}
}

// change is what a terminal state does to one of the rule's writes.
func (g *graph) change(terminal int32, write int) machine.Change {
	return g.changes[int(terminal)*g.writes+write]
}

// endings returns how a rule ends from a first state.
func (s *solver) endings(g *graph, first int32) []ending {
	found := g.solutions[first]
	switch {
	case found == nil:
		found = s.solveFrom(g, first)
		g.solutions[first] = found
		g.bytes += solutionBytes + endingBytes*cap(found.endings) + visitBytes*cap(found.visits)
	case found.paidIn != g.run:
		s.spend(found.spread * edgeCost)
		for _, v := range found.visits {
			s.reach(g, v.state)
			s.payForEdges(&g.vertices[v.state], v.edges)
		}
		for _, e := range found.endings {
			s.reach(g, e.state)
		}
	}
	found.paidIn = g.run
	return found.endings
}

func (s *solver) solveFrom(g *graph, first int32) *solution {
	if fold, ok := g.states.(machine.FoldStates); ok {
		return s.solveFold(g, fold, first)
	}
	return newSearch(s, g).from(first)
}

// reach explores a state if it is new to the graph, and charges for it if it is new to the run.
func (s *solver) reach(g *graph, state int32) {
	for int(state) >= len(g.vertices) {
		g.vertices = append(g.vertices, vertex{})
		g.bytes += vertexBytes
	}
	v := &g.vertices[state]
	if v.paidIn == g.run {
		return
	}
	explored := v.paidIn != 0
	v.paidIn = g.run
	v.paidEdges = 0
	s.spend(stateCost)
	if explored {
		return
	}
	v.dice = g.states.Dice(state)
	if v.dice != nil {
		return
	}
	changes, err := g.states.End(state)
	s.fail(err)
	v.terminal = g.terminals
	g.terminals++
	g.changes = append(g.changes, changes...)
	g.bytes += changeBytes * len(changes)
}

func (s *solver) payForEdges(v *vertex, edges int32) {
	if edges > v.paidEdges {
		s.spend(int(edges-v.paidEdges) * stepCost)
		v.paidEdges = edges
	}
}

// extend gives a state its first n edges, by calling the rule.
func (g *graph) extend(state int32, n int) {
	v := &g.vertices[state]
	g.bytes += edgeBytes * (n - len(v.edges))
	v.edges = append(make([]int32, 0, n), v.edges...)
	for len(v.edges) < n {
		outcome := v.dice.Low() + len(v.edges)
		next := int32(impossible)
		if v.dice.Chance(outcome) > 0 {
			next = g.states.Next(state, outcome)
		}
		v.edges = append(v.edges, next)
	}
}
