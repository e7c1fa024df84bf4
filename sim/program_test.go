package sim_test

import (
	"math"
	"slices"
	"testing"

	"github.com/teamodds/teamodds/sim"
)

func analyze(t *testing.T, plan *sim.Plan) *sim.Program {
	t.Helper()
	program, err := plan.Analyze()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestLiveness(t *testing.T) {
	plan := &sim.Plan{}
	damage, total, unrelated := plan.Var(0), plan.Var(0), plan.Var(0)
	plan.Parts = parts(
		sim.Block{Times: 3, Parts: parts( // 1
			roll(damage, d6), // 2
			sim.Add{From: damage, To: total, Times: 1}, // 3
			increase(unrelated),                        // 4
		)},
		roll(unrelated, d6), // 5
	)
	program := analyze(t, plan)
	live := program.Liveness([]sim.Var{total}, nil)
	var running []int
	for n := range sim.Walk(program.Nodes) {
		if live.Runs(n) {
			running = append(running, n.Number)
		}
	}
	if !slices.Equal(running, []int{1, 2, 3}) {
		t.Errorf("the parts %v run", running)
	}
	if life := live.Vars[damage]; !life.Needed || !life.Reset || life.First.Number != 2 || life.Last.Number != 3 {
		t.Errorf("each round's damage should live from part 2 to 3, but has %+v", life)
	}
	if life := live.Vars[total]; life.Reset || life.Last.Number != 1 {
		t.Errorf("the total should live as long as the block, but has %+v", life)
	}
	if life := live.Vars[unrelated]; life.Needed || life.Last != nil {
		t.Errorf("an unrelated variable has %+v", life)
	}
}

func TestAlternativesWriteOnce(t *testing.T) {
	plan := planOf(when(0, increase(zero), increase(absent)), otherwise(1, increase(zero)), when(2, increase(absent)))
	if once := analyze(t, plan).WrittenOnce(); !once[zero] || once[one] || once[absent] {
		t.Errorf("got %v", once)
	}
}

func TestAlternativesAddToTheWritesAroundThem(t *testing.T) {
	plan := planOf(
		increase(absent),
		when(0, when(1, increase(zero)), otherwise(2, increase(zero)), increase(absent)),
		otherwise(1, increase(zero)),
	)
	if once := analyze(t, plan).WrittenOnce(); !once[zero] || once[absent] {
		t.Errorf("got %v", once)
	}
}

func TestIdentityNeedsTheSameKeyPlaceAndPattern(t *testing.T) {
	copier := func(from, to sim.Var) sim.Part {
		return &sim.Single{
			Reads:  []sim.Var{from},
			Writes: []sim.Var{to},
			End:    func(in sim.Values, _ int, out *sim.Out) { out.Set(to, in.Get(from)) },
		}
	}
	keyed := func(key string, body ...sim.Part) sim.Part { return sim.Keyed{Key: key, Parts: body} }
	for name, c := range map[string]struct {
		part  sim.Part
		equal bool
	}{
		"other variables":    {keyed("a", copier(one, absent)), true},
		"inside a block":     {keyed("a", sim.Block{Parts: parts(copier(one, absent))}), true},
		"after an inner key": {keyed("a", keyed("b", copier(zero, one)), copier(zero, one)), true},
		"another key":        {keyed("b", copier(zero, one)), false},
		"no key":             {copier(zero, one), false},
		"second in its list": {keyed("a", copier(zero, one), copier(zero, one)), false},
		"one variable twice": {keyed("a", copier(one, one)), false},
		"None":               {keyed("a", copier(sim.None, one)), false},
	} {
		machines := analyze(t, planOf(keyed("a", copier(zero, one)), c.part)).Machines
		if equal := machines[0].Identity == machines[len(machines)-1].Identity; equal != c.equal {
			t.Errorf("%s: equal is %v", name, equal)
		}
	}
}

func TestArithmeticAtItsEdges(t *testing.T) {
	for _, c := range []struct {
		x    int
		op   sim.Op
		y    int
		want int
	}{
		{-7, sim.Divide, 2, -4},
		{-7, sim.Modulo, 2, 1},
		{7, sim.Modulo, -2, -1},
		{7, sim.Divide, 0, sim.Absent},
		{math.MaxInt - 1, sim.Plus, 1, math.MaxInt},
		{math.MaxInt, sim.Plus, 2, sim.Absent},
		{-math.MaxInt, sim.Minus, 2, sim.Absent},
		{math.MaxInt / 2, sim.Times, -2, 1 - math.MaxInt},
		{math.MaxInt / 2, sim.Times, -3, sim.Absent},
		{sim.Absent, sim.Equal, sim.Absent, 0},
	} {
		if got := c.op.Apply(c.x, c.y); got != c.want {
			t.Errorf("%d %v %d is %d, want %d", c.x, c.op, c.y, got, c.want)
		}
	}
}
