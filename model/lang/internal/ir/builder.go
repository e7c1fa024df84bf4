// Package ir is what the rule language compiles to on its way to a [sim.Plan].
//
// A [Builder] collects instructions that compute numbers, roll dice, branch and loop.
// A [Var] is written once, but for those that a branch or a loop hands on. So an [Expr]
// or a [Pool] means the same wherever it is used.
//
// A pool is never a value. It is a description of some dice, and a question about it,
// such as its total, is answered where those dice are rolled (ask.go). Only a pool that
// outlives such questions is stored (store.go).
//
// [Builder.Lower] then finds which values of each variable can be told apart (need.go),
// and writes the plan's parts (lower.go). A pool that is asked one simple thing becomes
// one draw (draw.go), and any other a fold over its faces (query.go, stream.go). Draws
// in a row become one rule, for as long as its states stay few (fuse.go, run.go). Where
// a part has too many states for a table, the simulator plays it die by die (player.go, hand.go,
// dealer.go, columns.go).
package ir

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// MaxValue bounds what a variable holds, so that no total over repeats can overflow.
const MaxValue = 1e15

// Limits on what one text compiles to.
const (
	maxWork  = 400_000
	maxParts = 10_000
)

// A Var holds a whole number from low to high, or is absent.
type Var struct {
	low, high float64
	// born orders the variable's first write among the rolls. It is 0 for one from outside.
	born int
	// plan is the variable that it is in the plan, once it has one.
	plan sim.Var
	// handedOn is set for a result, and for what a branch or a loop writes. carried is set if that is a loop.
	handedOn, carried bool
	need              need
	place             place
}

// A Block is instructions that run in order.
type Block struct {
	instructions []instruction
	// scheduled is their final order, once the block is being lowered.
	scheduled []instruction
	// open is set while what is being built lies within the block.
	open bool
}

// An instruction is an *assign, a *roll, a *branch or a *loop.
type instruction interface {
	// findNeeds notes what the instruction needs of what it reads, and reports whether it must run.
	findNeeds(a *analysis) bool
	lower(l *lowering) []sim.Part
}

type assign struct {
	to    *Var
	value *Expr
}

type branch struct {
	test    *Var
	yes, no *Block
}

type loop struct {
	test *Var
	body *Block
	// title heads each round in a story.
	title string
	place place
}

// A Builder builds one program. Its methods stop with [syntax.Fail] past a limit.
type Builder struct {
	// Text says which input is being compiled.
	Text model.PlayError
	// At is the place in the text that is being compiled.
	At syntax.Pos
	// Who rolls, and For what, are given to the dice that are rolled next.
	Who, For string

	table      *model.Table
	top, block *Block
	// clock counts the variables and rolls so far.
	clock, work int
	results     []*Var
	// looks lists the rolls that have no dice, by the first variable that their questions read.
	looks map[*Var][]*roll
	// totals holds the plain rolls made so far, since a loop that is written out makes each many times.
	totals map[totalKey]*dice.Dice
}

// NewBuilder returns a builder whose plan takes its variables from a table.
func NewBuilder(t *model.Table) *Builder {
	top := &Block{open: true}
	return &Builder{table: t, top: top, block: top, looks: map[*Var][]*roll{}, totals: map[totalKey]*dice.Dice{}}
}

// Spend counts work, so that no text can make compiling take long.
func (b *Builder) Spend(work int) {
	b.work += work
	if b.work > maxWork {
		b.failTooLarge()
	}
	b.charge(work)
}

// IsSmall reports whether the program so far is well within the limits, and so can spend size on speed.
func (b *Builder) IsSmall() bool { return b.work < maxWork/100 }

// charge counts work against the table's budget, which is for all a scenario's texts together.
func (b *Builder) charge(work int) {
	const operationsEach = 1000
	if b.table != nil && !b.table.Afford(work*operationsEach) {
		syntax.Fail(b.At, "%v", ErrUnaffordable)
	}
}

func (b *Builder) failTooLarge() {
	syntax.Fail(b.At, "this rule is too large once its loops over members and lists are written out; "+
		"the limit is about %d operations", maxParts)
}

