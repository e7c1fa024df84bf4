package study

import (
	"context"
	"slices"

	"github.com/teamodds/teamodds/scenarios"
)

// Run finds a scenario's odds, in every cell of its sweep. If ctx ends after
// something was counted, it returns a partial report together with the error.
func Run(ctx context.Context, s *scenarios.Scenario, opts Options) (*Report, error) {
	return answer(ctx, s, opts, func(r *runner) error {
		jobs, err := r.sweep(s)
		if err != nil {
			return err
		}
		r.report.Results, err = r.run(jobs, pass{})
		r.report.Partial = ctx.Err() != nil && err != nil && slices.ContainsFunc(r.report.Results, func(r Result) bool { return len(r.Figures) > 0 })
		return err
	})
}

// Validate reports what [Run] would refuse, short of running it.
func Validate(s *scenarios.Scenario, goal string) error {
	_, err := (&runner{Options: Options{Goal: goal}, report: &Report{}}).sweep(s)
	return err
}

// sweep returns a job for each cell, and gives the report its axes and goal.
func (r *runner) sweep(s *scenarios.Scenario) ([]job, error) {
	sweep, err := s.Sweep()
	if err != nil {
		return nil, err
	}
	for _, a := range sweep.Axes {
		r.report.Axes = append(r.report.Axes, Axis{a.Path, a.Values})
	}
	jobs := cells(sweep)
	return jobs, r.findGoal(jobs)
}

func cells(sweep *scenarios.Sweep) []job {
	jobs := make([]job, sweep.Cells())
	for cell := range jobs {
		jobs[cell].cell = cell
		jobs[cell].scenario = func() (*scenarios.Scenario, error) { return sweep.Cell(cell) }
		for i, place := range sweep.Places(cell) {
			jobs[cell].params = append(jobs[cell].params, Param{sweep.Axes[i].Path, sweep.Axes[i].Values[place]})
		}
	}
	return jobs
}
