package study

import (
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
	"github.com/teamodds/teamodds/sim/narrate"
)

const (
	// maxLinesTried bounds the search for a rare trial, to about a second.
	maxLinesTried = 30_000_000
	// fairSample is the trials that show how many there is time for.
	fairSample = 100
	// leastHope is the chance of finding the goal in that time, under which the search is not begun.
	leastHope = 0.05
)

// A seedSearch looks for the first seed, from the runner's, whose trial brings a goal about.
type seedSearch struct {
	*runner
	// sheet has the goal as its only result.
	sheet *model.Sheet
	goal  Goal
}

// notFound stands for the place of a trial where there is none.
const notFound = math.MaxInt

// find returns how many trials come before the first in which the goal comes about, or which fails.
func (s seedSearch) find() (int, error) {
	if s.goal.Measure {
		return 0, fmt.Errorf("%s is a measure; until needs a chance", s.goal.Name)
	}
	s.beginStage(&stage{doing: "Rolling until it comes about", things: "trials"})
	narrator, err := narrate.New(&s.sheet.Plan)
	if err != nil {
		return 0, err
	}
	sampled, lines := 0, 0
	for ; sampled < fairSample && lines < maxLinesTried && s.ctx.Err() == nil; sampled++ {
		if s.endsAt(narrator, sampled) {
			return sampled, nil
		}
		lines += narrator.Length() + 1
	}
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	reach := int(float64(sampled) * maxLinesTried / float64(lines))
	howRare, err := s.checkHope(reach)
	if err != nil {
		return 0, err
	}
	found, err := s.among(sampled, reach)
	if err == nil && found == notFound {
		const format = "%s did not come about in %s trials; %s"
		err = fmt.Errorf(format, s.goal.called(), roughCount(int64(reach)), howRare)
	}
	return found, err
}

// endsAt reports whether the search ends at a trial. It does at one that fails, which telling it then reports.
func (s seedSearch) endsAt(narrator *narrate.Narrator, trial int) bool {
	value, err := narrator.Try(s.report.Seed+uint64(trial), s.goal.Var)
	return value == 1 || err != nil
}

// checkHope refuses a goal that so many trials are very unlikely to show. Otherwise it says how rare that is.
func (s seedSearch) checkHope(reach int) (string, error) {
	solved, err := exact.Solve(s.ctx, &s.sheet.Plan, exact.Options{Sooner: 10})
	if err != nil {
		return "it is too rare to find by rolling", s.checkBySimulating(reach)
	}
	chance := solved.Of(s.goal.Var).Chance(0).Value
	switch {
	case chance == 0:
		return "", fmt.Errorf("%s cannot happen in this scenario", s.goal.called())
	case chance*float64(reach) < leastHope:
		return "", fmt.Errorf("%s is too rare to find by rolling: it comes about %s", s.goal.called(), onceIn(chance))
	}
	return "it does so " + onceIn(chance), nil
}

// checkBySimulating refuses a goal that the simulator, which is far quicker, never meets in several times the trials.
func (s seedSearch) checkBySimulating(reach int) error {
	const times = 3
	cameAbout := func(found *sim.Results) bool { return found.Of(s.goal.Var).Chance(0).Value > 0 }
	found, err := montecarlo.Run(s.ctx, &s.sheet.Plan, montecarlo.Options{
		Trials:  int64(max(reach/8, 1)),
		Enough:  func(found *sim.Results) bool { return cameAbout(found) || found.Trials >= int64(times*reach) },
		Seed:    s.report.Seed,
		Workers: s.Workers,
	})
	if err != nil || cameAbout(found) {
		return s.ctx.Err() // the search may end before it meets a trial that fails
	}
	const tooRare = "%s did not come about in %s trials; it is too rare to find, if it can happen at all"
	return fmt.Errorf(tooRare, s.goal.called(), roughCount(found.Trials))
}

// among returns the first of the trials from..to at which the search ends. The workers take runs of them in
// order, and finish any run that begins before the best so far. So their number changes nothing.
func (s seedSearch) among(from, to int) (int, error) {
	run := max(to/1000, 1)
	var taken atomic.Int64
	var mu sync.Mutex
	first := notFound
	earliest := func(trial int) int {
		mu.Lock()
		defer mu.Unlock()
		first = min(first, trial)
		return first
	}
	group, ctx := errgroup.WithContext(s.ctx)
	for range s.Workers {
		group.Go(func() error {
			narrator, err := narrate.New(&s.sheet.Plan)
			for found := notFound; err == nil; err = ctx.Err() {
				start := from + run*int(taken.Add(1)-1)
				if start >= min(to, earliest(found)) {
					break
				}
				found = s.firstOf(narrator, start, min(start+run, to))
			}
			return err
		})
	}
	err := group.Wait()
	return first, err
}

// firstOf is [seedSearch.among] for one worker.
func (s seedSearch) firstOf(narrator *narrate.Narrator, from, to int) int {
	for trial := from; trial < to; trial++ {
		if s.endsAt(narrator, trial) {
			return trial
		}
	}
	s.Meter.update(func() { s.stage.done += to - from })
	return notFound
}

func onceIn(chance float64) string {
	if chance < 1e-9 {
		return "less than once in a billion trials"
	}
	return "once in " + roughCount(int64(math.Round(1/chance))) + " trials"
}
