package sim

import (
	"context"
	"errors"
	"slices"

	"github.com/teamodds/teamodds/sim/stats"
)

// ErrTooLarge is returned by [Solve] for a plan with too many states.
var ErrTooLarge = errors.New("this scenario is too large to solve exactly")

// The solver's budget is in rough nanoseconds, but counted and never timed, so
// that a plan is solvable on every machine or on none.
const (
	budget    = 700_000_000
	stateCost = 2500 // well over its time, to bound memory too
	stepCost  = 60
	edgeCost  = 5
	caseCost  = 60
	valueCost = 8
	ruleCost  = 1000
	// maxValues bounds the memory of one joint.
	maxValues = 2_000_000
)

type solver struct {
	ctx     context.Context
	program *program
	graphs  []*graph // by stage
	weights map[Var]map[int]float64
	spent   int
	allowed int
	err     error
}

// Solve finds the exact distribution of a plan's reported variables. It gives
// up with [ErrTooLarge] within about a second.
func Solve(ctx context.Context, plan *Plan) (*Results, error) { return solve(ctx, plan, budget) }

// SolveQuickly is [Solve] for a caller who would rather simulate than wait: it
// gives up so many times sooner.
func SolveQuickly(ctx context.Context, plan *Plan, sooner int) (*Results, error) {
	return solve(ctx, plan, budget/sooner)
}

func solve(ctx context.Context, plan *Plan, allowed int) (*Results, error) {
	p := compile(plan)
	s := &solver{ctx: ctx, program: p, graphs: make([]*graph, len(p.stages)), weights: map[Var]map[int]float64{}, allowed: allowed}
	// Results that trials must hold are solved one at a time: together they
	// would multiply each other's cases to no purpose.
	newPass(s, slices.DeleteFunc(slices.Clone(p.reported), func(v Var) bool { return p.vars[v].stored() })).solve()
	for _, v := range slices.Backward(p.reported) {
		if s.weights[v] == nil && s.err == nil {
			newPass(s, []Var{v}).solve()
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	results := &Results{of: map[Var]stats.Distribution{}}
	for v, weights := range s.weights {
		results.of[v] = stats.NewDistribution(weights, 0)
	}
	return results, nil
}

func (s *solver) spend(cost int) {
	const checkEvery = 1 << 20
	before := s.spent
	if s.spent += cost; s.err != nil || before/checkEvery == s.spent/checkEvery {
		return
	}
	if s.err = s.ctx.Err(); s.spent > s.allowed {
		s.err = ErrTooLarge
	}
}

// room stops the solver if a joint of this size would be too large.
func (s *solver) room(cases, vars int) bool {
	if s.err == nil && cases*(vars+4) > maxValues {
		s.err = ErrTooLarge
	}
	return s.err == nil
}

func (s *solver) graph(stage int) *graph {
	if s.graphs[stage] == nil {
		s.graphs[stage] = &graph{states: s.program.stages[stage].open(), outcomes: map[int32][]share{}}
	}
	return s.graphs[stage]
}
