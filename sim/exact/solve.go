// Package exact finds the exact odds of a plan by pushing probability through it.
//
// It works by variable elimination. Variables that depend on each other share a
// joint distribution, independent ones are kept apart, and each is summed out
// after its last use. Each rule is solved apart from the plan, as a graph of its
// states, once for each state that it starts in.
package exact

import (
	"context"
	"errors"
	"slices"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/internal/machine"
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
	partCost  = 1000

	// slice is the work between two looks at the context. A budget is rounded up to whole slices.
	slice = 1 << 20
	// maxValues bounds the memory of one joint distribution.
	maxValues = 2_000_000
)

// faint is the probability under which the solver stops following an explosion or
// a repeat. Even 100,000 such cuts stay under 1e-12.
const faint = 1e-17

// Options says how to solve. The zero value is ready to use.
type Options struct {
	// Sooner makes the solver give up so many times sooner, for a caller who would
	// rather simulate than wait.
	Sooner int
	// Cache, if set, keeps solved rules for other plans. It changes no answer and no error.
	Cache *Cache
	// Spent, if set, is given the work that was counted, in rough nanoseconds. The cache does not change it.
	Spent *int
}

// Solve finds the exact distribution of a plan's reported variables. It gives
// up with [ErrTooLarge] within about a second.
//
// It runs the parts that bear on those variables, every [sim.While], and every
// rule that declares no Writes. An error in any other part goes unseen.
func Solve(ctx context.Context, plan *sim.Plan, opts Options) (results *sim.Results, err error) {
	defer machine.Recover(&err)
	program, err := plan.Analyze()
	if err != nil {
		return nil, err
	}
	s := newSolver(ctx, program, opts)
	s.solve()
	if opts.Spent != nil {
		*opts.Spent = s.spent
	}
	if s.err != nil {
		return nil, s.err
	}
	s.returnGraphs()
	results = &sim.Results{Distributions: map[sim.Var]stats.Distribution{}}
	for v, weights := range s.weights {
		results.Distributions[v] = stats.NewDistribution(weights, 0)
	}
	return results, nil
}

type solver struct {
	ctx     context.Context
	program *sim.Program
	cache   *Cache
	// graphs is by machine. Equal machines have the same graph, which is also in shared.
	graphs []*graph
	shared map[string]*graph
	// weights holds the probability of each value, for the results found so far.
	weights map[sim.Var]map[int]float64
	spent   int
	limit   int
	err     error

	searchSpace
	rollingSpace rollingSpace
	spare        spare
}

func newSolver(ctx context.Context, program *sim.Program, opts Options) *solver {
	allowed := budget / max(opts.Sooner, 1)
	return &solver{
		ctx:     ctx,
		program: program,
		cache:   opts.Cache,
		graphs:  make([]*graph, len(program.Machines)),
		shared:  map[string]*graph{},
		weights: map[sim.Var]map[int]float64{},
		limit:   (allowed/slice + 1) * slice,
	}
}

// solve makes one pass for all the results that need no place in a joint, and
// then one for each of the others: together those would multiply each other's
// cases to no purpose.
func (s *solver) solve() {
	light := slices.DeleteFunc(slices.Clone(s.program.Reported), s.isStored)
	newPass(s, light, runsRegardless).solve()
	for _, v := range slices.Backward(s.program.Reported) {
		if s.weights[v] == nil && s.err == nil {
			newPass(s, []sim.Var{v}, nil).solve()
		}
	}
}

// runsRegardless reports whether a part is run even if no result needs it: a loop,
// which may never end, or a rule that can do nothing but fail.
func runsRegardless(n *sim.Node) bool {
	return n.Kind == sim.KindWhile || n.Kind == sim.KindRule && len(n.Writes) == 0
}

// isStored reports whether v needs a place in a joint.
func (s *solver) isStored(v sim.Var) bool {
	use := s.program.Vars[v]
	return use.Varies || use.Reported && use.Writers > 1
}

// isCounted reports whether v is a result that nothing reads and one part writes.
// It needs no place in a joint: counting how that part ends is enough.
func (s *solver) isCounted(v sim.Var) bool {
	use := s.program.Vars[v]
	return use.Reported && use.Writers == 1 && !use.Varies
}

// fail stops the solver. The first error stands.
func (s *solver) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *solver) spend(cost int) {
	before := s.spent
	s.spent += cost
	if before/slice != s.spent/slice {
		s.checkBudget()
	}
}

func (s *solver) checkBudget() {
	if s.spent >= s.limit {
		s.fail(ErrTooLarge)
	}
	s.fail(s.ctx.Err())
}

// hasRoom stops the solver if a joint of this size would be too large, and
// reports whether it goes on.
func (s *solver) hasRoom(cases, vars int) bool {
	if cases*(vars+4) > maxValues {
		s.fail(ErrTooLarge)
	}
	return s.err == nil
}
