package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/stats"
)

// A Check is one expectation, held against one cell or against the whole sweep.
type Check struct {
	scenarios.Expectation
	// Cell is the place of its result in the report, or −1 if it is about the whole sweep.
	Cell   int
	Params []Param
	// Found is nil if there is no such result.
	Found   *Figure
	Verdict Verdict
	// Solved is set if Found was solved exactly because it never varied in the trials.
	Solved bool
	// CountsCells is set if Found is a number of cells that are not playable.
	CountsCells bool
	// Forbidden is why the rules forbid the cell, for one that the scenario does not count.
	Forbidden string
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
	// A check starts with firstTrials at most, and gives up at maxTrialsFactor times the scenario's.
	firstTrials     = 100_000
	maxTrialsFactor = 50
)

// A Verification is how a scenario's expectations came out.
type Verification struct {
	*Report
	Checks []Check
}

// Passed reports whether every check passed.
func (v *Verification) Passed() bool {
	return !slices.ContainsFunc(v.Checks, func(c Check) bool { return c.Verdict != Pass })
}

// CheckQuestion holds a scenario to its expect block.
var CheckQuestion = &Question[NoOptions, *Verification]{
	About: About{
		Name:      "check",
		Arguments: "FILE|FOLDER...",
		Summary:   "Hold scenarios to their expect blocks or a record, for CI",
		Details: `Verify each scenario's expect block, exactly where that is possible. Under
simulation, trials are added until the verdict is clear; if it never is, that is
a failure. The status is 1 on a miss, and 2 on bad input or nothing to check.

--record stores every result of every scenario, with or without expect. After a
change, --against lists what moved, and the status is 1 if anything did.`,
		Examples: `  teamodds check controlled-immolation --junit balance.xml
  teamodds check too-many-cooks --record odds.json
  teamodds check too-many-cooks --against odds.json --format markdown`,
		Topic:  Decisions,
		Runs:   1,
		Doing:  "Checking",
		Takes:  Folders,
		Shared: Computing(Auto),
	},
	Applies: func(s *scenarios.Scenario) error {
		if !s.Written().Has("expect") {
			return nothingExpected(s)
		}
		return nil
	},
	Validate: func(s *scenarios.Scenario, _ Options) error {
		jobs, _, err := (&runner{report: &Report{}}).expected(s)
		return cmp.Or(err, vetAhead(jobs))
	},
	Answer: func(ctx context.Context, s *scenarios.Scenario, opts Options, _ NoOptions) (*Verification, error) {
		return answer(ctx, s, opts, func(r *runner) (*Verification, error) { return r.verify(s) })
	},
}

func nothingExpected(s *scenarios.Scenario) error {
	return fmt.Errorf("%s has no expect block, so there is nothing to check", s.Name)
}

// Verify asks [CheckQuestion].
func Verify(ctx context.Context, s *scenarios.Scenario, opts Options) (*Verification, error) {
	return CheckQuestion.Ask(ctx, s, opts, NoOptions{})
}

func (r *runner) verify(s *scenarios.Scenario) (*Verification, error) {
	jobs, expect, err := r.expected(s)
	if err != nil {
		return nil, err
	}
	return r.holdTo(expect, jobs)
}

// verifyWithForbidden is verify for which a scenario that the rules forbid is a miss, and not bad input.
func (r *runner) verifyWithForbidden(s *scenarios.Scenario) (*Verification, error) {
	jobs, err := r.sweepWithForbidden(s)
	if err != nil {
		return nil, err
	}
	expect, err := readExpectations(s, jobs)
	if err != nil {
		return nil, err
	}
	if expect.isEmpty() {
		return &Verification{Report: r.report}, nil
	}
	return r.holdTo(expect, jobs)
}

// sweepWithForbidden returns a job for each cell, even if the rules forbid them all.
func (r *runner) sweepWithForbidden(s *scenarios.Scenario) ([]job, error) {
	jobs, err := r.sweep(s)
	if jobs != nil && isForbidden(err) {
		return jobs, nil
	}
	return jobs, err
}

func (r *runner) holdTo(expect *expectations, jobs []job) (*Verification, error) {
	checkers := make([]cellChecker, len(jobs))
	for cell := range checkers {
		checkers[cell] = cellChecker{expect: expect, job: jobs[cell], solved: map[string]*Figure{}}
	}
	p := pass{things: "cells", only: expect.names, confidence: CheckConfidence, trials: min(r.Trials, firstTrials)}
	p.enough = func(j job, sheet *model.Sheet, figures []Figure, trials int64) bool {
		checker := checkers[j.cell]
		checker.solveUnvaried(r.ctx, sheet, figures)
		return trials >= maxTrialsFactor*r.Trials || checker.decided(figures)
	}
	results, err := r.run(jobs, p)
	if err != nil {
		return nil, err
	}
	r.report.Results = results
	return &Verification{r.report, expect.checks(r.report.Results, checkers)}, nil
}

