package study

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/teamodds/teamodds/sim/exact"
)

// This file chooses which values solve tries. No choice here depends on the clock.

const (
	// cheapWork is about a second's work, in the units of [Result.work]. If the values left take less, all are tried.
	cheapWork = 1e9
	// heavyWork is the work for one value past which the next, twice as far out, may be too large to solve.
	heavyWork = 60e6
	// cheapSteps is what the first round of a race among all the values may take, in the units of mostSteps.
	cheapSteps = mostSteps / 50
	// unseen is half of the last digit that is shown of an exact chance.
	unseen = 5e-5
)

// A valueSearch looks along a scale for the value that is nearest to a target. Its slices are by place on the scale.
type valueSearch struct {
	*runner
	scale  scale
	keyed  []keyedJob
	jobs   []job
	target float64
	// mayWiden is set if a wider scale can follow this one.
	mayWiden bool
	// saving is set if simulating every job in full would take too long.
	saving bool
	// seen holds the latest result of each value that has been tried.
	seen  []Result
	tried []bool
	// runs holds what this search or a narrower one has run.
	runs map[runKey]Result
}

// find returns the place of the nearest value, and those of any that a simulation could hardly tell from it.
func (v *valueSearch) find() (verdict, error) {
	// The answer's neighbours are solved twice, and a wider search may follow.
	if err := v.pilot(v.jobs[v.scale.now], 3*min(len(v.jobs), 2*usualShift)); err != nil {
		return verdict{}, err
	}
	if v.report.Method == Exact {
		if err := v.solveValues(); err != nil {
			return verdict{}, err
		}
		best, ok := v.best()
		if !ok {
			return verdict{}, errNoCandidate(v.report.Goal, v.seen...)
		}
		return verdict{best: best}, nil
	}
	// A race, a choice among its winners and the answer take about as long as so many runs in full.
	const inFull = 8
	length := v.fitTrials(v.jobs[v.scale.now], inFull)
	v.saving = v.savesTrials(length, len(v.jobs))
	if v.trialsGiven {
		length = measureJob(v.jobs[v.scale.now]) // they say how closely to measure, and not how many values
	}
	steps := max(length.rolls, length.parts) * fewestTrials * float64(len(v.jobs))
	coarse := !v.scale.unordered && steps > cheapSteps
	if coarse || v.saving && v.mayWiden {
		if err := v.try(slices.Concat(v.rungs()...)); err != nil {
			return verdict{}, err
		}
		if best, ok := v.best(); ok && v.solution(best).OutOfReach && v.mayMiss(best) {
			return verdict{}, errTooNarrow
		}
	}
	entrants := v.everyPlace()
	if coarse {
		if err := v.refine(); err != nil {
			return verdict{}, err
		}
		entrants = v.triedPlaces()
	}
	found, err := v.choose(entrants)
	if err != nil {
		return found, err
	}
	return v.settle(found)
}

// solveValues tries every value if that is cheap, and otherwise those that the odds at a few lead to.
func (v *valueSearch) solveValues() error {
	for _, rung := range v.rungs() {
		err := v.try(rung)
		if errors.Is(err, exact.ErrTooLarge) && !v.scale.unordered {
			return v.solveShortOfLimit()
		}
		if err != nil {
			return err
		}
		isHeavy := func(place int) bool { return v.seen[place].work > heavyWork }
		if !v.scale.unordered && slices.ContainsFunc(rung, isHeavy) && len(v.crossings()) > 0 {
			return v.refine()
		}
	}
	left := 0
	for _, g := range v.gaps() {
		left += (g.to - g.from - 1) * (v.seen[g.from].work + v.seen[g.to].work) / 2
	}
	if v.scale.unordered || left <= cheapWork {
		return v.try(v.everyPlace())
	}
	return v.refine()
}

