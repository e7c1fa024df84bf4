package lang

import (
	"maps"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/ir"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
)

// A signature is how many arguments a function takes, and an example of it.
type signature struct {
	least, most int
	example     string
}

var signatures = map[string]signature{
	"abs": {1, 1, "abs(x)"}, "floor": {1, 1, "floor(x / 2)"}, "ceil": {1, 1, "ceil(x / 2)"},
	"round": {1, 1, "round(x / 2)"}, "int": {1, 1, "int(x / 2)"},
	"min": {1, maxItems, "min(a, b) or min(4d6)"}, "max": {1, maxItems, "max(a, b) or max(4d6)"},
	"sum": {1, 2, "sum(3d6) or sum([a, b])"}, "size": {1, 1, "size(dice)"},
	"count": {1, 2, "count(5d10 >= 8)"}, "any": {1, 2, "any(5d6 == 6)"}, "all": {1, 2, "all(3d6 >= 4)"},
	"none": {1, 2, "none(5d6 == 1)"}, "one": {1, 2, "one(5d6 == 6)"},
	"keep": {1, 2, "keep(5d6 >= 4)"}, "drop": {1, 2, "drop(5d6 == 1)"}, "map": {2, 2, "map(dice, # * 2)"},
	"highest": {1, 2, "highest(4d6, 3)"}, "lowest": {1, 2, "lowest(4d6, 3)"},
	"roll": {2, 2, "roll(6, 4d6kh3)"}, "sets": {1, 1, "sets(5d6)"}, "straight": {1, 1, "straight(5d6)"},
	"without": {2, 2, "without(6d6, 4d6)"}, "wins": {2, 2, "wins(3d6, 2d6)"},
	"deal": {2, 2, "deal(5, deck(1..13, 4))"}, "deck": {2, 2, "deck(1..13, 4)"},
}

func checkCall(n *syntax.Call) {
	sign, known := signatures[n.Function]
	if !known {
		all := slices.Sorted(maps.Keys(signatures))
		if near, ok := model.Nearest(n.Function, all); ok {
			syntax.Fail(n.Pos, "there is no function %s; did you mean %q?", n.Function, near)
		}
		syntax.Fail(n.Pos, "there is no function %s; the functions are %s", n.Function, model.JoinWords(all, "and"))
	}
	if len(n.Arguments) < sign.least || len(n.Arguments) > sign.most {
		syntax.Fail(n.Pos, "%s cannot take %s; write it like %s",
			n.Function, model.Plural(len(n.Arguments), "value", "values"), sign.example)
	}
}

func (c *compiler) call(n *syntax.Call) value {
	checkCall(n)
	first, last := n.Arguments[0], n.Arguments[len(n.Arguments)-1]
	switch f := n.Function; {
	case ir.IsFunction(f):
		return number(c.Apply(f, c.number(first)))
	case slices.Contains(syntax.Testing, f):
		return c.testing(n)
	case f == "roll":
		return c.rollAgain(c.wholeTotal(c.value(first), "a number of rolls"), last)
	case len(n.Arguments) > 1 && (f == "min" || f == "max"):
		totals := make([]value, len(n.Arguments))
		for i, argument := range n.Arguments {
			totals[i] = number(c.number(argument))
		}
		return number(c.extreme(f, value{items: totals}))
	case f == "sum" && len(n.Arguments) == 1:
		return number(c.Apply("+", whole(0), c.total(c.value(first))))
	case len(n.Arguments) == 1:
		return c.functionOfOne(f, c.itemsOf(first))
	case f == "map":
		return c.mapEach(c.itemsOf(first), c.eachOf(last, c.number))
	case f == "sum":
		items := c.itemsOf(first)
		if !items.isList() && !syntax.Any(last, syntax.Is[*syntax.Item]) {
			c.failf("sum takes one list; write it like sum([a, b])")
		}
		return number(c.total(c.mapEach(items, c.eachOf(last, c.number))))
	case f == "deal":
		return c.functionOfTwo(f, c.value(first), c.itemsOf(last))
	case f == "wins":
		return c.functionOfTwo(f, c.itemsOf(first), c.itemsOf(last))
	}
	return c.functionOfTwo(n.Function, c.itemsOf(first), c.value(last))
}

func (c *compiler) functionOfOne(f string, v value) value {
	switch f {
	case "size":
		return number(c.size(v))
	case "min", "max":
		return number(c.extreme(f, v))
	case "sets":
		return severalOf(c.Sets(c.wholePool(v)))
	case "straight":
		return number(c.Ask(ir.Straight, c.wholePool(v)))
	}
	return c.functionOfTwo(f, v, number(whole(1)))
}

