package lang

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/ir"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
)

// value compiles an expression.
func (c *compiler) value(node syntax.Node) value {
	outer := c.At
	c.At = node.Position()
	c.Spend(1)
	v := c.valueOf(node)
	c.At = outer
	return v
}

func (c *compiler) valueOf(node syntax.Node) value {
	switch n := node.(type) {
	case *syntax.Number:
		return number(ir.Number(n.Value))
	case *syntax.Bool:
		return number(ir.Truth(n.Value))
	case *syntax.Nil:
		return number(ir.Absent())
	case *syntax.Name, *syntax.Field:
		return c.named(n)
	case *syntax.Item:
		if c.item == nil {
			c.failf("# stands for each item only in a function's last place, as in count(dice, # >= 8)")
		}
		return *c.item
	case *syntax.Index:
		return c.index(c.itemsOf(n.Of), c.oneNumber(n.Place, "a place", "for several dice, write highest(p, 2)"))
	case *syntax.Unary:
		if n.Op == "!" {
			return number(c.Not(c.truth(n.X)))
		}
		return number(c.Apply(n.Op, whole(0), c.number(n.X)))
	case *syntax.Binary:
		return c.binary(n)
	case *syntax.Conditional:
		return c.conditional(n)
	case *syntax.Let:
		defer c.bind(n.Word, c.value(n.Value))()
		return c.value(n.Body)
	case *syntax.Call:
		return c.call(n)
	case *syntax.List:
		return c.list(c.values(n.Items))
	case *syntax.Group:
		return c.group(n)
	case *syntax.Dice:
		return c.dice(n)
	}
	panic("a statement stands where the parser allows only an expression")
}

func (c *compiler) values(nodes []syntax.Node) []value {
	values := make([]value, len(nodes))
	for i, n := range nodes {
		values[i] = c.value(n)
	}
	return values
}

// number compiles an expression in which a pool stands for its total.
func (c *compiler) number(n syntax.Node) *ir.Expr { return c.quantity(n).total }

func (c *compiler) quantity(n syntax.Node) quantity {
	if span, ok := n.(*syntax.Binary); ok && span.Op == ".." {
		syntax.Fail(n.Position(), "a range cannot be used here; write x in 1..3, or sum(1..3) for its total")
	}
	v := c.value(n)
	outer := c.At
	c.At = n.Position()
	total := c.total(v)
	c.At = outer
	return quantity{v, total}
}

// dotted returns a name like sneak.margin as one text, and its first word. It is empty for anything else.
func dotted(node syntax.Node) (full, first string) {
	switch n := node.(type) {
	case *syntax.Name:
		return n.Word, n.Word
	case *syntax.Field:
		if full, first := dotted(n.Of); full != "" {
			return full + "." + n.Word, first
		}
	}
	return "", ""
}

func (c *compiler) named(node syntax.Node) value {
	full, first := dotted(node)
	_, isOwn := c.names.get(name{word: first})
	field, isField := node.(*syntax.Field)
	switch {
	case full != "" && c.outer != nil && (!isOwn || isField):
		return number(c.lookUp(full))
	case isField:
		return c.field(c.value(field.Of), field.Word)
	}
	return c.get(name{word: first})
}

func (c *compiler) lookUp(full string) *ir.Expr {
	key := model.Fold(full)
	if e := c.read[key]; e != nil {
		return e
	}
	found, err := c.outer.LookUp(full)
	if err != nil {
		c.failf("%v", err)
	}
	e := ir.Outer(found.Var, found.Truth, found.Bound)
	if found.After != 0 {
		return c.Apply("when", c.Apply(">", ir.Outer(found.After, false, found.Bound), whole(0)), e)
	}
	if found.Zeroed {
		e = c.Apply("??", e, whole(0))
	}
	c.read[key] = e
	return e
}

func (c *compiler) get(key name) value {
	b, isSet := c.names.get(key)
	switch {
	case !isSet:
		c.failf("%v is read here before it is set; give it a value first", key)
	case b.unsure:
		c.failf("%v may not be set when it is read here; give it a value before the if or the loop that sets it", key)
	}
	return b.value
}

// field returns a member's value, or the list of several members'.
func (c *compiler) field(of value, word string) value {
	if of.member != nil {
		return c.get(name{of.member, word})
	}
	if !of.isList() {
		c.failf("there is no member here to have a .%s; a list like helpers may be too short", word)
	}
	values := make([]value, len(of.items))
	for i, item := range of.items {
		values[i] = c.field(item, word)
	}
	return c.list(values)
}

// index returns a list's item, or a pool's die from the highest.
func (c *compiler) index(of value, place *ir.Expr) value {
	if !of.isList() || of.unordered {
		place = c.Settle(c.Apply("??", place, whole(0)))
		skip := c.Apply("-", place, whole(1))
		take := c.Settle(c.Apply("min", place, whole(1)))
		if at, isKnown := place.Constant(); isKnown && at == 1 {
			return number(c.extreme("max", of))
		}
		return number(c.Ask(ir.Sum, c.Skip(c.poolOf(of, place, false), skip, take)))
	}
	if at, isKnown := place.Constant(); isKnown {
		if at >= 1 && at <= float64(len(of.items)) {
			return of.items[int(at)-1]
		}
		return number(whole(0))
	}
	place = c.Settle(place)
	found := whole(0)
	for i, item := range of.items {
		found = c.Apply("?:", c.Apply("==", place, whole(i+1)), c.total(item), found)
	}
	return number(found)
}

func hasDice(n syntax.Node) bool {
	return syntax.Any(n, func(inner syntax.Node) bool {
		call, isCall := inner.(*syntax.Call)
		return syntax.Is[*syntax.Dice](inner) || isCall && call.Function == "deal"
	})
}

