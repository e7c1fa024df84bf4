package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
	"github.com/teamodds/teamodds/sim/stats"
)

// Two players roll a d6 each, and roll again on a tie.
func Example() {
	type duel struct{ ours, theirs int }
	d6 := dice.Plain(1, 6)
	plan := &sim.Plan{}
	won := plan.Var(0)
	plan.Reported = []sim.Var{won}
	plan.Parts = []sim.Part{&sim.Rule[duel]{
		Writes: []sim.Var{won},
		Roll: func(d duel) sim.Roll {
			if d.theirs > 0 {
				return sim.Roll{}
			}
			return sim.Roll{Dice: d6}
		},
		Next: func(d duel, face int) duel {
			switch d.ours {
			case 0:
				return duel{ours: face}
			case face:
				return duel{}
			}
			return duel{d.ours, face}
		},
		End: func(d duel, out *sim.Out) { out.SetIf(won, d.ours > d.theirs) },
	}}

	solved, err := exact.Solve(context.Background(), plan, exact.Options{})
	if err != nil {
		log.Fatal(err)
	}
	simulated, err := montecarlo.Run(context.Background(), plan, montecarlo.Options{Trials: 1_000_000, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("exact %.4f\n", solved.Of(won).Chance(stats.Confidence).Value)
	fmt.Printf("simulated %.2f\n", simulated.Of(won).Chance(stats.Confidence).Value)
	// Output:
	// exact 0.5000
	// simulated 0.50
}

// A fire starts with three dice, and each turn keeps those that show 4 or more. How long does it burn?
func ExampleWhile() {
	plan := &sim.Plan{}
	flames := plan.Var(3)
	burning := plan.Var(1)
	turns := plan.Var(0)
	plan.Reported = []sim.Var{turns}
	plan.Parts = []sim.Part{sim.While{If: burning, Is: 1, Title: "turn", Parts: []sim.Part{
		sim.Pool{To: flames, Size: flames, Die: dice.Event(0.5)},
		sim.Compute{To: turns, Value: sim.Binary{X: turns, Op: sim.Plus, Y: sim.Const(1)}},
		sim.Compute{To: burning, Value: sim.Binary{X: sim.Const(0), Op: sim.Less, Y: flames}},
	}}}
	fmt.Print(plan)

	solved, err := exact.Solve(context.Background(), plan, exact.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.6f turns, which is 22/7\n", solved.Of(turns).Mean(stats.Confidence).Value)
	// Output:
	// v1 starts at 3
	// v2 starts at 1
	// v3 starts at 0, reported
	// 1: while v2 is 1, titled "turn"
	//   2: pool v1 = v1 × 50% chance
	//   3: compute v3 = (v3 + 1)
	//   4: compute v2 = (0 < v1)
	// 3.142857 turns, which is 22/7
}

func ExamplePlan_String() {
	plan := &sim.Plan{}
	alert := plan.Var(0)
	noise := plan.Var(sim.Absent)
	sneak := func() sim.Part {
		return sim.Keyed{Key: "sneak", Parts: []sim.Part{&sim.Single{
			Writes: []sim.Var{noise},
			Roll:   sim.Always(sim.Roll{Dice: dice.Plain(1, 6)}),
			End:    func(_ sim.Values, face int, out *sim.Out) { out.Set(noise, face) },
		}}}
	}
	plan.Parts = []sim.Part{
		sneak(),
		sim.Block{If: noise, Is: 6, Parts: []sim.Part{sim.Set{Var: alert, To: 1}}},
		sim.Block{If: noise, Is: 5, Else: true, Times: 2, Parts: []sim.Part{sneak()}},
		sim.Add{From: noise, To: alert, Times: 2, Strict: true},
	}
	fmt.Print(plan)
	// Output:
	// v1 starts at 0
	// v2 starts at absent
	// 1: rule reads [], writes [v2]
	// 2: block if v2 is 6
	//   3: set v1 = 1
	// 4: block else if v2 is 5, 2 times
	//   5: rule reads [], writes [v2], equal to 1
	// 6: add v1 += 2 × v2, strict
}
