package study

import "slices"

// This file says when [Auto] gives up on an exact answer. No choice here depends on the clock.

// solvesPerQuestion is how many of the largest plans that can be solved take as long as a question may.
const solvesPerQuestion = 14

// sooner returns how many times sooner than usual the solver is to give up on each job of a pass.
func (r *runner) sooner(p pass) int {
	if r.Method != Auto {
		return 1
	}
	sooner := p.standsFor / solvesPerQuestion
	switch {
	case r.Hurry && p.patient:
		return max(sooner, 4)
	case r.Hurry:
		return max(sooner, min(20+p.jobs/2, 80))
	}
	return sooner
}

// triesSolving reports whether the runner may spend seconds on an exact answer, and then have to simulate after all.
func (r *runner) triesSolving() bool { return r.Method == Auto && r.report.Method == Exact && !r.Hurry }

// pilot solves a job for the goal before so many like it are run. It fails at once
// with the solver's error if all of them would take too long.
func (r *runner) pilot(like job, runs int) error {
	if !r.triesSolving() {
		return nil
	}
	_, err := r.run([]job{like}, pass{only: []string{r.report.Goal.Name}, standsFor: runs})
	return err
}

// largestFirst moves forward the turns of the jobs that are likeliest to be too large to solve.
// If one is, the work on the others would be thrown away.
func (r *runner) largestFirst(jobs []job, turns []int) []int {
	if !r.triesSolving() {
		return turns
	}
	var large, rest []int
	for _, i := range turns {
		if jobs[i].mayBeLarge {
			large = append(large, i)
		} else {
			rest = append(rest, i)
		}
	}
	return slices.Concat(large, rest)
}
