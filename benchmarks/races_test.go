package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

// A ratio means nothing unless both sides play the same game. This also holds
// the simulator to rules written out a second time, die by die.
func TestBaselinesPlayTheSameGame(t *testing.T) {
	const trials = 60_000
	for _, r := range races(1) {
		setup, err := build(r.yaml)
		if err != nil {
			t.Fatal(err)
		}
		sheet := setup.Sheet.Only(r.result)
		results, err := montecarlo.Run(t.Context(), &sheet.Plan, montecarlo.Options{Trials: trials, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		random, plain := rand.New(rand.NewPCG(1, 2)), 0.0
		for range trials {
			plain += float64(sim.Bit(r.baseline(random))) / trials
		}
		p := results.Of(sheet.Results[0].Var).Chance(0).Value
		if math.Abs(p-plain) > 5*math.Sqrt(2*p*(1-p)/trials)+2.0/trials {
			t.Errorf("%s: %s is %v simulated, and %v die by die", r.name, r.result, p, plain)
		}
	}
}
