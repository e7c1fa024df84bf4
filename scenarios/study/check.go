package study

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A Check is one expectation, held against one playable cell.
type Check struct {
	scenarios.Expectation
	// Cell is the place of its result in the report.
	Cell int
	// Found is nil if the cell has no such result.
	Found   *Figure
	Verdict Verdict
}

// A Verdict is how a check came out. Only Pass is a success.
type Verdict string

// The verdicts. Undecided means that even the most trials left it in doubt.
const (
	Pass      Verdict = "pass"
	Miss      Verdict = "miss"
	Undecided Verdict = "undecided"
)

const (
	// CheckConfidence is so high because a check looks at its trials many times,
	// and runs in CI day after day.
	CheckConfidence = 1 - 1e-6
	// patience is the most trials of a check, as a multiple of the scenario's.
	patience = 50
)

// Passed reports whether every check passed.
func (r *Report) Passed() bool {
	return !slices.ContainsFunc(r.Checks, func(c Check) bool { return c.Verdict != Pass })
}

// Verify holds a scenario to its expect block. Under simulation it adds trials
// until every verdict is clear.
func Verify(ctx context.Context, s *scenarios.Scenario, opts Options) (*Report, error) {
	return answer(ctx, s, opts, func(r *runner) error {
		jobs, err := r.sweep(s)
		if err != nil {
			return err
		}
		expect, names, err := expectations(jobs)
		if err != nil {
			return err
		}
		if len(expect) == 0 {
			return fmt.Errorf("%s has no expect block, so there is nothing to check", s.Name)
		}
		verdicts := func(result *Result, cell int) []Check {
			checks := make([]Check, len(expect))
			for i, e := range expect {
				checks[i] = Check{Expectation: e, Cell: cell, Found: result.Figure(names[i])}
				checks[i].judge()
			}
			return checks
		}
		p := pass{only: names, confidence: CheckConfidence, trials: min(r.Trials, 100_000), enough: func(figures []Figure, trials int64) bool {
			return trials >= patience*r.Trials || !slices.ContainsFunc(verdicts(&Result{Figures: figures}, 0), func(c Check) bool { return c.Verdict == Undecided })
		}}
		if r.report.Results, err = r.run(jobs, p); err != nil {
			return err
		}
		for cell := range r.report.Results {
			if result := &r.report.Results[cell]; result.NotPlayable == "" {
				r.report.Checks = append(r.report.Checks, verdicts(result, cell)...)
			}
		}
		return nil
	})
}

func (c *Check) judge() {
	f := c.Found
	if !f.Exists() {
		if c.Verdict = Miss; f != nil && f.Distribution.Trials > 0 {
			c.Verdict = Undecided
		}
		return
	}
	switch low, high := c.Bounds(!f.Measure); {
	// A measure that has not varied yet has an interval of no width, which proves nothing.
	case f.Measure && f.Low == f.High && f.Distribution.Trials > 0 && f.Value >= low && f.Value <= high:
		c.Verdict = Undecided
	case f.Low >= low && f.High <= high:
		c.Verdict = Pass
	case f.High < low || f.Low > high:
		c.Verdict = Miss
	default:
		c.Verdict = Undecided
	}
}

// expectations returns what is expected, and the result that each is about.
func expectations(jobs []job) (expect []scenarios.Expectation, names []string, err error) {
	var results []model.Result
	for _, j := range slices.Backward(jobs) {
		setup, err := j.build()
		if err != nil {
			continue // running the jobs reports it
		}
		expect, results = setup.Expect, append(results, setup.Sheet.Results...)
		if len(results) > 10_000 || !slices.ContainsFunc(expect, func(e scenarios.Expectation) bool { _, err := findResult(results, e.Name); return err != nil }) {
			break
		}
	}
	var problems scenarios.Problems
	for _, e := range expect {
		result, err := findResult(results, e.Name)
		asMean := strings.HasSuffix(model.Fold(e.Name), ".mean")
		if err == nil && result.Measure && !asMean {
			err = fmt.Errorf("%s is a measure, so expect its mean: %s.mean", e.Name, e.Name)
		} else if err == nil {
			err = Goal{Result: result}.fits(e.Low, e.High)
		}
		if names = append(names, result.Name); err != nil {
			problems = append(problems, scenarios.Problem{Position: e.At, Path: "expect", Message: err.Error()})
		}
	}
	if problems != nil {
		return nil, nil, problems
	}
	return expect, names, nil
}