// expected returns a job for each cell, and what the scenario expects of them.
func (r *runner) expected(s *scenarios.Scenario) ([]job, *expectations, error) {
	jobs, unplayable := r.sweep(s)
	if unplayable != nil && (jobs == nil || !isForbidden(unplayable)) {
		return nil, nil, unplayable
	}
	expect, err := readExpectations(s, jobs)
	// With no sweep, a scenario that the rules forbid is bad input, unless it says that they do.
	if unplayable != nil && len(r.report.Axes) == 0 && (err != nil || expect.notPlayable == nil) {
		return nil, nil, errors.Join(unplayable, err)
	}
	if err != nil {
		return nil, nil, err
	}
	if expect.isEmpty() {
		return nil, nil, nothingExpected(s)
	}
	return jobs, expect, nil
}

// checks gives the verdicts on a whole sweep.
func (e *expectations) checks(results []Result, checkers []cellChecker) []Check {
	var checks []Check
	forbidden := 0
	for cell, result := range results {
		if result.NotPlayable == "" {
			checks = append(checks, checkers[cell].checks(result.Figures)...)
			continue
		}
		forbidden++
		if e.notPlayable == nil {
			c := countCheck(scenarios.Expectation{Name: notPlayableKey, Text: "0", At: e.results[0].At}, 1)
			c.Cell = cell
			c.Params = result.Params
			c.Forbidden = result.NotPlayable
			checks = append(checks, c)
		}
	}
	if e.notPlayable != nil {
		checks = append(checks, countCheck(*e.notPlayable, forbidden))
	}
	if forbidden == len(results) {
		// An expectation that was held against nothing has not been met.
		for _, expected := range e.results {
			checks = append(checks, Check{Expectation: expected, Cell: -1, Verdict: Miss})
		}
	}
	return checks
}

func countCheck(e scenarios.Expectation, cells int) Check {
	found := &Figure{Distribution: stats.NewDistribution(map[int]float64{cells: 1}, 0)}
	found.Name = notPlayableKey
	found.Measure = true
	found.Estimate = found.Distribution.Mean(CheckConfidence)
	c := Check{Expectation: e, Cell: -1, Found: found, Verdict: Miss, CountsCells: true}
	if found.Value >= e.Low.Value && found.Value <= e.High.Value {
		c.Verdict = Pass
	}
	return c
}

// A cellChecker holds one cell to the expectations on its results.
type cellChecker struct {
	expect *expectations
	job    job
	// solved holds, by name, the results put to the exact solver: nil for one that it could not solve.
	solved map[string]*Figure
}

func (c cellChecker) checks(figures []Figure) []Check {
	result := Result{Figures: figures}
	checks := make([]Check, len(c.expect.results))
	for i, e := range c.expect.results {
		name := c.expect.names[i]
		check := Check{Expectation: e, Cell: c.job.cell, Params: c.job.params, Found: result.Figure(name)}
		if exact := c.solved[name]; exact != nil {
			check.Found = exact
			check.Solved = true
		}
		check.Verdict = judge(e, check.Found)
		checks[i] = check
	}
	return checks
}

func (c cellChecker) decided(figures []Figure) bool {
	return !slices.ContainsFunc(c.checks(figures), func(check Check) bool { return check.Verdict == Undecided })
}

// solveUnvaried puts to the exact solver, once each, the results that have been
// the same in every trial. More trials could not show that they always will be.
func (c cellChecker) solveUnvaried(ctx context.Context, sheet *model.Sheet, figures []Figure) {
	for _, check := range c.checks(figures) {
		f := check.Found
		if f == nil || varied(f) || !f.Measure && check.Verdict != Undecided {
			continue
		}
		if _, tried := c.solved[f.Name]; tried {
			continue
		}
		c.solved[f.Name] = nil
		if solved, err := exact.Solve(ctx, &sheet.Only(f.Name).Plan, exact.Options{}); err == nil {
			c.solved[f.Name] = new(figure(f.Result, solved, CheckConfidence))
		}
	}
}

func varied(f *Figure) bool {
	if f.Measure {
		return len(f.Distribution.Values) > 1
	}
	return f.Value > 0 && f.Value < 1
}

func judge(e scenarios.Expectation, f *Figure) Verdict {
	if f == nil {
		return Miss
	}
	simulated := f.Distribution.Trials > 0
	if !f.Exists() {
		if simulated {
			return Undecided
		}
		return Miss
	}
	low, high := e.Bounds(!f.Measure)
	switch {
	case f.High < low || f.Low > high:
		return Miss
	case !f.Measure && e.Absolute() && f.Value != low:
		return Miss // one trial to the contrary is enough
	case f.Measure && simulated && !varied(f):
		return Undecided // its interval has no width, which proves nothing
	case f.Low >= low && f.High <= high:
		return Pass
	}
	return Undecided
}
