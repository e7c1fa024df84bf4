package sim

import (
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/sim/internal/machine"
)

// maxDepth bounds how deep parts nest, and so stops a block that holds itself.
const maxDepth = 1000

var errTooDeep = fmt.Errorf("%w: its parts nest more than %d deep", ErrInvalid, maxDepth)

// A builder turns parts into nodes, and checks each part by itself on the way.
type builder struct {
	program *Program
	// machines holds the parts that have one already.
	machines map[Part]*Machine
	numbered int
	depth    int
	tooDeep  bool
	// key is that of the nearest Keyed, and keyedRules counts the rules met in it so far.
	key        string
	keyedRules int
	// err is the first fault found.
	err error
	// A long plan has thousands of small nodes, so they and their lists are cut from larger pieces of memory.
	spareNodes []Node
	spareVars  []Var
}

// piece is how many nodes or variables a builder allocates at a time, at most.
const piece = 256

// build returns a program even with an error, so that a faulty plan can be printed.
func build(plan *Plan) (*Program, error) {
	p := &Program{Vars: make([]Variable, len(plan.starts)+1), Reported: sortDistinct(slices.Clone(plan.Reported))}
	for i, start := range plan.starts {
		p.Vars[i+1].Start = start
	}
	for _, v := range plan.temps {
		p.Vars[v].Temp = true
	}
	b := &builder{program: p, machines: map[Part]*Machine{}}
	p.Nodes = b.appendAll(nil, plan.Parts)
	for top := range p.Nodes {
		for n := range Walk(p.Nodes[top : top+1]) {
			n.Top = top
		}
	}
	for _, v := range p.Reported {
		if !b.knows(v) {
			b.fail(fmt.Errorf("%w: it reports %v, which is not one of its variables", ErrInvalid, v))
			break
		}
		p.Vars[v].Reported = true
	}
	return p, b.err
}

func (b *builder) knows(v Var) bool { return v >= 0 && int(v) < len(b.program.Vars) }

