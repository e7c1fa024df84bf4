package sim_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/internal/plantest"
)

// The solver is held to brute force, and the other two engines to the solver.
func TestDrawnPlansAgainstBruteForce(t *testing.T) {
	cache := exact.NewCache(1 << 24)
	kinds := map[sim.Kind]int{}
	withAbsent := 0
	for seed := range uint64(1000) {
		plan, brute := plantest.Draw(seed)
		solved, err := exact.Solve(t.Context(), plan, exact.Options{Cache: cache})
		if err != nil {
			t.Fatalf("seed %d: %v, in\n%v", seed, err, plan)
		}
		names := map[sim.Var]string{}
		for v, gaps := range brute() {
			d := solved.Of(v)
			for value, p := range modeltest.Weights(d) {
				gaps[value] -= p
			}
			for value, gap := range gaps {
				if math.Abs(gap) > 1e-12 {
					t.Fatalf("seed %d: the chance that %v is %d is out by %g, in\n%v", seed, v, value, gap, plan)
				}
			}
			if d.Missing > 0 && len(d.Values) > 0 {
				withAbsent++
			}
			names[v] = fmt.Sprintf("%v of seed %d", v, seed)
		}
		modeltest.EnginesAgree(t, plan, names, 5000, 200)

		program, err := plan.Analyze()
		if err != nil {
			t.Fatal(err)
		}
		for n := range sim.Walk(program.Nodes) {
			kinds[n.Kind]++
		}
	}
	if len(kinds) != 7 || withAbsent < 100 {
		t.Errorf("the plans have the parts %v, and %d results that are sometimes absent", kinds, withAbsent)
	}
}
