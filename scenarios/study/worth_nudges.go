package study

import (
	"slices"
	"sync/atomic"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
)

// Many of worth's changes come to the same plan: a dot in either trait of a pool, the same dot for like members,
// or one that the goal does not depend on. So all are built first, and then each different plan is run once.

// A nudge is one change: one less or one more of an input.
type nudge struct {
	input *leverInput
	// value is empty if the input has no step this way.
	value string

	// built is set once the rest is known.
	built bool
	// result has all but the figures.
	result Result
	// playable is set if it has a plan, and key is that plan's, or empty.
	playable bool
	key      string
	// tells is set if it could have other odds than the scenario has, or is forbidden.
	tells bool
	// setup is kept for running it, while there is room.
	setup *scenarios.Setup
}

func (n *nudge) param() Param { return Param{n.input.Path, n.value} }

// nudgesOf returns two nudges for each input: one less, and then one more.
func nudgesOf(inputs []leverInput) []nudge {
	nudges := make([]nudge, 0, 2*len(inputs))
	for i := range inputs {
		in := &inputs[i]
		nudges = append(nudges, nudge{input: in, value: in.less}, nudge{input: in, value: in.more})
	}
	return nudges
}

// A nudgeBuilder builds the changes to one scenario. It is safe for concurrent use.
type nudgeBuilder struct {
	*survey
	// goal is the pass that finds the goal alone.
	goal pass
	// baseKey is that of the scenario's own plan.
	baseKey string
	// kept adds up the sizes of the setups that are kept.
	kept atomic.Int64
}

// buildNudges builds every change that may do something.
func (r *runner) buildNudges(v *survey, nudges []nudge) (baseKey string, err error) {
	b := &nudgeBuilder{survey: v, goal: r.goalPass()}
	b.baseKey = b.keyOf(v.setup)
	var open []*nudge
	for i := range nudges {
		if n := &nudges[i]; n.value != "" && !v.namesAsUnused(v.setup, n.input.Path) {
			open = append(open, n)
		}
	}
	kinds := byKind(open)
	if err := r.inParallel(len(kinds), func(i int) { b.buildTogether(kinds[i]) }); err != nil {
		return "", err
	}
	open = slices.DeleteFunc(open, func(n *nudge) bool { return n.built })
	endPass := r.beginPass(pass{things: "changes", jobs: len(open)})
	defer endPass()
	return b.baseKey, r.inParallel(len(open), func(i int) {
		b.build(open[i])
		r.step()
	})
}

// byKind sorts changes into those that step one kind of input one way.
func byKind(nudges []*nudge) [][]*nudge {
	type step struct {
		kind   string
		isMore bool
	}
	places := map[step]int{}
	var sorted [][]*nudge
	for _, n := range nudges {
		if n.input.kind == "" {
			continue
		}
		id := step{n.input.kind, n.value == n.input.more}
		if _, met := places[id]; !met {
			places[id] = len(sorted)
			sorted = append(sorted, nil)
		}
		sorted[places[id]] = append(sorted[places[id]], n)
	}
	return sorted
}

// buildTogether makes some changes all at once. If that alters nothing, then neither does any one of them. Most of
// a sheet is like that for everyone, and to build each member's would take time as the square of the group.
func (b *nudgeBuilder) buildTogether(nudges []*nudge) {
	const fewest = 3
	if len(nudges) < fewest {
		return
	}
	params := make([]Param, len(nudges))
	for i, n := range nudges {
		params[i] = n.param()
	}
	setup, err := variant(b.scenario, params...).build()
	if err != nil {
		return
	}
	altered := b.alteredRolls(setup)
	onlyInRolls := !slices.ContainsFunc(nudges, func(n *nudge) bool { return !n.input.onlyInRolls })
	switch {
	case altered == 0 && (onlyInRolls || b.baseKey != "" && b.keyOf(setup) == b.baseKey):
		for _, n := range nudges {
			b.record(n, setup)
			n.key = b.baseKey
		}
	case altered > 0 && altered*2*fewest < len(nudges):
		// It counts for only a few of them, such as whoever is best.
		half := len(nudges) / 2
		b.buildTogether(nudges[:half])
		b.buildTogether(nudges[half:])
	}
}

// alteredRolls counts the workings that are not as the scenario has them.
func (b *nudgeBuilder) alteredRolls(setup *scenarios.Setup) int {
	before, after := b.setup.Sheet.Workings, setup.Sheet.Workings
	altered := max(len(before), len(after))
	for i := range min(len(before), len(after)) {
		altered -= sim.Bit(before[i] == after[i])
	}
	return altered
}

// build builds one change. One that cannot be, for any reason but the rules, tells nothing.
func (b *nudgeBuilder) build(n *nudge) {
	setup, err := variant(b.scenario, n.param()).build()
	if err != nil {
		n.result.NotPlayable, n.tells = notPlayable(err)
		n.result.Params = []Param{n.param()}
		return
	}
	b.record(n, setup)
	if !n.tells {
		return
	}
	n.key = b.keyOf(setup)
	// In parts of plans, this is some tens of megabytes.
	const mostKept, sizeOfGroup = 40_000, 50
	size := int64(sizeOfGroup + effortOf(setup) + sim.Size(setup.Sheet.Plan.Parts))
	if (n.key == "" || n.key != b.baseKey) && b.kept.Add(size) < mostKept {
		n.setup = setup
	}
}

// record notes what a setup says of a change.
func (b *nudgeBuilder) record(n *nudge, setup *scenarios.Setup) {
	n.built = true
	n.playable = true
	n.tells = b.mayTell(*n.input, setup)
	n.result = Result{
		Params:   []Param{n.param()},
		Workings: sharing(setup.Sheet.Workings, b.setup.Sheet.Workings),
		Notes:    sharing(setup.Sheet.Notes, b.setup.Sheet.Notes),
		Unused:   sharing(setup.Unused, b.setup.Unused),
	}
}

// sharing returns a list whose items take no memory of their own where they are as in another.
func sharing[T comparable](list, other []T) []T {
	if slices.Equal(list, other) {
		return other
	}
	shared := slices.Clone(list)
	for i := range min(len(list), len(other)) {
		if list[i] == other[i] {
			shared[i] = other[i]
		}
	}
	return shared
}

func (b *nudgeBuilder) keyOf(setup *scenarios.Setup) string {
	return b.goal.narrowed(setup.Sheet).Plan.Key()
}

// distinctJobs returns the job for the scenario as it stands, and then one for each other plan among some
// changes. places gives each change's job, which means nothing for one that is not playable.
func distinctJobs(base *scenarios.Scenario, asItStands job, baseKey string, nudges []nudge) (jobs []job, places []int) {
	jobs = []job{asItStands}
	places = make([]int, len(nudges))
	byKey := map[string]int{baseKey: 0}
	for i := range nudges {
		n := &nudges[i]
		if !n.playable || !n.tells {
			continue
		}
		place, known := byKey[n.key]
		if !known || n.key == "" {
			place = len(jobs)
			byKey[n.key] = place
			jobs = append(jobs, n.job(base))
		}
		places[i] = place
		n.setup = nil
	}
	return jobs, places
}

func (n *nudge) job(base *scenarios.Scenario) job {
	j := variant(base, n.param())
	j.mayBeLarge = n.input.Minor
	j.mayBreak = true
	if setup := n.setup; setup != nil {
		j.builder = func() (*scenarios.Setup, error) { return setup, nil }
	}
	return j
}
