package study

import (
	"cmp"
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

	terms model.Terms
}

// findResult finds a result by any spelling of its name.
func findResult(results []model.Result, name string) (model.Result, error) {
	folded := model.FoldPath(name)
	for _, wanted := range []string{folded, strings.TrimSuffix(folded, ".mean")} {
		i := slices.IndexFunc(results, func(r model.Result) bool { return model.FoldPath(r.Name) == wanted })
		if i >= 0 {
			return results[i], nil
		}
	}
	var names []string
	for _, r := range results {
		if !slices.Contains(names[max(len(names)-100, 0):], r.Name) {
			names = append(names, r.Name)
		}
	}
	suggestion := model.Suggest(strings.TrimSuffix(name, ".mean"), names)
	return model.Result{}, fmt.Errorf("there is no result %q%s", name, suggestion)
}

func (r *runner) findGoal(jobs []job) error {
	goal, err := r.goalAmong(jobs, r.Goal)
	r.report.Goal = goal
	return err
}

// goalAmong looks for a result, or with no name the headline chance, among the jobs' results: some
// exist in only some cells. If no job is playable, it returns the first one's reason.
func (r *runner) goalAmong(jobs []job, name string) (Goal, error) {
	const mostTried = 200
	var forbidden, unknown error
	seen := wordsSeen{}
	effort := 0
	for turn, tried := 0, 0; turn < len(jobs) && tried < mostTried; turn++ {
		j := jobs[fromBothEnds(turn, len(jobs))]
		if hasNewWord := seen.add(j); !hasNewWord && tried >= 2 && effort > lookUpEffort {
			continue
		}
		setup, err := j.build()
		if isForbidden(err) {
			if forbidden == nil {
				forbidden = err
			}
			continue
		}
		if err != nil {
			return Goal{}, err
		}
		tried++
		effort += effortOf(setup)
		result, err := findResult(setup.Sheet.Results, cmp.Or(name, setup.Sheet.Headline))
		if err == nil {
			lowest := r.Lowest || result.Bad && !r.Highest
			return Goal{Result: result, Lowest: lowest, Chosen: name != "", terms: r.terms}, nil
		}
		unknown = err
	}
	if unknown != nil {
		return Goal{}, unknown
	}
	return Goal{}, forbidden
}

// called is the goal's name in an error.
func (g Goal) called() string { return g.terms.Either(g.Name, g.Title()) }

// asChances takes some numbers for percentages if one is above 1, as no chance can be. Beside
// a fraction such as 0.5 there is no telling, and they stay as they are.
func asChances(numbers ...scenarios.Number) []scenarios.Number {
	isLarge := func(n scenarios.Number) bool { return !n.Percent && n.Value > 1 }
	isFraction := func(n scenarios.Number) bool { return !n.Percent && n.Value > 0 && n.Value < 1 }
	if !slices.ContainsFunc(numbers, isLarge) || slices.ContainsFunc(numbers, isFraction) {
		return numbers
	}
	chances := slices.Clone(numbers)
	for i, n := range numbers {
		if !n.Percent {
			chances[i] = n.AsPercent()
		}
	}
	return chances
}

// read returns some typed numbers as values of the goal: for a chance, 60 is 60%.
func (g Goal) read(numbers ...scenarios.Number) ([]scenarios.Number, error) {
	if !g.Measure {
		numbers = asChances(numbers...)
	}
	return numbers, g.fits(numbers...)
}

// fits checks that some numbers are values that a result can have.
func (g Goal) fits(numbers ...scenarios.Number) error {
	for _, n := range numbers {
		if g.Measure && n.Percent {
			return fmt.Errorf("%s is a number, not a percentage", g.called())
		}
		if !g.Measure && (n.Value < 0 || n.Value > 1) {
			return fmt.Errorf("%s is a chance, so write it like 0.65 or 65%%", g.called())
		}
	}
	return nil
}

// of returns a result's figure for the goal, or nil.
func (g Goal) of(r *Result) *Figure { return r.Figure(g.Name) }

// generalize drops the goal's clause if it does not hold for all the results, as when each
// is of another Tactic. The goal then goes by its short label.
func (g *Goal) generalize(results []Result) {
	for i := range results {
		if f := g.of(&results[i]); f != nil && f.Label != g.Label {
			g.Label = ""
			g.Not = ""
		}
	}
}

// compareWithFirst gives each result but the first its Difference from that one.
func (g Goal) compareWithFirst(results []Result) {
	for i := 1; i < len(results); i++ {
		results[i].Difference = Difference(g.of(&results[i]), g.of(&results[0]))
	}
}

// Merit is higher for a better value.
func (g Goal) Merit(value float64) float64 {
	if g.Lowest {
		return -value
	}
	return value
}
