package study

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A Lever is one input, with the results of one less and one more of it. Each
// is nil at the end of the input's range, and its Difference is from the
// first result, the scenario as it stands.
type Lever struct {
	Path, Value string
	Less, More  *Result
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

// A Sensitivity says what each input is worth. Its first result is the scenario as it stands.
type Sensitivity struct {
	*Report
	// Levers has the largest swing first.
	Levers []Lever
}

// WorthQuestion finds what one more and one less of every input does to the goal.
var WorthQuestion = &Question[NoOptions, *Sensitivity]{
	About: About{
		Name:      "worth",
		Arguments: "SCENARIO",
		Summary:   "Rank the inputs by what one more or one less is worth",
		Examples:  "  teamodds worth controlled-immolation --plot tornado.png",
		Topic:     Decisions,
		Shared:    Deciding(),
		Button:    Button{Label: "A dot's worth", Link: "worth"},
	},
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
	jobs := []job{variant(base)}
	jobs[0].label = "as it stands"
	if err := r.findGoal(jobs); err != nil {
		return nil, err
	}
	setup, err := jobs[0].build()
	if err != nil {
		return nil, err
	}
	var levers []Lever
	// places holds, for each lever, the places of its two jobs: 0 for one that it lacks.
	var places [][2]int
	for _, setting := range base.Settings() {
		var sides [2]int
		for side, value := range neighbours(setting) {
			j := variant(base, Param{setting.Path, value})
			if value != "" && worthTrying(j, setting, setup.Sheet) {
				sides[side] = len(jobs)
				jobs = append(jobs, j)
			}
		}
		if sides != [2]int{} {
			levers = append(levers, Lever{Path: setting.Path, Value: setting.Value})
			places = append(places, sides)
		}
	}
	return r.weigh(jobs, levers, places)
}

// worthTrying reports whether a job that changes a setting could tell anything.
func worthTrying(j job, setting scenarios.Setting, before *model.Sheet) bool {
	// A second Mara is not an input that anyone can turn.
	if setting.Field.Key == "count" && setting.Value == "1" && strings.HasPrefix(setting.Path, "group.") {
		return false
	}
	changed, err := j.build()
	if setting.Unlisted {
		// A first dot in a Skill that nobody rolls shows in no pool.
		return err == nil && !slices.Equal(changed.Sheet.Workings, before.Workings)
	}
	return err == nil || isForbidden(err)
}

// weigh runs the jobs. They share their random numbers, so that an input with no
// effect gives just the same figure.
func (r *runner) weigh(jobs []job, levers []Lever, places [][2]int) (*Sensitivity, error) {
	results, err := r.run(jobs, pass{only: []string{r.report.Goal.Name}})
	if err != nil {
		return nil, err
	}
	r.report.Goal.compareWithFirst(results)
	r.report.Results = results
	for i, sides := range places {
		if less := sides[0]; less != 0 {
			levers[i].Less = &results[less]
		}
		if more := sides[1]; more != 0 {
			levers[i].More = &results[more]
		}
	}
	slices.SortStableFunc(levers, func(a, b Lever) int {
		return cmp.Compare(math.Round(b.Swing()/rounding), math.Round(a.Swing()/rounding))
	})
	return &Sensitivity{r.report, levers}, nil
}

// chanceStep is one more of a probability.
const chanceStep = 0.05

// neighbours gives one less and one more of a number. Either is empty if there is none.
func neighbours(s scenarios.Setting) (values [2]string) {
	f := s.Field
	now, err := scenarios.ParseNumber(s.Value)
	switch {
	case err != nil:
	case f.Type == model.Word:
		// Some numbers are written as words, such as an office's size.
		ladder := slices.DeleteFunc(f.Choices(), func(word string) bool { return math.IsNaN(numeric(word)) })
		slices.SortFunc(ladder, func(a, b string) int { return cmp.Compare(numeric(a), numeric(b)) })
		ladder = slices.Concat([]string{""}, ladder, []string{""})
		at := slices.Index(ladder, s.Value)
		values = [2]string{ladder[at-1], ladder[at+1]}
	default:
		step, low, high := 1.0, float64(f.Min), float64(f.Max)
		if f.Type == model.Probability {
			step, low, high = chanceStep, 0, 1
		}
		for side, value := range []float64{now.Value - step, now.Value + step} {
			value = math.Round(value*1e6) / 1e6
			if value >= low && value <= high {
				values[side] = strconv.FormatFloat(value+0, 'f', -1, 64)
			}
		}
	}
	return values
}

func numeric(word string) float64 {
	n, err := scenarios.ParseNumber(word)
	if err != nil {
		return math.NaN()
	}
	return n.Value
}
