package study

import (
	"errors"
	"sync"

	"github.com/teamodds/teamodds/scenarios"
)

// A job is one variant of a scenario to find the odds of.
type job struct {
	params []Param
	label  string
	// scenario is called when the job's turn comes, so that few are in memory at once.
	scenario func() (*scenarios.Scenario, error)
	// stream, if not 0, gives the job trials that are independent of any other stream's.
	stream uint64
	// cell is its place in a sweep.
	cell int
	// mayBreak is set if the question has made it up. If it cannot be built or played, it then counts as not playable.
	mayBreak bool
	// mayBeLarge is set if it may take far more to solve than the question's other jobs.
	mayBeLarge bool
	// builder, if set, is called in place of building the scenario.
	builder func() (*scenarios.Setup, error)
}

// variant returns the job for a scenario with some inputs set.
func variant(s *scenarios.Scenario, params ...Param) job {
	return job{params: params, scenario: func() (*scenarios.Scenario, error) {
		edits := make([]scenarios.Edit, len(params))
		for i, p := range params {
			edits[i] = scenarios.Put(p.Value, scenarios.SplitPath(p.Path)...)
		}
		return s.With(edits...)
	}}
}

// cells returns a job for each cell of a sweep.
func cells(sweep *scenarios.Sweep) []job {
	jobs := make([]job, sweep.Cells())
	for cell := range jobs {
		j := job{cell: cell, scenario: func() (*scenarios.Scenario, error) { return sweep.Cell(cell) }}
		for i, place := range sweep.Places(cell) {
			j.params = append(j.params, Param{sweep.Axes[i].Path, sweep.Axes[i].Values[place]})
		}
		jobs[cell] = j
	}
	return jobs
}

// with returns the job with further edits.
func (j job) with(edits ...scenarios.Edit) job {
	before := j.scenario
	j.scenario = func() (*scenarios.Scenario, error) {
		s, err := before()
		if err != nil {
			return nil, err
		}
		return s.With(edits...)
	}
	return j
}

// builtOnce returns the job for a question that runs it several times. It can take no further edits.
func (j job) builtOnce() job {
	j.builder = sync.OnceValues(j.build)
	return j
}

func (j job) build() (*scenarios.Setup, error) {
	if j.builder != nil {
		return j.builder()
	}
	s, err := j.scenario()
	if err != nil {
		return nil, err
	}
	setup, err := s.Build()
	if problems, ok := errors.AsType[scenarios.Problems](err); ok && j.mayBreak {
		for i := range problems {
			problems[i].Forbidden = true
		}
	}
	return setup, err
}

// notPlayable returns the reason, if the rules are all that an error is about.
func notPlayable(err error) (string, bool) {
	if problems, ok := errors.AsType[scenarios.Problems](err); ok {
		return problems.Forbidden()
	}
	return "", false
}

func isForbidden(err error) bool {
	_, forbidden := notPlayable(err)
	return forbidden
}
