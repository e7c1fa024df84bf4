// Package exact finds the exact odds of a plan.
package exact

import (
	"context"

	"github.com/teamodds/teamodds/sim"
)

// ErrTooLarge is returned by [Solve] for a plan with too many states.
var ErrTooLarge = sim.ErrTooLarge

// Options says how to solve. The zero value is ready to use.
type Options struct {
	// Sooner makes the solver give up so many times sooner, for a caller who would rather simulate than wait.
	Sooner int
}

// Solve finds the exact distribution of a plan's reported variables.
func Solve(ctx context.Context, plan *sim.Plan, opts Options) (*sim.Results, error) {
	return sim.SolveQuickly(ctx, plan, max(opts.Sooner, 1))
}
