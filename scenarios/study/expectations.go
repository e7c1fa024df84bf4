package study

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// notPlayableKey is the key under expect that counts the cells that the rules forbid.
const notPlayableKey = "not_playable"

// expectations is a scenario's expect block, matched to its results.
type expectations struct {
	results []scenarios.Expectation
	// names holds the exact name of the result that each is about.
	names       []string
	notPlayable *scenarios.Expectation
}

func (e *expectations) isEmpty() bool { return len(e.results) == 0 && e.notPlayable == nil }

func readExpectations(s *scenarios.Scenario, jobs []job) (*expectations, error) {
	written, err := s.Expectations()
	if err != nil {
		return nil, err
	}
	var problems scenarios.Problems
	refuse := func(e scenarios.Expectation, err error) {
		problems = append(problems, scenarios.Problem{Position: e.At, Path: "expect", Message: err.Error()})
	}
	all := &expectations{names: []string{}}
	isOutcome := s.Written().Get("outcomes").Has(notPlayableKey)
	for _, e := range written {
		if isOutcome || model.Fold(e.Name) != notPlayableKey {
			all.results = append(all.results, e)
			continue
		}
		all.notPlayable = &e
		if !isCount(e.Low) || !isCount(e.High) {
			refuse(e, fmt.Errorf("%s counts cells, so write a whole number like 3, or a range like 0..3", e.Name))
		}
	}
	known := resultsFor(all.results, jobs)
	for _, e := range all.results {
		if len(known) == 0 {
			break // no cell is playable, so no name can be looked up
		}
		result, err := expectedResult(e, known)
		if err != nil {
			refuse(e, err)
		}
		all.names = append(all.names, result.Name)
	}
	if problems != nil {
		return nil, problems
	}
	return all, nil
}

func isCount(n scenarios.Number) bool {
	return !n.Percent && n.Value >= 0 && n.Value == math.Trunc(n.Value)
}

// resultsFor gathers results, from the last cell backwards, until it has all that are expected.
func resultsFor(expect []scenarios.Expectation, jobs []job) []model.Result {
	const mostGathered = 10_000
	var results []model.Result
	missing := func(e scenarios.Expectation) bool {
		_, err := findResult(results, e.Name)
		return err != nil
	}
	for _, j := range slices.Backward(jobs) {
		if len(results) > mostGathered || !slices.ContainsFunc(expect, missing) {
			break
		}
		// Running the jobs reports any error.
		if setup, err := j.build(); err == nil {
			results = append(results, setup.Sheet.Results...)
		}
	}
	return results
}

func expectedResult(e scenarios.Expectation, known []model.Result) (model.Result, error) {
	result, err := findResult(known, e.Name)
	if err != nil {
		return result, err
	}
	if result.Measure && !strings.HasSuffix(model.Fold(e.Name), ".mean") {
		return result, fmt.Errorf("%s is a measure, so expect its mean: %s.mean", e.Name, e.Name)
	}
	return result, Goal{Result: result}.fits(e.Low, e.High)
}
