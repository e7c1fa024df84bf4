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
	places := make([]int, len(kept))
	for k, write := range kept {
		places[k] = place(s.writes[write])
	}
	// Blanking what is never used again merges cases as they are made.
	var spent []int
	for at, v := range before.vars {
		if p.last[v] == o && !p.wanted[v] && !slices.Contains(places, at) {
			spent = append(spent, at)
		}
	}
	after := &joint{vars: before.vars}
	reads, values := make([]int, len(s.reads)), make([]int, len(before.vars))
	effects := newEffects(p.solver, g, kept)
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
		shares := effects.of(g.states.start(reads), mass)
		p.spend(len(shares) * (caseCost + len(values)*valueCost))
		copy(values, old)
		for _, at := range spent {
			values[at] = 0
		}
		for _, share := range shares {
			for k, at := range places {
				both := effects.kinds.at(int(share.state))[2*k:]
				values[at] = change{both[0], both[1]}.apply(old[at])
			}
			after.add(values, mass*share.p)
		}
	}
	if p.err == nil {
		p.count(s, effects, skipped)
		after.index = nil
		p.settle(after, o)
	}
}

// effects holds what a rule does to the kept variables from each first state.
type effects struct {
	*solver
	graph *graph
	kept  []int
	// kinds numbers the different sets of changes, and kindOf gives an ending's, plus 1.
	kinds  joint
	kindOf []int32
	// byFirst holds the chances of the kinds, and entered the first states' own.
	byFirst map[int32]int
	shares  [][]share
	entered []share
}

func newEffects(s *solver, g *graph, kept []int) *effects {
	return &effects{solver: s, graph: g, kept: kept, kinds: joint{vars: make([]Var, 2*len(kept))}, byFirst: map[int32]int{}}
}

// of notes that some probability starts in a state, and returns the chance of each kind from there.
func (e *effects) of(first int32, mass float64) []share {
	i, ok := e.byFirst[first]
	if !ok {
		i, e.byFirst[first] = len(e.shares), len(e.shares)
		e.shares, e.entered = append(e.shares, e.merge(e.endings(e.graph, first))), append(e.entered, share{state: first})
	}
	e.entered[i].p += mass
	return e.shares[i]
}

func (e *effects) merge(endings []share) (merged []share) {
	e.spend(len(endings) * valueCost)
	e.kindOf = append(e.kindOf, make([]int32, len(e.graph.points)-len(e.kindOf))...)
	var values []int
	for _, end := range endings {
		if e.kindOf[end.state] == 0 {
			values = values[:0]
			for _, write := range e.kept {
				c := e.graph.change(end.state, write)
				values = append(values, c.keep, c.add)
			}
			e.kindOf[end.state] = int32(e.kinds.add(values, 0)) + 1
			e.spend(caseCost)
		}
		kind := e.kindOf[end.state] - 1
		if e.kinds.p[kind] == 0 && end.p > 0 {
			merged = append(merged, share{state: kind})
		}
		e.kinds.p[kind] += end.p
	}
	for i, m := range merged {
		merged[i].p, e.kinds.p[m.state] = e.kinds.p[m.state], 0
	}
	return merged
}

// count reports the results that only this rule writes.
func (p *pass) count(s *stage, e *effects, skipped float64) {
	var masses []float64
	for write, v := range s.writes {
		use := p.program.vars[v]
		if !p.wanted[v] || !use.counted() {
			continue
		}
		if masses == nil {
			masses = e.arrivals()
		}
		p.spend(len(masses) * valueCost)
		p.weights[v][use.start] += skipped
		for state, mass := range masses {
			if mass > 0 {
				p.weights[v][e.graph.change(int32(state), write).apply(use.start)] += mass
			}
		}
	}
}

// arrivals returns the probability that has reached each ending.
func (e *effects) arrivals() []float64 {
	masses := make([]float64, len(e.graph.points))
	for _, first := range e.entered {
		for _, end := range e.graph.outcomes[first.state] {
			masses[end.state] += first.p * end.p
		}
	}
	return masses
}
