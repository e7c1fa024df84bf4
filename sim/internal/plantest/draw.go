package plantest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// Draw returns a random valid plan with every kind of part, and with absent values.
// Equal rules have equal keys, in all the plans that it draws. brute works out the
// chance of each value of each reported variable, by listing every possible world.
func Draw(seed uint64) (plan *sim.Plan, brute func() map[sim.Var]map[int]float64) {
	d := drawer{Rand: rand.New(rand.NewPCG(seed, 7))}
	plan = &sim.Plan{}
	var start world
	for range vars {
		value := d.value()
		v := plan.Var(value)
		start[v] = value
		if v == 1 || d.IntN(3) > 0 {
			plan.Reported = append(plan.Reported, v)
		}
	}
	body := d.parts(2+d.IntN(7), 2)
	plan.Parts = partsOf(body)
	return plan, func() map[sim.Var]map[int]float64 {
		worlds := repeated(sim.Guard{}, 1, body)(spread{start: 1})
		chances := map[sim.Var]map[int]float64{}
		for _, v := range plan.Reported {
			chances[v] = map[int]float64{}
			for w, p := range worlds {
				chances[v][w[v]] += p
			}
		}
		return chances
	}
}

// A drawn is a part of a plan together with its meaning.
type drawn struct {
	part    sim.Part
	meaning meaning
}

func partsOf(all []drawn) []sim.Part {
	var parts []sim.Part
	for _, d := range all {
		parts = append(parts, d.part)
	}
	return parts
}

type drawer struct {
	*rand.Rand
	// guards are the variables that must not be written.
	guards []sim.Var
	// looping is set inside a While, where values must stay few for the brute force's sake.
	looping bool
}

func pick[T any](d drawer, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d drawer) value() int { return pick(d, 0, 0, 1, 1, 2, sim.Absent) }

// variable is None one time in 16.
func (d drawer) variable() sim.Var { return sim.Var((d.IntN(3*vars+1) + 2) / 3) }

func (d drawer) target() sim.Var {
	for {
		if v := d.variable(); !slices.Contains(d.guards, v) {
			return v
		}
	}
}

func (d drawer) under(guard sim.Var) drawer {
	if guard != sim.None {
		d.guards = append(slices.Clip(d.guards), guard)
	}
	return d
}

// parts draws n parts, with blocks and loops nested at most so deep.
func (d drawer) parts(n, depth int) []drawn {
	var all []drawn
	for range n {
		switch kind := d.IntN(10); {
		case kind == 0 && len(all) > 0 && all[0].isRule():
			all = append(all, all[0])
		case kind < 6 || depth == 0:
			all = append(all, d.leaf(d.target()))
		case kind < 8:
			all = append(all, d.block(depth-1))
		case kind == 8:
			all = append(all, d.alternatives(depth-1)...)
		default:
			all = append(all, d.while(depth-1))
		}
	}
	return all
}

func (d drawn) isRule() bool {
	_, ok := d.part.(sim.Keyed)
	return ok
}

func (d drawer) leaf(to sim.Var) drawn {
	if d.looping {
		return pick(d, d.rule, d.set, d.compute, d.pool)(to)
	}
	return pick(d, d.rule, d.rule, d.rule, d.set, d.add, d.compute, d.pool)(to)
}

// A recipe is a rule apart from its variables, and so is its key.
type recipe struct {
	sides, scale int
	// The rule sets its variable, adds to it, or both in that order.
	sets, adds bool
	// blank is the face that gives an absent value, or 0.
	blank int
}

// amounts returns what the rule sets and adds, from a yes or no, a number and a die's face.
func (r recipe) amounts(yes bool, number, face int) (set, add int) {
	if face == r.blank {
		return sim.Absent, 1
	}
	if number == sim.Absent {
		return face % 3, sim.Absent
	}
	return (sim.Bit(yes) + 2*number + face) % 3 * r.scale, (number + face) % 2
}

func (d drawer) rule(to sim.Var) drawn {
	r := recipe{sides: 2 + d.IntN(2), scale: pick(d, 1, 1, 100), blank: d.IntN(2), sets: true, adds: d.IntN(3) == 0}
	if r.adds && !d.looping {
		r.sets = d.IntN(2) == 0
	}
	flag := pick(d, sim.None, d.variable())
	number := pick(d, sim.None, d.variable())
	rule := &sim.Single{
		Reads:  []sim.Var{flag, number},
		Writes: []sim.Var{to},
		Roll:   sim.Always(sim.Roll{Dice: dice.Plain(1, r.sides)}),
		End: func(in sim.Values, face int, out *sim.Out) {
			set, add := r.amounts(in.Is(flag), in.Get(number), face)
			if r.sets {
				out.Set(to, set)
			}
			if r.adds {
				out.Add(to, add)
			}
		},
	}
	outcomes := func(w world) (all []world) {
		for face := 1; face <= r.sides; face++ {
			value, add := r.amounts(math.Abs(toFloat(w[flag])) > 0, w[number], face)
			if !r.sets {
				value = w[to]
			}
			if r.adds {
				value = plus(value, add)
			}
			all = append(all, w.with(to, value))
		}
		return all
	}
	return drawn{sim.Keyed{Key: fmt.Sprint(r), Parts: []sim.Part{rule}}, equallyLikely(outcomes)}
}

