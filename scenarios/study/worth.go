package study

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim/stats"
)

// A LeverGroup says whose an input is to change.
type LeverGroup int

// The groups, in the order that they are shown.
const (
	OfCell LeverGroup = iota
	OfOpposition
	OfSituation
	OfRules
)

// A Lever is one input, with the results of one less and one more of it. Each
// is nil at the end of the input's range, and its Difference is from the
// first result, the scenario as it stands.
type Lever struct {
	// Value is empty for something that a member lacks, such as a Specialty.
	Path, Value string
	// Label names it in players' words.
	Label      string
	Group      LeverGroup
	Less, More *Result
	// Purchase is set if a player can buy one of the two.
	Purchase *model.Purchase
	// Minor is set if a step makes it something else, and not more or less of the same:
	// 9-again for 10-again, another Tactic, or a step that is played twice.
	Minor bool
	// OfEach is set if a step changes all the members of an entry with a count.
	OfEach bool
	// IsChance is set if a step is [ChanceStep].
	IsChance bool
}

// Swing is the larger of the lever's two changes in the goal.
func (l Lever) Swing() float64 {
	swing := 0.0
	for _, side := range []*Result{l.Less, l.More} {
		if side != nil && side.Difference != nil {
			swing = max(swing, math.Abs(side.Difference.Value))
		}
	}
	return swing
}

// Bought returns the result of the step that a player can buy, or nil.
func (l Lever) Bought() *Result {
	switch {
	case l.Purchase == nil:
		return nil
	case l.Purchase.Lowers:
		return l.Less
	}
	return l.More
}

// A Sensitivity says what each input is worth. Its first result is the scenario as it stands.
type Sensitivity struct {
	*Report
	// Levers has the largest swing first.
	Levers []Lever
	// Idle counts the inputs that were not run, because a step in them can change nothing.
	Idle int
	// ForSale is set if a player can buy anything at all, even if it is idle.
	ForSale bool
	// Sheets is what the game calls the levers [OfCell].
	Sheets string

	// base is the scenario that the levers change.
	base *scenarios.Scenario
	// jobOf numbers the plans of the levers' results.
	jobOf map[*Result]int
}

const (
	// usualChanges is about how many changes to a scenario can bear on its odds.
	usualChanges = 100
	// Stopping early, they take about as long as worthInFull runs in full.
	worthInFull = 8
)

// WorthQuestion finds what one more and one less of every input does to the goal.
var WorthQuestion = &Question[NoOptions, *Sensitivity]{
	About: About{
		Name:      "worth",
		Arguments: "SCENARIO",
		Summary:   "Find the dot to buy, and what one more or less of any input does",
		Examples:  "  teamodds worth controlled-immolation --plot tornado.png",
		Topic:     Decisions,
		Runs:      worthInFull,
		Doing:     "Trying one more and one less",
		Shared:    Deciding(),
		Button:    Button{Label: "A dot's worth", Link: "worth"},
	},
	Suits: hasInputs,
	Answer: func(ctx context.Context, s *scenarios.Scenario, opts Options, _ NoOptions) (*Sensitivity, error) {
		return answer(ctx, s, opts, func(r *runner) (*Sensitivity, error) { return r.worth(s) })
	},
}

// Worth asks [WorthQuestion].
func Worth(ctx context.Context, s *scenarios.Scenario, opts Options) (*Sensitivity, error) {
	return WorthQuestion.Ask(ctx, s, opts, NoOptions{})
}

