package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A Goal is the result that a question is about: a chance, or a measure's mean.
type Goal struct {
	model.Result
	// Lowest is set where less is better.
	Lowest bool
	// Chosen is set if it was asked for by name.
	Chosen bool
}

// findResult finds a result by any spelling of its name.
func findResult(results []model.Result, name string) (model.Result, error) {
	folded := model.FoldPath(name)
	for _, wanted := range []string{folded, strings.TrimSuffix(folded, ".mean")} {
		if i := slices.IndexFunc(results, func(r model.Result) bool { return model.FoldPath(r.Name) == wanted }); i >= 0 {
			return results[i], nil
		}
	}
	var names []string
	for _, r := range results {
		if !slices.Contains(names[max(len(names)-100, 0):], r.Name) {
			names = append(names, r.Name)
		}
	}
	return model.Result{}, fmt.Errorf("there is no result %q%s", name, model.Suggest(strings.TrimSuffix(name, ".mean"), names))
}

// findGoal looks for the goal among the jobs' results: some exist in only some
// cells. If no job is playable, it returns the first one's reason.
func (r *runner) findGoal(jobs []job) error {
	const mostTried = 200
	var first, unknown error
	for i, tried := 0, 0; i < len(jobs) && tried < mostTried; i++ {
		// From both ends, since a sweep's last cell usually has the most.
		j := jobs[[]int{i / 2, len(jobs) - 1 - i/2}[i%2]]
		setup, err := j.build()
		if _, forbidden := notPlayable(err); err != nil && !forbidden {
			return err
		} else if err != nil {
			if first == nil {
				first = err
			}
			continue
		}
		tried++
		name := r.Goal
		if name == "" {
			name = setup.Sheet.Headline
		}
		var result model.Result
		if result, unknown = findResult(setup.Sheet.Results, name); unknown == nil {
			r.report.Goal = Goal{result, r.Lowest || result.Bad && !r.Highest, r.Goal != ""}
			return nil
		}
	}
	if unknown != nil {
		return unknown
	}
	return first
}

// fits checks that some numbers are values that a result can have.
func (g Goal) fits(numbers ...scenarios.Number) error {
	for _, n := range numbers {
		if g.Measure && n.Percent {
			return fmt.Errorf("%s is a number, not a percentage", g.Name)
		} else if !g.Measure && (n.Value < 0 || n.Value > 1) {
			return fmt.Errorf("%s is a chance, so write it like 0.65 or 65%%", g.Name)
		}
	}
	return nil
}

// of returns a result's figure for the goal, or nil.
func (g Goal) of(r *Result) *Figure { return r.Figure(g.Name) }

// Merit is higher for a better value.
func (g Goal) Merit(value float64) float64 {
	if g.Lowest {
		return -value
	}
	return value
}

// Goals lists the results that a question could be about, but for those of a series.
func Goals(s *scenarios.Scenario) []string {
	base, err := (&runner{report: &Report{}}).single(s)
	if err != nil {
		return nil
	}
	setup, err := base.Build()
	if err != nil {
		return nil
	}
	var names []string
	for _, r := range setup.Sheet.Results {
		if r.Series == "" && r.Role != model.Total {
			names = append(names, r.Name)
		}
	}
	return names
}
