package study

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/teamodds/teamodds/scenarios"
)

// SolveOptions says what [Solve] looks for.
type SolveOptions struct {
	// Path is the input to vary. Left empty, it is the opponent's strength.
	Path   string
	Target scenarios.Number
	// Range, like "1..20", limits the values tried.
	Range string
}

// A Solution says which value of an input comes nearest to a target. The report's
// results have the answer first, and then the other values in order.
type Solution struct {
	Path   string
	Target float64
	// Order lists the places of all the results, in the order of their values.
	Order []int
	// Near lists, in the same order, the answer and its neighbours.
	Near []int
	// Crossings lists the values elsewhere at which the goal passes the target.
	Crossings []string
	// OutOfReach is set if every value is on the same side of the target.
	OutOfReach bool
}

// Solve tries every value of an input, since the odds need not move one way.
func Solve(ctx context.Context, s *scenarios.Scenario, opts Options, solve SolveOptions) (*Report, error) {
	return answer(ctx, s, opts, func(r *runner) error {
		base, err := r.single(s)
		if err != nil {
			return err
		}
		setting, err := findSetting(base, solve.Path)
		if err != nil {
			return err
		}
		values, err := r.valuesOf(setting, solve.Range)
		if err != nil {
			return err
		}
		// Nearest to the present value first, so that it wins a tie.
		now := max(slices.Index(values, setting.Value), 0)
		order := make([]int, len(values))
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(a, b int) int { return max(a-now, now-a) - max(b-now, now-b) })
		jobs := make([]job, len(values))
		for i, place := range order {
			jobs[i] = variant(base, Param{setting.Path, values[place]})
		}
		if err := r.findGoal(jobs); err != nil {
			return err
		}
		if err := r.report.Goal.fits(solve.Target); err != nil {
			return fmt.Errorf("the target: %w", err)
		}
		r.report.Solution = &Solution{Path: setting.Path, Target: solve.Target.Value}
		return r.solve(jobs, order)
	})
}

// solve fills in the solution. order gives the place among the values of each job's.
func (r *runner) solve(jobs []job, order []int) error {
	const neighbours = 2
	goal, solution := r.report.Goal, r.report.Solution
	best, seen, err := r.pick(jobs, func(value float64) float64 { return -math.Abs(value - solution.Target) }, 1)
	if err != nil {
		return err
	}
	at := order[best[0]]
	var near []int
	for i, place := range order {
		if max(place-at, at-place) <= neighbours {
			near = append(near, i)
		}
	}
	fresh, err := r.run(chosen(jobs, near), pass{stream: freshStream})
	if err != nil {
		return err
	}
	byValue := make([]Result, len(jobs))
	for i, place := range order {
		if byValue[place] = seen[i]; slices.Contains(near, i) {
			byValue[place] = fresh[slices.Index(near, i)]
		}
	}
	r.report.Results = slices.Concat(byValue[at:at+1], byValue[:at], byValue[at+1:])
	solution.OutOfReach = true
	side := 0
	for place := range byValue {
		i := place + 1
		if place == at {
			i = 0
		} else if place > at {
			i = place
		}
		result, isNear := &r.report.Results[i], max(place-at, at-place) <= neighbours
		if solution.Order = append(solution.Order, i); isNear {
			solution.Near = append(solution.Near, i)
		}
		if isNear && i > 0 {
			result.Difference = Difference(goal.of(result), goal.of(&r.report.Results[0]))
		}
		f := goal.of(result)
		if !f.Exists() {
			continue
		}
		// A figure whose interval holds the target is on neither side.
		now := max(cmp.Compare(f.Low, solution.Target+rounding), 0) + min(cmp.Compare(f.High, solution.Target-rounding), 0)
		solution.OutOfReach = solution.OutOfReach && now != 0 && now*side >= 0
		if now*side < 0 && !isNear {
			solution.Crossings = append(solution.Crossings, result.Params[0].Value)
		}
		side = cmp.Or(now, side)
	}
	return nil
}