// solveShortOfLimit goes on after a value that was too large to solve, since the target may be passed before that.
// It steps outwards from the best value so far, for as long as that brings it nearer.
func (v *valueSearch) solveShortOfLimit() error {
	for by := 1; len(v.crossings()) == 0; by *= 2 {
		best, ok := v.best()
		next := best + by*cmp.Compare(best, v.scale.now)
		isOutermost := ok && (best == slices.Min(v.triedPlaces()) || best == slices.Max(v.triedPlaces()))
		if !isOutermost || next < 0 || next >= len(v.jobs) || v.tried[next] {
			return exact.ErrTooLarge
		}
		if err := v.try([]int{next}); err != nil {
			return err
		}
	}
	return v.refine()
}

// places returns those that pass a test, outwards from the present one, so that it wins a tie.
func (v *valueSearch) places(keep func(place int) bool) []int {
	var places []int
	for place := range v.jobs {
		if keep(place) {
			places = append(places, place)
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return distance(a, v.scale.now) - distance(b, v.scale.now) })
	return places
}

func (v *valueSearch) everyPlace() []int { return v.places(func(int) bool { return true }) }

func (v *valueSearch) triedPlaces() []int {
	return v.places(func(place int) bool { return v.tried[place] })
}

// rungs returns the places near the present one, and then pairs that are each twice as far out, up to the ends.
func (v *valueSearch) rungs() [][]int {
	rungs := [][]int{v.around(v.scale.now)}
	for by := 2 * nearby; by < 2*len(v.jobs); by *= 2 {
		rungs = append(rungs, []int{min(v.scale.now+by, len(v.jobs)-1), max(v.scale.now-by, 0)})
	}
	return rungs
}

// around returns a place and its neighbours.
func (v *valueSearch) around(middle int) []int {
	return v.places(func(place int) bool { return distance(place, middle) <= nearby })
}

// try finds the goal, roughly if by simulation, at those of some places that have not been tried.
func (v *valueSearch) try(places []int) error {
	var fresh []int
	for _, place := range places {
		if !v.tried[place] && !slices.Contains(fresh, place) {
			fresh = append(fresh, place)
		}
	}
	const share = 64
	p := v.goalPass()
	p.trials = v.shareOfTrials(share)
	p.stream = surveyStream
	p.confidence = raceConfidence
	return v.runAt(fresh, p)
}

func (v *valueSearch) record(place int, result Result) {
	v.seen[place] = result
	v.tried[place] = true
}

// figure returns the goal at a place.
func (v *valueSearch) figure(place int) *Figure { return v.report.Goal.of(&v.seen[place]) }

// A gap lies between two places that have been tried, with none such between them.
type gap struct{ from, to int }

func (g gap) endsAt(place int) bool { return g.from == place || g.to == place }

func (v *valueSearch) gaps() []gap {
	var gaps []gap
	last := -1
	for place, tried := range v.tried {
		if !tried {
			continue
		}
		if last >= 0 {
			gaps = append(gaps, gap{last, place})
		}
		last = place
	}
	return gaps
}

// crossings returns the gaps in which the goal comes to the target or passes it.
func (v *valueSearch) crossings() []gap {
	return slices.DeleteFunc(v.gaps(), func(g gap) bool {
		from, to := v.figure(g.from), v.figure(g.to)
		return !from.Exists() || !to.Exists() || sideOf(from, v.target)*sideOf(to, v.target) > 0
	})
}

// likelyCrossing returns where a straight line across a gap meets the target. It keeps
// off the ends, so that the gap shrinks quickly however the odds curve.
func (v *valueSearch) likelyCrossing(g gap) int {
	from, to := v.figure(g.from).Value, v.figure(g.to).Value
	share := 0.5
	if from != to {
		share = min(max((v.target-from)/(to-from), 0.125), 0.875)
	}
	steps := int(math.Round(share * float64(g.to-g.from)))
	return min(g.from+max(steps, 1), g.to-1)
}

