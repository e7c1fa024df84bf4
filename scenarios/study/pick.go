package study

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// A round shares trialsPerRound times the scenario's trials among its jobs, but gives none under fewestTrials.
const (
	trialsPerRound = 6
	fewestTrials   = 2000
)

// pick returns the places of the keep best jobs, best first, and what was found
// for each job on the way. Among equals, the earlier job wins.
//
// Under simulation this is successive halving: each round drops the worse two
// thirds and gives the rest more trials. A figure that picked a winner flatters
// it, so a caller reports fresh ones.
func (r *runner) pick(jobs []job, merit func(float64) float64, keep int) (best []int, seen []Result, err error) {
	goal := r.report.Goal
	seen = make([]Result, len(jobs))
	for i := range jobs {
		best = append(best, i)
	}
	for round := uint64(1); ; round++ {
		share := trialsPerRound * r.Trials / int64(len(best))
		p := pass{only: []string{goal.Name}, stream: round << 32, trials: min(max(share, fewestTrials), r.Trials)}
		results, err := r.run(chosen(jobs, best), p)
		if err != nil {
			return nil, nil, err
		}
		for i, place := range best {
			seen[place] = results[i]
		}
		best = slices.DeleteFunc(best, func(i int) bool { return !goal.of(&seen[i]).Exists() })
		if len(best) == 0 {
			return nil, nil, errNoCandidate(goal)
		}
		score := func(i int) float64 { return math.Round(merit(goal.of(&seen[i]).Value) / rounding) }
		slices.SortFunc(best, func(a, b int) int { return cmp.Or(cmp.Compare(score(b), score(a)), a-b) })
		if r.report.Method == Exact || len(results) <= keep || p.trials == r.Trials {
			return best[:min(keep, len(best))], seen, nil
		}
		best = best[:min(max(keep, len(best)/3), len(best))]
	}
}

func errNoCandidate(goal Goal) error {
	return errors.New("no candidate is playable and has the result " + goal.Name)
}

// chosen returns some of the jobs, each with trials of its own.
func chosen(jobs []job, places []int) []job {
	some := make([]job, len(places))
	for i, place := range places {
		some[i] = jobs[place]
		some[i].stream = uint64(place + 1)
	}
	return some
}
