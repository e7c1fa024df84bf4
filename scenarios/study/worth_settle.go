package study

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim/stats"
)

// An allowance is the trials that each of worth's changes gets, where they stop early.
type allowance struct {
	// firstLook is those before it may be called settled. They are whole chunks, or else all that it gets.
	firstLook int64
	// most is its share, if it is too small to tell from the noise.
	most int64
}

// allowanceFor shares the work among so many different changes.
func (r *runner) allowanceFor(changes int, length trialLength) allowance {
	const shortLook, longLook = 1 << 14, 1 << 16
	// About the usual number are idle or soon settled, and half of any others.
	unsettled := max(usualChanges, changes-usualChanges) / 2
	a := allowance{firstLook: longLook, most: r.affordable(length, unsettled)}
	if r.Trials < 1_000_000 || r.affordable(length, changes) < shortLook {
		a.firstLook = min(shortLook, a.most)
	}
	return a
}

// runUntilSettled simulates worth's jobs, of which the first is the scenario as it stands. That one
// gets all the trials, and each of the others as many as it takes to tell its change from the noise.
// Where a trial is long, a change that is too small for that gets only its share.
func (r *runner) runUntilSettled(jobs []job, each allowance) ([]Result, error) {
	goal := r.report.Goal
	only := []string{goal.Name}
	firstLook := each.firstLook
	base, err := r.run(jobs[:1], pass{only: only})
	if err != nil {
		return nil, err
	}
	early, err := r.run(jobs[:1], pass{only: only, lean: true, trials: firstLook})
	if err != nil {
		return nil, err
	}
	// The jobs share their random numbers, so one that changes no trial has the early figure.
	isSame := func(f *Figure, trials int64) bool {
		return trials == firstLook && f.Exists() && goal.of(&early[0]).Exists() &&
			f.Estimate == goal.of(&early[0]).Estimate
	}
	isSettled := func(_ job, _ *model.Sheet, figures []Figure, trials int64) bool {
		// The simulator goes on by a quarter at a time.
		if len(figures) == 0 || trials+trials/4 > each.most {
			return true
		}
		return isSame(&figures[0], trials) || isPlain(Difference(&figures[0], goal.of(&base[0])))
	}
	untilSettled := pass{things: "plans", only: only, lean: true, trials: firstLook, enough: isSettled}
	if firstLook == each.most {
		untilSettled.enough = nil
	}
	changed, err := r.run(jobs[1:], untilSettled)
	if err != nil {
		return nil, err
	}
	results := slices.Concat(base, changed)
	goal.compareWithFirst(results)
	for i := range results {
		if f := goal.of(&results[i]); isSame(f, results[i].Trials) {
			results[i].Difference = Difference(f, f)
		}
	}
	return results, nil
}

// isPlain reports whether a difference is at least twice its margin of error. With so much to
// spare, looking again and again next to never takes noise for a change.
func isPlain(d *stats.Estimate) bool {
	return d != nil && d.Low < d.High && math.Abs(d.Value) >= d.High-d.Low
}

// finishBuys gives all the trials to the best purchases, and to any that may yet beat them.
func (r *runner) finishBuys(s *Sensitivity, jobs []job) error {
	for {
		var places []int
		var unfinished []job
		for _, lever := range s.Levers {
			bought := lever.Bought()
			if s.isInTheRunning(lever) && bought.Trials < r.Trials && !slices.Contains(places, s.jobOf[bought]) {
				places = append(places, s.jobOf[bought])
				unfinished = append(unfinished, jobs[s.jobOf[bought]])
			}
		}
		if len(unfinished) == 0 {
			return nil
		}
		results, err := r.run(unfinished, r.goalPass())
		if err != nil {
			return err
		}
		for i := range results {
			results[i].Difference = Difference(s.Goal.of(&results[i]), s.Goal.of(&s.Results[0]))
		}
		for result, place := range s.jobOf {
			if i := slices.Index(places, place); i >= 0 {
				result.takeOdds(results[i])
			}
		}
		s.sortLevers()
	}
}

// isInTheRunning reports whether a lever gains, and is or may be the best buy or the best value.
func (s *Sensitivity) isInTheRunning(lever Lever) bool {
	mayBeBest := func(change func(Lever) *stats.Estimate) bool {
		best, found := s.bestBy(change)
		return found && s.mayBeat(lever, *best.Lever, change)
	}
	return Moves(lever.Bought()) && (mayBeBest(Lever.change) || mayBeBest(Lever.PerExperience))
}
