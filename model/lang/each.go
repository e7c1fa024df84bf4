package lang

import (
	"slices"

	"github.com/teamodds/teamodds/model/lang/internal/ir"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
)

// An each is a test or a function that goes item by item.
type each struct {
	of func(item value) *ir.Expr
	// isArithmetic is set if it rolls nothing and looks into no pool. A fold can then apply it to each face.
	isArithmetic bool
}

// eachOf returns what an expression in # gives for an item.
func (c *compiler) eachOf(n syntax.Node, compile func(syntax.Node) *ir.Expr) each {
	outer := c.item
	of := func(item value) *ir.Expr {
		c.item = &item
		defer func() { c.item = outer }()
		return compile(n)
	}
	return each{of: of, isArithmetic: !hasDice(n) && !syntax.Any(n, looksIntoPools)}
}

// looksIntoPools reports whether a node may do more with # than arithmetic.
func looksIntoPools(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Call:
		isPlain := ir.IsFunction(n.Function) || (n.Function == "min" || n.Function == "max") && len(n.Arguments) > 1
		return !isPlain && syntax.Any(n, syntax.Is[*syntax.Item])
	case *syntax.Index:
		return syntax.Any(n, syntax.Is[*syntax.Item])
	case *syntax.Binary:
		return (n.Op == "in" || n.Op == "not in") && !isWrittenOut(n.Y)
	}
	// Within a let, any name may stand for #.
	return syntax.Is[*syntax.Let](node)
}

// isWrittenOut reports whether a node is a range, or a list of numbers in digits.
func isWrittenOut(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Binary:
		return n.Op == ".."
	case *syntax.List:
		return !slices.ContainsFunc(n.Items, func(item syntax.Node) bool {
			_, isWritten := syntax.Written(item)
			return !isWritten
		})
	}
	return false
}

// tested compiles the arguments of a function like count: what is tested, and the test.
func (c *compiler) tested(n *syntax.Call) (value, each) {
	if len(n.Arguments) == 2 {
		return c.itemsOf(n.Arguments[0]), c.eachOf(n.Arguments[1], c.truth)
	}
	if short, ok := n.Arguments[0].(*syntax.Binary); ok && syntax.IsComparison(short.Op) {
		return c.shortForm(short)
	}
	isYes := func(item value) *ir.Expr {
		e := c.total(item)
		if !e.Truth && !(e.UsesItem() && e.Low >= 0 && e.High <= 1) {
			c.failf("%s; write it like %s, or size(…) for how many there are",
				"a number stands where a yes or no is needed", signatures[n.Function].example)
		}
		return c.Apply("==", e, whole(1))
	}
	return c.value(n.Arguments[0]), each{of: isYes, isArithmetic: true}
}

// shortForm compiles a comparison that goes die by die. The dice are on its left, or else on its right.
func (c *compiler) shortForm(n *syntax.Binary) (value, each) {
	left := c.value(n.X)
	if isIn := mirrored[n.Op] == ""; isIn || syntax.Is[*syntax.Nil](n.Y) {
		return c.asItems(left, n.X), each{of: c.against(n.Op, n.Y), isArithmetic: !isIn || isWrittenOut(n.Y)}
	}
	right := c.value(n.Y)
	if left.isOneDie() && right.isList() {
		left = number(c.total(left))
	}
	if left.number == nil {
		c.refuseTestOfTotals(left, n.Op, n.Y)
		return c.asItems(left, n.X), each{of: c.againstTotal(n.Op, c.asTotal(right, n.Y)), isArithmetic: true}
	}
	if right.number != nil {
		c.asItems(left, n.X) // with no dice on the right, it was meant to hold them
	}
	c.refuseTestOfTotals(right, mirrored[n.Op], n.X)
	return c.asItems(right, n.Y), each{of: c.againstValue(n, left), isArithmetic: true}
}

// againstValue returns the test of a comparison whose items are on its right.
func (c *compiler) againstValue(n *syntax.Binary, left value) func(value) *ir.Expr {
	if syntax.Is[*syntax.Nil](n.X) {
		return c.against(n.Op, n.X)
	}
	return func(item value) *ir.Expr { return c.compare(n.Op, left, item) }
}

