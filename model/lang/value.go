package lang

import (
	"slices"

	"github.com/teamodds/teamodds/model/lang/internal/ir"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
)

// A value is what an expression gives: a number, a pool, a member, or else a list of values.
type value struct {
	number *ir.Expr
	pool   *ir.Pool
	member *Member
	items  []value
	// unordered marks a list that is a pool in pieces, and so is in no order of its own.
	unordered bool
	// several is set for several dice as they fell, and has the faces that one of them can show.
	several *span
	// added counts the dice that arithmetic has made one number of, up to manyDice.
	added int
}

const manyDice = 2

type span struct{ low, high float64 }

func number(e *ir.Expr) value { return value{number: e} }

func whole(n int) *ir.Expr { return ir.Number(float64(n)) }

func (v value) isList() bool { return v.number == nil && v.pool == nil && v.member == nil }

func (v value) isOneDie() bool { return v.pool != nil && v.pool.Most == 1 && v.several == nil }

func (v value) equals(other value) bool {
	if v.number != nil && other.number != nil {
		return ir.Same(v.number, other.number)
	}
	return v.number == other.number && v.pool == other.pool && v.member == other.member &&
		v.unordered == other.unordered && slices.EqualFunc(v.items, other.items, value.equals)
}

// maxItems bounds a list, with the lists in it.
const maxItems = 1000

// list returns a list, if it is not too long.
func (c *compiler) list(items []value) value {
	v := value{items: items}
	if len(c.pieces(v)) > maxItems {
		c.failf("a list has at most %d items", maxItems)
	}
	return v
}

// pieces returns the numbers, pools and members that a value is made of.
func (c *compiler) pieces(v value) []value {
	c.Spend(1)
	if !v.isList() {
		return []value{v}
	}
	var pieces []value
	for _, item := range v.items {
		pieces = append(pieces, c.pieces(item)...)
	}
	return pieces
}

// total returns a value as a number.
func (c *compiler) total(v value) *ir.Expr {
	switch {
	case v.number != nil:
		return v.number
	case v.pool != nil:
		return c.Ask(ir.Sum, v.pool)
	case v.member != nil:
		c.failf("a member stands where a number is needed; write one of their inputs, like m.bonus or group.bonus")
	}
	sum := whole(0)
	for _, item := range v.items {
		sum = c.Apply("+", sum, c.total(item))
	}
	return sum
}

// arithmetic applies an operator to the totals of two values.
func (c *compiler) arithmetic(op string, x, y quantity) value {
	result := number(c.Apply(op, x.total, y.total))
	result.added = min(x.dice()+y.dice(), manyDice)
	return result
}

// A quantity is a value with its total.
type quantity struct {
	value
	total *ir.Expr
}

// dice counts the dice in a value's total, up to manyDice.
func (v value) dice() int {
	switch {
	case v.isList() || v.pool != nil && v.pool.Most > 1:
		return manyDice
	case v.pool != nil:
		return max(v.added, 1)
	}
	return v.added
}

// wholeTotal is total for where a fraction makes no sense. what is like "a number of dice".
func (c *compiler) wholeTotal(v value, what string) *ir.Expr {
	e := c.total(v)
	if !e.Whole {
		c.failf("%s is a whole number, and this may not be; divide with //, or put floor(), "+
			"ceil() or round() around it",
			what)
	}
	return e
}

// known returns a whole number that is the same in every trial.
func (c *compiler) known(v value, what string) int {
	const farthest = 1e9
	x, isKnown := c.wholeTotal(v, what).Constant()
	if !isKnown || !(x >= -farthest && x <= farthest) {
		c.failf("%s must be a number up to %g that is known before any roll; write it with numbers and inputs",
			what, farthest)
	}
	return int(x)
}

const notTruth = "a number stands where a yes or no is needed; compare it with something, like total >= 10"

// truth compiles a yes or no.
func (c *compiler) truth(n syntax.Node) *ir.Expr {
	v := c.value(n)
	// In notation, d20>=15 counts one die, which is as good as a yes or no.
	if d, ok := n.(*syntax.Dice); ok && d.Success != nil && v.number.Low >= 0 && v.number.High <= 1 {
		return c.Apply("==", v.number, whole(1))
	}
	if v.number == nil || !v.number.Truth {
		syntax.Fail(n.Position(), notTruth)
	}
	return v.number
}

// poolOf returns all that a value is made of as one pool. If keep is not nil, only so many
// of its highest or lowest items matter.
func (c *compiler) poolOf(v value, keep *ir.Expr, lowest bool) *ir.Pool {
	var pools []*ir.Pool
	var fixed, varying []*ir.Expr
	for _, piece := range c.pieces(v) {
		if piece.pool != nil {
			pools = append(pools, piece.pool)
			continue
		}
		item := c.wholeTotal(piece, "an item of a pool")
		if _, isKnown := item.Constant(); isKnown {
			fixed = append(fixed, item)
		} else {
			varying = append(varying, c.Settle(item))
		}
	}
	pools = append(pools, c.sortIn(varying, keep, lowest)...)
	if len(fixed) > 0 || len(pools) == 0 {
		pools = append(pools, c.List(fixed...))
	}
	return c.Join(pools...)
}

// sortIn returns pools that hold some results, or those that matter as for poolOf.
// Many are sorted in one at a time, so that the solver never holds them all.
func (c *compiler) sortIn(items []*ir.Expr, keep *ir.Expr, lowest bool) []*ir.Pool {
	const few, mostRanked = 3, 5
	if len(items) > few && keep != nil && keep.High >= 1 && keep.High <= mostRanked && c.IsSmall() {
		return []*ir.Pool{c.List(c.best(items, int(keep.High), lowest)...)}
	}
	var pools []*ir.Pool
	for _, item := range items {
		pools = append(pools, c.List(item))
	}
	for len(pools) > few {
		pools[1] = c.Store(c.Join(pools[:2]...), keep, lowest)
		pools = pools[1:]
	}
	return pools
}

// best returns so many of the highest or the lowest items, by an insertion sort. Any that are absent come last.
func (c *compiler) best(items []*ir.Expr, count int, lowest bool) []*ir.Expr {
	better, worse := "max", "min"
	if lowest {
		better, worse = worse, better
	}
	var ranked []*ir.Expr
	for _, item := range items {
		for i, other := range ranked {
			ranked[i] = c.Settle(c.Apply("??", c.Apply(better, other, item), c.Apply("??", other, item)))
			item = c.Settle(c.Apply(worse, other, item))
		}
		if len(ranked) < count {
			ranked = append(ranked, item)
		}
	}
	return ranked
}

// wholePool is poolOf for where every item matters.
func (c *compiler) wholePool(v value) *ir.Pool { return c.poolOf(v, nil, false) }
