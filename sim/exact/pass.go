package exact

import (
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A pass goes through the plan once to solve some of the reported variables. It
// runs only the parts that bear on them, and forgets each variable after its last use.
type pass struct {
	*solver
	live    *sim.Liveness
	targets []sim.Var

	// These are by Var. A variable is in a joint, or else has a fixed value.
	joints []*joint
	fixed  []int
	// pending is set for a target until its weights are found.
	pending []bool
}

func newPass(s *solver, targets []sim.Var, required func(*sim.Node) bool) *pass {
	vars := s.program.Vars
	p := &pass{
		solver:  s,
		live:    s.program.Liveness(targets, required),
		joints:  make([]*joint, len(vars)),
		fixed:   make([]int, len(vars)),
		pending: make([]bool, len(vars)),
	}
	s.spend((p.live.Work + len(vars)) * valueCost)
	for v, use := range vars {
		p.fixed[v] = use.Start
	}
	// Any other result that is needed on the way comes free, unless a loop forgets it each round.
	for _, v := range s.program.Reported {
		if life := p.live.Vars[v]; life.Needed && !life.Reset && s.weights[v] == nil {
			p.targets = append(p.targets, v)
			p.pending[v] = true
			s.weights[v] = map[int]float64{}
		}
	}
	return p
}

func (p *pass) solve() {
	p.run(p.program.Nodes, nil)
	for _, v := range p.targets {
		p.report(v)
	}
}

// run runs nodes in the cases that pass the guards.
func (p *pass) run(nodes []*sim.Node, guards []sim.Guard) {
	for i := 0; i < len(nodes); i++ {
		n := nodes[i]
		if p.err != nil || !p.live.Runs(n) {
			continue
		}
		if blocks := p.alternativesAt(nodes[i:]); blocks != nil {
			p.runAlternatives(blocks, guards)
			i += len(blocks) - 1
			continue
		}
		switch n.Kind {
		case sim.KindBlock:
			p.runBlock(n, guards)
		case sim.KindWhile:
			p.runWhile(n, guards)
		case sim.KindRule, sim.KindPool:
			p.runRule(n, guards)
		case sim.KindSet, sim.KindAdd, sim.KindCompute:
			p.runArithmetic(n, guards)
		}
	}
}

// runBlock has each part of a block test the guard for itself. Then parts that
// share nothing but a certain guard stay in separate joints.
func (p *pass) runBlock(block *sim.Node, guards []sim.Guard) {
	if block.Guard.If != sim.None {
		guards = append(slices.Clip(guards), block.Guard)
	}
	if !p.canPass(block.Guard) {
		p.skip(block)
		return
	}
	for round := range block.Rounds {
		if p.err != nil || round > 0 && p.chanceOf(block.Guard) < faint {
			break
		}
		p.spend(valueCost * len(block.Body))
		p.run(block.Body, guards)
	}
	if !block.Repeats() {
		return
	}
	p.spend(len(p.joints))
	for _, j := range p.joints {
		if j != nil {
			p.store(j, block)
		}
	}
}

// canPass reports whether any case passes a guard.
func (p *pass) canPass(guard sim.Guard) bool {
	if guard.If == sim.None {
		return true
	}
	j := p.jointOf(guard.If)
	place := j.place(guard.If)
	for i := range j.p {
		if j.at(i)[place] == guard.Is {
			return true
		}
	}
	p.spend(len(j.p))
	return false
}

// skip passes over a block that no trial enters, and forgets what would last have been used in it.
func (p *pass) skip(block *sim.Node) {
	for n := range sim.Walk([]*sim.Node{block}) {
		p.spend(valueCost)
		for _, v := range n.Writes {
			if p.counts(v) {
				p.weights[v][p.program.Vars[v].Start]++
			}
		}
		for _, v := range slices.Concat(n.Reads, n.Writes) {
			if j := p.joints[v]; j != nil && p.endsIn(v, block) {
				p.store(j, block)
			}
		}
	}
}

// endsIn reports whether a variable is last used by a node, or by one in its body.
func (p *pass) endsIn(v sim.Var, n *sim.Node) bool {
	last := p.live.Vars[v].Last
	return last == n || last != nil && n.Holds(last)
}

// chanceOf returns the probability of passing a guard.
func (p *pass) chanceOf(guard sim.Guard) float64 {
	if guard.If == sim.None {
		return 1
	}
	j := p.jointOf(guard.If)
	place := j.place(guard.If)
	chance := 0.0
	for i, mass := range j.p {
		if j.at(i)[place] == guard.Is {
			chance += mass
		}
	}
	return chance
}

func (p *pass) jointOf(v sim.Var) *joint {
	if j := p.joints[v]; j != nil {
		return j
	}
	return &joint{vars: []sim.Var{v}, values: []int{p.fixed[v]}, p: []float64{1}}
}

// gather returns one joint that holds all of vars, and whatever depends on them. It must not be changed.
func (p *pass) gather(vars []sim.Var) *joint {
	var factors []*joint
	var gathered []sim.Var
	cases := 1
	for _, v := range vars {
		if slices.Contains(gathered, v) {
			continue
		}
		j := p.jointOf(v)
		cases *= len(j.p)
		gathered = append(gathered, j.vars...)
		if !p.hasRoom(cases, len(gathered)) {
			break
		}
		factors = append(factors, j)
		p.spend(cases * len(gathered) * valueCost / 2)
	}
	return product(factors)
}

// store makes j the joint of its variables, once a node has run. It sums out those
// that were last used there, and takes out any that are certain, which would tie
// together joints that are independent.
func (p *pass) store(j *joint, after *sim.Node) {
	j.index = nil
	dropped := 0
	for place, v := range j.vars {
		p.joints[v] = j
		if value, certain := j.constant(place); certain {
			p.joints[v] = nil
			p.fixed[v] = value
		}
		if after != nil && p.endsIn(v, after) {
			p.report(v)
			p.joints[v] = nil
		}
		if p.joints[v] == nil {
			dropped++
		}
	}
	if dropped == 0 || dropped == len(j.vars) {
		return
	}
	kept := slices.DeleteFunc(slices.Clone(j.vars), func(v sim.Var) bool { return p.joints[v] == nil })
	smaller := p.marginal(j, kept)
	p.spare.keep(j)
	for _, v := range kept {
		p.joints[v] = smaller
	}
}

// marginal returns the joint of some of j's variables, in the order given.
func (p *pass) marginal(j *joint, vars []sim.Var) *joint {
	p.spend(len(j.p)*caseCost + len(j.values)*valueCost)
	part := p.spare.jointLike(j, vars)
	places := j.places(vars)
	values := make([]int, len(vars))
	for i, mass := range j.p {
		pick(values, j.at(i), places)
		part.add(values, mass)
	}
	return part
}

// report takes a target's weights from its joint.
func (p *pass) report(v sim.Var) {
	if !p.pending[v] || p.isCounted(v) {
		return
	}
	p.pending[v] = false
	j := p.jointOf(v)
	place := j.place(v)
	for i, mass := range j.p {
		p.weights[v][j.at(i)[place]] += mass
	}
}

// keeps reports whether a value written to v goes into a joint.
func (p *pass) keeps(v sim.Var) bool { return p.live.Vars[v].Needed && p.isStored(v) }

// counts reports whether v is a target whose weights come straight from the part that writes it.
func (p *pass) counts(v sim.Var) bool { return p.pending[v] && p.isCounted(v) }
