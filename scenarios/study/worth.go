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
// report's first result, the scenario as it stands.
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

// Worth finds what one more and one less of every input does to the goal. The
// report's levers have the largest swing first.
func Worth(ctx context.Context, s *scenarios.Scenario, opts Options) (*Report, error) {
	return answer(ctx, s, opts, func(r *runner) error {
		base, err := r.single(s)
		if err != nil {
			return err
		}
		jobs := []job{variant(base)}
		jobs[0].label = "as it stands"
		if err := r.findGoal(jobs); err != nil {
			return err
		}
		setup, err := jobs[0].build()
		if err != nil {
			return err
		}
		levers := []Lever{}
		var places [][2]int
		for _, setting := range base.Settings() {
			var sides [2]int
			for side, value := range neighbours(setting) {
				j := variant(base, Param{setting.Path, value})
				// A second Mara is not an input that anyone can turn.
				if value == "" || setting.Field.Key == "count" && setting.Value == "1" && strings.HasPrefix(setting.Path, "group.") {
					continue
				}
				// A first dot in a Skill that nobody rolls shows in no pool.
				if changed, err := j.build(); err != nil && !isForbidden(err) ||
					setting.Unlisted && (err != nil || slices.Equal(changed.Sheet.Workings, setup.Sheet.Workings)) {
					continue
				}
				sides[side], jobs = len(jobs), append(jobs, j)
			}
			if sides != [2]int{} {
				levers, places = append(levers, Lever{Path: setting.Path, Value: setting.Value}), append(places, sides)
			}
		}
		return r.weigh(jobs, levers, places)
	})
}

func isForbidden(err error) bool {
	_, forbidden := notPlayable(err)
	return forbidden
}

// weigh runs the jobs. They share their random numbers, so that an input with no
// effect gives just the same figure.
func (r *runner) weigh(jobs []job, levers []Lever, places [][2]int) error {
	goal := r.report.Goal
	results, err := r.run(jobs, pass{only: []string{goal.Name}})
	if err != nil {
		return err
	}
	side := func(place int) *Result {
		if place == 0 {
			return nil
		}
		results[place].Difference = Difference(goal.of(&results[place]), goal.of(&results[0]))
		return &results[place]
	}
	for i := range levers {
		levers[i].Less, levers[i].More = side(places[i][0]), side(places[i][1])
	}
	slices.SortStableFunc(levers, func(a, b Lever) int {
		return cmp.Compare(math.Round(b.Swing()/rounding), math.Round(a.Swing()/rounding))
	})
	r.report.Results, r.report.Levers = results, levers
	return nil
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
			if value = math.Round(value*1e6) / 1e6; value >= low && value <= high {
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
