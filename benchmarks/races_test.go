package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/teamodds/teamodds/sim/montecarlo"
)

// A ratio means nothing unless both sides play the same game. This also holds
// the simulator to rules written out a second time, die by die.
func TestBaselinesPlayTheSameGame(t *testing.T) {
	const trials = 60_000
	for _, r := range races(1) {
		plan, result, err := r.plan()
		if err != nil {
			t.Fatal(err)
		}
		results, err := montecarlo.Run(t.Context(), plan, montecarlo.Options{Trials: trials, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(1, 2))
		plain := 0.0
		for range trials {
			if r.baseline(random) {
				plain += 1.0 / trials
			}
		}
		p := results.Of(result).Chance(0).Value
		if math.Abs(p-plain) > 5*math.Sqrt(2*p*(1-p)/trials)+2.0/trials {
			t.Errorf("%s: the chance is %v simulated, and %v die by die", r.name, p, plain)
		}
	}
}
