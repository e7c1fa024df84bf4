package sim

import (
	"cmp"
	"iter"
	"slices"

	"github.com/teamodds/teamodds/sim/internal/machine"
)

// A Program is a valid plan, analysed. It must not be changed.
type Program struct {
	// Nodes holds the plan's parts, with each [Keyed] replaced by its own.
	Nodes []*Node
	// Machines has an entry for each different [Rule], [Single] and [Pool].
	Machines []*Machine
	// Vars is indexed by Var, and so starts with None.
	Vars []Variable
	// Reported is in rising order, without None or repeats.
	Reported []Var
}

// size counts the program's nodes at every depth.
func (p *Program) size() int {
	if len(p.Nodes) == 0 {
		return 0
	}
	return p.Nodes[len(p.Nodes)-1].lastNumber
}

// A Kind is a type of part. An engine switches on it, so a new sort of part, such
// as a choice that a player makes, is a new Kind and a case in each engine.
type Kind string

// The kinds of part.
const (
	KindRule    Kind = "rule" // a Rule, a Single or a Fold
	KindPool    Kind = "pool"
	KindSet     Kind = "set"
	KindAdd     Kind = "add"
	KindCompute Kind = "compute"
	KindBlock   Kind = "block"
	KindWhile   Kind = "while"
)

// A Node is a part at one place in a plan.
type Node struct {
	Part Part
	Kind Kind
	// Number counts the nodes from 1, in the order of [Walk].
	Number int
	// Top is the index in Program.Nodes of the node that is or holds this one.
	Top int
	// Reads and Writes are in rising order, without None or repeats. A block or a
	// loop itself only reads its guard: the rest is in its Body.
	Reads, Writes []Var

	// Machine is set for a rule or a pool.
	Machine *Machine

	// The rest is for a block or a loop.
	Guard Guard
	// Rounds is the most that it plays.
	Rounds int
	// Title and From are those of its [Block].
	Title string
	From  int
	Body  []*Node

	// Else is as in a [Block].
	Else bool
	// lastNumber is the highest Number in Body, or else the node's own.
	lastNumber int
}

// Endless returns the error for a [While] that may never end.
func (n *Node) Endless() error { return cmp.Or(n.Part.(While).Err, ErrEndless) }

// A Guard lets in the trials where the variable If equals Is, or all if that is None.
type Guard struct {
	If Var
	Is int
}

// A Machine is a part that rolls dice, as the engines run it.
type Machine struct {
	machine.Rule
	// Index is its place in Program.Machines.
	Index int
	// Uses counts the nodes that have it.
	Uses int
	// Identity, unless empty, is the same only for machines that are the same
	// function from their nodes' Reads to their Writes, in any plan.
	Identity string
	// NeverRolls is set for a rule with no Roll.
	NeverRolls bool
}

// HasBody reports whether the node is a block or a loop.
func (n *Node) HasBody() bool { return n.Kind == KindBlock || n.Kind == KindWhile }

// Repeats reports whether the node's body may run more than once in a row.
func (n *Node) Repeats() bool { return n.Rounds > 1 }

// Holds reports whether other is in the node's body, at any depth.
func (n *Node) Holds(other *Node) bool {
	return n.Number < other.Number && other.Number <= n.lastNumber
}

// Changes reports whether the node, or any in its body, writes v.
func (n *Node) Changes(v Var) bool {
	return slices.Contains(n.Writes, v) || anyChanges(n.Body, v)
}

func anyChanges(nodes []*Node, v Var) bool {
	return slices.ContainsFunc(nodes, func(n *Node) bool { return n.Changes(v) })
}

// Apply returns the value that a [Set], an [Add] or a [Compute] gives its
// variable, from the values of its Reads and the variable's old value.
func (n *Node) Apply(reads []int, old int) int {
	in := Values{n.Reads, reads}
	switch part := n.Part.(type) {
	case Set:
		return part.To
	case Add:
		return part.Apply(in.Get(part.From), old)
	case Compute:
		return part.Value.eval(in)
	}
	return old
}

// Walk visits nodes in order, each before those in its body.
func Walk(nodes []*Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) { walk(nodes, yield) }
}

func walk(nodes []*Node, yield func(*Node) bool) bool {
	for _, n := range nodes {
		if !yield(n) || !walk(n.Body, yield) {
			return false
		}
	}
	return true
}

// Analyzed returns a copy of the plan that keeps its program, for a caller that wants both its key and its odds.
// The copy must not be changed.
func (p *Plan) Analyzed() *Plan {
	analyzed := *p
	analyzed.program, _ = p.Analyze() // whoever uses an invalid plan finds the error again
	return &analyzed
}

// Analyze validates the plan and returns it as a program. Every engine begins
// with it, so all refuse the same plans with the same error.
func (p *Plan) Analyze() (*Program, error) {
	if p.program != nil {
		return p.program, nil
	}
	program, err := build(p)
	if err != nil {
		return nil, err
	}
	if err := checkGuards(program.Nodes); err != nil {
		return nil, err
	}
	if p.Lean {
		program.prune()
	}
	program.findUses(program.Nodes, false)
	return program, nil
}
