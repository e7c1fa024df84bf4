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

// forEachCase calls play on each case that passes the guards, and carries the
// others over. play gets the values of the node's reads and of the whole case, and
// adds to s.after the cases that come of it. It may change next, which starts as a copy of old.
func (s *step) forEachCase(play func(reads, old, next []int, mass float64)) {
	reads := make([]int, len(s.readPlaces))
	next := make([]int, len(s.before.vars))
	for i, mass := range s.before.p {
		if !s.hasRoom(len(s.after.p), len(s.after.vars)) {
			return
		}
		s.spend(caseCost + stepCost)
		old := s.before.at(i)
		if !s.before.passes(old, s.guards) {
			s.skipped += mass
			s.after.add(old, mass)
			continue
		}
		pick(reads, old, s.readPlaces)
		copy(next, old)
		// Blanking what is never used again merges cases as they are made.
		for _, place := range s.deadPlaces {
			next[place] = 0
		}
		play(reads, old, next, mass)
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
	s.forEachCase(func(reads, old, next []int, mass float64) {
		p.spend(caseCost + len(next)*valueCost)
		if p.counts(v) {
			p.weights[v][n.Apply(reads, p.program.Vars[v].Start)] += mass
		}
		for _, place := range s.writePlaces {
			next[place] = n.Apply(reads, old[place])
		}
		s.after.add(next, mass)
	})
	s.finish()
}

func (p *pass) runRule(n *sim.Node, guards []sim.Guard) {
	s := p.newStep(n, guards)
	g := p.graphOf(n)
	effects := newEffects(p.solver, g, s.kept)
	s.forEachCase(func(reads, old, next []int, mass float64) {
		chances := effects.from(g.states.Start(reads), mass)
		p.spend(len(chances) * (caseCost + len(next)*valueCost))
		for _, c := range chances {
			for k, place := range s.writePlaces {
				next[place] = effects.change(c.effect, k).Apply(old[place])
			}
			s.after.add(next, mass*c.p)
		}
	})
	if p.err == nil && slices.ContainsFunc(n.Writes, p.counts) {
		s.countEndings(g, effects.endings())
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
