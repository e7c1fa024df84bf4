package study

import (
	"errors"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// shortlist returns a job for each choice that could be among the best, and how many choices there are in all.
func (r *runner) shortlist(
	s *scenarios.Scenario, step string, action model.Searcher, own BestOptions,
) ([]job, int, error) {
	search := model.Search{Goal: r.Goal, Top: own.Top, Points: own.Willpower, InMission: step != ""}
	// The goal must be known first: it says which choices can be told apart.
	sample, err := action.Sample(r.ctx, search)
	if err != nil {
		_, asWritten := s.Build()
		return nil, 0, errors.Join(err, asWritten)
	}
	if err := r.findGoal(choiceJobs(s, step, sample)); err != nil {
		return nil, 0, err
	}
	search.Goal = r.report.Goal.Name
	search.Lowest = r.report.Goal.Lowest
	list, err := action.Shortlist(r.ctx, search)
	if err != nil {
		return nil, 0, err
	}
	r.report.Notes = append(r.report.Notes, list.Notes...)
	choices := list.Choices
	// First those that no other covers are solved, and then those that few do.
	for _, above := range []int{0, 2} {
		if r.report.Method != Exact || len(choices) <= 4*own.Top || choices[0].Rank.Class == "" {
			break
		}
		front := slices.DeleteFunc(slices.Clone(choices), func(c model.Choice) bool { return c.Rank.Above > above })
		lost, err := r.losers(choiceJobs(s, step, front), own.Top)
		if err != nil {
			return nil, 0, err
		}
		for _, i := range lost {
			choices = slices.DeleteFunc(choices, func(c model.Choice) bool { return front[i].Rank.Covers(c.Rank) })
		}
	}
	return choiceJobs(s, step, choices), list.Considered, nil
}

// losers returns the places of the jobs that top others do better than. One that
// is not playable is not among them, since it says nothing of those that it covers.
func (r *runner) losers(jobs []job, top int) ([]int, error) {
	goal := r.report.Goal
	results, err := r.run(jobs, pass{only: []string{goal.Name}})
	if err != nil {
		return nil, err
	}
	var merits []float64
	for i := range results {
		if f := goal.of(&results[i]); f.Exists() {
			merits = append(merits, goal.Merit(f.Value))
		}
	}
	if len(merits) < top {
		return nil, nil
	}
	slices.Sort(merits)
	bar := merits[len(merits)-top] - rounding
	var lost []int
	for i := range results {
		if f := goal.of(&results[i]); f.Exists() && goal.Merit(f.Value) < bar {
			lost = append(lost, i)
		}
	}
	return lost, nil
}
