package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

// runBias simulates a billion trials of Teamwork and of a sustained Tactic, and gives
// the largest gap from the exact answer in standard errors.
func (b *bench) runBias() error {
	const trials = 1_000_000_000
	t := b.table("A billion trials against the exact answer", "Workload", "Figures", "Largest gap, in errors", "Time")
	for _, r := range races(b.seed) {
		if !strings.HasSuffix(r.name, "/reference") {
			continue
		}
		plan, _, err := r.plan()
		if err != nil {
			return err
		}
		start := time.Now()
		compared, largest, err := gapFromExact(plan, montecarlo.Options{Trials: trials, Seed: b.seed})
		if err != nil {
			return err
		}
		t.add(r.name, fmt.Sprint(compared), fmt.Sprintf("%.2f", largest), milliseconds(float64(time.Since(start))))
	}
	return nil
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
