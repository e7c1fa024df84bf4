package exact

import (
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A step takes the joint of the variables that one part touches to their joint after it.
type step struct {
	*pass
	node          *sim.Node
	guards        []sim.Guard
	before, after *joint
	// kept lists the node's writes that go into the joint, by their index in Writes.
	kept []int
	// These are places in the joint: of the reads, of the kept writes, and of the
	// variables that are never used again.
	readPlaces, writePlaces, deadPlaces []int
	// skipped is the probability of the cases that do not pass the guards.
	skipped float64
}

func (p *pass) newStep(n *sim.Node, guards []sim.Guard) *step {
	p.spend(partCost)
	s := &step{pass: p, node: n, guards: guards}
	var written []sim.Var
	for i, v := range n.Writes {
		if p.keeps(v) {
			s.kept = append(s.kept, i)
			written = append(written, v)
		}
	}
	s.before = p.gather(slices.Concat(n.Reads, guardVars(guards), written))
	s.after = p.spare.jointLike(s.before, s.before.vars)
	s.readPlaces = s.before.places(n.Reads)
	s.writePlaces = s.before.places(written)
	for place, v := range s.before.vars {
		if p.live.Vars[v].Last == n && !p.pending[v] && !slices.Contains(written, v) {
			s.deadPlaces = append(s.deadPlaces, place)
		}
	}
	return s
}

func guardVars(guards []sim.Guard) []sim.Var {
	vars := make([]sim.Var, len(guards))
	for i, guard := range guards {
		vars[i] = guard.If
	}
	return vars
}

// keepRest copies a case's values, but for those that the part writes or that are never used again.
// Blanking those merges cases as they are made.
func (s *step) keepRest(rest, old []int) {
	copy(rest, old)
	for _, place := range s.writePlaces {
		rest[place] = 0
	}
	for _, place := range s.deadPlaces {
		rest[place] = 0
	}
}

// finish stores the new joint, and gives the counted results their first values in the skipped cases.
func (s *step) finish() {
	if s.err != nil {
		return
	}
	for _, v := range s.node.Writes {
		if s.counts(v) {
			s.weights[v][s.program.Vars[v].Start] += s.skipped
		}
	}
	s.spare.keep(s.before)
	s.store(s.after, s.node)
}

func (p *pass) runArithmetic(n *sim.Node, guards []sim.Guard) {
	s := p.newStep(n, guards)
	v := n.Writes[0] // it would not run if it wrote nothing
	reads := make([]int, len(s.readPlaces))
	next := make([]int, len(s.before.vars))
	for i := 0; i < len(s.before.p) && p.err == nil; i++ {
		old, mass := s.before.at(i), s.before.p[i]
		p.spend(caseCost + stepCost)
		if !s.before.passes(old, s.guards) {
			s.skipped += mass
			s.after.add(old, mass)
			continue
		}
		p.spend(caseCost + len(next)*valueCost)
		pick(reads, old, s.readPlaces)
		if p.counts(v) {
			p.weights[v][n.Apply(reads, p.program.Vars[v].Start)] += mass
		}
		s.keepRest(next, old)
		for _, place := range s.writePlaces {
			next[place] = n.Apply(reads, old[place])
		}
		s.after.add(next, mass)
	}
	s.finish()
}

// countEndings finds the weights of the results that only this rule writes.
func (s *step) countEndings(g *graph, endings []ending) {
	for write, v := range s.node.Writes {
		if !s.counts(v) {
			continue
		}
		s.spend(len(endings) * valueCost)
		weights := s.weights[v]
		start := s.program.Vars[v].Start
		for _, e := range endings {
			weights[g.change(e.terminal, write).Apply(start)] += e.p
		}
	}
}
