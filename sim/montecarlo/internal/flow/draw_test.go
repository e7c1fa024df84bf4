package flow

import (
	"math/rand/v2"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A drawer makes plans that are mostly copies, flags and conditions, since those are what the passes change.
type drawer struct {
	*rand.Rand
	plan *sim.Plan
	// vars may be read here, and all but the guards written.
	vars, guards []sim.Var
}

func drawPlan(seed uint64) *sim.Plan {
	d := drawer{Rand: rand.New(rand.NewPCG(seed, 11)), plan: &sim.Plan{}}
	for range 5 {
		v := d.plan.Var(d.value())
		d.vars = append(d.vars, v)
		if d.IntN(2) == 0 {
			d.plan.Reported = append(d.plan.Reported, v)
		}
	}
	d.plan.Parts = d.parts(3+d.IntN(10), 3)
	return d.plan
}

func pick[T any](d *drawer, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *drawer) value() int { return pick(d, 0, 0, 1, 1, 2, 3, -1, sim.Absent) }

// variable favours the latest, as compiled rules do.
func (d *drawer) variable() sim.Var { return d.vars[max(d.IntN(len(d.vars)), d.IntN(len(d.vars)))] }

// target returns a variable to write, which is often a new one.
func (d *drawer) target() sim.Var {
	if v := d.variable(); d.IntN(2) == 0 && !slices.Contains(d.guards, v) {
		return v
	}
	v := pick(d, d.plan.Temp, func() sim.Var { return d.plan.Var(d.value()) })()
	d.vars = append(slices.Clip(d.vars), v)
	return v
}

func (d *drawer) expr(depth int) sim.Expr {
	switch kind := d.IntN(8); {
	case depth == 0 || kind == 0:
		return pick[sim.Expr](d, d.variable(), d.variable(), d.variable(), sim.Const(d.value()))
	case kind < 4:
		op := pick(d, sim.Less, sim.LessOrEqual, sim.Equal)
		comparison := sim.Binary{X: d.variable(), Op: op, Y: sim.Const(d.value())}
		return pick(d, comparison, sim.Binary{X: comparison.Y, Op: comparison.Op, Y: comparison.X})
	case kind < 6:
		return sim.Binary{X: d.expr(depth - 1), Op: pick(d, sim.And, sim.Or), Y: d.expr(depth - 1)}
	}
	op := pick(d, sim.Plus, sim.Minus, sim.Min, sim.Max, sim.NotEqual, sim.Equal, sim.Otherwise)
	return sim.Binary{X: d.expr(depth - 1), Op: op, Y: d.expr(0)}
}

func (d *drawer) parts(n, depth int) []sim.Part {
	var parts []sim.Part
	for range n {
		switch kind := d.IntN(12); {
		case kind < 2:
			from := d.variable()
			parts = append(parts, sim.Compute{To: d.target(), Value: from})
		case kind < 3:
			parts = append(parts, sim.Set{Var: d.target(), To: d.value()})
		case kind < 4:
			parts = append(parts, d.add())
		case kind < 6:
			reads := []sim.Var{d.variable()}
			parts = append(parts, &sim.Single{Reads: reads, Writes: []sim.Var{d.target(), d.target()}, End: unused})
		case kind < 8 || depth == 0:
			value := d.expr(2)
			parts = append(parts, sim.Compute{To: d.target(), Value: value})
		case kind < 11:
			parts = append(parts, d.alternatives(depth-1)...)
		default:
			parts = append(parts, d.loop(depth-1)...)
		}
	}
	return parts
}

func unused(sim.Values, int, *sim.Out) {}

func (d *drawer) add() sim.Part {
	from := d.variable()
	to := d.plan.Var(0)
	if v := d.variable(); !slices.Contains(d.guards, v) {
		to = pick(d, v, to)
	}
	d.plan.Reported = append(d.plan.Reported, pick(d, to, sim.None))
	d.vars = append(slices.Clip(d.vars), to)
	return sim.Add{From: from, To: to, Times: pick(d, 1, 1, -1), Strict: d.IntN(2) == 0}
}

// body draws parts that leave a guard alone. No Temp that they make is read after them.
func (d *drawer) body(guard sim.Var, depth int) []sim.Part {
	inner := *d
	inner.guards = append(slices.Clip(d.guards), guard)
	return inner.parts(d.IntN(4), depth)
}

func (d *drawer) alternatives(depth int) []sim.Part {
	var parts []sim.Part
	guard := d.variable()
	if d.IntN(3) > 0 {
		value := d.expr(2)
		guard = d.target()
		parts = append(parts, sim.Compute{To: guard, Value: value})
	}
	// Each alternative may hand something on in a variable that nothing has used yet.
	handedOn := d.plan.Var(d.value())
	first := pick(d, 0, 0, 0, 1, sim.Absent)
	for i := range pick(d, 1, 2, 2, 4) {
		body := d.body(guard, depth)
		if d.IntN(3) > 0 {
			body = append(body, sim.Compute{To: handedOn, Value: d.expr(d.IntN(2))})
		}
		parts = append(parts, sim.Block{If: guard, Is: first + i, Else: i > 0, Times: pick(d, 0, 0, 0, 2), Parts: body})
	}
	d.vars = append(slices.Clip(d.vars), handedOn)
	return parts
}

func (d *drawer) loop(depth int) []sim.Part {
	left := d.plan.Var(0)
	again := d.plan.Var(0)
	hasRounds := sim.Binary{X: sim.Const(0), Op: sim.Less, Y: left}
	test := func() sim.Part {
		return sim.Compute{To: again, Value: sim.Binary{X: hasRounds, Op: sim.And, Y: d.expr(1)}}
	}
	countDown := sim.Compute{To: left, Value: sim.Binary{X: left, Op: sim.Minus, Y: sim.Const(1)}}
	round := slices.Concat(d.body(again, depth), []sim.Part{countDown, test()}, d.body(again, 0))
	return []sim.Part{sim.Set{Var: left, To: 3}, test(), sim.While{If: again, Is: 1, Parts: round}}
}
