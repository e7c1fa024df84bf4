package flow

import (
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A lowering writes a program's nodes as blocks.
type lowering struct {
	*Graph
	program *sim.Program
	once    []bool
	wiring  Wiring
	// at is the block being written.
	at *Block
	// steps ends with those of that block.
	steps                  []Step
	inWhile, inAlternative bool
	// termsLeft is how many more terms of the guard being written may be tested one by one.
	termsLeft int

	// first and last are, by Var, the nodes that use it, and started is set once it has been given its start.
	first, last []*sim.Node
	started     []bool
	definitions
}

func lower(p *sim.Program, once []bool, wiring Wiring) *Graph {
	l := &lowering{
		Graph:       &Graph{Column: make([]int, len(p.Vars))},
		program:     p,
		once:        once,
		wiring:      wiring,
		first:       make([]*sim.Node, len(p.Vars)),
		last:        make([]*sim.Node, len(p.Vars)),
		started:     make([]bool, len(p.Vars)),
		definitions: definitions{byVar: make([]definition, len(p.Vars))},
	}
	for n := range sim.Walk(p.Nodes) {
		for _, v := range slices.Concat(n.Reads, n.Writes) {
			if l.first[v] == nil {
				l.first[v] = n
			}
			l.last[v] = n
		}
	}
	// Each result is tallied as early as can be, so that few columns are in use at a time.
	settled := make([][]sim.Var, len(p.Nodes))
	for _, v := range p.Reported {
		if p.Vars[v].Writers > 0 && !once[v] {
			settled[l.last[v].Top] = append(settled[l.last[v].Top], v)
		}
	}
	l.begin(&Block{})
	for top := 0; top < len(p.Nodes); {
		taken := l.lowerNext(p.Nodes[top:])
		for _, v := range slices.Concat(settled[top : top+taken]...) {
			l.emit(Step{Kind: Tally, To: v, X: l.operand(v)})
		}
		top += taken
	}
	l.number()
	return l.Graph
}

func (l *lowering) begin(b *Block) {
	l.Blocks = append(l.Blocks, b)
	l.at = b
	b.isNested = l.inAlternative
}

// emit adds a step to the block being written. Steps are large, so blocks share pieces of memory for them.
func (l *lowering) emit(s Step) {
	const smallest, largest = 16, 256
	had := len(l.at.Steps)
	if len(l.steps) == cap(l.steps) {
		size := min(max(2*cap(l.steps), smallest), largest)
		l.steps = append(make([]Step, 0, size+2*had), l.at.Steps...)
	}
	l.steps = append(l.steps, s)
	l.at.Steps = slices.Clip(l.steps[len(l.steps)-had-1:])
}

func (l *lowering) lowerAll(nodes []*sim.Node) {
	for len(nodes) > 0 {
		nodes = nodes[l.lowerNext(nodes):]
	}
}

// lowerNext writes the first node with any alternatives to it, and returns how many nodes that is.
func (l *lowering) lowerNext(nodes []*sim.Node) int {
	n := nodes[0]
	for _, v := range slices.Concat(n.Reads, n.Writes) {
		if !l.started[v] {
			l.start(v)
			l.started[v] = true
		}
	}
	switch {
	case n.Machine != nil:
		l.lowerRule(n)
	case !n.HasBody():
		l.lowerArithmetic(n)
	case n.Repeats():
		l.lowerLoop(n)
	default:
		end := 1
		for end < len(nodes) && nodes[end].Else && !nodes[end].Repeats() {
			end++
		}
		l.lowerAlternatives(nodes[:end])
		return end
	}
	return 1
}

// start gives a variable its first value. That is done as late as can be, on each
// path by itself, so that it is found dead on the paths that overwrite it.
func (l *lowering) start(v sim.Var) { l.assign(v, sim.Const(l.program.Vars[v].Start)) }

// unstarted lists the variables that are first used in a node's body, and do not have their start yet.
func (l *lowering) unstarted(n *sim.Node) []sim.Var {
	var vars []sim.Var
	for inner := range sim.Walk(n.Body) {
		for _, used := range [][]sim.Var{inner.Reads, inner.Writes} {
			for _, v := range used {
				if l.first[v] == inner && !l.started[v] {
					vars = append(vars, v)
				}
			}
		}
	}
	return vars
}

func (l *lowering) lowerRule(n *sim.Node) {
	reads, writes, onlyWrites := l.wiring(n)
	s := Step{Kind: Roll, Node: n, Writes: slices.Clone(writes), onlyWrites: onlyWrites}
	for _, v := range reads {
		value, isConstant := l.original(v).(sim.Const)
		if !isConstant || n.Machine.Uses > 1 {
			s.Reads = append(s.Reads, v)
			continue
		}
		if s.Fixed == nil {
			s.Fixed = map[sim.Var]int{}
		}
		s.Fixed[v] = int(value)
	}
	for _, v := range writes {
		s.overwrites = append(s.overwrites, l.once[v] || l.program.Overwrites(n, v))
		l.define(v, nil)
	}
	l.emit(s)
}

func (l *lowering) lowerArithmetic(n *sim.Node) {
	if len(n.Writes) == 0 {
		return
	}
	v := n.Writes[0]
	switch part := n.Part.(type) {
	case sim.Set:
		l.assign(v, sim.Const(part.To))
	case sim.Compute:
		l.assign(v, part.Value)
	case sim.Add:
		old := l.operand(v)
		if part.Strict && part.Times == 1 && old == (Operand{}) {
			l.assign(v, part.From)
			break
		}
		l.emit(Step{Kind: Add, To: v, X: old, Y: l.operand(part.From), Node: n})
		l.define(v, nil)
	}
	if l.once[v] && l.program.Vars[v].Reported {
		l.emit(Step{Kind: Tally, To: v, X: l.operand(v)})
	}
}

func (l *lowering) assign(v sim.Var, e sim.Expr) {
	l.compute(v, e)
	l.define(v, e)
}

func (l *lowering) compute(to sim.Var, e sim.Expr) {
	binary, ok := e.(sim.Binary)
	if !ok {
		l.emit(Step{Kind: Copy, To: to, X: l.operand(e)})
		return
	}
	err := binary.Err
	sum, bounds := boundedSum(binary)
	if bounds != nil {
		binary = sum
	}
	s := Step{Kind: Compute, To: to, X: l.operand(binary.X), Op: binary.Op, Y: l.operand(binary.Y), Bounds: bounds}
	s.Err = err
	s.Test, _ = testOf(s.X, s.Op, s.Y)
	l.emit(s)
}

// boundedSum takes apart a sum or a difference that is held to some limits, which is how
// a total is usually kept. For anything else it returns no bounds.
func boundedSum(e sim.Binary) (sum sim.Binary, bounds []Bound) {
	for e.Op != sim.Plus && e.Op != sim.Minus {
		inner, isOperation := e.X.(sim.Binary)
		limit, isConstant := e.Y.(sim.Const)
		isBound := e.Op == sim.Min || e.Op == sim.Max || e.Op == sim.Within
		if !isOperation || !isConstant || !isBound || limit == sim.Absent {
			return sim.Binary{}, nil
		}
		bounds = slices.Insert(bounds, 0, Bound{e.Op, int(limit)})
		e = inner
	}
	return e, bounds
}

// operand returns where an expression's value is, and works it out first if need be.
func (l *lowering) operand(e sim.Expr) Operand {
	switch e := l.original(e).(type) {
	case sim.Const:
		return Operand{Value: int(e)}
	case sim.Var:
		return Operand{Var: e}
	}
	term := sim.Var(len(l.Column))
	l.Column = append(l.Column, 0)
	l.compute(term, e)
	return Operand{Var: term}
}

// lowerAlternatives writes blocks of which a trial runs one at most.
func (l *lowering) lowerAlternatives(nodes []*sim.Node) {
	if nodes[0].Guard.If == sim.None {
		l.lowerAll(nodes[0].Body)
		return
	}
	var lasting []sim.Var
	// paths has the start of each alternative, and then of the path through none.
	paths := []*Block{{}}
	for _, n := range nodes {
		isLocal := func(v sim.Var) bool { return n.Holds(l.last[v]) && !l.program.Vars[v].Reported }
		lasting = append(lasting, slices.DeleteFunc(l.unstarted(n), isLocal)...)
		paths = append(paths, &Block{})
	}
	l.pickAmong(nodes, paths)
	after := &Block{}
	wasInAlternative := l.inAlternative
	l.inAlternative = true
	for i, path := range paths {
		l.begin(path)
		mark := l.mark()
		for _, v := range lasting {
			if i == len(nodes) || !nodes[i].Holds(l.first[v]) {
				l.start(v)
				l.started[v] = i == len(nodes) || l.first[v].Number < nodes[i].Number
			}
		}
		if i < len(nodes) {
			l.lowerAll(nodes[i].Body)
		}
		l.forgetSince(mark)
		l.at.goTo(after)
	}
	l.inAlternative = wasInAlternative
	l.begin(after)
}

func (l *lowering) lowerLoop(n *sim.Node) {
	for _, v := range l.unstarted(n) {
		l.start(v)
		// No round reads what an earlier one left in a Temp, so it may as well start again in each.
		l.started[v] = !l.program.Vars[v].Temp || l.program.Vars[v].Reported
	}
	wasInWhile := l.inWhile
	loop := &Loop{Node: n, Index: l.Loops, Outermost: n.Kind == sim.KindWhile && !wasInWhile}
	l.Loops++
	l.emit(Step{Kind: Enter, Loop: loop})
	body := &Block{isLoopHead: true}
	after := &Block{}
	l.jumpOnGuard(n.Guard, body, after)
	for inner := range sim.Walk(n.Body) {
		for _, v := range inner.Writes {
			l.define(v, nil)
		}
	}

	wasInAlternative := l.inAlternative
	l.inAlternative = false
	l.inWhile = wasInWhile || n.Kind == sim.KindWhile
	mark := l.mark()
	l.begin(body)
	l.emit(Step{Kind: Round, Loop: loop})
	l.lowerAll(n.Body)
	// The guard is tested at the end of a round, where it is known how the round worked it out.
	again := &Block{Jump: Repeat, Loop: loop, Next: []*Block{body, after}}
	l.jumpOnGuard(n.Guard, again, after)
	l.begin(again)
	l.forgetSince(mark)
	l.inWhile = wasInWhile
	l.inAlternative = wasInAlternative
	l.begin(after)
}