func (c *compiler) functionOfTwo(f string, x, y value) value {
	switch f {
	case "highest", "lowest":
		c.refuseTwoRolls(f, x, y)
		return c.keep(x, c.wholeTotal(y, "a number of dice to keep"), f == "lowest")
	case "without":
		return value{pool: c.Without(c.wholePool(x), c.wholePool(y)), several: x.several}
	case "wins":
		return number(c.Ask(ir.Wins, c.wholePool(x), c.wholePool(y)))
	case "deal":
		if y.number != nil {
			c.failf("deal needs a deck or a list, and this is one number; write it like %s", signatures[f].example)
		}
		return severalOf(c.Deal(c.wholeTotal(x, "a number of cards"), c.wholePool(y)))
	}
	cards := c.pieces(x)
	copies := max(c.known(y, "the number of each card"), 0)
	if copies*len(cards) > maxItems {
		c.failf("a deck has at most %d cards", maxItems)
	}
	return value{items: slices.Repeat(cards, copies)}
}

// severalOf returns a pool as a value, which is marked if it may have several items.
func severalOf(p *ir.Pool) value {
	if p.Most > 1 {
		return value{pool: p, several: &span{p.Low, p.High}}
	}
	return value{pool: p}
}

// keep returns so many of the highest items, or of the lowest.
func (c *compiler) keep(v value, count *ir.Expr, lowest bool) value {
	count = c.Settle(count)
	kept := value{pool: c.Keep(c.poolOf(v, count, lowest), count, lowest)}
	if count.High > 1 {
		kept.several = v.several
	}
	return kept
}

func (c *compiler) size(v value) *ir.Expr {
	size := whole(0)
	for _, piece := range c.pieces(v) {
		if piece.pool == nil {
			size = c.Apply("+", size, whole(1))
		} else {
			size = c.Apply("+", size, c.Ask(ir.Size, piece.pool))
		}
	}
	return size
}

// extreme returns the "min" or the "max" of all that a value is made of, or 0 if that is nothing.
func (c *compiler) extreme(f string, v value) *ir.Expr {
	question := ir.Highest
	if f == "min" {
		question = ir.Lowest
	}
	// An absent number makes the answer absent, while an empty pool is passed over.
	var ofNumbers, ofPools *ir.Expr
	for _, piece := range c.pieces(v) {
		switch {
		case piece.pool == nil && ofNumbers == nil:
			ofNumbers = c.total(piece)
		case piece.pool == nil:
			ofNumbers = c.Apply(f, ofNumbers, c.total(piece))
		case ofPools == nil:
			ofPools = c.Ask(question, piece.pool)
		default:
			next := c.Ask(question, piece.pool)
			ofPools = c.Settle(c.Apply(f, c.otherwise(ofPools, next), c.otherwise(next, ofPools)))
		}
	}
	switch {
	case ofNumbers == nil && ofPools == nil:
		return whole(0)
	case ofNumbers == nil:
		return c.otherwise(ofPools, whole(0))
	case ofPools == nil:
		return ofNumbers
	}
	ofNumbers = c.Settle(ofNumbers)
	return c.Apply(f, ofNumbers, c.otherwise(ofPools, ofNumbers))
}

// otherwise returns the extreme of a pool, or something else if the pool is empty.
func (c *compiler) otherwise(extreme, ifEmpty *ir.Expr) *ir.Expr {
	if !extreme.Optional {
		return extreme
	}
	return c.Apply("??", extreme, ifEmpty)
}

// rollAgain returns the pool of so many results of an expression.
func (c *compiler) rollAgain(count *ir.Expr, each syntax.Node) value {
	result := func() *ir.Expr { return c.wholeTotal(c.value(each), "each result") }
	if die, ok := c.OneDraw(" × "+describe(each), result); ok {
		return value{pool: c.Dice(die.Name(), count, whole(1), ir.Always(die))}
	}
	if times, isKnown := count.Constant(); isKnown && times <= maxWrittenOut {
		all := value{unordered: true}
		for i := 0; float64(i) < times; i++ {
			all.items = append(all.items, number(result()))
		}
		return all
	}
	return c.gather(func(add func(value)) {
		c.countUp(whole(1), count, func(value) { add(number(result())) })
	})
}
