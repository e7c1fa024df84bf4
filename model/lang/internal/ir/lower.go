package ir

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/teamodds/teamodds/model/lang/internal/syntax"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// A lowering turns instructions into the parts of a plan.
type lowering struct {
	*Builder
	// size counts the variables and the parts so far.
	size int
}

// Lower returns the parts that give the results their values. It may be called once.
func (b *Builder) Lower() []sim.Part {
	b.findNeeds()
	return (&lowering{Builder: b}).block(b.top)
}

func (l *lowering) grow() {
	l.size++
	if l.size > 2*maxParts {
		l.failTooLarge()
	}
}

func (l *lowering) planOf(v *Var) sim.Var {
	if v.plan == sim.None {
		l.grow()
		v.plan = l.table.Temp()
	}
	return v.plan
}

func (l *lowering) plansOf(vars []*Var) []sim.Var {
	plans := make([]sim.Var, len(vars))
	for i, v := range vars {
		plans[i] = l.planOf(v)
	}
	return plans
}

func (l *lowering) block(block *Block) []sim.Part {
	var parts []sim.Part
	for _, in := range schedule(block) {
		lowered := in.lower(l)
		if len(lowered) > 0 {
			l.grow()
		}
		parts = append(parts, lowered...)
	}
	return parts
}

func (in *branch) lower(l *lowering) []sim.Part {
	var parts []sim.Part
	for is, block := range []*Block{in.no, in.yes} {
		if body := l.block(block); len(body) > 0 {
			parts = append(parts, sim.Block{If: l.planOf(in.test), Is: is, Else: len(parts) > 0, Parts: body})
		}
	}
	return parts
}

func (in *loop) lower(l *lowering) []sim.Part {
	return []sim.Part{sim.While{If: l.planOf(in.test), Is: 1, Parts: l.block(in.body), Title: in.title}}
}

func (in *assign) lower(l *lowering) []sim.Part {
	if !in.to.need.any {
		return nil
	}
	e := in.value
	if !e.plain {
		return []sim.Part{l.rule(in)}
	}
	value := l.expr(e)
	low, high := e.Low, e.High
	// Holding costs a little in each trial, so it is done only where it keeps a loop's states few.
	if n := in.to.need; in.to.carried {
		if n.low > max(low, -MaxValue) {
			value = sim.Binary{X: value, Op: sim.Max, Y: sim.Const(n.low)}
			low = n.low
		}
		if n.high < min(high, MaxValue) {
			value = sim.Binary{X: value, Op: sim.Min, Y: sim.Const(n.high)}
			high = n.high
		}
	}
	if max(-low, high) > MaxValue {
		value = sim.Binary{X: value, Op: sim.Within, Y: sim.Const(MaxValue)}
	}
	if constant, ok := value.(sim.Const); ok {
		return []sim.Part{sim.Set{Var: l.planOf(in.to), To: int(constant)}}
	}
	return []sim.Part{sim.Compute{To: l.planOf(in.to), Value: value}}
}

// rule is for arithmetic that the plan does not have, such as with fractions.
func (l *lowering) rule(in *assign) sim.Part {
	type result struct {
		value int
		err   error
	}
	to := l.planOf(in.to)
	return &sim.Rule[result]{
		Reads:  l.plansOf(in.value.reads),
		Writes: []sim.Var{to},
		Start: func(values sim.Values) result {
			ev := evaluator{get: func(v *Var) int { return values.Get(v.plan) }}
			value, err := ev.whole(in.value)
			return result{in.to.hold(value), err}
		},
		End: func(r result, out *sim.Out) {
			out.Set(to, r.value)
			out.Fail(r.err)
		},
	}
}

// expr returns a plain expression as the plan writes it.
func (l *lowering) expr(e *Expr) sim.Expr {
	switch {
	case e.variable != nil:
		return l.planOf(e.variable)
	case e.op == "" && math.IsNaN(e.number):
		return sim.Const(sim.Absent)
	case e.op == "":
		return sim.Const(e.number)
	}
	x := l.expr(e.args[0])
	switch e.op {
	case "floor", "ceil", "round", "int":
		return x
	case "abs":
		return sim.Binary{X: x, Op: sim.Max, Y: sim.Binary{X: sim.Const(0), Op: sim.Minus, Y: x}}
	case "?:":
		yes := sim.Binary{X: x, Op: sim.When, Y: l.expr(e.args[1])}
		no := sim.Binary{X: sim.Binary{X: x, Op: sim.Equal, Y: sim.Const(0)}, Op: sim.When, Y: l.expr(e.args[2])}
		return sim.Binary{X: yes, Op: sim.Otherwise, Y: no}
	}
	return sim.Binary{X: x, Op: operators[e.op].plain, Y: l.expr(e.args[1])}
}

