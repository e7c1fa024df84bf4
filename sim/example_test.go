package sim_test

import (
	"context"
	"fmt"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/stats"
)

// Two players roll a d6 each, and roll again on a tie.
func Example() {
	type duel struct{ ours, theirs int }
	plan := &sim.Plan{}
	won, d6 := plan.Var(0), dice.Plain(1, 6)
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

	exact, _ := sim.Solve(context.Background(), plan)
	simulated, _ := sim.Simulate(context.Background(), plan, sim.Options{Trials: 1_000_000, Seed: 1})
	fmt.Printf("exact %.4f, simulated %.2f\n", exact.Of(won).Chance(stats.Confidence).Value, simulated.Of(won).Chance(stats.Confidence).Value)
	// Output: exact 0.5000, simulated 0.50
}
