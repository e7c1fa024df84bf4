package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/scenarios"
)

// maxCompared is the most scenarios that fit side by side.
const maxCompared = 50

// Compare sets scenarios side by side, each with trials of its own. One scenario
// alone is compared across its sweep. Each result's Difference is from the first.
func Compare(ctx context.Context, all []*scenarios.Scenario, opts Options) (*Report, error) {
	if len(all) == 0 {
		return nil, errors.New("there is nothing to compare")
	}
	return answer(ctx, all[0], opts, func(r *runner) error {
		jobs, err := r.contenders(all)
		if err != nil {
			return err
		}
		if len(jobs) < 2 || len(jobs) > maxCompared {
			return fmt.Errorf("compare takes from 2 to %d scenarios: several files, one with a sweep, or one with --variant", maxCompared)
		}
		for i := range jobs {
			jobs[i].stream = uint64(i)
		}
		if err := r.findGoal(jobs); err != nil {
			return err
		}
		results, err := r.run(jobs, pass{})
		if err != nil {
			return err
		}
		goal := r.report.Goal
		for i := 1; i < len(results); i++ {
			results[i].Difference = Difference(goal.of(&results[i]), goal.of(&results[0]))
		}
		if !slices.ContainsFunc(results, func(r Result) bool { return r.Difference != nil }) {
			return fmt.Errorf("the first scenario and at least one other must have the result %s; choose one that they share with --goal", goal.Name)
		}
		r.report.Results, r.report.Comparison = results, true
		return nil
	})
}

func (r *runner) contenders(all []*scenarios.Scenario) ([]job, error) {
	if len(all) == 1 {
		sweep, err := all[0].Sweep()
		if err != nil {
			return nil, err
		}
		return cells(sweep), nil
	}
	var jobs []job
	var sources []string
	for _, s := range all {
		base, err := r.single(s)
		if err == nil {
			_, err = base.Build()
		}
		if err != nil {
			return nil, err
		}
		source, err := base.YAML()
		if err != nil {
			return nil, err
		}
		j := variant(base)
		j.label, j.params = s.Name, []Param{{"scenario", s.Name}}
		jobs, sources = append(jobs, j), append(sources, source)
		if s.Header().Title != r.report.Title {
			r.report.Title = "Side by side"
		}
	}
	r.report.Source = strings.Join(sources, "---\n")
	return jobs, nil
}
