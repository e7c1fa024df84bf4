package lang

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model/lang/internal/ir"
)

// A shape is how a value is laid out in variables, to be handed on by a branch or a loop.
// A pool is its total and its words, of which only what is needed later gets into the plan.
type shape struct {
	kind  shapeKind
	items []shape
	// extent bounds the value, taken as a pool.
	extent ir.Extent
	// added is the most dice that arithmetic may have made the value of.
	added int
}

type shapeKind int

const (
	unsetShape shapeKind = iota
	truthShape
	numberShape
	listShape
	poolShape
)

func (c *compiler) shapeOf(v value) shape {
	switch {
	case v.member != nil:
		c.failf("which member a name holds cannot depend on dice; keep one of their numbers in it instead")
	case v.pool != nil:
		return shape{kind: poolShape, extent: v.pool.Extent, added: v.added}
	case v.number != nil:
		s := shape{kind: numberShape, extent: ir.Extent{Low: v.number.Low, High: v.number.High, Most: 1}}
		s.added = v.added
		if v.number.Truth {
			s.kind = truthShape
		}
		return s
	}
	s := shape{kind: listShape}
	for _, item := range v.items {
		inner := c.shapeOf(item)
		s.items = append(s.items, inner)
		most := s.extent.Most + inner.extent.Most
		s.extent = s.extent.Union(inner.extent)
		s.extent.Most = most
	}
	if v.unordered {
		return shape{kind: poolShape, extent: s.extent}
	}
	return s
}

// fitting returns the least shape that holds a value of either.
func (s shape) fitting(other shape) shape {
	both := shape{kind: poolShape, extent: s.extent.Union(other.extent), added: max(s.added, other.added)}
	switch {
	case s.kind == unsetShape:
		return other
	case other.kind == unsetShape:
		return s
	case s.kind <= numberShape && other.kind <= numberShape:
		both.kind = max(s.kind, other.kind)
	case s.kind == listShape && other.kind == listShape && len(s.items) == len(other.items):
		both.kind = listShape
		for i, item := range s.items {
			both.items = append(both.items, item.fitting(other.items[i]))
		}
	}
	return both
}

// outgrowing returns the shape without any bound of a pool that has moved since an earlier
// shape. Such a bound may move again in every round.
func (s shape) outgrowing(before shape) shape {
	if s.kind != before.kind {
		return s
	}
	if s.extent.Low < before.extent.Low {
		s.extent.Low = -ir.MaxValue
	}
	if s.extent.High > before.extent.High {
		s.extent.High = ir.MaxValue
	}
	if s.extent.Most > before.extent.Most {
		s.extent.Most = math.Inf(1)
	}
	s.items = slices.Clone(s.items)
	for i, item := range s.items {
		s.items[i] = item.outgrowing(before.items[i])
	}
	return s
}

func (s shape) equals(other shape) bool {
	if s.kind == poolShape && s.extent != other.extent {
		return false
	}
	return s.kind == other.kind && s.added == other.added && slices.EqualFunc(s.items, other.items, shape.equals)
}

// shapeIn returns the shape of a name's value, if it has one.
func (c *compiler) shapeIn(set names, key name) shape {
	if b, isSet := set.get(key); isSet {
		return c.shapeOf(b.value)
	}
	return shape{}
}

// unset returns what a name of this shape holds in the trials that have not set it.
func (s shape) unset() value {
	switch s.kind {
	case truthShape:
		return number(ir.Truth(false))
	case listShape:
		var list value
		for _, item := range s.items {
			list.items = append(list.items, item.unset())
		}
		return list
	}
	return number(ir.Absent())
}

// layOut returns the numbers that hold a value in a shape.
func (c *compiler) layOut(v value, s shape) []*ir.Expr {
	if s.kind == listShape {
		var all []*ir.Expr
		for i, item := range s.items {
			all = append(all, c.layOut(v.items[i], item)...)
		}
		return all
	}
	total := c.wholeTotal(v, "what an if or a loop sets")
	if s.kind != poolShape {
		return []*ir.Expr{total}
	}
	return append([]*ir.Expr{total}, c.WordsOf(c.wholePool(v), s.extent)...)
}

