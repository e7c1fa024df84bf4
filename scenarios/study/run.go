package study

import (
	"context"
	"slices"

	"github.com/teamodds/teamodds/scenarios"
)

// RunOptions holds the own options of [RunQuestion].
type RunOptions struct {
	All bool `help:"in a mission, show every step's results"`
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
	Answer:   run,
}

// Run asks [RunQuestion]. If ctx ends after something was counted, it returns a
// partial report together with the error.
func Run(ctx context.Context, s *scenarios.Scenario, opts Options) (*Report, error) {
	return RunQuestion.Ask(ctx, s, opts, RunOptions{})
}

func run(ctx context.Context, s *scenarios.Scenario, opts Options, own RunOptions) (*Report, error) {
	return answer(ctx, s, opts, func(r *runner) (*Report, error) {
		jobs, err := r.sweep(s)
		if err != nil {
			return nil, err
		}
		r.report.AllSteps = own.All
		r.report.Results, err = r.run(jobs, pass{})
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

// VaryOptions holds the own options of [VaryQuestion].
type VaryOptions struct {
	Path string `unrecorded:"yes" page:"Input" offers:"inputs" hint:"the opposition" help:"the input to vary"`
}

// VaryQuestion asks for the odds over a sweep that [Vary] makes.
var VaryQuestion = &Question[VaryOptions, *Report]{
	About: About{
		Name:     RunQuestion.Name,
		PageOnly: true,
		Shared:   RunQuestion.Shared,
		Button:   Button{Label: "Vary an input", Link: "vary", Varies: "path"},
	},
	Answer: func(ctx context.Context, s *scenarios.Scenario, opts Options, own VaryOptions) (*Report, error) {
		varied, err := Vary(s, own.Path)
		if err != nil {
			return nil, err
		}
		return Run(ctx, varied, opts)
	},
}

// Validate reports what [Run] would refuse, short of running it.
func Validate(s *scenarios.Scenario, goal string) error { return validate(s, Options{Goal: goal}) }

func validate(s *scenarios.Scenario, opts Options) error {
	_, err := (&runner{Options: opts, report: &Report{}}).sweep(s)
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
