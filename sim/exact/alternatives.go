package exact

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/sim"
)

// manyAlternatives is the number of blocks that exclude each other from which it pays to
// hand each only its own cases. Otherwise each part of each goes through all the cases.
const manyAlternatives = 5

// alternativesAt returns the blocks at the start of some nodes, if they are to be run by [pass.runAlternatives].
func (p *pass) alternativesAt(nodes []*sim.Node) []*sim.Node {
	count := 1
	for count < len(nodes) && nodes[count].Else {
		count++
	}
	if count < manyAlternatives || nodes[0].Else {
		return nil
	}
	for n := range sim.Walk(nodes[:count]) {
		p.spend(valueCost)
		// A counted result takes its weights as if every trial came this way.
		if slices.ContainsFunc(n.Writes, p.counts) {
			return nil
		}
	}
	if slices.ContainsFunc(nodes[:count], (*sim.Node).Repeats) {
		return nil
	}
	return nodes[:count]
}

// runAlternatives runs each block given that a trial enters it, and then mixes what comes of them.
func (p *pass) runAlternatives(blocks []*sim.Node, guards []sim.Guard) {
	used := guardVars(guards)
	for _, block := range blocks {
		used = append(used, p.usedIn(block)...)
	}
	// What is written only within one block, and ends there, need not be handed to it.
	isOwn := func(v sim.Var) bool { return p.program.Vars[v].Temp && p.isLocal(v, blocks) }
	all := p.gather(slices.DeleteFunc(append(used, blocks[0].Guard.If), isOwn))
	if p.err != nil {
		return
	}
	mixed := &joint{}
	lasts := map[sim.Var]*sim.Node{}
	for _, v := range all.vars {
		if p.pending[v] || !slices.ContainsFunc(blocks, func(block *sim.Node) bool { return p.endsIn(v, block) }) {
			mixed.vars = append(mixed.vars, v)
			// No block may forget it.
			lasts[v] = p.live.Vars[v].Last
			p.live.Vars[v].Last = nil
		}
	}
	for i, cases := range p.sortAmong(all, blocks, guards) {
		share := floats.Sum(cases.p)
		if share == 0 || p.err != nil {
			continue
		}
		for k := range cases.p {
			cases.p[k] /= share
		}
		p.store(cases, nil)
		if i < len(blocks) {
			p.run(blocks[i].Body, nil)
		}
		p.mixInto(mixed, share)
	}
	for _, v := range all.vars {
		p.joints[v] = nil
	}
	for v, last := range lasts {
		p.live.Vars[v].Last = last
	}
	if p.err == nil {
		p.store(mixed, nil)
	}
}

// isLocal reports whether one of some blocks holds every use of a variable.
func (p *pass) isLocal(v sim.Var, blocks []*sim.Node) bool {
	first := p.live.Vars[v].First
	holdsAll := func(block *sim.Node) bool { return block.Holds(first) && p.endsIn(v, block) }
	return first != nil && slices.ContainsFunc(blocks, holdsAll)
}

// sortAmong returns the cases that enter each block, and last those that enter none.
func (p *pass) sortAmong(all *joint, blocks []*sim.Node, guards []sim.Guard) []*joint {
	p.spend(len(all.p)*caseCost + len(all.values)*valueCost)
	sorted := make([]*joint, len(blocks)+1)
	for i := range sorted {
		sorted[i] = &joint{vars: all.vars}
	}
	place := all.place(blocks[0].Guard.If)
	for i, mass := range all.p {
		values := all.at(i)
		to := slices.IndexFunc(blocks, func(block *sim.Node) bool { return block.Guard.Is == values[place] })
		if to < 0 || !all.passes(values, guards) || !p.live.Runs(blocks[to]) {
			to = len(blocks)
		}
		sorted[to].values = append(sorted[to].values, values...)
		sorted[to].p = append(sorted[to].p, mass)
	}
	return sorted
}

// mixInto adds a share of the present joint of some variables to another of them.
func (p *pass) mixInto(mixed *joint, share float64) {
	after := p.gather(mixed.vars)
	if p.err != nil {
		return
	}
	p.spend(len(after.p)*caseCost + len(after.values)*valueCost)
	places := after.places(mixed.vars)
	values := make([]int, len(places))
	for i, mass := range after.p {
		pick(values, after.at(i), places)
		mixed.add(values, share*mass)
	}
	p.hasRoom(len(mixed.p), len(mixed.vars))
}