// refine splits the gaps that may hold a better value or a crossing, until there are none.
func (v *valueSearch) refine() error {
	for {
		best, ok := v.best()
		if !ok {
			return v.try(v.everyPlace())
		}
		var next []int
		for _, g := range v.crossings() {
			next = append(next, v.likelyCrossing(g))
		}
		passesByBest := slices.ContainsFunc(v.crossings(), func(g gap) bool { return g.endsAt(best) })
		for _, g := range v.gaps() {
			// The odds are often at their furthest where the rules stop allowing a value.
			endsPlay := v.figure(g.from).Exists() != v.figure(g.to).Exists()
			mayPeak := g.endsAt(best) && !passesByBest && !v.isLevel(v.figure(g.from), v.figure(g.to))
			if endsPlay || mayPeak {
				next = append(next, (g.from+g.to)/2)
			}
		}
		isTried := func(place int) bool { return v.tried[place] }
		next = slices.DeleteFunc(next, isTried)
		if len(next) == 0 {
			next = slices.DeleteFunc(v.around(best), isTried)
		}
		if len(next) == 0 {
			return nil
		}
		if err := v.try(next); err != nil {
			return err
		}
	}
}

// best returns the place that is nearest to the target so far or, if that is on a level
// stretch, the one there that is nearest to the present value. It reports whether any has the goal.
func (v *valueSearch) best() (int, bool) {
	places := v.places(func(place int) bool { return v.figure(place).Exists() })
	if len(places) == 0 {
		return 0, false
	}
	miss := func(place int) float64 { return math.Round(math.Abs(v.figure(place).Value-v.target) / rounding) }
	top := slices.MinFunc(places, func(a, b int) int { return cmp.Compare(miss(a), miss(b)) })
	isAsGood := func(place int) bool { return v.isLevel(v.figure(place), v.figure(top)) }
	return places[slices.IndexFunc(places, isAsGood)], true
}

// isLevel reports whether two figures differ by too little to show, and by next to nothing beside their miss.
func (v *valueSearch) isLevel(f, top *Figure) bool {
	d := Difference(f, top)
	if d == nil {
		return false
	}
	miss := math.Abs(top.Value - v.target)
	if v.report.Method == Exact {
		return math.Abs(d.Value) <= min(unseen, miss/1000)
	}
	noise := d.High - d.Low
	return d.Value == 0 || math.Abs(d.Value) < noise/4 && noise < miss/2
}

// confirm finds all the results of the answer and its neighbours.
//
// Under simulation the choice was made on streams of its own. The results are all
// found again on the stream that [Run] uses, so that running any of them gives its figure.
func (v *valueSearch) confirm(found verdict) error {
	var near, beaten []int
	around := v.around(found.best)
	keys := v.keysAt(around, pass{})
	bestsKey := keys[slices.Index(around, found.best)]
	for i, place := range around {
		if v.saving && keys[i] != bestsKey && !slices.Contains(found.contenders, place) {
			beaten = append(beaten, place)
		} else {
			near = append(near, place)
		}
	}
	if v.report.Method == Exact {
		return v.solveInFull(near)
	}
	if err := v.runAt(near, pass{}); err != nil {
		return err
	}
	if err := v.runAt(beaten, pass{trials: v.shareOfTrials(4 * nearby)}); err != nil {
		return err
	}
	// The far ones only show the shape of the curve, so they share the trials of two, or of a half.
	far := v.places(func(place int) bool { return v.tried[place] && distance(place, found.best) > nearby })
	among := int64(len(far) + len(near) + len(beaten))
	trials := 2 * v.Trials / among
	if v.saving {
		trials /= 4
	}
	return v.runAt(far, pass{only: []string{v.report.Goal.Name}, trials: min(max(trials, fewestTrials), v.Trials)})
}

// solveInFull finds all the results at some places. If those are too large to solve, the goal stands alone:
// it is known exactly, and to simulate the whole search again would give it less well.
func (v *valueSearch) solveInFull(places []int) error {
	err := v.runAt(slices.DeleteFunc(slices.Clone(places), v.hasEveryResult), pass{})
	if !errors.Is(err, exact.ErrTooLarge) {
		return err
	}
	v.note("Only the goal is given, since the other results are too large to solve." +
		v.terms.Either(" "+v.terms.Option("method", "simulate")+" gives them all.", ""))
	return v.try(places)
}

// hasEveryResult reports whether the goal, which has been found at a place, is the only result there.
func (v *valueSearch) hasEveryResult(place int) bool {
	setup, err := v.jobs[place].build()
	return err == nil && len(setup.Sheet.Results) == len(v.seen[place].Figures)
}