func (b *builder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

func (b *builder) appendAll(nodes []*Node, parts []Part) []*Node {
	if b.depth == maxDepth {
		b.fail(errTooDeep)
		b.tooDeep = true
	}
	if b.tooDeep {
		return nodes
	}
	b.depth++
	if nodes == nil {
		nodes = slices.Grow(nodes, len(parts))
	}
	for _, part := range parts {
		if part == nil {
			b.fail(fmt.Errorf("%w: part %d is nil", ErrInvalid, b.numbered+1))
			continue
		}
		nodes = part.appendNodes(nodes, b)
	}
	b.depth--
	return nodes
}

func (b *builder) node(part Part, kind Kind, reads, writes []Var) *Node {
	b.numbered++
	if len(b.spareNodes) == 0 {
		b.spareNodes = make([]Node, min(b.numbered, piece))
	}
	n := &b.spareNodes[0]
	b.spareNodes = b.spareNodes[1:]
	n.Part = part
	n.Kind = kind
	n.Number = b.numbered
	n.lastNumber = b.numbered
	n.Reads = b.distinct(reads)
	n.Writes = b.distinct(writes)
	for _, vars := range [][]Var{n.Reads, n.Writes} {
		for _, v := range vars {
			if !b.knows(v) {
				b.fail(invalid(n, "uses %v, which is not one of the plan's variables", v))
			}
		}
	}
	return n
}

// distinct returns the variables in rising order, without None or repeats.
func (b *builder) distinct(vars []Var) []Var {
	if len(vars) == 0 {
		return nil
	}
	if len(b.spareVars) < len(vars) {
		b.spareVars = make([]Var, max(len(vars), piece))
	}
	sorted := sortDistinct(append(b.spareVars[:0], vars...))
	b.spareVars = b.spareVars[len(sorted):]
	return slices.Clip(sorted)
}

// sortDistinct is [builder.distinct] in the list's own memory.
func sortDistinct(vars []Var) []Var {
	slices.Sort(vars)
	vars = slices.Compact(vars)
	if i := slices.Index(vars, None); i >= 0 {
		return slices.Delete(vars, i, i+1)
	}
	return vars
}

// setMachine gives a node its machine, or the one that its part has already.
func (b *builder) setMachine(n *Node, rule machine.Rule, identity string) {
	n.Machine = b.machines[n.Part]
	if n.Machine == nil {
		n.Machine = &Machine{Rule: rule, Index: len(b.program.Machines), Identity: identity}
		b.machines[n.Part] = n.Machine
		b.program.Machines = append(b.program.Machines, n.Machine)
	}
	n.Machine.Uses++
}

// nextIdentity returns the identity of the next rule of the nearest Keyed, if there is one.
func (b *builder) nextIdentity(reads, writes []Var) string {
	if b.key == "" {
		return ""
	}
	b.keyedRules++
	return identity(b.key, b.keyedRules, reads, writes)
}

// identity joins a key and a rule's number under it to the rank of each of the
// rule's variables among the others. The ranks say which positions hold None or
// the same variable, and where each stands in a node's sorted Reads and Writes.
func identity(key string, number int, reads, writes []Var) string {
	sorted := append(make([]Var, 0, 64), reads...)
	sorted = sortDistinct(append(sorted, writes...))
	id := machine.AppendKey(make([]byte, 0, 256), number, len(reads), len(writes))
	for _, vars := range [][]Var{reads, writes} {
		for _, v := range vars {
			id = machine.AppendKey(id, slices.Index(sorted, v))
		}
	}
	return string(append(id, key...))
}

func (r *Rule[S]) appendNodes(nodes []*Node, b *builder) []*Node {
	if r == nil {
		return b.appendAll(nodes, []Part{nil})
	}
	n := b.node(r, KindRule, r.Reads, r.Writes)
	if r.End == nil {
		b.fail(invalid(n, "has no End"))
	}
	if r.Roll != nil && r.Next == nil {
		b.fail(invalid(n, "has a Roll but no Next"))
	}
	b.setMachine(n, ruleMachine[S]{r, n.Reads, n.Writes}, b.nextIdentity(r.Reads, r.Writes))
	n.Machine.NeverRolls = r.Roll == nil
	return append(nodes, n)
}

func (r *Single) appendNodes(nodes []*Node, b *builder) []*Node {
	if r == nil {
		return b.appendAll(nodes, []Part{nil})
	}
	n := b.node(r, KindRule, r.Reads, r.Writes)
	if r.End == nil {
		b.fail(invalid(n, "has no End"))
	}
	b.setMachine(n, singleMachine{r, n.Reads, n.Writes}, b.nextIdentity(r.Reads, r.Writes))
	n.Machine.NeverRolls = r.Roll == nil
	return append(nodes, n)
}

func (p Pool) appendNodes(nodes []*Node, b *builder) []*Node {
	reads, ok := appendVars(nil, p.Size)
	writes := []Var{p.To}
	n := b.node(p, KindPool, reads, writes)
	switch {
	case !ok:
		b.fail(invalid(n, "has a Size with a missing operand or an unknown operator"))
	case p.Die == nil:
		b.fail(invalid(n, "has no Die"))
	default:
		// A pool is data, so it is its own key. No rule under a Keyed has the number 0.
		key := fmt.Sprint(string(appendShape(nil, p.Size)), p.Die.Odds())
		b.setMachine(n, ruleMachine[poolState]{p.rule(), n.Reads, n.Writes}, identity(key, 0, reads, writes))
	}
	return append(nodes, n)
}

func (s Set) appendNodes(nodes []*Node, b *builder) []*Node {
	return append(nodes, b.node(s, KindSet, nil, []Var{s.Var}))
}

func (a Add) appendNodes(nodes []*Node, b *builder) []*Node {
	return append(nodes, b.node(a, KindAdd, []Var{a.From}, []Var{a.To}))
}

func (c Compute) appendNodes(nodes []*Node, b *builder) []*Node {
	reads, ok := appendVars(make([]Var, 0, 16), c.Value)
	n := b.node(c, KindCompute, reads, []Var{c.To})
	if !ok {
		b.fail(invalid(n, "has a Value with a missing operand or an unknown operator"))
	}
	return append(nodes, n)
}

func (block Block) appendNodes(nodes []*Node, b *builder) []*Node {
	n := b.node(block, KindBlock, []Var{block.If}, nil)
	if block.Times < 0 {
		b.fail(invalid(n, "is to run %d times", block.Times))
	}
	n.Guard = Guard{block.If, block.Is}
	n.Rounds = max(block.Times, 1)
	n.Title = block.Title
	n.From = block.From
	n.Else = block.Else
	n.Body = b.appendAll(nil, block.Parts)
	n.lastNumber = b.numbered
	return append(nodes, n)
}

func (w While) appendNodes(nodes []*Node, b *builder) []*Node {
	n := b.node(w, KindWhile, []Var{w.If}, nil)
	n.Guard = Guard{w.If, w.Is}
	n.Rounds = MaxRounds
	n.Title = w.Title
	n.Body = b.appendAll(nil, w.Parts)
	n.lastNumber = b.numbered
	return append(nodes, n)
}

func (k Keyed) appendNodes(nodes []*Node, b *builder) []*Node {
	outerKey, outerRules := b.key, b.keyedRules
	b.key, b.keyedRules = k.Key, 0
	nodes = b.appendAll(nodes, k.Parts)
	b.key, b.keyedRules = outerKey, outerRules
	return nodes
}
