package study

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// What is wrong with some jobs is looked for in a sample of them, so that it is refused before the work.

// fromBothEnds returns the place to try at a turn, among n. A sweep's last cell usually has the most.
func fromBothEnds(turn, n int) int {
	if turn%2 == 1 {
		return n - 1 - turn/2
	}
	return turn / 2
}

// wordsSeen holds the params that are no numbers, such as Tactics and variants. The
// ends of a range can speak for the numbers between them, but no word for another.
type wordsSeen map[Param]bool

// add reports whether a job has any that are new.
func (seen wordsSeen) add(j job) bool {
	before := len(seen)
	for _, p := range j.params {
		if _, err := scenarios.ParseNumber(p.Value); err != nil || p.IsVariant() {
			seen[p] = true
		}
	}
	return len(seen) > before
}

// In the units of [effortOf], lookUpEffort is about a third of a second's building.
const (
	lookUpEffort = 20_000
	smallEffort  = lookUpEffort / 20
	// leastEffort is what even a job with one result takes.
	leastEffort = 20
)

// effortOf is roughly in step with the time that it took to build a job, and with its memory.
func effortOf(setup *scenarios.Setup) int {
	return len(setup.Sheet.Workings) + len(setup.Sheet.Results)
}

// vetGoal refuses a goal that belongs to no step, member or outcome of a large mission. Any other may
// exist in just some line-ups, which take seconds to list.
func (r *runner) vetGoal(s *scenarios.Scenario) error {
	if r.Goal == "" || !s.Has("steps") {
		return nil
	}
	setup, err := s.Build()
	if err != nil || effortOf(setup) <= smallEffort {
		return nil //nolint:nilerr // another line-up may be playable
	}
	owner := func(name string) string {
		first, _, _ := strings.Cut(model.FoldPath(name), ".")
		return first
	}
	members, _ := s.Members() // it has been built
	sharesOwner := func(name string) bool { return owner(name) == owner(r.Goal) }
	isAkin := func(result model.Result) bool { return sharesOwner(result.Name) }
	if slices.ContainsFunc(setup.Sheet.Results, isAkin) || slices.ContainsFunc(members, sharesOwner) {
		return nil
	}
	_, err = findResult(setup.Sheet.Results, r.Goal)
	return err
}

// vet builds some of the jobs, and returns the first error that running them would. It builds those at both ends and
// one with each word, and then as many more as is quick. It returns the jobs with those builds kept, where they fit.
func vet(ctx context.Context, jobs []job, workers int) ([]job, error) {
	if len(jobs) < 2 {
		return jobs, nil
	}
	first, rest := vettingOrder(jobs)
	jobs = slices.Clone(jobs)
	effort, err := buildAhead(ctx, jobs, first, workers, smallEffort)
	if err != nil {
		return jobs, err
	}
	// What breaks such a job only costs its own figures.
	rest = slices.DeleteFunc(rest, func(place int) bool { return jobs[place].mayBreak })
	_, err = buildAhead(ctx, jobs, rest[:min(len(rest), lookUpEffort/max(effort, leastEffort))], workers, lookUpEffort)
	return jobs, err
}

// vettingOrder returns the places of the jobs that must be vetted, and then of the rest. Among those, any
// with a value that no earlier one has come first.
func vettingOrder(jobs []job) (first, rest []int) {
	const atTheEnds, mostFirst = 2, 100
	var withNewValue, others []int
	words := wordsSeen{}
	values := map[Param]bool{}
	for turn := range jobs {
		place := fromBothEnds(turn, len(jobs))
		known := len(values)
		for _, p := range jobs[place].params {
			values[p] = true
		}
		switch {
		case len(first) < mostFirst && (words.add(jobs[place]) || turn < atTheEnds):
			first = append(first, place)
		case len(values) > known:
			withNewValue = append(withNewValue, place)
		default:
			others = append(others, place)
		}
	}
	return first, append(withNewValue, others...)
}

// buildAhead builds the jobs at some places, and has each keep its build unless that took over mostKept.
// It returns the greatest effort of any, and the first error among the jobs that is not just the rules'.
func buildAhead(ctx context.Context, jobs []job, places []int, workers, mostKept int) (int, error) {
	efforts := make([]int, len(jobs))
	errs := make([]error, len(jobs))
	var group errgroup.Group
	group.SetLimit(max(workers, 1))
	for _, place := range places {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			setup, err := jobs[place].build()
			if err == nil {
				efforts[place] = effortOf(setup)
			}
			if efforts[place] <= mostKept {
				jobs[place].builder = func() (*scenarios.Setup, error) { return setup, err }
			}
			if !isForbidden(err) {
				errs[place] = err
			}
			return nil
		})
	}
	interrupted := group.Wait()
	return slices.Max(efforts), cmp.Or(cmp.Or(errs...), interrupted)
}