func (r *roll) lower(l *lowering) []sim.Part {
	var parts []sim.Part
	for _, questions := range connected(r.asked()) {
		if d, ok := drawFor(questions[0]); ok && len(questions) == 1 {
			parts = append(parts, l.draw(d))
		} else {
			parts = append(parts, l.fold(questions))
		}
	}
	return parts
}

// connected sorts questions into groups that have no dice in common.
func connected(questions []*question) [][]*question {
	var groups [][]*question
	for _, q := range questions {
		sharesDice := func(other *question) bool {
			return slices.ContainsFunc(other.sources, func(s *source) bool { return slices.Contains(q.sources, s) })
		}
		var with []*question
		groups = slices.DeleteFunc(groups, func(group []*question) bool {
			shares := slices.ContainsFunc(group, sharesDice)
			if shares {
				with = append(with, group...)
			}
			return shares
		})
		groups = append(groups, append(with, q))
	}
	return groups
}

// snapshot returns the values of some variables, for after in is gone.
func snapshot(vars []*Var, in sim.Values) (values []int, get func(*Var) int) {
	for _, v := range vars {
		values = append(values, in.Get(v.plan))
	}
	return values, func(v *Var) int { return values[slices.Index(vars, v)] }
}

func (l *lowering) fold(questions []*question) sim.Part {
	var reads, writes []*Var
	fold := &sim.Fold{}
	for _, q := range questions {
		reads = append(reads, q.reads...)
		writes = append(writes, q.answers...)
		for _, s := range q.sources {
			fold.Who = s.who
			fold.For = s.why
		}
	}
	if len(reads) == 0 {
		if _, err := newQuery(questions, nil); err != nil {
			syntax.Fail(questions[0].sources[0].at, "%v", err)
		}
	}
	fold.Reads = l.plansOf(reads)
	fold.Writes = l.plansOf(writes)
	fold.Ask = func(in sim.Values) (sim.Query, error) {
		_, get := snapshot(reads, in)
		return newQuery(questions, get)
	}
	return fold
}

// A drawState is the roll that a draw has yet to make, or else how it came out.
type drawState struct {
	dice  *dice.Dice
	value int
	err   error
}

func (l *lowering) draw(d *draw) sim.Part {
	answer := d.answers[0]
	to := l.planOf(answer)
	begin := func(roll *dice.Dice, err error) drawState {
		switch {
		case roll != nil && (answer.need.low > answer.low || answer.need.high < answer.high):
			return drawState{dice: roll.Between(answer.hold(roll.Low()), answer.hold(roll.High()))}
		case roll == nil && (d.kind == Highest || d.kind == Lowest):
			return drawState{value: sim.Absent, err: err}
		}
		return drawState{dice: roll, err: err}
	}
	rule := &sim.Rule[drawState]{
		Reads:  l.plansOf(d.reads),
		Writes: []sim.Var{to},
		Roll:   func(s drawState) sim.Roll { return sim.Roll{Dice: s.dice, Who: d.source.who, For: d.source.why} },
		Next:   func(_ drawState, outcome int) drawState { return drawState{value: outcome} },
		End: func(s drawState, out *sim.Out) {
			out.Set(to, s.value)
			out.Fail(s.err)
		},
	}
	if len(d.reads) == 0 {
		first := begin(l.fixedDice(d), nil)
		rule.Start = func(sim.Values) drawState { return first }
		return rule
	}
	var known drawCache
	rule.Start = func(in sim.Values) drawState {
		values, get := snapshot(d.reads, in)
		return known.find(values, func() drawState { return begin(d.dice(get, func(int) error { return nil })) })
	}
	return rule
}

// A drawCache keeps a draw's first states by the values that it reads, since tables know a roll by its pointer.
type drawCache struct {
	mu     sync.Mutex
	states map[string]drawState
}

func (c *drawCache) find(values []int, begin func() drawState) drawState {
	const most = 1024
	key := fmt.Sprint(values)
	c.mu.Lock()
	defer c.mu.Unlock()
	first, ok := c.states[key]
	if !ok {
		if c.states == nil || len(c.states) == most {
			c.states = map[string]drawState{}
		}
		first = begin()
		c.states[key] = first
	}
	return first
}