func (r *runner) worth(s *scenarios.Scenario) (*Sensitivity, error) {
	base, err := r.single(s)
	if err != nil {
		return nil, err
	}
	asItStands := variant(base).builtOnce()
	asItStands.label = "as it stands"
	if err := r.findGoal([]job{asItStands}); err != nil {
		return nil, err
	}
	setup, err := asItStands.build()
	if err != nil {
		return nil, err
	}
	plays, err := base.Plays()
	if err != nil {
		return nil, err
	}
	if err := r.pilot(asItStands, usualChanges); err != nil {
		return nil, err
	}
	sheets := newSurvey(base, plays, setup)
	inputs := sheets.inputs()
	nudges := nudgesOf(inputs)
	baseKey, err := r.buildNudges(sheets, nudges)
	if err != nil {
		return nil, err
	}
	jobs, places := distinctJobs(base, asItStands, baseKey, nudges)
	run := r.runInFull
	length := r.fitTrials(asItStands, worthInFull)
	each := r.allowanceFor(len(jobs), length)
	stopsEarly := r.Trials > each.firstLook && r.savesTrials(length, len(jobs))
	if stopsEarly {
		run = func(jobs []job) ([]Result, error) { return r.runUntilSettled(jobs, each) }
	}
	results, err := run(jobs)
	if err != nil {
		return nil, err
	}
	sensitivity := r.weigh(nudges, places, results)
	sensitivity.base = base
	sensitivity.Sheets = cmp.Or(gameOf(base, plays[0]).Sheets, "the group")
	if !stopsEarly {
		return sensitivity, nil
	}
	r.note("Each change is simulated until it is clear of the noise or shown to be small, " +
		"and the best purchases in full. A number of trials that you give is run for all.")
	return sensitivity, r.finishBuys(sensitivity, jobs)
}

// runInFull runs worth's jobs, and compares each with the first. They share their
// random numbers, so that an input with no effect gives just the same figure.
func (r *runner) runInFull(jobs []job) ([]Result, error) {
	// Simulated whole, the scenario as it stands has the figure that Run gives.
	lean := r.report.Method == Exact
	results, err := r.run(jobs, pass{things: "plans", only: []string{r.report.Goal.Name}, lean: lean})
	r.report.Goal.compareWithFirst(results)
	return results, err
}

// weigh gives each input its two results. places says which of the results each change has the odds of.
func (r *runner) weigh(nudges []nudge, places []int, results []Result) *Sensitivity {
	s := &Sensitivity{Report: r.report, jobOf: map[*Result]int{}}
	// The levers point into Results, so it must never have to grow.
	s.Results = append(make([]Result, 0, 1+len(nudges)), results[0])
	if s.Goal.of(&results[0]).Exists() {
		results[0].Difference = &stats.Estimate{}
	}
	keep := func(i int) *Result {
		result := nudges[i].result
		if nudges[i].playable {
			result.takeOdds(results[places[i]])
		}
		if len(result.Figures) == 0 && result.NotPlayable == "" {
			return nil
		}
		s.Results = append(s.Results, result)
		kept := &s.Results[len(s.Results)-1]
		if nudges[i].playable {
			s.jobOf[kept] = places[i]
		}
		return kept
	}
	for i := 0; i < len(nudges); i += 2 {
		lever := nudges[i].input.Lever
		if nudges[i].tells || nudges[i+1].tells {
			lever.Less = keep(i)
			lever.More = keep(i + 1)
		}
		s.ForSale = s.ForSale || lever.Purchase != nil
		if lever.Less == nil && lever.More == nil {
			s.Idle++
			continue
		}
		if lever.Label == "" {
			lever.Label = s.InputLabel(lever.Path)
		}
		s.Levers = append(s.Levers, lever)
	}
	s.sortLevers()
	return s
}

// takeOdds gives a result the figures of another that has the same plan.
func (r *Result) takeOdds(from Result) {
	r.NotPlayable = from.NotPlayable
	r.Trials = from.Trials
	r.Figures = from.Figures
	r.Difference = from.Difference
}

func (s *Sensitivity) sortLevers() {
	slices.SortStableFunc(s.Levers, func(a, b Lever) int { return largerFirst(a.Swing(), b.Swing()) })
}

// largerFirst orders two changes in a goal. Those that differ only by rounding are equal.
func largerFirst(a, b float64) int {
	if math.Abs(a-b) < rounding {
		return 0
	}
	return cmp.Compare(b, a)
}
