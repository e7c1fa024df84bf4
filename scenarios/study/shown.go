package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// maxShown is the most results that may stand side by side.
const maxShown = 12

// Shown returns the goal and then the results that are shown beside it.
func (r *Report) Shown() []Goal { return slices.Concat([]Goal{r.Goal}, r.Beside) }

// About returns the report with another of its results for the goal, and none beside it.
func (r *Report) About(goal Goal) *Report {
	other := *r
	other.Goal = goal
	other.Beside = nil
	return &other
}

// findShown finds the goal, and the results that are wanted beside it.
func (r *runner) findShown(jobs []job) error {
	names := splitNames(r.Goal, jobs)
	if len(names) == 0 {
		names = []string{""} // the headline chance
	}
	for _, list := range r.Beside {
		names = append(names, splitNames(list, jobs)...)
	}
	if len(names) > maxShown {
		return fmt.Errorf("show takes at most %d results", maxShown)
	}
	var shown []Goal
	for _, name := range names {
		goal, err := r.goalAmong(jobs, name)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(shown, func(g Goal) bool { return g.Name == goal.Name }) {
			shown = append(shown, goal)
		}
	}
	r.report.Goal = shown[0]
	r.report.Beside = shown[1:]
	return nil
}

// splitNames splits a list of results at its commas, but for those that are in a result's own name.
func splitNames(list string, jobs []job) []string {
	parts := strings.Split(list, ",")
	var known []model.Result
	if len(parts) > 1 && len(parts) <= 4*maxShown {
		known = resultsWithCommas(jobs)
	}
	var names []string
	for len(parts) > 0 {
		taken := 1
		for n := 2; n <= len(parts) && known != nil; n++ {
			if _, err := findResult(known, strings.Join(parts[:n], ",")); err == nil {
				taken = n
			}
		}
		if name := strings.TrimSpace(strings.Join(parts[:taken], ",")); name != "" {
			names = append(names, name)
		}
		parts = parts[taken:]
	}
	return names
}

// resultsWithCommas lists those of the last playable job's results that have a comma in their names.
func resultsWithCommas(jobs []job) []model.Result {
	var results []model.Result
	for _, j := range slices.Backward(jobs) {
		setup, err := j.build()
		if err != nil {
			continue // running the jobs reports it
		}
		for _, result := range setup.Sheet.Results {
			if strings.Contains(result.Name, ",") {
				results = append(results, result)
			}
		}
		break
	}
	return results
}
