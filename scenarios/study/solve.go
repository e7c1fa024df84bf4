package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/scenarios"
)

// SolveOptions holds the own options of [SolveQuestion].
type SolveOptions struct {
	Path   string            `name:"for" arg:"PATH" former:"path" page:"Input" offers:"inputs" hint:"the opposition" help:"the PATH to vary (default the opposition as a whole)"`
	Step   string            `arg:"STEP" link:"against" page:"Step" offers:"steps" hint:"every step" help:"in a mission, vary only the opposition, or the BAD, of this STEP"`
	Target *scenarios.Number `arg:"X" required:"yes" typical:"65%" page:"Target" help:"the chance or mean to come nearest to"`
	Range  string            `arg:"A..B" page:"Range" hint:"any" help:"try only the values A..B; with a sign, like -2..+2, changes to a whole opposition"`
}

// A Solution says which value of an input, or which strength of the opposition, comes
// nearest to a target. Its results have that one first, and then the others in order.
type Solution struct {
	*Report
	// Path is the input that is varied. Of several, it is one that the answer changes.
	Path string
	// Values holds the value of Path in each of the results.
	Values []string
	// Whole is set if the opposition's strength is more than one input.
	Whole  *WholeOpposition
	Target float64
	// Order lists the places of all the results, in the order of their values.
	Order []int
	// Near lists, in the same order, the answer and its neighbours.
	Near []int
	// Crossings lists the places of the results elsewhere at which the goal passes the target.
	Crossings []int
	// OutOfReach is set if every value is on the same side of the target.
	OutOfReach bool
	// IsWritten is set if the answer is what the scenario has already.
	IsWritten bool

	// idle is set if the input changes nothing.
	idle bool
}

// SolveQuestion tries every value of an input, since the odds need not move one way.
var SolveQuestion = &Question[SolveOptions, *Solution]{
	About: About{
		Name:      "solve",
		Arguments: "SCENARIO --target CHANCE",
		Summary:   "Find the opposition, or any input, that gives the odds you want",
		Examples: `  teamodds solve hold-the-door --target 65%
  teamodds solve nights-hunt --step burn --target 50%
  teamodds solve call-for-backup --for office.manpower --target 75%`,
		Topic:   Decisions,
		Runs:    70,
		Doing:   "Closing in on the target",
		Advises: true,
		Shared:  Deciding(),
		Button:  Button{Label: "Fair monster", Link: "solve"},
	},
	Suits: hasInputs,
	Fit:   fitSolve,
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

// A scale is the candidates of a solution, in order.
type scale struct {
	// params holds what each one sets.
	params [][]Param
	// now is the place of the one that is nearest to the scenario as it stands.
	now int
	// hasNow is set if that one is the scenario as it stands.
	hasNow bool
	// path is the input that they set, or the first of those.
	path string
	// whole is set if they set more than one.
	whole *WholeOpposition
	// cutBelow and cutAbove are set where there are more values than it holds.
	cutBelow, cutAbove bool
}

// Unless a range says otherwise, the opposition is first moved by up to usualShift each way. If the
// target is not within that, one input takes every value, and several move by up to furthestShift.
const (
	usualShift    = 8
	furthestShift = 40
)

func (r *runner) solve(s *scenarios.Scenario, own SolveOptions) (*Solution, error) {
	base, err := r.single(s)
	if err != nil {
		return nil, err
	}
	// A wider search keeps the candidates that the first has built.
	jobs := map[string]job{}
	jobFor := func(params []Param) job {
		key := fmt.Sprint(params)
		if _, ok := jobs[key]; !ok {
			jobs[key] = variant(base, params...).builtOnce()
		}
		return jobs[key]
	}
	if own.Path == "" && own.Range == "" {
		notes := r.report.Notes
		candidates, err := r.scaleFor(base, own, true)
		if err != nil {
			return nil, err
		}
		solution, err := r.solveAmong(candidates, jobFor, own)
		if err != nil || solution.idle || !candidates.mayMiss(solution) {
			return solution, err
		}
		r.report.Notes = notes
	}
	candidates, err := r.scaleFor(base, own, false)
	if err != nil {
		return nil, err
	}
	return r.solveAmong(candidates, jobFor, own)
}

// mayMiss reports whether a value beyond the scale's ends could give a better solution.
func (c scale) mayMiss(s *Solution) bool {
	below := slices.Index(s.Order, 0)
	above := len(s.Order) - 1 - below
	if c.cutBelow && below < nearby || c.cutAbove && above < nearby {
		return true
	}
	// The odds may stay level for a long way before they move.
	return s.OutOfReach && (c.cutBelow || c.cutAbove) && below > 0 && above > 0
}

func (r *runner) solveAmong(candidates scale, jobFor func([]Param) job, own SolveOptions) (*Solution, error) {
	// The values are tried outwards from the present one, so that it wins a tie.
	places := make([]int, len(candidates.params))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int {
		return distance(a, candidates.now) - distance(b, candidates.now)
	})
	jobs := make([]job, len(places))
	for i, place := range places {
		jobs[i] = jobFor(candidates.params[place])
	}
	jobs[len(jobs)-1].mayBeLarge = true
	if err := r.findGoal(jobs); err != nil {
		return nil, err
	}
	target, err := r.report.Goal.read(*own.Target)
	if err != nil {
		return nil, fmt.Errorf("the target: %w", err)
	}
	solution := &Solution{Report: r.report, Path: candidates.path, Whole: candidates.whole, Target: target[0].Value}
	search := r.search
	solution.idle = candidates.whole == nil && isIdle(candidates.path, jobs)
	if solution.idle {
		search = r.searchIdle
	}
	byValue, nearest, err := search(jobs, places, solution.Target)
	if err != nil {
		return nil, err
	}
	solution.arrange(byValue, nearest)
	solution.findValues()
	solution.findCrossings()
	solution.IsWritten = candidates.hasNow && nearest == candidates.now
	solution.Advised, err = jobFor(solution.Results[0].Params).scenario()
	return solution, err
}

