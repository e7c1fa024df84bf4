package exact

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/sim"
)

// negligible is the probability under which one case of a loop is dropped. The
// budget allows for under 1e7 cases in all rounds, so together they are faint.
const negligible = 1e-24

// A loop follows a [sim.While]. Unlike a block, it sets aside the cases that have
// left, and plays each round given that the trial is still in the loop. So a round
// costs the same however many came before it.
type loop struct {
	*pass
	node *sim.Node
	// vars are those that one round hands to the next.
	vars []sim.Var
	// left holds the cases that have left the loop, and inside the probability of the rest.
	left   *joint
	inside float64
	// sinceExit holds the cases that have begun a round since any last left.
	sinceExit *joint
}

func (p *pass) runWhile(n *sim.Node, guards []sim.Guard) {
	guards = append(slices.Clip(guards), n.Guard)
	all := p.gather(append(guardVars(guards), p.usedIn(n)...))
	if p.err != nil {
		return
	}
	l := &loop{pass: p, node: n, inside: 1}
	for _, v := range all.vars {
		p.joints[v] = nil
		if last := p.live.Vars[v].Last; last == nil || !n.Holds(last) {
			l.vars = append(l.vars, v)
		}
	}
	l.left = &joint{vars: l.vars}
	l.sinceExit = &joint{vars: l.vars}
	staying := l.split(all, guards)
	for round := 0; l.inside >= faint && p.err == nil; round++ {
		if round == sim.MaxRounds || l.isTrapped(staying) {
			p.fail(sim.ErrEndless)
			return
		}
		p.store(staying, nil)
		p.run(n.Body, nil)
		all = p.gather(l.vars)
		if p.err != nil {
			return
		}
		staying = l.split(all, []sim.Guard{n.Guard})
	}
	if p.err == nil {
		p.store(l.left, n)
	}
}

// usedIn lists the variables that a loop's body reads, or writes into a joint.
func (p *pass) usedIn(loop *sim.Node) []sim.Var {
	var vars []sim.Var
	for n := range sim.Walk(loop.Body) {
		p.spend(valueCost)
		if !p.live.Runs(n) {
			continue
		}
		vars = append(vars, n.Reads...)
		for _, v := range n.Writes {
			if p.keeps(v) {
				vars = append(vars, v)
			}
		}
	}
	return vars
}

// split moves the cases that fail a guard to l.left, and returns the others, scaled to add up to 1.
func (l *loop) split(all *joint, guards []sim.Guard) *joint {
	l.spend(partCost + len(all.p)*caseCost + len(all.values)*valueCost)
	staying := &joint{vars: l.vars}
	places := all.places(l.vars)
	values := make([]int, len(places))
	anyLeft := false
	for i, p := range all.p {
		pick(values, all.at(i), places)
		switch {
		case !all.passes(all.at(i), guards):
			l.left.add(values, l.inside*p)
			anyLeft = true
		case l.inside*p >= negligible:
			staying.add(values, p)
		}
	}
	l.hasRoom(len(l.left.p), len(l.vars))
	if anyLeft {
		l.sinceExit = &joint{vars: l.vars}
	}
	share := floats.Sum(staying.p)
	floats.Scale(1/share, staying.p)
	l.inside *= share
	return staying
}

// isTrapped reports whether every case has begun a round before, with none leaving
// since. Then they lead only to each other, and the loop cannot end.
func (l *loop) isTrapped(staying *joint) bool {
	l.spend(len(staying.p) * caseCost)
	known := len(l.sinceExit.p)
	for i := range staying.p {
		l.sinceExit.add(staying.at(i), 0)
	}
	l.hasRoom(len(l.sinceExit.p), len(l.vars))
	return len(l.sinceExit.p) == known
}
