package sim_test

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/internal/plantest"
	"github.com/teamodds/teamodds/sim/montecarlo"
	"github.com/teamodds/teamodds/sim/narrate"
)

var d6 = dice.Plain(1, 6)

// The variables of the plans that planOf makes.
const (
	zero   sim.Var = 1
	one    sim.Var = 2
	absent sim.Var = 3
)

// planOf returns a plan with three variables, which are named for how they start. All are reported.
func planOf(parts ...sim.Part) *sim.Plan {
	plan := &sim.Plan{Parts: parts}
	plan.Reported = []sim.Var{plan.Var(0), plan.Var(1), plan.Var(sim.Absent)}
	return plan
}

func parts(all ...sim.Part) []sim.Part { return all }

// rule returns a rule that rolls nothing, and may use all three variables.
func rule(end func(in sim.Values, out *sim.Out)) *sim.Single {
	all := []sim.Var{zero, one, absent}
	return &sim.Single{Reads: all, Writes: all, End: func(in sim.Values, _ int, out *sim.Out) { end(in, out) }}
}

func roll(to sim.Var, die *dice.Dice) sim.Pool { return sim.Pool{To: to, Size: sim.Const(1), Die: die} }

func increase(v sim.Var) sim.Compute {
	return sim.Compute{To: v, Value: sim.Binary{X: v, Op: sim.Plus, Y: sim.Const(1)}}
}

// checkAllFail checks that every engine gives the same error, which is want and has these words.
func checkAllFail(t *testing.T, plan *sim.Plan, want error, words string) {
	t.Helper()
	_, solved := exact.Solve(t.Context(), plan, exact.Options{})
	_, simulated := montecarlo.Run(t.Context(), plan, montecarlo.Options{Trials: 40_000, Workers: 2})
	narrator, told := narrate.New(plan)
	for seed := uint64(0); told == nil && seed < 100; seed++ {
		_, told = narrator.Tell(seed)
	}
	if !errors.Is(solved, want) || !strings.Contains(solved.Error(), words) {
		t.Fatalf("the solver gave %v, want %v with %q, for\n%v", solved, want, words, plan)
	}
	for _, err := range []error{simulated, told} {
		if !errors.Is(err, want) || err.Error() != solved.Error() {
			t.Errorf("the solver gave %q, but another engine gave %v", solved, err)
		}
	}
}

