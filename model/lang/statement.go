package lang

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/ir"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
	"github.com/teamodds/teamodds/sim"
)

const maxRounds = sim.MaxRounds

func (c *compiler) statements(nodes []syntax.Node) {
	outer := c.At
	for _, node := range nodes {
		c.At = node.Position()
		c.Spend(1)
		switch n := node.(type) {
		case *syntax.Assign:
			c.assign(n)
		case *syntax.If:
			c.ifElse(n)
		case *syntax.While:
			c.loop("round", func() *ir.Expr { return c.truth(n.Test) }, func() { c.statements(n.Body) })
		case *syntax.For:
			c.forEach(n)
		}
	}
	c.At = outer
}

func (c *compiler) ifElse(n *syntax.If) {
	then := func() { c.statements(n.Then) }
	if len(n.Else) == 0 {
		c.onlyIf(n.Test, then)
		return
	}
	c.branch(c.truth(n.Test), then, func() { c.statements(n.Else) })
}

// onlyIf compiles "if a && d20 > 10" as one if within another, so that the trials which fail a skip all the rest.
func (c *compiler) onlyIf(test syntax.Node, then func()) {
	if both, ok := test.(*syntax.Binary); ok && both.Op == "&&" && hasDice(both.Y) {
		c.onlyIf(both.X, func() { c.onlyIf(both.Y, then) })
		return
	}
	c.branch(c.truth(test), then, func() {})
}

// purposes starts what a story says that dice are rolled for, by the kind of assignment.
var purposes = map[string]string{"+": "to add to ", "-": "to take from "}

func (c *compiler) assign(n *syntax.Assign) {
	var key name
	switch target := n.Target.(type) {
	case *syntax.Name:
		key.word = target.Word
		c.setAt[key.word] = n.Pos
	case *syntax.Field:
		key = name{c.value(target.Of).member, target.Word}
		if key.member == nil {
			c.failf("only one member's %[1]s can be set; write for m in group, and set m.%[1]s", target.Word)
		}
	}
	c.For = purposes[n.Op] + model.Spaced(key.word)
	defer func() { c.For = "" }()
	if n.Op == "" {
		c.set(key, c.grown(c.value(n.Value), n))
		return
	}
	before := c.get(key)
	c.set(key, c.arithmetic(n.Op, quantity{before, c.total(before)}, c.quantity(n.Value)))
}

// grown returns what an assignment sets. In p = [p, d6] that is a pool with one more die, and not a list of two.
func (c *compiler) grown(v value, n *syntax.Assign) value {
	list, isList := n.Value.(*syntax.List)
	target, _ := dotted(n.Target)
	if !isList || target == "" {
		return v
	}
	isTarget := func(node syntax.Node) bool {
		full, _ := dotted(node)
		return full == target
	}
	for i, item := range list.Items {
		isPart := v.items[i].number != nil || v.items[i].member != nil || syntax.Any(item, syntax.Is[*syntax.Index])
		if !isPart && syntax.Any(item, isTarget) {
			v.items = c.pieces(v)
			v.unordered = !slices.ContainsFunc(v.items, func(piece value) bool { return piece.member != nil })
			break
		}
	}
	return v
}

func (c *compiler) forEach(n *syntax.For) {
	round := func(item value) {
		who := c.Who
		if item.member != nil {
			c.Who = item.member.Name
		}
		unbind := c.bind(n.Word, item)
		c.statements(n.Body)
		unbind()
		c.Who = who
	}
	if span, ok := n.Over.(*syntax.Binary); ok && span.Op == ".." {
		const what = "each end of a range"
		c.countUp(c.wholeTotal(c.value(span.X), what), c.wholeTotal(c.value(span.Y), what), round)
		return
	}
	switch over := c.value(n.Over); {
	case over.number != nil || over.member != nil:
		syntax.Fail(n.Over.Position(), "for goes over group, helpers, a list, a pool or a range like 1..n")
	case over.isList() && !over.unordered:
		for _, item := range over.items {
			round(item)
		}
	default:
		c.eachDie(c.wholePool(over), round)
	}
}
