package study

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/teamodds/teamodds/scenarios"
)

// Many values may give the same plan, as a trait that is not rolled does, or any penalty past a chance die.
// Such twins have the same odds and, on one stream, the same trials. So solve runs only one of them.

// A keyedJob is the job for one value of a scale.
type keyedJob struct {
	job
	// goalKey is the same for twins as far as the goal goes, and wholeKey in all their results.
	goalKey, wholeKey func() string
}

func (r *runner) newKeyedJob(s *scenarios.Scenario, params []Param, isWritten bool) keyedJob {
	j := variant(s, params...)
	j.mayBreak = !isWritten
	j = j.builtOnce()
	keyIn := func(p pass) string {
		setup, err := j.build()
		if err != nil {
			return fmt.Sprint(params) // which is its alone
		}
		sheet := p.narrowed(setup.Sheet)
		key := []byte(cmp.Or(sheet.Plan.Key(), fmt.Sprint(params)))
		for _, result := range sheet.Results {
			key = append(key, result.Name...)
		}
		return string(key)
	}
	return keyedJob{
		job:      j,
		goalKey:  sync.OnceValue(func() string { return keyIn(r.goalPass()) }),
		wholeKey: sync.OnceValue(func() string { return keyIn(pass{}) }),
	}
}

// A runKey is the same for runs that give the same figures.
type runKey struct {
	plan      string
	lean      bool
	goalAlone bool
	stream    uint64
	trials    int64
}

// keysAt returns the key of the plan that a pass runs at each of some places.
func (v *valueSearch) keysAt(places []int, p pass) []string {
	keys := make([]string, len(places))
	// An interruption is reported by the run that follows.
	_ = v.inParallel(len(places), func(i int) {
		if p.lean {
			keys[i] = v.keyed[places[i]].goalKey()
		} else {
			keys[i] = v.keyed[places[i]].wholeKey()
		}
	})
	return keys
}

// firstTwins returns, for each of some places, the first of them that runs the same plan in a pass.
func (v *valueSearch) firstTwins(places []int, p pass) []int {
	keys := v.keysAt(places, p)
	firsts := make([]int, len(places))
	for i, key := range keys {
		firsts[i] = places[slices.Index(keys, key)]
	}
	return firsts
}

// runAt runs the jobs at some places, all on the pass's own stream.
func (v *valueSearch) runAt(places []int, p pass) error {
	keys := make([]runKey, len(places))
	var fresh []int
	var jobs []job
	for i, plan := range v.keysAt(places, p) {
		keys[i] = runKey{plan: plan, lean: p.lean, goalAlone: p.only != nil, stream: p.stream, trials: p.trials}
		if _, hasRun := v.runs[keys[i]]; !hasRun && !slices.Contains(keys[:i], keys[i]) {
			fresh = append(fresh, i)
			jobs = append(jobs, v.jobs[places[i]])
		}
	}
	results, err := v.run(jobs, p)
	if err != nil {
		return err
	}
	for i, place := range places {
		if k := slices.Index(fresh, i); k >= 0 {
			v.runs[keys[i]] = results[k]
			v.record(place, results[k])
		} else {
			v.recordTwin(place, v.runs[keys[i]])
		}
	}
	return nil
}

// recordTwin gives a place the figures of its twin, with its own words.
func (v *valueSearch) recordTwin(place int, twins Result) {
	setup, err := v.jobs[place].build()
	if err != nil {
		v.record(place, twins) // which is its own, from a narrower search
		return
	}
	result := twins
	result.Params = v.jobs[place].params
	result.Unused = setup.Unused
	result.Workings = setup.Sheet.Workings
	result.Notes = setup.Sheet.Notes
	result.Figures = slices.Clone(twins.Figures)
	own := map[string]int{}
	for i, r := range setup.Sheet.Results {
		own[r.Name] = i
	}
	for i := range result.Figures {
		f := &result.Figures[i]
		f.Result = setup.Sheet.Results[own[f.Name]]
	}
	v.record(place, result)
}
