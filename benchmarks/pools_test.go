package main

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/teamodds/teamodds/sim/exact"
)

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

// BenchmarkPools times reading, compiling and solving each.
func BenchmarkPools(b *testing.B) {
	begin(b)
	for _, pool := range largePools(*seed) {
		run(b, pool.name, func(b *testing.B) {
			for b.Loop() {
				_, err := exact.Solve(b.Context(), &build(b, pool.yaml).Plan, exact.Options{})
				must(b, err)
			}
		})
	}
}