// layOutNames is layOut for the values of several names.
func (c *compiler) layOutNames(set names, keys []name, shapes map[name]shape) []*ir.Expr {
	var all []*ir.Expr
	for _, key := range keys {
		b, isSet := set.get(key)
		if !isSet {
			b.value = shapes[key].unset()
		}
		all = append(all, c.layOut(b.value, shapes[key])...)
	}
	return all
}

// rebuild returns the value of a shape whose numbers next gives, one by one.
func (c *compiler) rebuild(s shape, next func(truth bool) *ir.Expr) value {
	v := value{added: s.added}
	switch s.kind {
	case listShape:
		for _, item := range s.items {
			v.items = append(v.items, c.rebuild(item, next))
		}
	case poolShape:
		total := next(false)
		words := make([]*ir.Expr, s.extent.Words())
		for i := range words {
			words[i] = next(false)
		}
		v.pool = c.Stored(words, s.extent, total)
	default:
		v.number = next(s.kind == truthShape)
	}
	return v
}

// newHidden returns a name that no text can write.
func (c *compiler) newHidden() name {
	c.hidden++
	return name{word: "#" + strconv.Itoa(c.hidden)}
}

// hide gives a value a name of the compiler's own, so that branches and loops hand it on.
func (c *compiler) hide(v value) name {
	key := c.newHidden()
	c.set(key, v)
	return key
}

// reveal returns the value of such a name, and forgets the name.
func (c *compiler) reveal(key name) value {
	defer c.names.forget(key)
	return c.names.valueOf(key)
}

// choose returns one of two values, and compiles each to be worked out only if it is chosen.
func (c *compiler) choose(test *ir.Expr, yes, no func() value) value {
	chosen := c.newHidden()
	c.branch(test, func() { c.set(chosen, yes()) }, func() { c.set(chosen, no()) })
	return c.reveal(chosen)
}

// path compiles what one way through a branch or a loop does. It changes the names given, and returns them.
func (c *compiler) path(block *ir.Block, from names, compile func()) names {
	c.Spend(from.count / 4)
	c.names = from
	c.Within(block, compile)
	return c.names
}

// branch compiles one thing for the trials where a test is a yes, and another for the rest.
func (c *compiler) branch(test *ir.Expr, yes, no func()) {
	if known, isKnown := test.Constant(); isKnown {
		if known == 1 {
			yes()
		} else {
			no()
		}
		return
	}
	test = c.Settle(test)
	before := c.names
	yesBlock, noBlock := &ir.Block{}, &ir.Block{}
	afterYes := c.path(yesBlock, before.clone(), yes)
	afterNo := c.path(noBlock, before, no)

	keys := changed(afterYes, afterNo)
	shapes := map[name]shape{}
	for _, key := range keys {
		shapes[key] = c.shapeIn(afterYes, key).fitting(c.shapeIn(afterNo, key))
	}
	var ifYes, ifNo []*ir.Expr
	c.Within(yesBlock, func() { ifYes = c.layOutNames(afterYes, keys, shapes) })
	c.Within(noBlock, func() { ifNo = c.layOutNames(afterNo, keys, shapes) })
	joined := c.Branch(test, yesBlock, noBlock, ifYes, ifNo)
	next := func(bool) *ir.Expr {
		e := joined[0]
		joined = joined[1:]
		return e
	}
	c.names = afterNo
	for _, key := range keys {
		b := binding{value: c.rebuild(shapes[key], next), unsure: !afterYes.isSure(key) || !afterNo.isSure(key)}
		if x, y := afterYes.valueOf(key), afterNo.valueOf(key); x.number == nil && y.number == nil {
			b.several = cmp.Or(x.several, y.several)
		}
		c.names.put(key, b)
	}
}