func (c *compiler) binary(n *syntax.Binary) value {
	switch {
	case n.Op == "..":
		return c.rangeOf(n)
	case n.Op == "&&" || n.Op == "||":
		return c.logic(n)
	case syntax.IsComparison(n.Op):
		return number(c.comparison(n))
	}
	if n.Op != "??" {
		return c.arithmetic(n.Op, c.quantity(n.X), c.quantity(n.Y))
	}
	x := c.number(n.X)
	if hasDice(n.Y) {
		x = c.Settle(x)
		return c.choose(c.Present(x), func() value { return number(x) }, func() value { return number(c.number(n.Y)) })
	}
	return number(c.Apply(n.Op, x, c.number(n.Y)))
}

// logic compiles && and ||. Dice on the right are rolled only if the left leaves the answer open.
func (c *compiler) logic(n *syntax.Binary) value {
	x := c.truth(n.X)
	if !hasDice(n.Y) {
		return number(c.Apply(n.Op, x, c.truth(n.Y)))
	}
	right := func() value { return number(c.truth(n.Y)) }
	decided := func() value { return number(ir.Truth(n.Op == "||")) }
	if n.Op == "&&" {
		return c.choose(x, right, decided)
	}
	return c.choose(x, decided, right)
}

func (c *compiler) conditional(n *syntax.Conditional) value {
	test := c.truth(n.Test)
	if hasDice(n.Yes) || hasDice(n.No) {
		return c.choose(test, func() value { return c.value(n.Yes) }, func() value { return c.value(n.No) })
	}
	yes, no := c.value(n.Yes), c.value(n.No)
	if yes.number != nil && no.number != nil || test.UsesItem() {
		return number(c.Apply("?:", test, c.total(yes), c.total(no)))
	}
	return c.choose(test, func() value { return yes }, func() value { return no })
}

func (c *compiler) rangeOf(n *syntax.Binary) value {
	low := c.known(c.value(n.X), "each end of this range")
	high := c.known(c.value(n.Y), "each end of this range")
	if high-low >= maxItems {
		c.failf("a list has at most %d items", maxItems)
	}
	var items []value
	for i := low; i <= high; i++ {
		items = append(items, number(whole(i)))
	}
	return c.list(items)
}

// comparison compiles one of totals.
func (c *compiler) comparison(n *syntax.Binary) *ir.Expr {
	x := c.asTotal(c.value(n.X), n.X)
	c.refuseAmbiguous(x, n.Op, n.Y)
	if syntax.Is[*syntax.Nil](n.X) && (n.Op == "==" || n.Op == "!=") {
		return c.against(n.Op, n.X)(c.value(n.Y))
	}
	if _, isWritten := syntax.Written(n.X); isWritten && mirrored[n.Op] != "" {
		y := c.asTotal(c.value(n.Y), n.Y)
		c.refuseAmbiguous(y, mirrored[n.Op], n.X)
		return c.Apply(n.Op, x.number, c.total(y))
	}
	if x.member == nil {
		x = number(c.total(x))
	}
	return c.against(n.Op, n.Y)(x)
}

// against compiles the right side of a comparison, once, and returns the test for what is on its left.
func (c *compiler) against(op string, right syntax.Node) func(value) *ir.Expr {
	switch {
	case op == "in":
		return c.among(right)
	case op == "not in":
		among := c.among(right)
		return func(v value) *ir.Expr {
			if v.member != nil {
				return c.Not(among(v))
			}
			x := c.Settle(c.total(v))
			return c.Apply("&&", c.Present(x), c.Not(among(number(x))))
		}
	case syntax.Is[*syntax.Nil](right) && (op == "==" || op == "!="):
		return func(v value) *ir.Expr { return c.Apply(op, c.Present(c.total(v)), whole(0)) }
	}
	return c.againstTotal(op, c.asTotal(c.value(right), right))
}

func (c *compiler) againstTotal(op string, y value) func(value) *ir.Expr {
	if y.member == nil {
		y = number(c.total(y))
	}
	return func(x value) *ir.Expr { return c.compare(op, x, y) }
}

func (c *compiler) compare(op string, x, y value) *ir.Expr {
	if x.member != nil && y.member != nil && (op == "==" || op == "!=") {
		return ir.Truth(x.member == y.member == (op == "=="))
	}
	return c.Apply(op, c.total(x), c.total(y))
}

// among returns the test for being in a range, a list or a pool.
func (c *compiler) among(right syntax.Node) func(value) *ir.Expr {
	if span, ok := right.(*syntax.Binary); ok && span.Op == ".." {
		low, high := c.Settle(c.number(span.X)), c.Settle(c.number(span.Y))
		return func(v value) *ir.Expr {
			x := c.Settle(c.total(v))
			inside := c.Apply("&&", c.Apply(">=", x, low), c.Apply("<=", x, high))
			if x.Whole {
				return inside
			}
			return c.Apply("&&", inside, c.Apply("==", x, c.Apply("round", x)))
		}
	}
	list := c.value(right)
	if list.number != nil || list.member != nil {
		syntax.Fail(right.Position(), "after in, write a list like [1, 2] or a range like 1..3")
	}
	return func(x value) *ir.Expr {
		if x.member == nil {
			x = number(c.Settle(c.total(x)))
		}
		found := ir.Truth(false)
		for _, piece := range c.pieces(list) {
			if piece.pool == nil {
				found = c.Apply("||", found, c.compare("==", x, piece))
				continue
			}
			equal := c.Filter(piece.pool, c.compare("==", number(piece.pool.Item()), x))
			found = c.Apply("||", found, c.Apply(">", c.Ask(ir.Size, equal), whole(0)))
		}
		return found
	}
}
