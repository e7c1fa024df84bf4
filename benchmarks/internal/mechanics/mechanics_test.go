package mechanics

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

// A ratio means nothing unless both sides play the same game.
func TestLoopsPlayTheirMechanics(t *testing.T) {
	const trials = 20_000
	for _, m := range All() {
		t.Run(m.Name, func(t *testing.T) {
			s, err := scenarios.Parse("mechanic.yaml", []byte(m.Scenario), "")
			if err != nil {
				t.Fatal(err)
			}
			setup, err := s.Build()
			if err != nil {
				t.Fatal(err)
			}
			results, err := montecarlo.Run(t.Context(), &setup.Sheet.Plan, montecarlo.Options{Trials: trials, Seed: 1})
			if err != nil {
				t.Fatal(err)
			}
			random := rand.New(rand.NewPCG(1, 2))
			plain := 0.0
			for range trials {
				if m.Loop(random) {
					plain += 1.0 / trials
				}
			}
			p := results.Of(setup.Sheet.Results[0].Var).Chance(0).Value
			if plain == 0 || math.Abs(p-plain) > 4*math.Sqrt(2*p*(1-p)/trials) {
				t.Errorf("the chance is %v simulated, and %v die by die", p, plain)
			}
			if n := testing.AllocsPerRun(10, func() { m.Loop(random) }); n > 0 {
				t.Errorf("the loop allocates %v times", n)
			}
		})
	}
}
