package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/teamodds/teamodds/sim/exact"
)

// teamworkMechanic restates Teamwork, for pools that need no chance die.
const teamworkMechanic = `mechanics:
  restated:
    inputs: {opponent: 8}
    member: {pool: 5}
    play: |
      bonus = 0
      for h in helpers {
        bonus += count((h.pool)d10! >= 8)
      }
      successes = count((leader.pool + bonus)d10! >= 8)
      success = successes > 0 && successes >= count((opponent)d10! >= 8)
    results: {success: the hunters win, successes: successes}
`

// mechanicRace is a teamworkRace that is played by a mechanic.
func mechanicRace(name string, c contest, trials int) race {
	yaml := teamworkMechanic + c.groupYAML() + fmt.Sprintf("action: {type: restated, opponent: %d}\n", c.opponent)
	return race{name: "mechanic/" + name, plan: fromYAML(yaml, "success"), baseline: c.won, trials: trials,
		solvable: true}
}

const attrition = `mechanics:
  attrition:
    play: |
      us = 9
      them = 9
      while us > 0 && them > 0 {
        a = (us)d6
        b = (them)d6
        us -= wins(b, a)
        them -= wins(a, b)
      }
      won = us > 0
    results: {won: we have dice left}
action: attrition
`

// A largePool is a question that listing the rolls could never answer.
type largePool struct{ name, yaml string }

func rolled(name, roll string, args ...any) largePool {
	return largePool{name, "action: {type: dice, roll: '" + fmt.Sprintf(roll, args...) + "'}"}
}

// largePools lists four fixed questions, and then others of their size that the seed draws.
func largePools(seed uint64) []largePool {
	r := rand.New(rand.NewPCG(seed, 7))
	around := func(n int) int { return n - n/5 + r.IntN(2*n/5+1) }
	return []largePool{
		rolled("largest-set", "max(sets(80d12)) >= 12"),
		rolled("best-half", "sum(highest(60d12, 30))"),
		rolled("sorted-pairs", "wins(12d12, 12d12) >= 7"),
		{"attrition", attrition},
		rolled("drawn-largest-set", "max(sets(%dd%d))", around(70), around(12)),
		rolled("drawn-pairs", "count(sets(%dd%d) == 2)", around(60), around(20)),
		rolled("drawn-straight", "straight(%dd%d)", around(30), around(20)),
		rolled("drawn-middle", "sum(lowest(highest(%dd%d, 40), 20))", around(60), around(12)),
		rolled("drawn-sorted-pairs", "wins(%dd%d, %dd%d)", around(12), around(12), around(12), around(12)),
		rolled("drawn-cancelling", "sum(without(%dd10, %dd10))", around(15), around(15)),
		rolled("drawn-mixed", "sum(highest([%dd12, %dd10, %dd8], 10))", around(10), around(10), around(10)),
		rolled("drawn-cards", "max(sets(deal(%d, deck(1..13, 8))))", around(40)),
	}
}

// runPools times reading, compiling and solving each.
func (b *bench) runPools() error {
	t := b.table("Large pools, solved exactly from their text", "Workload", "Time")
	for _, pool := range largePools(b.seed) {
		if !b.wants("pools/" + pool.name) {
			continue
		}
		times, err := b.timeByTurns(func() error {
			setup, err := build(pool.yaml)
			if err == nil {
				_, err = exact.Solve(context.Background(), &setup.Sheet.Plan, exact.Options{})
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("%s: %w", pool.name, err)
		}
		t.add(pool.name, milliseconds(b.record("pools/"+pool.name, 1, times[0])))
	}
	return nil
}