func TestAbsentHasOneMeaning(t *testing.T) {
	addTwo := rule(func(_ sim.Values, out *sim.Out) { out.Add(absent, 2) })
	for name, c := range map[string]struct {
		parts []sim.Part
		v     sim.Var
		want  int
	}{
		"a rule adds to it":  {parts(addTwo), absent, sim.Absent},
		"and does so twice":  {parts(addTwo, addTwo), absent, sim.Absent},
		"an Add adds to it":  {parts(sim.Add{From: one, To: absent, Times: 1}), absent, sim.Absent},
		"an Add skips it":    {parts(sim.Add{From: absent, To: one, Times: 1}), one, 1},
		"a strict Add":       {parts(sim.Add{From: absent, To: one, Strict: true}), one, sim.Absent},
		"a Compute reads it": {parts(increase(absent)), absent, sim.Absent},
		"a pool of its size": {parts(sim.Pool{To: one, Size: absent, Die: d6}), one, sim.Absent},
		"a guard for 0":      {parts(sim.Block{If: absent, Parts: parts(increase(one))}), one, 1},
		"a guard for it":     {parts(sim.Block{If: absent, Is: sim.Absent, Parts: parts(increase(one))}), one, 2},
		"it is not a yes": {parts(rule(func(in sim.Values, out *sim.Out) {
			out.SetIf(one, in.Is(absent))
		})), one, 0},
		"a rule adds it": {parts(rule(func(_ sim.Values, out *sim.Out) {
			out.Add(one, sim.Absent)
		})), one, sim.Absent},
		"a rule sets it and adds": {parts(rule(func(_ sim.Values, out *sim.Out) {
			out.Set(one, sim.Absent)
			out.Add(one, 2)
		})), one, sim.Absent},
		"a rule sets a number and adds": {parts(rule(func(_ sim.Values, out *sim.Out) {
			out.Set(absent, 3)
			out.Add(absent, 2)
		})), absent, 5},
	} {
		t.Run(name, func(t *testing.T) {
			plan := planOf(c.parts...)
			solved, err := exact.Solve(t.Context(), plan, exact.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if got := modeltest.Weights(solved.Of(c.v)); !maps.Equal(got, map[int]float64{c.want: 1}) {
				t.Errorf("got %v, want %d", got, c.want)
			}
			modeltest.EnginesAgree(t, plan, map[sim.Var]string{c.v: name}, 10, 1)
		})
	}
}

func TestWhatMayNeverEndIsRefused(t *testing.T) {
	endlessRule, _ := plantest.Until(dice.Event(0))
	whileOne := func(body ...sim.Part) sim.Part { return sim.While{If: one, Is: 1, Parts: body} }
	stay := sim.Set{Var: one, To: 1}
	unreported := planOf(whileOne(stay))
	unreported.Reported = []sim.Var{zero}
	for name, plan := range map[string]*sim.Plan{
		"a rule":                                 endlessRule,
		"a loop that leaves its guard":           planOf(whileOne(increase(zero))),
		"a loop that sets its guard again":       planOf(whileOne(stay)),
		"a loop that counts":                     planOf(whileOne(increase(zero), stay)),
		"a loop too long to follow to its limit": planOf(whileOne(slices.Repeat(parts(stay), 20)...)),
		"a loop that no result needs":            unreported,
		"a loop that half the trials enter": planOf(
			roll(one, dice.Event(0.5)),
			whileOne(roll(zero, d6), stay)),
		"a loop that traps some trials as others leave": planOf(
			roll(zero, dice.Event(0.5)),
			whileOne(roll(one, dice.Event(0.99)), sim.Block{If: zero, Is: 1, Parts: parts(stay)})),
		"a loop whose guard drifts away": planOf(
			whileOne(increase(zero), sim.Compute{To: one, Value: sim.Binary{X: sim.Const(0), Op: sim.Less, Y: zero}})),
	} {
		t.Run(name, func(t *testing.T) { checkAllFail(t, plan, sim.ErrEndless, "for ever") })
	}
}

func TestLoopMayPlayItsLastRound(t *testing.T) {
	countTo := func(rounds int) *sim.Plan {
		goesOn := sim.Compute{To: one, Value: sim.Binary{X: zero, Op: sim.Less, Y: sim.Const(rounds)}}
		return planOf(sim.While{If: one, Is: 1, Parts: parts(increase(zero), goesOn)})
	}
	modeltest.EnginesAgree(t, countTo(sim.MaxRounds), map[sim.Var]string{zero: "rounds"}, 1, 1)
	checkAllFail(t, countTo(sim.MaxRounds+1), sim.ErrEndless, "")
}

// The rolls of a d100 until it shows 1 follow the geometric distribution.
func TestLongLoopIsSolved(t *testing.T) {
	plan := planOf(sim.While{If: one, Is: 1, Parts: parts(increase(zero), roll(one, dice.Event(0.99)))})
	solved, err := exact.Solve(t.Context(), plan, exact.Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := modeltest.Weights(solved.Of(zero))
	gaps := 0.0
	for rolls := 1; rolls < 10_000; rolls++ {
		gaps += math.Abs(got[rolls] - 0.01*math.Pow(0.99, float64(rolls-1)))
	}
	if gaps > 1e-12 {
		t.Errorf("the chances are out by %g in all", gaps)
	}
}

func TestRuleErrorsComeFromEveryEngine(t *testing.T) {
	mine := errors.New("my own error")
	checkAllFail(t, planOf(rule(func(_ sim.Values, out *sim.Out) { out.Fail(mine) })), mine, "")
	checkAllFail(t, planOf(sim.Pool{To: one, Size: sim.Const(1001), Die: d6}), dice.ErrTooMany, "d6")

	reads := rule(func(in sim.Values, out *sim.Out) { out.Set(zero, in.Get(one)) })
	reads.Reads = nil
	checkAllFail(t, planOf(reads), sim.ErrUndeclared, "v2 is not in its Reads")

	writes := rule(func(_ sim.Values, out *sim.Out) { out.Add(zero, 1) })
	writes.Writes = nil
	checkAllFail(t, planOf(writes), sim.ErrUndeclared, "v1 is not in its Writes")
}
