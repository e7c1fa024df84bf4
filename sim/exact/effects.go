package exact

import (
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/internal/machine"
)

// effects groups a rule's terminal states by their effect: what they do to the
// variables that a step keeps. There are often far fewer effects than states.
type effects struct {
	*solver
	graph *graph
	kept  []int
	// distinct numbers the effects as its cases, each with a Keep and an Add for
	// every kept write. Its probabilities are working space.
	distinct joint
	// effectOf gives a terminal state's effect plus 1, or 0 if that is not known yet.
	effectOf []int32

	// entries has one for each first state met, and entryOf finds it.
	entries []entry
	entryOf map[int32]int
}

// An entry is a first state, with the probability that has started there.
type entry struct {
	mass    float64
	endings []ending
	chances []chance
}

// A chance is the probability of an effect.
type chance struct {
	effect int32
	p      float64
}

func newEffects(s *solver, g *graph, kept []int) *effects {
	return &effects{
		solver:   s,
		graph:    g,
		kept:     kept,
		distinct: joint{vars: make([]sim.Var, 2*len(kept))},
		entryOf:  map[int32]int{},
	}
}

// change is what an effect does to the kth kept variable.
func (e *effects) change(effect int32, k int) machine.Change {
	pair := e.distinct.at(int(effect))[2*k:]
	return machine.Change{Keep: pair[0], Add: pair[1]}
}

// entryFrom returns the place among the entries of the one for a first state.
func (e *effects) entryFrom(first int32) int {
	i, ok := e.entryOf[first]
	if !ok {
		i = len(e.entries)
		e.entryOf[first] = i
		endings := e.solver.endings(e.graph, first)
		e.entries = append(e.entries, entry{endings: endings, chances: e.group(endings)})
	}
	return i
}

// group adds up the endings that have the same effect.
func (e *effects) group(endings []ending) []chance {
	e.spend(len(endings) * valueCost)
	e.effectOf = append(e.effectOf, make([]int32, int(e.graph.terminals)-len(e.effectOf))...)
	var chances []chance
	var values []int
	for _, end := range endings {
		if e.effectOf[end.terminal] == 0 {
			e.spend(caseCost)
			values = values[:0]
			for _, write := range e.kept {
				c := e.graph.change(end.terminal, write)
				values = append(values, c.Keep, c.Add)
			}
			e.effectOf[end.terminal] = int32(e.distinct.add(values, 0)) + 1
		}
		effect := e.effectOf[end.terminal] - 1
		if e.distinct.p[effect] == 0 && end.p > 0 {
			chances = append(chances, chance{effect: effect})
		}
		e.distinct.p[effect] += end.p
	}
	for i, c := range chances {
		chances[i].p = e.distinct.p[c.effect]
		e.distinct.p[c.effect] = 0
	}
	return chances
}

// endings returns the probability that has reached each terminal state from all
// the entries, in the order that they were first reached.
func (e *effects) endings() []ending {
	var all []ending
	placeOf := make([]int32, e.graph.terminals) // in all, plus 1
	for _, entry := range e.entries {
		for _, end := range entry.endings {
			if placeOf[end.terminal] == 0 {
				all = append(all, ending{state: end.state, terminal: end.terminal})
				placeOf[end.terminal] = int32(len(all))
			}
			all[placeOf[end.terminal]-1].p += entry.mass * end.p
		}
	}
	return all
}