// loop compiles a body that runs for as long as a test is a yes. The test is compiled twice.
//
// Which names a round changes, and to what shape, is known only once it is compiled. So
// it is compiled again with those carried, until no more turn up.
func (c *compiler) loop(title string, test func() *ir.Expr, body func()) {
	first := test()
	known, isKnown := first.Constant()
	if isKnown && known == 0 {
		return
	}
	before := c.names
	shapes := map[name]shape{}
	var keys []name
	for {
		carried := []*ir.Expr{c.Carried(true)}
		atHead := before.clone()
		for _, key := range keys {
			v := c.rebuild(shapes[key], func(truth bool) *ir.Expr {
				carried = append(carried, c.Carried(truth))
				return carried[len(carried)-1]
			})
			atHead.put(key, binding{value: v, unsure: !before.isSure(key)})
		}
		block := &ir.Block{}
		var again *ir.Expr
		atEnd := c.path(block, atHead.clone(), func() {
			body()
			again = test()
		})
		if c.widen(shapes, atHead, atEnd) {
			keys = slices.SortedFunc(maps.Keys(shapes), name.compare)
			continue
		}
		if known, isKnown := again.Constant(); isKnown && known == 1 {
			c.failf("this loop can never end; make its test something that a round changes")
		}
		next := []*ir.Expr{again}
		c.Within(block, func() { next = append(next, c.layOutNames(atEnd, keys, shapes)...) })
		c.Loop(title, block, carried, append([]*ir.Expr{first}, c.layOutNames(before, keys, shapes)...), next)
		c.names = atHead
		for _, key := range keys {
			// A loop whose test begins as a yes plays at least one round.
			if isKnown && atEnd.isSure(key) {
				c.names.put(key, binding{value: c.names.valueOf(key)})
			}
		}
		return
	}
}

// widen makes shapes fit what a round changes, and reports whether they had to change for that.
func (c *compiler) widen(shapes map[name]shape, atHead, atEnd names) bool {
	grew := false
	for _, key := range changed(atHead, atEnd) {
		fitting := c.shapeIn(atHead, key).fitting(c.shapeIn(atEnd, key)).fitting(shapes[key])
		fitting = fitting.outgrowing(shapes[key])
		grew = grew || !fitting.equals(shapes[key])
		shapes[key] = fitting
	}
	return grew
}

// maxWrittenOut is the most rounds of a loop over numbers that are compiled one by one.
const maxWrittenOut = 50

// countUp compiles a body for each whole number from one to another.
func (c *compiler) countUp(from, to *ir.Expr, body func(value)) {
	low, lowIsKnown := from.Constant()
	high, highIsKnown := to.Constant()
	if lowIsKnown && highIsKnown && !(high-low >= maxWrittenOut) {
		for i := 0.0; i <= high-low; i++ {
			body(number(ir.Number(low + i)))
		}
		return
	}
	if lowIsKnown && highIsKnown {
		outer := c.rounds
		c.rounds *= high - low + 1
		defer func() { c.rounds = outer }()
	}
	if c.rounds > maxRounds {
		c.failf("a loop has at most %d rounds, counting those of the loops around it", maxRounds)
	}
	to = c.Settle(to)
	counter := c.hide(number(from))
	c.loop("", func() *ir.Expr { return c.Apply("<=", c.get(counter).number, to) }, func() {
		i := c.get(counter)
		c.set(counter, number(c.Apply("+", i.number, whole(1))))
		body(i)
	})
	c.reveal(counter)
}

// eachDie compiles a body for each die of a pool, from the highest. For a few dice it is
// written out, which gives each a variable and stores no pool.
func (c *compiler) eachDie(p *ir.Pool, body func(value)) {
	if p.Most > maxDiceWrittenOut || !c.IsSmall() {
		c.loopOverDice(p, body)
		return
	}
	p = c.InOrder(p)
	size := c.Settle(c.size(value{pool: p}))
	for place := 0; float64(place) < p.Most; place++ {
		if !c.IsSmall() {
			c.loopOverDice(c.Skip(p, whole(place), nil), body)
			return
		}
		die := value{pool: c.Skip(p, whole(place), whole(1))}
		c.branch(c.Apply(">", size, whole(place)), func() { body(number(c.extreme("max", die))) }, func() {})
	}
}

// maxDiceWrittenOut is the most dice of a pool whose loop is written out.
const maxDiceWrittenOut = 50

func (c *compiler) loopOverDice(p *ir.Pool, body func(value)) {
	left := c.hide(value{pool: p})
	c.loop("", func() *ir.Expr { return c.Apply(">", c.size(c.get(left)), whole(0)) }, func() {
		dice := c.get(left).pool
		c.set(left, value{pool: c.Skip(dice, whole(1), nil)})
		body(number(c.extreme("max", value{pool: dice})))
	})
	c.reveal(left)
}
