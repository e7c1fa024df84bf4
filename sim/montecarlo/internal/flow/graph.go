// Package flow turns a program into the control-flow graph that the simulator runs.
//
// A plan is written for the exact solver: it seldom writes a variable twice, and so copies
// values at every branch and loop. The simulator pays for each copy and each test in each
// trial, so [Compile] takes them out by the usual passes of a compiler:
//
//   - lower.go writes the blocks, and tests a condition term by term (condition.go).
//   - live.go finds where each variable is needed, and drops what nothing reads.
//   - coalesce.go lets a copy share its source's column, and so do nothing.
//   - thread.go takes trials past the tests whose outcome is known (facts.go).
//   - rejoin.go finds the blocks whose trials are known without collecting them.
//   - columns.go lets variables that are never live together share a column.
//
// No pass changes which trials come to a rule that rolls, or in what order the rules run.
package flow

import (
	"iter"

	"github.com/teamodds/teamodds/sim"
)

// A Graph is a program as blocks. Trials begin at the first and end at the last. They only
// go forward, but for the jump from the end of a loop to its head.
type Graph struct {
	Blocks []*Block
	// Column gives each variable's column, counting from 1, or 0 if it needs none.
	// It has the program's variables, and after them some for the terms of expressions.
	Column []int
	// Loops counts the loops.
	Loops int
}

// A Block is steps that run in order, and then a jump to one of Next.
type Block struct {
	Steps []Step
	Jump  Jump
	Test  Test
	// Loop is for a [Repeat].
	Loop *Loop
	Next []*Block
	// RejoinAt, if set, is a later block that just the trials of this one come to. Rejoins is set for that block.
	RejoinAt *Block
	Rejoins  bool
	// Index is its place in Graph.Blocks.
	Index int

	isLoopHead bool
	// isNested is set inside an alternative, counting from the nearest loop.
	isNested bool
}

// A Jump says how a block picks the next.
type Jump int

// The jumps.
const (
	Goto   Jump = iota // to Next[0], if there is one
	Branch             // to Next[0] if Test holds, and otherwise to Next[1]
	Switch             // to a block for each value that Test allows, from the lowest, or else to the last
	Repeat             // to Next[0] if Loop has rounds left, and otherwise to Next[1]
)

// A Test holds if a variable is from Low to High. [sim.Absent] is the lowest value of all.
type Test struct {
	Var       sim.Var
	Low, High int
}

// Count returns how many values the test allows.
func (t Test) Count() uint { return uint(t.High-t.Low) + 1 }

// A Loop is a While, or a block that runs several times.
type Loop struct {
	*sim.Node
	// Index is under Graph.Loops.
	Index int
	// Outermost is set for a While that is in no other.
	Outermost bool
}

// A Step is one thing that is done for each trial in a block.
type Step struct {
	Kind Kind
	To   sim.Var
	X, Y Operand
	Op   sim.Op
	// Test is set if it says the same, as it does for the comparison of a variable with a constant.
	Test Test
	// Bounds apply in turn to a sum or a difference.
	Bounds []Bound
	// Err is that of the outermost [sim.Binary].
	Err error
	// Node is the rule of a [Roll], or has the part of an [Add].
	Node *sim.Node
	// Reads and Writes are a rule's, as its [Wiring] gave them. A write that nothing reads is None.
	Reads, Writes []sim.Var
	// Fixed takes from Reads those that are constants, if the rule stands in this place only.
	Fixed map[sim.Var]int
	Loop  *Loop

	// overwrites says which of Writes are set whatever they held.
	overwrites []bool
	// onlyWrites is from the rule's [Wiring].
	onlyWrites bool
}

// A Kind is a type of step.
type Kind int

// The kinds of step.
const (
	Copy    Kind = iota // To = X
	Compute             // To = X Op Y
	Add                 // To = X with Y added
	Roll                // run a rule
	Tally               // count X as a value of the result To
	Enter               // Loop begins
	Round               // a round of Loop begins
)

// A Bound is Min, Max or Within, with a constant.
type Bound struct {
	Op    sim.Op
	Limit int
}

// Apply returns the value that a [Compute] or an [Add] gives, from those of X and Y.
func (s *Step) Apply(x, y int) int {
	if s.Kind == Add {
		return s.Node.Part.(sim.Add).Apply(y, x)
	}
	value := s.Op.Check(x, y, s.Err)
	for _, bound := range s.Bounds {
		value = bound.Op.Check(value, bound.Limit, s.Err)
	}
	return value
}

// An Operand is a variable, or if that is None a constant.
type Operand struct {
	Var   sim.Var
	Value int
}

func (o Operand) isConstant() bool { return o.Var == sim.None }

func (s *Step) isArithmetic() bool { return s.Kind == Copy || s.Kind == Compute || s.Kind == Add }

// reads visits the variables whose values the step needs.
func (s *Step) reads() iter.Seq[sim.Var] {
	return func(yield func(sim.Var) bool) {
		visit := func(v sim.Var) bool { return v == sim.None || yield(v) }
		for i, v := range s.Writes {
			if !s.overwrites[i] && !visit(v) {
				return
			}
		}
		for _, v := range s.Reads {
			if !visit(v) {
				return
			}
		}
		_ = visit(s.X.Var) && visit(s.Y.Var)
	}
}

// writes lists the variables that the step may change. Some may be None.
func (s *Step) writes() []sim.Var {
	if s.isArithmetic() {
		return []sim.Var{s.To}
	}
	return s.Writes
}

// A Wiring gives the variables that a rule takes from columns, and those that it may put in them.
// If that is all that the rule does, it need not run where nothing reads those.
type Wiring func(rule *sim.Node) (reads, writes []sim.Var, onlyWrites bool)

// Compile returns a program's graph. Of the results, it tallies those that arithmetic writes, or
// that a trial may write twice. once is from [sim.Program.WrittenOnce].
func Compile(p *sim.Program, once []bool, wiring Wiring) *Graph {
	g := lower(p, once, wiring)
	shared := g.coalesce(g.dropDead())
	g.thread()
	g.dropDead()
	// Without their dead steps, more blocks can be passed over.
	g.thread()
	g.allocate(g.dropDead(), shared)
	g.findRejoins()
	return g
}

func (g *Graph) number() {
	for i, b := range g.Blocks {
		b.Index = i
	}
}

func (b *Block) goTo(next *Block) {
	b.Jump = Goto
	b.Test = Test{}
	b.Next = []*Block{next}
}
