package lang

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model/lang/internal/ir"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
	"github.com/teamodds/teamodds/sim/dice"
)

// dice compiles a group of dice with its suffixes.
func (c *compiler) dice(n *syntax.Dice) value {
	count := c.wholeTotal(c.value(n.Count), "a number of dice")
	sides := whole(6)
	if n.Sides != nil {
		sides = c.oneNumber(n.Sides, "a number of sides", "for faces of your own, write d[1..6]")
	}
	v := value{pool: c.Dice(dieName(n, sides), count, sides, c.dieOf(n, sides))}
	if written, isWritten := syntax.Written(n.Count); !isWritten || written > 1 {
		v.several = &span{v.pool.Low, v.pool.High}
	}
	if n.Keep != nil {
		v = c.keepSuffix(v, *n.Keep, n.Count)
	}
	if n.Success == nil {
		return v
	}
	passing := func(t *syntax.Test) *ir.Expr {
		return c.Ask(ir.Size, c.Filter(v.pool, c.Apply(t.Op, v.pool.Item(), whole(t.Number))))
	}
	if n.Failure == nil {
		return number(passing(n.Success))
	}
	if n.Explodes && !n.Compounds {
		return number(c.Apply("-", passing(n.Success), passing(n.Failure)))
	}
	item := v.pool.Item()
	worth := c.Apply("-", c.Apply(n.Success.Op, item, whole(n.Success.Number)),
		c.Apply(n.Failure.Op, item, whole(n.Failure.Number)))
	return number(c.Ask(ir.Sum, c.Map(v.pool, worth)))
}

// dieName is a die as it was written, but for sides in brackets that are known: d8! for d(m.trait)!.
func dieName(n *syntax.Dice, sides *ir.Expr) string {
	known, isKnown := sides.Constant()
	if !isKnown || syntax.Is[*syntax.Number](n.Sides) || !strings.HasPrefix(n.DieText, "d(") {
		return n.DieText
	}
	return fmt.Sprintf("d%g%s", known, n.DieText[strings.LastIndex(n.DieText, ")")+1:])
}

// keepSuffix keeps or drops some of a value's items. size is what was written for their number.
func (c *compiler) keepSuffix(v value, keep syntax.Keep, size syntax.Node) value {
	asked, isAskedWritten := syntax.Written(keep.Count)
	all, isAllWritten := syntax.Written(size)
	switch {
	case !isAskedWritten || !isAllWritten || all == 0:
	case keep.Drop && asked > all:
		c.failf("drop from 0 to all %g of the dice", all)
	case !keep.Drop && (asked < 1 || asked > all):
		c.failf("keep from 1 to all %g of the dice", all)
	}
	count := c.wholeTotal(c.value(keep.Count), "a number of dice to keep or drop")
	if keep.Drop {
		return c.keep(v, c.Apply("-", c.size(v), c.Apply("max", count, whole(0))), !keep.Lowest)
	}
	return c.keep(v, count, keep.Lowest)
}

// group compiles {a, b}kh1. Each roll in it counts as its total, unless it is the only one.
func (c *compiler) group(n *syntax.Group) value {
	if len(n.Items) == 1 {
		return c.keepSuffix(c.value(n.Items[0]), n.Keep, n)
	}
	var totals value
	for _, item := range n.Items {
		totals.items = append(totals.items, number(c.number(item)))
	}
	count, _ := syntax.Written(n.Keep.Count)
	switch keepsOne := count == 1 && !n.Keep.Drop; {
	case keepsOne && n.Keep.Lowest:
		return number(c.extreme("min", totals))
	case keepsOne:
		return number(c.extreme("max", totals))
	}
	return c.keepSuffix(totals, n.Keep, &syntax.Number{Value: float64(len(n.Items))})
}

// A dieKey tells apart the dice whose faces are known.
type dieKey struct {
	node  *syntax.Dice
	faces string
}

// dieOf returns the maker of a group's die.
func (c *compiler) dieOf(n *syntax.Dice, sides *ir.Expr) ir.Die {
	faces := c.facesOf(n)
	build := func(sides int) (dice.Pool, error) { return newDie(n, sides, faces) }
	known, isKnown := sides.Constant()
	if !isKnown {
		return build
	}
	// A loop that is written out rolls the same die many times.
	key := dieKey{n, fmt.Sprint(known, faces)}
	if _, isMade := c.dies[key]; !isMade {
		one, err := build(int(min(max(known, 0), ir.MaxValue)))
		if err != nil {
			c.failf("%v", err)
		}
		c.Spend(dieWork(one))
		c.dies[key] = one
	}
	one := c.dies[key]
	return func(int) (dice.Pool, error) { return one, nil }
}

// dieWork is what making a die counts for in the compiler's work.
func dieWork(one dice.Pool) int { return (one.Die.High() - one.Die.Low()) * 2 }

