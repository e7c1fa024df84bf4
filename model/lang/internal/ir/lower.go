package ir

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/model/lang/internal/syntax"
	"github.com/teamodds/teamodds/sim"
)

// A lowering turns instructions into the parts of a plan.
type lowering struct {
	*Builder
	// size counts the variables and the parts so far.
	size int
	// readers counts what reads each variable, and varieties has estimates for [lowering.variety].
	readers   map[*Var]int
	varieties map[*Var]float64
	// held bounds what the parts so far write to each variable.
	held  map[*Var]need
	noted map[runStep]bool
	draws map[*question]*draw
}

// Lower returns the parts that give the results their values. It may be called once.
func (b *Builder) Lower() []sim.Part {
	b.findNeeds()
	l := &lowering{
		Builder:   b,
		readers:   map[*Var]int{},
		varieties: map[*Var]float64{},
		held:      map[*Var]need{},
		noted:     map[runStep]bool{},
		draws:     map[*question]*draw{},
	}
	for _, v := range b.results {
		l.readers[v]++
	}
	l.countReaders(b.top)
	return l.block(b.top)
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
	for rest := schedule(block); len(rest) > 0; {
		if r, taken := l.longestRun(rest); taken > 0 {
			l.size += len(r.steps)
			parts = append(parts, l.ruleOf(r))
			rest = rest[taken:]
			continue
		}
		lowered := rest[0].lower(l)
		if len(lowered) > 0 {
			l.grow()
		}
		parts = append(parts, lowered...)
		rest = rest[1:]
	}
	return parts
}

func (in *branch) lower(l *lowering) []sim.Part {
	var parts []sim.Part
	for is, block := range []*Block{in.no, in.yes} {
		if body := l.block(block); len(body) > 0 {
			isSecond := len(parts) > 0
			parts = append(parts, sim.Block{If: l.planOf(in.test), Is: is, Else: isSecond, Rest: isSecond, Parts: body})
		}
	}
	return parts
}

func (in *loop) lower(l *lowering) []sim.Part {
	endless := in.place.blame(sim.ErrEndless)
	return []sim.Part{sim.While{If: l.planOf(in.test), Is: 1, Parts: l.block(in.body), Title: in.title, Err: endless}}
}

func (in *assign) lower(l *lowering) []sim.Part {
	if !in.to.need.any {
		return nil
	}
	e := in.value
	if !e.plain {
		// The plan has no arithmetic for this, as with fractions.
		return []sim.Part{l.ruleOf(run{[]runStep{{assign: in}}})}
	}
	value := l.expr(e)
	low, high := e.Low, e.High
	if e.variable != nil {
		low, high = l.heldRange(e.variable)
	}
	// Holding costs a little in each trial, so it is done only where it keeps a loop's states few:
	// for what a round hands on, and for what would otherwise have to be checked for its size.
	if n := in.to.need; in.to.carried || max(-low, high) > MaxValue {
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
		value = sim.Binary{X: value, Op: sim.Within, Y: sim.Const(MaxValue), Err: in.place().blame(errOutOfRange)}
	}
	l.noteHeld(in.to, low, high)
	if constant, ok := value.(sim.Const); ok {
		return []sim.Part{sim.Set{Var: l.planOf(in.to), To: int(constant)}}
	}
	return []sim.Part{sim.Compute{To: l.planOf(in.to), Value: value}}
}

func (l *lowering) noteHeld(v *Var, low, high float64) {
	if before, ok := l.held[v]; ok {
		low = min(low, before.low)
		high = max(high, before.high)
	}
	l.held[v] = need{low: max(low, v.low), high: min(high, v.high)}
}

// heldRange returns a variable's bounds, which are narrower where it has been held to its need.
func (l *lowering) heldRange(v *Var) (low, high float64) {
	if v.carried {
		return v.need.low, v.need.high
	}
	if held, ok := l.held[v]; ok {
		return held.low, held.high
	}
	return v.low, v.high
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
		if d := l.drawOf(questions); d != nil {
			parts = append(parts, l.ruleOf(run{[]runStep{{draw: d}}}))
		} else {
			parts = append(parts, l.fold(questions))
		}
	}
	return parts
}

// drawOf returns the draw that answers all the questions about some dice, or nil.
func (l *lowering) drawOf(questions []*question) *draw {
	q := questions[0]
	if len(questions) > 1 {
		return nil
	}
	if _, isKnown := l.draws[q]; !isKnown {
		d, ok := drawFor(q)
		if !ok {
			return nil
		}
		if len(d.reads) == 0 {
			d.fixed = d.narrowed(l.fixedDice(d))
		}
		l.draws[q] = d
	}
	return l.draws[q]
}

// connected sorts questions into groups that have no dice in common. Those of a roll with no dice are one group.
func connected(questions []*question) [][]*question {
	var groups [][]*question
	for _, q := range questions {
		sharesDice := func(other *question) bool {
			isShared := func(s *source) bool { return slices.Contains(q.sources, s) }
			return len(q.sources) == 0 || slices.ContainsFunc(other.sources, isShared)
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
		for _, v := range q.reads {
			if !slices.Contains(reads, v) {
				reads = append(reads, v)
			}
		}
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
		q, err := newQuery(questions, get)
		return q, questions[0].place().blame(err)
	}
	return playable(fold, questions)
}
