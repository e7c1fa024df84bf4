// Package montecarlo simulates a plan.
package montecarlo

import (
	"context"

	"github.com/teamodds/teamodds/sim"
)

// MaxTrials is the most trials in one run.
const MaxTrials = sim.MaxTrials

// Options says how to simulate.
type Options = sim.Options

// Run plays trials of a plan.
func Run(ctx context.Context, plan *sim.Plan, opts Options) (*sim.Results, error) {
	return sim.Simulate(ctx, plan, opts)
}
