package main

import (
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// brawlAsParts writes the brawl with no closures, the way that a compiler for a
// rule language might. It returns the plan and whether the first side wins.
func brawlAsParts() (*sim.Plan, sim.Var, error) {
	plan := &sim.Plan{}
	var hp [brawlers]sim.Var
	for i := range hp {
		hp[i] = plan.Var(hitPoints)
	}
	fighting := plan.Var(1)
	won := plan.Var(0)
	ready := plan.Var(0)
	test := plan.Var(0)
	rolled := plan.Var(0)
	hits := plan.Var(0)

	stands := func(i int) sim.Expr { return sim.Binary{X: sim.Const(0), Op: sim.Less, Y: hp[i]} }
	when := func(v sim.Var, parts ...sim.Part) sim.Part { return sim.Block{If: v, Is: 1, Parts: parts} }
	d20 := sim.Pool{To: rolled, Size: sim.Const(1), Die: dice.Plain(1, 20)}
	d8 := sim.Pool{To: rolled, Size: sim.Const(1), Die: dice.Plain(1, 8)}

	var round []sim.Part
	for attacker := range brawlers {
		round = append(round, sim.Compute{To: ready, Value: stands(attacker)})
		firstFoe := (1 - attacker/perSide) * perSide
		for foe := firstFoe; foe < firstFoe+perSide; foe++ {
			attack := when(test,
				d20,
				sim.Compute{To: hits, Value: sim.Binary{X: sim.Const(toHit), Op: sim.LessOrEqual, Y: rolled}},
				when(hits, d8, sim.Add{From: rolled, To: hp[foe], Times: -1}),
				sim.Set{Var: ready, To: 0},
			)
			round = append(round, when(ready, sim.Compute{To: test, Value: stands(foe)}, attack))
		}
	}
	// The last of a side is the last to fall.
	bothStand := sim.Binary{X: stands(perSide - 1), Op: sim.And, Y: stands(brawlers - 1)}
	round = append(round, sim.Compute{To: fighting, Value: bothStand})
	plan.Parts = []sim.Part{
		sim.While{If: fighting, Is: 1, Parts: round},
		sim.Compute{To: won, Value: stands(perSide - 1)},
	}
	plan.Reported = []sim.Var{won}
	return plan, won, nil
}
