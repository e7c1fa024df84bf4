package ir

import (
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// OneDraw compiles an expression aside, and returns it as one roll if it is that simple: sums
// and differences of draws that read nothing, with any arithmetic on each. The program gets nothing.
func (b *Builder) OneDraw(name string, compile func() *Expr) (*dice.Dice, bool) {
	var e *Expr
	aside := &Block{}
	b.Within(aside, func() { e = compile() })
	c := combining{Builder: b, assigned: map[*Var]*Expr{}, asked: map[*Var]*question{}, used: map[*source]bool{}}
	for _, in := range aside.instructions {
		c.note(in)
	}
	if !e.Whole || e.Truth {
		return nil, false
	}
	roll := c.diceOf(e)
	if roll == nil {
		return nil, false
	}
	return dice.New(name, roll.Odds(), playOf(roll)), true
}

// A combining puts the draws of one expression together.
type combining struct {
	*Builder
	// assigned and asked give what each variable is.
	assigned map[*Var]*Expr
	asked    map[*Var]*question
	// used holds the sources that are in the roll already. None can be in it twice.
	used map[*source]bool
}

func (c *combining) note(instruction instruction) {
	switch in := instruction.(type) {
	case *assign:
		if !in.to.handedOn {
			c.assigned[in.to] = in.value
		}
	case *roll:
		for _, q := range in.questions {
			c.asked[q.answers[0]] = q
		}
	}
}

func playOf(d *dice.Dice) func(dice.Hand) int {
	return func(h dice.Hand) int {
		outcome, _ := d.Play(h)
		return outcome
	}
}

func certain(outcome int) *dice.Dice {
	return dice.New("", dice.Certain(outcome), func(dice.Hand) int { return outcome })
}

// diceOf returns the roll that gives an expression's value, or nil.
func (c *combining) diceOf(e *Expr) *dice.Dice {
	switch {
	case len(e.reads) == 0:
		return c.mapped(certain(0), e)
	case e.variable != nil:
		return c.diceOfVar(e.variable)
	case len(e.reads) == 1:
		return c.mapped(c.diceOfVar(e.reads[0]), e)
	case e.op != "+" && e.op != "-":
		return nil
	}
	x := c.diceOf(e.args[0])
	if x == nil || !e.args[0].Whole || !e.args[1].Whole {
		return nil
	}
	y := c.diceOf(e.args[1])
	if y == nil {
		return nil
	}
	sign := 1 - 2*sim.Bit(e.op == "-")
	xSpread, ySpread := x.High()-x.Low(), y.High()-y.Low()
	if xSpread+ySpread > maxSpread {
		syntax.Fail(c.At, "this roll has over %d different totals, which is the limit", maxSpread)
	}
	if err := c.afford(xSpread * ySpread); err != nil {
		syntax.Fail(c.At, "%v", err)
	}
	odds := x.Odds().Plus(y.Odds().Map(func(total int) int { return sign * total }))
	playX, playY := playOf(x), playOf(y)
	return dice.New("", odds, func(h dice.Hand) int { return playX(h) + sign*playY(h) })
}

func (c *combining) diceOfVar(v *Var) *dice.Dice {
	if e := c.assigned[v]; e != nil {
		return c.diceOf(e)
	}
	q := c.asked[v]
	if q == nil || len(q.reads) > 0 {
		return nil
	}
	d, ok := drawFor(q)
	if !ok || c.used[d.source] {
		return nil
	}
	c.used[d.source] = true
	if roll := c.fixedDice(d); roll != nil || q.kind == Highest || q.kind == Lowest {
		return roll
	}
	return certain(0)
}

// mapped returns the roll of an expression that reads only the outcome of another, or nil.
func (c *combining) mapped(inner *dice.Dice, e *Expr) *dice.Dice {
	if inner == nil {
		return nil
	}
	c.Spend((inner.High() - inner.Low()) / 8)
	var values []int
	low, high := int(MaxValue), int(-MaxValue)
	for outcome := inner.Low(); outcome <= inner.High(); outcome++ {
		ev := evaluator{get: func(*Var) int { return outcome }}
		value, err := ev.whole(e)
		if err != nil || isAbsent(value) {
			return nil
		}
		values = append(values, value)
		low = min(low, value)
		high = max(high, value)
	}
	if high-low > maxSpread {
		return nil
	}
	odds := inner.Odds().Map(func(outcome int) int { return values[outcome-inner.Low()] })
	odds.Endless = odds.Endless && values[len(values)-1] == high && high-low >= len(values)-1
	play := playOf(inner)
	return dice.New("", odds, func(h dice.Hand) int {
		outcome := min(max(play(h), inner.Low()), inner.High())
		return values[outcome-inner.Low()]
	})
}

// Always returns a die that is the same roll whatever its sides.
func Always(roll *dice.Dice) Die {
	return func(int) (dice.Pool, error) { return dice.Pool{Die: roll}, nil }
}

// Draw returns the outcome of a roll that is made here.
func (b *Builder) Draw(roll *dice.Dice) *Expr {
	p := b.Dice(roll.Name(), Number(1), Number(1), Always(roll))
	p.source.whole = roll
	return b.Ask(Sum, p)
}
