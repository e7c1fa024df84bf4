package main

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

// BenchmarkBias simulates a billion trials of Teamwork and of a sustained Tactic, and gives
// the largest gap from the exact answer in standard errors.
func BenchmarkBias(b *testing.B) {
	begin(b)
	if !*bias {
		b.Skip("it takes -bias")
	}
	for _, r := range races(*seed) {
		if !strings.HasSuffix(r.name, "/reference") {
			continue
		}
		run(b, r.name, func(b *testing.B) {
			plan := &build(b, r.yaml).Plan
			for b.Loop() {
				compared, largest, err := gapFromExact(plan, montecarlo.Options{Trials: 1_000_000_000, Seed: *seed})
				must(b, err)
				b.ReportMetric(float64(compared), "figures")
				b.ReportMetric(largest, "largest-gap")
			}
		})
	}
}

// gapFromExact compares how often each value of each result came with how often
// it should, wherever that is at least a hundred times.
func gapFromExact(plan *sim.Plan, opts montecarlo.Options) (compared int, largest float64, err error) {
	solved, err := exact.Solve(context.Background(), plan, exact.Options{})
	if err != nil {
		return 0, 0, err
	}
	simulated, err := montecarlo.Run(context.Background(), plan, opts)
	if err != nil {
		return 0, 0, err
	}
	n := float64(opts.Trials)
	for _, v := range plan.Reported {
		want := solved.Of(v)
		got := simulated.Of(v)
		for i, p := range want.Weights {
			if n*min(p, 1-p) < 100 {
				continue
			}
			seen := 0.0
			if j, found := slices.BinarySearch(got.Values, want.Values[i]); found {
				seen = got.Weights[j]
			}
			compared++
			largest = max(largest, math.Abs(seen-n*p)/math.Sqrt(n*p*(1-p)))
		}
	}
	return compared, largest, nil
}
