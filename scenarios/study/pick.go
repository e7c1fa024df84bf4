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
// thirds and gives the rest more trials. Where several are kept, a job that is
// plainly behind gets no more. A figure that picked a winner flatters it,
// so a caller reports fresh ones.
func (r *runner) pick(jobs []job, merit func(float64) float64, keep int) (best []int, seen []Result, err error) {
	goal := r.report.Goal
	seen = make([]Result, len(jobs))
	for i := range jobs {
		best = append(best, i)
	}
	// running holds those of the best whose places are still in doubt.
	running := best
	for round := uint64(1); ; round++ {
		share := trialsPerRound * r.Trials / int64(len(best))
		if keep > 1 && len(best) > keep {
			share /= 2 // the winner need only stay on the list
		}
		p := r.goalPass()
		p.stream = round << 32
		p.trials = min(max(share, fewestTrials), r.Trials)
		results, err := r.run(chosen(jobs, running), p)
		if err != nil {
			return nil, nil, err
		}
		for i, place := range running {
			seen[place] = results[i]
		}
		wasLast := len(best) <= keep || r.report.Method == Exact || p.trials == r.Trials
		best = slices.DeleteFunc(best, func(i int) bool { return !goal.of(&seen[i]).Exists() })
		if len(best) == 0 {
			return nil, nil, errNoCandidate(goal, seen...)
		}
		score := func(i int) float64 { return math.Round(merit(goal.of(&seen[i]).Value) / rounding) }
		slices.SortFunc(best, func(a, b int) int { return cmp.Or(cmp.Compare(score(b), score(a)), a-b) })
		if wasLast {
			return best[:min(keep, len(best))], seen, nil
		}
		left := len(best) / 3
		if left < keep+keep/2 {
			left = keep // a further round would drop too few to pay
		}
		best = best[:min(left, len(best))]
		running = best
		if keep > 1 {
			running = stillInDoubt(goal, best, seen, keep)
			if len(running) == 1 {
				return best, seen, nil
			}
		}
	}
}

// stillInDoubt returns those of some ranked jobs that may yet be kept or, if all are kept, that may yet come first.
func stillInDoubt(goal Goal, ranked []int, seen []Result, keep int) []int {
	toBeat := 0
	if len(ranked) > keep {
		toBeat = keep - 1
	}
	mark := goal.of(&seen[ranked[toBeat]])
	hasLost := func(i int) bool {
		behind := Difference(goal.of(&seen[i]), mark)
		return behind.Value != 0 && isPlain(behind)
	}
	return slices.Concat(ranked[:toBeat+1], slices.DeleteFunc(slices.Clone(ranked[toBeat+1:]), hasLost))
}

// errNoCandidate gives the first reason that any of some results has.
func errNoCandidate(goal Goal, seen ...Result) error {
	message := "no candidate is playable and has the result " + goal.Name
	if i := slices.IndexFunc(seen, func(r Result) bool { return r.NotPlayable != "" }); i >= 0 {
		message += ": " + seen[i].NotPlayable
	}
	return errors.New(message)
}

// unplayableInFull refuses a winner that breaks in a part of its rules that the search had no need to play.
func unplayableInFull(winner Result) error {
	if winner.NotPlayable == "" {
		return nil
	}
	return errors.New("what does best for the goal cannot be played through: " + winner.NotPlayable)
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