func (d drawer) set(to sim.Var) drawn {
	value := d.value()
	return drawn{sim.Set{Var: to, To: value}, assigns(to, func(world) int { return value })}
}

func (d drawer) add(to sim.Var) drawn {
	add := sim.Add{From: d.variable(), To: to, Times: d.IntN(3) - 1, Strict: d.IntN(2) == 0}
	return drawn{add, assigns(to, func(w world) int {
		if w[add.From] == sim.Absent && !add.Strict {
			return w[to]
		}
		return toInt(toFloat(w[to]) + float64(add.Times)*toFloat(w[add.From]))
	})}
}

func (d drawer) expr(depth int) sim.Expr {
	if depth == 0 {
		return pick[sim.Expr](d, d.variable(), d.variable(), sim.Const(d.IntN(6)-2), sim.Const(d.value()))
	}
	op := sim.Plus + sim.Op(d.IntN(int(sim.Otherwise)))
	return sim.Binary{X: d.expr(d.IntN(depth)), Op: op, Y: d.expr(d.IntN(depth))}
}

func computes(to sim.Var, value sim.Expr) drawn {
	meaning := assigns(to, func(w world) int { return toInt(evaluate(value, w)) })
	return drawn{sim.Compute{To: to, Value: value}, meaning}
}

func (d drawer) compute(to sim.Var) drawn {
	value := d.expr(d.IntN(3))
	// Repeated products would outgrow a float.
	if len(d.guards) > 0 || d.looping {
		value = sim.Binary{X: value, Op: sim.Modulo, Y: sim.Const(3)}
	}
	return computes(to, value)
}

func rolls(to sim.Var, size sim.Expr, sides int) drawn {
	outcomes := func(w world) []world {
		n := toInt(evaluate(size, w))
		if n == sim.Absent {
			return []world{w.with(to, sim.Absent)}
		}
		all := []world{w.with(to, 0)}
		for range n {
			var more []world
			for _, w := range all {
				for face := 1; face <= sides; face++ {
					more = append(more, w.with(to, w[to]+face))
				}
			}
			all = more
		}
		return all
	}
	return drawn{sim.Pool{To: to, Size: size, Die: dice.Plain(1, sides)}, equallyLikely(outcomes)}
}

func (d drawer) pool(to sim.Var) drawn {
	return rolls(to, sim.Binary{X: d.expr(d.IntN(2)), Op: sim.Min, Y: sim.Const(3)}, 2)
}

func blockOf(block sim.Block, body []drawn) drawn {
	block.Parts = partsOf(body)
	return drawn{block, repeated(sim.Guard{If: block.If, Is: block.Is}, max(block.Times, 1), body)}
}

func (d drawer) block(depth int) drawn {
	block := sim.Block{If: d.variable(), Is: d.value(), Times: d.IntN(4)}
	inner := d.under(block.If)
	body := inner.parts(d.IntN(4), depth)
	// Only the last part may write the guard.
	switch d.IntN(4) {
	case 0:
		body = append(body, d.rule(d.target()))
	case 1:
		body = append(body, d.while(0))
	}
	return blockOf(block, body)
}

// alternatives draws blocks that exclude each other, and that all write one variable.
func (d drawer) alternatives(depth int) []drawn {
	guard := sim.Var(1 + d.IntN(vars))
	inner := d.under(guard)
	to := inner.target()
	var all []drawn
	for i := range 2 + d.IntN(2) {
		body := append(inner.parts(d.IntN(2), depth), inner.leaf(to))
		all = append(all, blockOf(sim.Block{If: guard, Is: i, Else: i > 0}, body))
	}
	return all
}

// while draws a loop that rolls a d8 for its guard somewhere in each round, and may count the rounds.
func (d drawer) while(depth int) drawn {
	guard := d.target()
	for guard == sim.None {
		guard = d.target()
	}
	inner := d.under(guard)
	inner.looping = true
	var body []drawn
	if !d.looping && d.IntN(2) == 0 {
		counter := inner.target()
		inner = inner.under(counter)
		body = append(body, computes(counter, sim.Binary{X: counter, Op: sim.Plus, Y: sim.Const(1)}))
		depth = 0
	}
	body = append(body, inner.parts(d.IntN(2), depth)...)
	body = append(body, rolls(guard, sim.Const(1), 8))
	body = append(body, inner.parts(d.IntN(3), depth)...)
	loop := sim.While{If: guard, Is: 1, Parts: partsOf(body)}
	return drawn{loop, repeated(sim.Guard{If: guard, Is: 1}, math.MaxInt, body)}
}