// testing compiles count, any, all, none, one, keep and drop.
func (c *compiler) testing(n *syntax.Call) value {
	v, test := c.tested(n)
	if n.Function == "all" || n.Function == "drop" {
		passes := test.of
		test.of = func(item value) *ir.Expr { return c.Not(passes(item)) }
	}
	if n.Function == "keep" || n.Function == "drop" {
		return c.filter(v, test)
	}
	pieces := c.pieces(v)
	switch n.Function {
	case "any":
		return number(c.anyPasses(pieces, test))
	case "all", "none":
		return number(c.Not(c.anyPasses(pieces, test)))
	case "one":
		return number(c.Apply("==", c.countAll(pieces, test), whole(1)))
	}
	return number(c.countAll(pieces, test))
}

// anyPasses returns whether any item passes a test. For numbers that is said with ||, which can stop at a yes.
func (c *compiler) anyPasses(pieces []value, test each) *ir.Expr {
	if slices.ContainsFunc(pieces, func(piece value) bool { return piece.pool != nil }) {
		return c.Apply(">", c.countAll(pieces, test), whole(0))
	}
	found := ir.Truth(false)
	for _, piece := range pieces {
		found = c.Apply("||", found, test.of(piece))
	}
	return found
}

func (c *compiler) countAll(pieces []value, test each) *ir.Expr {
	count := whole(0)
	for _, piece := range pieces {
		count = c.Apply("+", count, c.count(piece, test))
	}
	return count
}

// count returns how many items of a number, a member or a pool pass a test.
func (c *compiler) count(piece value, test each) *ir.Expr {
	switch {
	case piece.pool == nil:
		return test.of(piece)
	case test.isArithmetic:
		return c.Ask(ir.Size, c.Filter(piece.pool, test.of(number(piece.pool.Item()))))
	}
	count := c.hide(number(whole(0)))
	c.eachDie(piece.pool, func(die value) {
		c.set(count, number(c.Apply("+", c.get(count).number, test.of(die))))
	})
	return c.reveal(count).number
}

// filter returns the items that pass a test.
func (c *compiler) filter(v value, test each) value {
	kept := value{unordered: true, several: v.several}
	for _, piece := range c.pieces(v) {
		switch {
		case piece.pool == nil:
			passing := c.ifPasses(piece, test)
			kept.items = append(kept.items, passing...)
			kept.unordered = kept.unordered && piece.member == nil
		case test.isArithmetic:
			kept.items = append(kept.items, value{pool: c.Filter(piece.pool, test.of(number(piece.pool.Item())))})
		default:
			kept.items = append(kept.items, c.gather(func(add func(value)) {
				c.eachDie(piece.pool, func(die value) { add(value{items: c.ifPasses(die, test)}) })
			}))
		}
	}
	return kept
}

// ifPasses returns a number or a member if it passes a test, and otherwise nothing.
func (c *compiler) ifPasses(item value, test each) []value {
	passes := test.of(item)
	switch yes, isKnown := passes.Constant(); {
	case isKnown && yes == 1:
		return []value{item}
	case isKnown:
		return nil
	case item.member != nil:
		c.failf("who is in a list cannot depend on dice; write for m in group, with an if inside")
	}
	return []value{{pool: c.List(c.Apply("when", passes, c.wholeTotal(item, "an item of a pool")))}}
}

// mapEach returns what a function gives for each item.
func (c *compiler) mapEach(v value, f each) value {
	const what = "what a pool's item becomes"
	mapped := value{unordered: !v.isList() || v.unordered}
	for _, piece := range c.pieces(v) {
		switch {
		case piece.pool == nil:
			mapped.items = append(mapped.items, number(f.of(piece)))
		case f.isArithmetic:
			worth := c.wholeTotal(number(f.of(number(piece.pool.Item()))), what)
			mapped.items = append(mapped.items, value{pool: c.Map(piece.pool, worth)})
		default:
			mapped.items = append(mapped.items, c.gather(func(add func(value)) {
				c.eachDie(piece.pool, func(die value) { add(number(c.wholeTotal(number(f.of(die)), what))) })
			}))
		}
	}
	return mapped
}

// gather returns the pool of all that a loop adds to it.
func (c *compiler) gather(loop func(add func(value))) value {
	all := c.hide(value{pool: c.List()})
	loop(func(v value) {
		c.set(all, value{items: []value{c.get(all), v}, unordered: true})
	})
	return c.reveal(all)
}
