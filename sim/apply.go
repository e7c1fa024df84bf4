package sim

import "slices"

// apply runs one rule on every case of the variables that it touches.
func (p *pass) apply(o *op, guards []*Block) {
	p.spend(ruleCost)
	s, g := p.program.stages[o.stage], p.graph(o.stage)
	touched := slices.Clone(s.reads)
	for _, b := range guards {
		touched = append(touched, b.If)
	}
	var kept []int // among the rule's writes
	for i, v := range s.writes {
		if p.needed[v] && p.program.vars[v].stored() {
			kept, touched = append(kept, i), append(touched, v)
		}
	}
	before := p.gather(touched)
	if p.err != nil {
		return
	}
	place := func(v Var) int { return slices.Index(before.vars, v) }
	after := &joint{vars: before.vars}
	reads, values := make([]int, len(s.reads)), make([]int, len(before.vars))
	effects := map[int32]*effect{}
	var entered []*effect
	skipped := 0.0
	for i := 0; i < len(before.p) && p.room(len(after.p), len(after.vars)); i++ {
		old, mass := before.at(i), before.p[i]
		p.spend(caseCost + stepCost)
		if slices.ContainsFunc(guards, func(b *Block) bool { return old[place(b.If)] != b.Is }) {
			skipped += mass
			after.add(old, mass)
			continue
		}
		for k, v := range s.reads {
			reads[k] = old[place(v)]
		}
		first := g.states.start(reads)
		e := effects[first]
		if e == nil {
			e = p.effect(g, first, kept)
			effects[first], entered = e, append(entered, e)
		}
		e.entered += mass
		p.spend(len(e.changes.p) * (caseCost + len(values)*valueCost))
		copy(values, old)
		for c, q := range e.changes.p {
			for k, write := range kept {
				at, both := place(s.writes[write]), e.changes.at(c)[2*k:]
				values[at] = change{both[0], both[1]}.apply(old[at])
			}
			after.add(values, mass*q)
		}
	}
	if p.err == nil {
		p.count(s, g, entered, skipped)
		after.index = nil
		p.settle(after, o)
	}
}

// An effect is what a rule does from one first state.
type effect struct {
	endings []share
	// changes merges the endings that treat the kept variables alike.
	changes *joint
	entered float64
}

func (p *pass) effect(g *graph, first int32, kept []int) *effect {
	e := &effect{endings: p.endings(g, first), changes: &joint{vars: make([]Var, 2*len(kept))}}
	if len(kept) == 0 {
		e.changes.p = []float64{1}
		return e
	}
	p.spend(len(e.endings) * caseCost)
	var values []int
	for _, end := range e.endings {
		values = values[:0]
		for _, write := range kept {
			c := g.changes[int(g.points[end.state].changes)+write]
			values = append(values, c.keep, c.add)
		}
		e.changes.add(values, end.p)
	}
	return e
}

// count reports the results that only this rule writes.
func (p *pass) count(s *stage, g *graph, entered []*effect, skipped float64) {
	for i, v := range s.writes {
		use := p.program.vars[v]
		if !p.wanted[v] || !use.counted() {
			continue
		}
		weights := p.weights[v]
		weights[use.start] += skipped
		var small [64]float64 // most results are small, and a map is slow
		for _, e := range entered {
			p.spend(len(e.endings) * valueCost)
			for _, end := range e.endings {
				value := g.changes[int(g.points[end.state].changes)+i].apply(use.start)
				if uint(value) < uint(len(small)) {
					small[value] += e.entered * end.p
				} else {
					weights[value] += e.entered * end.p
				}
			}
		}
		for value, weight := range small {
			if weight > 0 {
				weights[value] += weight
			}
		}
	}
}