// facesOf returns the faces of a die that lists them, or nil.
func (c *compiler) facesOf(n *syntax.Dice) []int {
	if n.Faces == nil {
		return nil
	}
	var faces []int
	for _, face := range c.pieces(c.value(n.Faces)) {
		faces = append(faces, c.known(face, "each face of a die"))
	}
	if len(faces) == 0 || slices.Max(faces)-slices.Min(faces) > ir.MaxReach {
		c.failf("a die lists at least one face, and its faces are at most %d apart", ir.MaxReach)
	}
	return faces
}

// newDie returns one die of a group, with all that its suffixes do to a die by itself.
func newDie(n *syntax.Dice, sides int, faces []int) (dice.Pool, error) {
	const maxDigits = 4
	var die *dice.Dice
	switch {
	case faces != nil:
		die = dice.Listed(faces)
	case n.Digits > maxDigits:
		return dice.Pool{}, fmt.Errorf("a die like d66 has at most %d digits", maxDigits)
	case n.Digits > 0:
		die = digitDie(n.Digits)
	case sides < 1 || sides > ir.MaxSides:
		return dice.Pool{}, fmt.Errorf("a die has from 1 to %d sides, not %d", ir.MaxSides, sides)
	default:
		die = dice.Plain(1, sides)
	}
	top := die.High()
	var err error
	if n.Reroll != nil {
		die, err = rerolled(die, *n.Reroll, n.Once)
	}
	if err != nil {
		return dice.Pool{}, err
	}
	if n.Floor != 0 {
		die = floored(die, n.Floor)
	}
	if !n.Explodes {
		return dice.Pool{Die: die}, nil
	}
	one := dice.Pool{Die: die, Explodes: true, Again: cmp.Or(n.ExplodesFrom, top)}
	// Keeping takes each die with its further rolls.
	return exploding(one, n.Compounds || n.Keep != nil)
}

func outcomeOf(die *dice.Dice, h dice.Hand) int {
	outcome, _ := die.Play(h)
	return outcome
}

// digitDie returns a d6 for each digit, as in d66.
func digitDie(digits int) *dice.Dice {
	odds := dice.Certain(0)
	for range digits {
		odds = odds.Map(func(sofar int) int { return 10 * sofar }).Plus(dice.Uniform(1, 6))
	}
	return dice.New("", odds, func(h dice.Hand) int {
		face := 0
		for range digits {
			face = 10*face + h.Roll(6)
		}
		return face
	})
}

func rerolled(die *dice.Dice, again syntax.Test, once bool) (*dice.Dice, error) {
	odds := die.Odds()
	chance := 0.0
	for i, p := range odds.P {
		if again.Passes(odds.Low + i) {
			chance += p
			odds.P[i] = 0
		}
	}
	if !once && slices.Max(odds.P) == 0 {
		return nil, errors.New("every face would be rolled again for ever; write ro to roll again once")
	}
	for i := range odds.P {
		if once {
			odds.P[i] += chance * die.Chance(odds.Low+i)
		} else {
			odds.P[i] /= 1 - chance
		}
	}
	return dice.New("", odds, func(h dice.Hand) int {
		face := outcomeOf(die, h)
		for rolls := 0; again.Passes(face) && (rolls == 0 || !once); rolls++ {
			face = outcomeOf(die, dice.Further(h))
		}
		return face
	}), nil
}

func floored(die *dice.Dice, floor int) *dice.Dice {
	raise := func(face int) int { return max(face, floor) }
	return dice.New("", die.Odds().Map(raise), func(h dice.Hand) int { return raise(outcomeOf(die, h)) })
}

// exploding checks a die that explodes. If it compounds, the result is one die with all its further rolls.
func exploding(one dice.Pool, compounds bool) (dice.Pool, error) {
	faces := one.Faces()
	lowest := faces[len(faces)-1]
	if lowest >= one.Again {
		return one, errors.New("this die would explode for ever, since every face is rolled again")
	}
	if faces[0] < one.Again {
		return dice.Pool{Die: one.Die}, nil
	}
	// The lowest face that explodes must be one that can show.
	for one.Die.Chance(one.Again) == 0 {
		one.Again++
	}
	if ir.Reach(one, max(faces[0], 1)) > ir.MaxReach {
		return one, errors.New("this die explodes too often for its size; let fewer of its faces explode")
	}
	if !compounds {
		return one, nil
	}
	if lowest < 0 {
		return one, errors.New("a die with negative faces cannot add up its further rolls; " +
			"write ! and no suffix to keep")
	}
	one.Count = 1
	odds := one.Die.Odds().Exploding(one.Again, func(face int) int { return face })
	return dice.Pool{Die: dice.New("", odds, func(h dice.Hand) int {
		total := 0
		for _, face := range one.Play(h) {
			total += face
		}
		return total
	})}, nil
}
