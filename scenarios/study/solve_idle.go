package study

import "slices"

// isIdle reports whether some jobs, which differ in one input, all make the same rolls and say that it changes nothing.
func isIdle(path string, jobs []job) bool {
	first, err := jobs[0].build()
	if err != nil || len(first.Unused) == 0 {
		return false
	}
	s, _ := jobs[0].scenario() // it has been built
	plays, _ := s.Plays()
	sheets := newSurvey(s, plays, first)
	return !slices.ContainsFunc(jobs, func(j job) bool {
		setup, err := j.build()
		return err != nil || !sheets.namesAsUnused(setup, path) ||
			!slices.Equal(setup.Sheet.Workings, first.Sheet.Workings)
	})
}

// runIdle stands in for the search where the input changes nothing. One run stands for all.
func (v *valueSearch) runIdle() error {
	now := v.scale.now
	v.fitTrials(v.jobs[now], 2)
	if err := v.runAt([]int{now}, pass{}); err != nil {
		return err
	}
	if !v.figure(now).Exists() {
		return errNoCandidate(v.report.Goal)
	}
	for place, j := range v.jobs {
		v.seen[place] = v.seen[now]
		v.seen[place].Params = j.params
		v.tried[place] = true
	}
	return nil
}
