package sim

import "slices"

// A pass solves some of the reported variables, running only the rules that
// bear on them and forgetting each variable after its last use.
type pass struct {
	*solver
	targets []Var
	wanted  []bool // by Var: a target not yet reported
	needed  []bool // by Var: bears on a target
	last    []*op  // by Var
	// forgotten is set for a variable that is dropped in each round of a loop.
	forgotten []bool
	joints    []*joint
	fixed     []int // by Var: its value while it is in no joint
}

func newPass(s *solver, targets []Var) *pass {
	n := len(s.program.vars)
	p := &pass{solver: s, wanted: make([]bool, n), needed: make([]bool, n),
		last: make([]*op, n), forgotten: make([]bool, n), joints: make([]*joint, n), fixed: make([]int, n)}
	for v, use := range s.program.vars {
		p.fixed[v] = use.start
	}
	for _, v := range targets {
		p.needed[v], p.wanted[v] = true, true
	}
	for grew := true; grew && s.err == nil; {
		grew = p.need(s.program.ops, nil)
	}
	p.findLast(s.program.ops, nil)
	// Any other result that is needed on the way comes free, unless it is forgotten there.
	for _, v := range s.program.reported {
		if p.needed[v] && !p.forgotten[v] && s.weights[v] == nil {
			p.targets, p.wanted[v], s.weights[v] = append(p.targets, v), true, map[int]float64{}
		}
	}
	s.spend(n * valueCost)
	return p
}

func (p *pass) matters(o *op) bool {
	return slices.ContainsFunc(p.program.stages[o.stage].writes, func(v Var) bool { return p.needed[v] })
}

// need marks what the rules that matter read, and reports whether any was new.
func (p *pass) need(ops []op, guards []Var) (grew bool) {
	p.spend(len(ops) * valueCost)
	for i := len(ops) - 1; i >= 0; i-- {
		if o := &ops[i]; o.block != nil {
			grew = p.need(o.body, append(guards, o.block.If)) || grew
		} else if p.matters(o) {
			for _, v := range slices.Concat(guards, p.program.stages[o.stage].reads) {
				if p.program.vars[v].read && !p.needed[v] {
					p.needed[v], grew = true, true
				}
			}
		}
	}
	return grew
}

// findLast notes where each variable is last used, and returns those used. It
// says of each whether the ops begin by setting it.
func (p *pass) findLast(ops []op, guards []Var) (fresh map[Var]bool) {
	fresh = map[Var]bool{}
	use := func(v Var, set bool) {
		if _, seen := fresh[v]; !seen {
			fresh[v] = set
		}
	}
	for i := range ops {
		o := &ops[i]
		if o.block != nil {
			for v, set := range p.findLast(o.body, append(guards, o.block.If)) {
				// In a loop, a value is wanted in the next round too, unless that sets it anew.
				if use(v, false); o.block.rounds() > 1 && set && !p.wanted[v] {
					p.forgotten[v] = true
				} else if o.block.rounds() > 1 {
					p.last[v] = o
				}
			}
		} else if s := p.program.stages[o.stage]; p.matters(o) {
			for _, v := range slices.Concat(guards, s.reads, s.writes) {
				use(v, o.set != nil && o.set.Var == v && !slices.Contains(guards, v))
				p.last[v] = o
			}
		}
	}
	return fresh
}

func (p *pass) solve() {
	p.run(p.program.ops, nil)
	for _, v := range p.targets {
		p.report(v)
	}
}

func (p *pass) run(ops []op, guards []*Block) {
	for i := 0; i < len(ops) && p.err == nil; i++ {
		o := &ops[i]
		if o.block == nil {
			if p.matters(o) {
				p.apply(o, guards)
			}
			continue
		}
		inner := guards
		if o.block.If != None {
			inner = append(slices.Clip(guards), o.block)
		}
		for round := 0; round < o.block.rounds() && p.err == nil && (round == 0 || p.goesOn(o.block)); round++ {
			p.spend(valueCost * len(o.body))
			p.run(o.body, inner)
		}
		if o.block.rounds() > 1 {
			p.spend(len(p.joints))
			for _, j := range p.joints {
				if j != nil {
					p.settle(j, o)
				}
			}
		}
	}
}

// goesOn reports whether more than a faint share of trials plays another round.
func (p *pass) goesOn(b *Block) bool {
	j := p.joints[b.If]
	if j == nil {
		return b.If == None || p.fixed[b.If] == b.Is
	}
	place, going := slices.Index(j.vars, b.If), 0.0
	for i, mass := range j.p {
		if j.at(i)[place] == b.Is {
			going += mass
		}
	}
	return going >= faint
}

// gather returns one joint that holds all of vars.
func (p *pass) gather(vars []Var) *joint {
	all := &joint{p: []float64{1}}
	for _, v := range vars {
		if slices.Contains(all.vars, v) {
			continue
		}
		j := p.joints[v]
		if j == nil {
			j = &joint{vars: []Var{v}, values: []int{p.fixed[v]}, p: []float64{1}}
		}
		if !p.room(len(all.p)*len(j.p), len(all.vars)+len(j.vars)) {
			break
		}
		all = all.times(j)
		p.spend(len(all.values) * valueCost / 2)
	}
	return all
}

// settle files a joint after an op, without the variables that are done with or
// certain. A certain one would tie together joints that are independent.
func (p *pass) settle(j *joint, after *op) {
	kept := 0
	for place, v := range j.vars {
		p.joints[v] = j
		value, certain := j.constant(place)
		if certain {
			p.joints[v], p.fixed[v] = nil, value
		}
		if p.last[v] == after {
			p.report(v)
			p.joints[v] = nil
		}
		kept += Bit(p.joints[v] != nil)
	}
	if kept == len(j.vars) || kept == 0 {
		return
	}
	p.spend(len(j.p)*caseCost + len(j.values)*valueCost)
	j = j.only(func(v Var) bool { return p.joints[v] != nil })
	for _, v := range j.vars {
		p.joints[v] = j
	}
}

func (p *pass) report(v Var) {
	if !p.wanted[v] || p.program.vars[v].counted() {
		return
	}
	p.wanted[v] = false
	j := p.joints[v]
	if j == nil {
		p.weights[v][p.fixed[v]] = 1
		return
	}
	place := slices.Index(j.vars, v)
	for i, mass := range j.p {
		p.weights[v][j.at(i)[place]] += mass
	}
}
