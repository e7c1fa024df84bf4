package lang

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/model/lang/internal/ir"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
)

// This file refuses what would give a figure, but hardly the one that was meant.
// Most of it takes a total for its dice, or dice for their total.

// itemsOf compiles what a function looks into.
func (c *compiler) itemsOf(n syntax.Node) value { return c.asItems(c.value(n), n) }

// asItems refuses a total of several dice, which would count as one die.
func (c *compiler) asItems(v value, n syntax.Node) value {
	if v.added >= manyDice {
		syntax.Fail(n.Position(), "arithmetic has made a total of this, and its dice are needed; join pools like "+
			"[p, 2d8], take some away with without(p, cards), or change each with map(p, # + 1)")
	}
	if syntax.Is[*syntax.Field](n) && slices.ContainsFunc(v.items, func(own value) bool { return own.several != nil }) {
		c.merged = union(c.merged, []string{describe(n)})
	}
	return v
}

// asTotal refuses a list of numbers or of members' values in a comparison, where it would stand for its sum.
func (c *compiler) asTotal(v value, n syntax.Node) value {
	isDice := func(piece value) bool { return piece.pool != nil }
	if v.isList() && !v.unordered && (syntax.Is[*syntax.Field](n) || !slices.ContainsFunc(c.pieces(v), isDice)) {
		syntax.Fail(n.Position(), "this list could be about each item or about their total; write any(…), all(…) or "+
			"x in … for the items, or sum(…) for the total")
	}
	return v
}

// oneNumber compiles a whole number for which a list, such as a range, cannot stand.
func (c *compiler) oneNumber(n syntax.Node, what, advice string) *ir.Expr {
	v := c.value(n)
	if v.isList() && !v.unordered {
		syntax.Fail(n.Position(), "%s is one number, and this is a list; %s", what, advice)
	}
	return c.wholeTotal(v, what)
}

// mirrored gives the comparison that says the same with its sides swapped.
var mirrored = map[string]string{"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}

// splits reports whether the numbers in a span can both meet and miss a comparison with an edge.
func (c *compiler) splits(s span, op string, edge float64) bool {
	meets := func(face float64) bool {
		yes, _ := c.Apply(op, ir.Number(face), ir.Number(edge)).Constant()
		return yes == 1
	}
	return meets(s.low) != meets(s.high) || meets(s.low) != meets(min(max(math.Round(edge), s.low), s.high))
}

// refuseAmbiguous fails at several dice against a written number that one die can both meet and miss.
func (c *compiler) refuseAmbiguous(dice value, op string, against syntax.Node) {
	edge, isWritten := syntax.Written(against)
	if dice.several != nil && isWritten && mirrored[op] != "" && c.splits(*dice.several, op, edge) {
		c.failf("this could be about each die or about their total; write count(… %[1]s %[2]g) for the dice that "+
			"meet it, or sum(…) %[1]s %[2]g for the total", op, edge)
	}
}

// refuseTestOfTotals fails at a list of pools against a written number that tells only their totals apart.
func (c *compiler) refuseTestOfTotals(list value, op string, against syntax.Node) {
	edge, isWritten := syntax.Written(against)
	if !isWritten || list.unordered {
		return
	}
	splitsDice := func(item value) bool { return item.several == nil || c.splits(*item.several, op, edge) }
	splitsTotal := func(item value) bool {
		return item.pool != nil && c.splits(span{item.pool.Low, item.pool.High * item.pool.Most}, op, edge)
	}
	if !slices.ContainsFunc(list.items, splitsDice) && slices.ContainsFunc(list.items, splitsTotal) {
		c.failf("this goes die by die, and every die comes out the same against %g; for each roll's total, "+
			"put sum(…) around the roll, as in m.roll = sum(3d6)", edge)
	}
}

// refuseTwoRolls fails at highest(d20, d20) and highest(2, 4d6).
func (c *compiler) refuseTwoRolls(f string, from, count value) {
	if from.number != nil || count.several != nil || from.isOneDie() && count.pool != nil {
		c.failf("%s takes a pool and then how many to keep, like %s; "+
			"for one of two rolls, write max(a, b) or min(a, b)", f, signatures[f].example)
	}
}

// checkText finds the slips that show in the text alone.
func checkText(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Index:
		if place, isWritten := syntax.Written(n.Place); isWritten && place < 1 {
			syntax.Fail(n.Place.Position(), "places count from 1; write p[1] for the first, or min(p) for the lowest")
		}
	case *syntax.List:
		for _, item := range n.Items {
			if low, high, ok := writtenSides(item, "-"); ok && low < high {
				syntax.Fail(item.Position(), "this subtracts; for a range, write %g..%g", low, high)
			}
		}
	case *syntax.For:
		if from, to, ok := writtenSides(n.Over, ".."); ok && from > to {
			syntax.Fail(n.Over.Position(), "a range counts up, so this one is empty; write %g..%g", to, from)
		}
		checkLoopName(n)
	}
	return true
}

// writtenSides returns the numbers on each side of an operator, if a node is just that.
func writtenSides(node syntax.Node, op string) (x, y float64, ok bool) {
	n, isBinary := node.(*syntax.Binary)
	if !isBinary || n.Op != op {
		return 0, 0, false
	}
	x, xIsWritten := syntax.Written(n.X)
	y, yIsWritten := syntax.Written(n.Y)
	return x, y, xIsWritten && yIsWritten
}

// checkLoopName fails where a loop's own name is set, and the rest of the round does not read it.
func checkLoopName(loop *syntax.For) {
	var unread *syntax.Assign
	var visit func(node syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Assign:
			syntax.Inspect(visit, n.Value)
			if word, _ := dotted(n.Target); word == loop.Word {
				unread = n
			}
			return false
		case *syntax.While:
			syntax.Inspect(visit, n.Body...)
			syntax.Inspect(visit, n.Test) // which its next round reads
			return false
		case *syntax.Name:
			if n.Word == loop.Word {
				unread = nil
			}
		}
		return true
	}
	syntax.Inspect(visit, loop.Body...)
	if unread != nil {
		syntax.Fail(unread.Pos, "setting %s does not change what the loop goes over; for a changed pool, "+
			"write something like p = map(p, # == 1 ? d6 : #)", loop.Word)
	}
}