func (b *Builder) newVar(low, high float64) *Var {
	b.Spend(1)
	b.clock++
	return &Var{
		low:   min(max(low, -MaxValue), MaxValue),
		high:  max(min(high, MaxValue), -MaxValue),
		born:  b.clock,
		place: b.here(),
	}
}

func (b *Builder) emit(in instruction) { b.block.instructions = append(b.block.instructions, in) }

// Outer returns a variable of the plan that was set before the program began. No value is further from 0 than bound.
func Outer(v sim.Var, truth bool, bound float64) *Expr {
	if truth {
		return read(&Var{high: 1, plan: v}).AsTruth()
	}
	e := read(&Var{low: -bound, high: bound, plan: v})
	e.Optional = true
	return e
}

// Settle gives a whole number a variable of its own, unless it is that simple already.
func (b *Builder) Settle(e *Expr) *Expr {
	if len(e.args) == 0 || !e.Whole || e.usesItem {
		return e
	}
	return b.copyOf(e)
}

// Shared returns an expression that may be used many times. It is settled unless it is short and reads one variable.
func (b *Builder) Shared(e *Expr) *Expr {
	const short = 2
	if len(e.reads) <= 1 && e.size <= short && e.plain {
		return e
	}
	return b.Settle(e)
}

func (b *Builder) copyOf(e *Expr) *Expr {
	v := b.newVar(e.Low, e.High)
	b.emit(&assign{v, e})
	settled := read(v)
	settled.Truth = e.Truth
	settled.Optional = e.Optional
	return settled
}

// Result says that a variable of the plan gets a value.
func (b *Builder) Result(to sim.Var, value *Expr) {
	v := b.newVar(value.Low, value.High)
	v.plan = to
	v.handedOn = true
	b.results = append(b.results, v)
	b.emit(&assign{v, value})
}

// Within sends the instructions that build makes to a block.
func (b *Builder) Within(block *Block, build func()) {
	outer := b.block
	b.block = block
	block.open = true
	build()
	block.open = false
	b.block = outer
}

// Branch runs one block if a test is a yes, and otherwise the other. The two lists give
// what each block hands on, and it returns those as they are after the branch.
func (b *Builder) Branch(test *Expr, yes, no *Block, ifYes, ifNo []*Expr) []*Expr {
	joined := make([]*Expr, len(ifYes))
	for i, x := range ifYes {
		y := ifNo[i]
		if Same(x, y) {
			joined[i] = x
			continue
		}
		v := b.newVar(min(x.Low, y.Low), max(x.High, y.High))
		v.handedOn = true
		yes.instructions = append(yes.instructions, &assign{v, x})
		no.instructions = append(no.instructions, &assign{v, y})
		joined[i] = read(v)
		joined[i].Truth = x.Truth && y.Truth
		joined[i].Optional = x.Optional || y.Optional
	}
	if test.variable == nil {
		test = b.copyOf(test)
	}
	b.emit(&branch{test.variable, yes, no})
	return joined
}

// Carried returns a variable that a loop hands from one round to the next.
func (b *Builder) Carried(truth bool) *Expr {
	v := b.newVar(-MaxValue, MaxValue)
	v.handedOn = true
	v.carried = true
	if truth {
		v.low = 0
		v.high = 1
		return read(v).AsTruth()
	}
	return read(v)
}

// Loop runs a body for as long as the first of its carried variables is a yes.
// They get the first values before the loop, and the next ones at the end of each round.
func (b *Builder) Loop(title string, body *Block, carried, first, next []*Expr) {
	b.move(carried, first)
	b.Within(body, func() { b.move(carried, next) })
	b.emit(&loop{carried[0].variable, body, title, b.here()})
}

// move writes some variables as if all at once.
func (b *Builder) move(to, values []*Expr) {
	values = slices.Clone(values)
	written := map[*Var]bool{}
	for i, value := range values {
		if slices.ContainsFunc(value.reads, func(v *Var) bool { return written[v] }) {
			values[i] = b.copyOf(value)
		}
		written[to[i].variable] = true
	}
	for i, value := range values {
		if value.variable != to[i].variable {
			b.emit(&assign{to[i].variable, value})
		}
	}
}
