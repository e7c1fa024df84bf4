package sim_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// A world is every variable's value, and a spread the chance of each world. This
// is the whole meaning of a plan, with none of the engine's economies.
type (
	world  [5]int
	spread map[world]float64
)

// A drawn part is a part of a plan together with what it does to a spread.
type drawn struct {
	part sim.Part
	run  func(spread) spread
}

type drawer struct {
	*rand.Rand
	vars []sim.Var
}

// rule draws a roll that reads up to two variables, and sets or adds to another.
func (d drawer) rule(avoid int) drawn {
	a, b, to, sides, adds := d.IntN(5), d.IntN(5), (avoid+1+d.IntN(4))%5, 1+d.IntN(3), d.IntN(3) == 0
	reads, scale := d.IntN(3), []int{1, 1, 100}[d.IntN(3)]
	result := func(x, y, face int) int { return (x*sim.Bit(reads > 0) + 2*y*sim.Bit(reads > 1) + face) % 3 * scale }
	rule := &sim.Single{Reads: []sim.Var{d.vars[a], d.vars[b]}[:reads], Writes: []sim.Var{d.vars[to]}, Roll: sim.Always(sim.Roll{Dice: dice.Plain(1, sides)})}
	rule.End = func(in sim.Values, face int, out *sim.Out) {
		var xy [2]int
		for i, v := range rule.Reads {
			xy[i] = in.Get(v)
		}
		map[bool]func(sim.Var, int){true: out.Add, false: out.Set}[adds](d.vars[to], result(xy[0], xy[1], face))
	}
	return drawn{rule, func(before spread) spread {
		after := spread{}
		for w, p := range before {
			for face := 1; face <= sides; face++ {
				next := w
				next[to] = w[to]*sim.Bit(adds) + result(w[a], w[b], face)
				after[next] += p / float64(sides)
			}
		}
		return after
	}}
}

func (d drawer) add(avoid int) drawn {
	from, to, times := d.IntN(5), (avoid+1+d.IntN(4))%5, d.IntN(3)-1
	return drawn{sim.Add{From: d.vars[from], To: d.vars[to], Times: times, Strict: d.IntN(2) == 0}, func(before spread) spread {
		after := spread{}
		for w, p := range before {
			w[to] += times * w[from]
			after[w] += p
		}
		return after
	}}
}

func (d drawer) set(avoid int) drawn {
	to, value := (avoid+1+d.IntN(4))%5, d.IntN(3)
	return drawn{sim.Set{Var: d.vars[to], To: value}, func(before spread) spread {
		after := spread{}
		for w, p := range before {
			w[to] = value
			after[w] += p
		}
		return after
	}}
}

func (d drawer) block() drawn {
	guard := d.IntN(5)
	block := sim.Block{If: d.vars[guard], Is: d.IntN(3), Times: d.IntN(4)}
	// Only the last part may write the guard.
	body := []drawn{d.set(guard), d.rule(guard), d.add(guard), d.rule(guard), d.rule(d.IntN(5))}[d.IntN(7)%5:]
	for _, part := range body {
		block.Parts = append(block.Parts, part.part)
	}
	return drawn{block, func(s spread) spread {
		for range max(block.Times, 1) {
			inside := maps.Clone(s)
			maps.DeleteFunc(inside, func(w world, _ float64) bool { return w[guard] != block.Is })
			maps.DeleteFunc(s, func(w world, _ float64) bool { return w[guard] == block.Is })
			for _, part := range body {
				inside = part.run(inside)
			}
			for w, p := range inside {
				s[w] += p
			}
		}
		return s
	}}
}

func TestDrawnPlansAgainstBruteForce(t *testing.T) {
	for seed := range uint64(300) {
		sheet, d := &model.Sheet{}, drawer{Rand: rand.New(rand.NewPCG(seed, 7))}
		var start world
		for i := range start {
			start[i] = d.IntN(2)
			if d.vars = append(d.vars, sheet.Plan.Var(start[i])); i == 0 || d.IntN(3) > 0 {
				sheet.Results = append(sheet.Results, model.Result{Name: "seed " + model.Number(int(seed)), Var: d.vars[i], Start: i})
			}
		}
		want := spread{start: 1}
		var parts []drawn
		for i := range 1 + d.IntN(6) {
			choices := []drawn{d.rule(d.IntN(5)), d.rule(d.IntN(5)), d.add(d.IntN(5)), d.block()}
			if i > 0 {
				choices = append(choices, parts[d.IntN(i)]) // the same rule again
			}
			parts = append(parts, choices[d.IntN(len(choices))])
			sheet.Plan.Parts, want = append(sheet.Plan.Parts, parts[i].part), parts[i].run(want)
		}
		sheet.Close(nil)
		exact, err := sim.Solve(t.Context(), &sheet.Plan)
		if err != nil {
			t.Fatal(seed, err)
		}
		for _, r := range sheet.Results {
			gaps := map[int]float64{}
			for w, p := range want {
				gaps[w[r.Start]] += p
			}
			for i, value := range exact.Of(r.Var).Values {
				gaps[value] -= exact.Of(r.Var).Weights[i]
			}
			for value, gap := range gaps {
				if math.Abs(gap) > 1e-12 {
					t.Fatalf("seed %d: the chance that variable %d is %d is out by %g", seed, r.Start, value, gap)
				}
			}
		}
		modeltest.Agree(t, sheet, 5000, 200)
		opts := sim.Options{Trials: 40_001, Seed: seed, Workers: 1}
		one := simulate(t, &sheet.Plan, opts)
		if opts.Workers = 2 + int(seed%3); !reflect.DeepEqual(one, simulate(t, &sheet.Plan, opts)) {
			t.Errorf("seed %d: 1 worker and %d differ", seed, opts.Workers)
		}
	}
}
