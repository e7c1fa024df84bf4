package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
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
	// Sparse is set if some values were passed over, to save time.
	Sparse bool
	// IsWritten is set if the answer is what the scenario has already.
	IsWritten bool
}

// SolveQuestion tries every value of an input where that is quick, since the odds need not move one way.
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
	// unordered is set if they are words, so that the odds at one say nothing of the next.
	unordered bool
	// cutNote, if set, tells the user which values an input with very many was held to.
	cutNote string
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
	built := map[string]keyedJob{}
	jobFor := func(params []Param, isWritten bool) keyedJob {
		key := fmt.Sprint(params)
		if _, ok := built[key]; !ok {
			built[key] = r.newKeyedJob(base, params, isWritten)
		}
		return built[key]
	}
	runs := map[runKey]Result{}
	solveAmong := func(usualOnly bool) (*Solution, error) {
		candidates, err := r.scaleFor(base, own, usualOnly)
		if err != nil {
			return nil, err
		}
		v := &valueSearch{runner: r, scale: candidates, runs: runs, mayWiden: usualOnly}
		for place, params := range candidates.params {
			c := jobFor(params, candidates.hasNow && place == candidates.now)
			v.keyed = append(v.keyed, c)
			v.jobs = append(v.jobs, c.job)
		}
		v.seen = make([]Result, len(v.jobs))
		v.tried = make([]bool, len(v.jobs))
		return v.solve(*own.Target)
	}
	if own.Path == "" && own.Range == "" {
		notes := slices.Clone(r.report.Notes)
		if solution, err := solveAmong(true); !errors.Is(err, errTooNarrow) {
			return solution, err
		}
		r.report.Notes = notes
	}
	return solveAmong(false)
}

// errTooNarrow says that a value beyond a scale's ends could give a better solution.
var errTooNarrow = errors.New("the search must be wider")

// mayMiss reports whether a wider scale can follow, and could have a better value than the one at a place.
func (v *valueSearch) mayMiss(nearest int) bool {
	if !v.mayWiden {
		return false
	}
	c := v.scale
	below := nearest
	above := len(c.params) - 1 - nearest
	if c.cutBelow && below < nearby || c.cutAbove && above < nearby {
		return true
	}
	// The odds may stay level for a long way before they move.
	return (c.cutBelow || c.cutAbove) && below > 0 && above > 0 && v.solution(nearest).OutOfReach
}

// solve finds the solution on the scale. If mayWiden is set, it may return errTooNarrow instead.
func (v *valueSearch) solve(aim scenarios.Number) (*Solution, error) {
	var outwards []job
	for _, place := range v.everyPlace() {
		outwards = append(outwards, v.jobs[place])
	}
	if err := v.findGoal(outwards); err != nil {
		return nil, err
	}
	target, err := v.report.Goal.read(aim)
	if err != nil {
		return nil, fmt.Errorf("the target: %w", err)
	}
	v.target = target[0].Value
	nearest := v.scale.now
	if v.scale.whole == nil && isIdle(v.scale.path, outwards) {
		err = v.runIdle()
	} else {
		nearest, err = v.search()
	}
	if err != nil {
		return nil, err
	}
	v.noteUntried()
	solution := v.solution(nearest)
	solution.Advised, err = v.jobs[nearest].scenario()
	return solution, err
}

// search returns the place of the value that is nearest to the target.
func (v *valueSearch) search() (int, error) {
	found, err := v.find()
	if err != nil {
		return 0, err
	}
	// Rough figures often show this already, which saves the runs in full.
	if v.mayMiss(found.best) {
		return 0, errTooNarrow
	}
	if err := v.confirm(found); err != nil {
		return 0, err
	}
	if err := unplayableInFull(v.seen[found.best]); err != nil {
		return 0, err
	}
	if v.mayMiss(found.best) {
		return 0, errTooNarrow
	}
	return found.best, nil
}

// noteUntried says so if some of the scale's values were passed over.
func (v *valueSearch) noteUntried() {
	tried := v.triedPlaces()
	if len(tried) == len(v.jobs) {
		if v.scale.cutNote != "" {
			v.note(v.scale.cutNote)
		}
		return
	}
	first, last := slices.Min(tried), slices.Max(tried)
	var span string
	if whole := v.scale.whole; whole != nil {
		span = fmt.Sprintf("changes from %+d to %+d", whole.Shifts[first].By, whole.Shifts[last].By)
	} else {
		span = fmt.Sprintf("values from %s to %s", v.scale.params[first][0].Value, v.scale.params[last][0].Value)
	}
	const format = "To save time, only %d %s were tried, most closely near the answer; %s narrows the search."
	v.note(fmt.Sprintf(format, len(tried), span, v.terms.Option("range")))
}

// solution gathers the values that have been tried, with the one at a place as the answer.
func (v *valueSearch) solution(nearest int) *Solution {
	s := &Solution{Report: v.report, Path: v.scale.path, Target: v.target}
	s.IsWritten = v.scale.hasNow && nearest == v.scale.now
	places := v.triedPlaces()
	slices.Sort(places)
	s.Sparse = len(places) < len(v.jobs)
	var byValue []Result
	for _, place := range places {
		byValue = append(byValue, v.seen[place])
	}
	s.arrange(byValue, slices.Index(places, nearest))
	if whole := v.scale.whole; whole != nil {
		s.Whole = new(*whole)
		s.Whole.Shifts = make([]Shift, len(places))
		for k, i := range s.Order {
			s.Whole.Shifts[i] = whole.Shifts[places[k]]
		}
	}
	s.findValues()
	s.findCrossings()
	return s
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
	values, cutNote, err := r.valuesOf(setting, own.Range)
	candidates := scale{path: setting.Path, cutNote: cutNote, now: max(slices.Index(values, setting.Value), 0)}
	candidates.unordered = setting.Field.Type == model.Word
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

// findValues gives each result its value of Path.
func (s *Solution) findValues() {
	if s.Whole == nil {
		for _, result := range s.Results {
			s.Values = append(s.Values, result.Params[0].Value)
		}
		return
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
		side := sideOf(f, s.Target)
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

// sideOf is 1 for a figure over the target, −1 for one under it, and 0 if its interval holds it.
func sideOf(f *Figure, target float64) int {
	switch {
	case f.Low > target+rounding:
		return 1
	case f.High < target-rounding:
		return -1
	}
	return 0
}
