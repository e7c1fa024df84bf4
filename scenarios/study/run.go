package study

import (
	"context"
	"runtime"
	"slices"

	"github.com/teamodds/teamodds/scenarios"
)

// RunOptions holds the own options of [RunQuestion].
type RunOptions struct {
	All     bool `help:"in a mission, show every step's results"`
	Printed bool `page:"Show the printed rules too" help:"set the printed rules beside the house rules"`
}

// RunQuestion asks for a scenario's odds, in each of its variants and every cell of its sweep.
var RunQuestion = &Question[RunOptions, *Report]{
	About: About{
		Name:      "run",
		Arguments: "SCENARIO|FOLDER...",
		Summary:   "Show a scenario's odds",
		Details: `Show the odds of each scenario: a file, - for standard input, or an example.
A folder stands for all the scenarios in it.`,
		Examples: `  teamodds run controlled-immolation
  teamodds run participant-limits --plot limits.png
  teamodds run controlled-immolation --set Lee.effort=spend --show damage
  teamodds run house-rules --show success,dramatic_failure
  teamodds run nights-hunt call-for-backup --html tonight.html`,
		Topic:  Odds,
		Runs:   1,
		Takes:  Each,
		Shared: append(Computing(Simulate), showing()),
		Button: Button{Label: "Odds", Link: "odds"},
	},
	Validate: validate,
	Fit:      fitPrinted,
	Answer:   run,
}

// Run asks [RunQuestion]. If ctx ends after something was counted, it returns a
// partial report together with the error.
func Run(ctx context.Context, s *scenarios.Scenario, opts Options) (*Report, error) {
	return RunQuestion.Ask(ctx, s, opts, RunOptions{})
}

func run(ctx context.Context, s *scenarios.Scenario, opts Options, own RunOptions) (*Report, error) {
	return answer(ctx, s, opts, func(r *runner) (*Report, error) {
		swept := s
		if own.Printed {
			if both, why := besidePrinted(s); both != nil {
				swept = both
				r.report.BesidePrinted = !s.Has("variants")
			} else {
				r.note("The printed rules are not set beside these, since " + why + ".")
			}
		}
		jobs, err := r.sweep(swept)
		if err != nil {
			return nil, err
		}
		r.report.AllSteps = own.All
		// A sweep's last cell usually has the most.
		last := len(jobs) - 1
		jobs[last] = jobs[last].builtOnce()
		r.fitRun(jobs[last])
		r.report.Results, err = r.run(jobs, pass{things: "cells"})
		r.report.compareVariants()
		if err == nil {
			return r.report, nil
		}
		counted := slices.ContainsFunc(r.report.Results, func(r Result) bool { return len(r.Figures) > 0 })
		if ctx.Err() == nil || !counted {
			return nil, err
		}
		r.report.Partial = true
		return r.report, err
	})
}

// Validate reports what [Run] would refuse, short of running it.
func Validate(s *scenarios.Scenario, goal string) error { return validate(s, Options{Goal: goal}) }

func validate(s *scenarios.Scenario, opts Options) error {
	jobs, err := (&runner{Options: opts, report: &Report{}}).sweep(s)
	if err != nil {
		return err
	}
	return vetAhead(jobs)
}

// vetAhead is [vet] for a scenario whose turn has not come.
func vetAhead(jobs []job) error {
	_, err := vet(context.Background(), jobs, runtime.GOMAXPROCS(0))
	return err
}

// sweep returns a job for each cell, and gives the report its axes and goal. The
// jobs come with the error if that is only about the goal.
func (r *runner) sweep(s *scenarios.Scenario) ([]job, error) {
	sweep, err := s.Sweep()
	if err != nil {
		return nil, err
	}
	for _, a := range sweep.Axes {
		r.report.Axes = append(r.report.Axes, Axis{a.Path, a.Values})
	}
	jobs := cells(sweep)
	return jobs, r.findShown(jobs)
}