// scaleFor returns the candidates or, if usualOnly is set, those within usualShift of the scenario.
func (r *runner) scaleFor(s *scenarios.Scenario, own SolveOptions, usualOnly bool) (scale, error) {
	path := own.Path
	ofPenalties := namesPenalty(s, path)
	if path != "" && own.Step != "" && !ofPenalties {
		return scale{}, errors.New("--step and --for can't be used together, except as --for bad in a GURPS mission")
	}
	if path == "" || ofPenalties {
		var against opposition
		var err error
		if ofPenalties {
			against, err = findPenalties(s, path, own.Step)
		} else {
			against, err = r.findOpposition(s, own.Step)
		}
		if err != nil {
			return scale{}, err
		}
		if !against.isOneInput() {
			reach := furthestShift
			if usualOnly {
				reach = usualShift
			}
			return against.strengths(cmp.Or(own.Range, fmt.Sprintf("-%d..+%d", reach, reach)))
		}
		path = against.firstPath()
	}
	setting, err := findSetting(s, path)
	if err != nil {
		return scale{}, err
	}
	values, err := r.valuesOf(setting, own.Range)
	candidates := scale{path: setting.Path, now: max(slices.Index(values, setting.Value), 0)}
	candidates.hasNow = slices.Contains(values, setting.Value)
	if usualOnly {
		from := max(candidates.now-usualShift, 0)
		to := min(candidates.now+usualShift+1, len(values))
		candidates.cutBelow = from > 0
		candidates.cutAbove = to < len(values)
		candidates.now -= from
		values = values[from:to]
	}
	for _, value := range values {
		candidates.params = append(candidates.params, []Param{{setting.Path, value}})
	}
	return candidates, err
}

// search returns the jobs' results in the order of their values, and the place of
// the one nearest to the target. places gives each job's place in that order.
//
// Under simulation the choice is made on streams of its own. The results are then all
// found again on the stream that [Run] uses, so that running any of them gives its figure.
func (r *runner) search(jobs []job, places []int, target float64) (byValue []Result, nearest int, err error) {
	// The answer's neighbours are solved twice, and a wider search may follow.
	if err := r.pilot(jobs[0], 3*min(len(jobs), 2*usualShift)); err != nil {
		return nil, 0, err
	}
	// A race, a choice among its winners and the answer take about as long as so many runs in full.
	const inFull = 8
	saving := r.savesTrials(r.fitTrials(jobs[0], inFull), len(jobs))
	found, err := r.choose(jobs, target, saving)
	if err != nil {
		return nil, 0, err
	}
	nearest = places[found.best]
	byValue = make([]Result, len(jobs))
	var near, beaten, far []int
	for i, place := range places {
		byValue[place] = found.seen[i]
		isNear := distance(place, nearest) <= nearby
		switch {
		case isNear && saving && !slices.Contains(found.contenders, i):
			beaten = append(beaten, i)
		case isNear:
			near = append(near, i)
		case r.report.Method == Simulate:
			far = append(far, i)
		}
	}
	runAgain := func(which []int, p pass) error {
		some := make([]job, len(which))
		for k, i := range which {
			some[k] = jobs[i]
		}
		results, err := r.run(some, p)
		for k, i := range which {
			byValue[places[i]] = results[k]
		}
		return err
	}
	if err := runAgain(near, pass{}); err != nil {
		return nil, 0, err
	}
	shareOf := func(trials int64, among int) int64 { return min(max(trials/int64(among), fewestTrials), r.Trials) }
	if err := runAgain(beaten, pass{trials: shareOf(r.Trials, 4*nearby)}); err != nil {
		return nil, 0, err
	}
	// The far ones only show the shape of the curve, so they share the trials of two, or of a half.
	forFar := 2 * r.Trials
	if saving {
		forFar = r.Trials / 2
	}
	return byValue, nearest, runAgain(far, pass{only: []string{r.report.Goal.Name}, trials: shareOf(forFar, len(jobs))})
}

// findValues gives each result its value of Path and, for a whole opposition, its place among the strengths.
func (s *Solution) findValues() {
	if s.Whole == nil {
		for _, result := range s.Results {
			s.Values = append(s.Values, result.Params[0].Value)
		}
		return
	}
	inOrder := slices.Clone(s.Whole.Shifts)
	for place, i := range s.Order {
		s.Whole.Shifts[i] = inOrder[place]
	}
	isPath := func(p Param) bool { return p.Path == s.Path }
	if changes := s.Results[0].Params; len(changes) > 0 && !slices.ContainsFunc(changes, isPath) {
		s.Path = changes[0].Path
	}
	for _, result := range s.Results {
		value := s.Whole.Before[s.Path]
		if i := slices.IndexFunc(result.Params, isPath); i >= 0 {
			value = result.Params[i].Value
		}
		s.Values = append(s.Values, value)
	}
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
			s.Crossings = append(s.Crossings, i)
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
