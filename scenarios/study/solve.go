package study

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/teamodds/teamodds/scenarios"
)

// SolveOptions holds the own options of [SolveQuestion].
type SolveOptions struct {
	Path   string            `name:"for" arg:"PATH" link:"path" page:"Input" offers:"inputs" hint:"the opposition" help:"the PATH to vary (default the opponent's strength)"`
	Target *scenarios.Number `arg:"X" required:"yes" typical:"65%" page:"Target" help:"the chance or mean to come nearest to"`
	Range  string            `arg:"A..B" help:"try only the values A..B"`
}

// A Solution says which value of an input comes nearest to a target. Its results
// have that one first, and then the other values in order.
type Solution struct {
	*Report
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

// SolveQuestion tries every value of an input, since the odds need not move one way.
var SolveQuestion = &Question[SolveOptions, *Solution]{
	About: About{
		Name:      "solve",
		Arguments: "SCENARIO --target CHANCE",
		Summary:   "Find the value of an input that gives the odds you want",
		Examples: `  teamodds solve hold-the-door --for action.opponent.pool --target 65%
  teamodds solve call-for-backup --for office.manpower --target 75%`,
		Topic:   Decisions,
		Advises: true,
		Shared:  Deciding(),
		Button:  Button{Label: "Fair monster", Link: "solve"},
	},
	Answer: func(ctx context.Context, s *scenarios.Scenario, opts Options, own SolveOptions) (*Solution, error) {
		return answer(ctx, s, opts, func(r *runner) (*Solution, error) { return r.solve(s, own) })
	},
}

// Solve asks [SolveQuestion].
func Solve(ctx context.Context, s *scenarios.Scenario, opts Options, own SolveOptions) (*Solution, error) {
	return SolveQuestion.Ask(ctx, s, opts, own)
}

// nearby is how many values on each side of the answer count as its neighbours.
const nearby = 2

func distance(a, b int) int { return max(a-b, b-a) }

func (r *runner) solve(s *scenarios.Scenario, own SolveOptions) (*Solution, error) {
	base, err := r.single(s)
	if err != nil {
		return nil, err
	}
	setting, err := findSetting(base, own.Path)
	if err != nil {
		return nil, err
	}
	values, err := r.valuesOf(setting, own.Range)
	if err != nil {
		return nil, err
	}
	// The values are tried outwards from the present one, so that it wins a tie.
	now := max(slices.Index(values, setting.Value), 0)
	places := make([]int, len(values))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return distance(a, now) - distance(b, now) })
	jobs := make([]job, len(values))
	for i, place := range places {
		jobs[i] = variant(base, Param{setting.Path, values[place]})
	}
	if err := r.findGoal(jobs); err != nil {
		return nil, err
	}
	if err := r.report.Goal.fits(*own.Target); err != nil {
		return nil, fmt.Errorf("the target: %w", err)
	}
	solution := &Solution{Report: r.report, Path: setting.Path, Target: own.Target.Value}
	byValue, nearest, err := r.search(jobs, places, solution.Target)
	if err != nil {
		return nil, err
	}
	solution.arrange(byValue, nearest)
	solution.findCrossings()
	solution.Advised, err = variant(base, solution.Results[0].Params...).scenario()
	return solution, err
}

// search returns the jobs' results in the order of their values, and the place of
// the one nearest to the target. places gives each job's place in that order.
func (r *runner) search(jobs []job, places []int, target float64) (byValue []Result, nearest int, err error) {
	best, seen, err := r.pick(jobs, func(value float64) float64 { return -math.Abs(value - target) }, 1)
	if err != nil {
		return nil, 0, err
	}
	nearest = places[best[0]]
	byValue = make([]Result, len(jobs))
	var near []int
	for i, place := range places {
		byValue[place] = seen[i]
		if distance(place, nearest) <= nearby {
			near = append(near, i)
		}
	}
	fresh, err := r.run(chosen(jobs, near), pass{stream: freshStream})
	for k, i := range near {
		byValue[places[i]] = fresh[k]
	}
	return byValue, nearest, err
}

// arrange puts the nearest result first, and records where each value went.
func (s *Solution) arrange(byValue []Result, nearest int) {
	s.Results = []Result{byValue[nearest]}
	for place, result := range byValue {
		isNear := distance(place, nearest) <= nearby
		i := 0
		if place != nearest {
			if isNear {
				result.Difference = Difference(s.Goal.of(&result), s.Goal.of(&byValue[nearest]))
			}
			i = len(s.Results)
			s.Results = append(s.Results, result)
		}
		s.Order = append(s.Order, i)
		if isNear {
			s.Near = append(s.Near, i)
		}
	}
}

// findCrossings follows the goal from value to value, and notes where it passes the target.
func (s *Solution) findCrossings() {
	s.OutOfReach = true
	before := 0
	for _, i := range s.Order {
		f := s.Goal.of(&s.Results[i])
		if !f.Exists() {
			continue
		}
		side := s.side(f)
		crossed := side*before < 0
		if side == 0 || crossed {
			s.OutOfReach = false
		}
		if crossed && !slices.Contains(s.Near, i) {
			s.Crossings = append(s.Crossings, s.Results[i].Params[0].Value)
		}
		before = cmp.Or(side, before)
	}
}

// side is 1 for a figure over the target, −1 for one under it, and 0 if its interval holds it.
func (s *Solution) side(f *Figure) int {
	switch {
	case f.Low > s.Target+rounding:
		return 1
	case f.High < s.Target-rounding:
		return -1
	}
	return 0
}
