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

// searchIdle is [runner.search] for an input that changes nothing. One run stands for all, and the first wins the tie.
func (r *runner) searchIdle(jobs []job, places []int, _ float64) (byValue []Result, nearest int, err error) {
	r.fitTrials(jobs[0], 2)
	results, err := r.run(jobs[:1], pass{})
	if err != nil {
		return nil, 0, err
	}
	if !r.report.Goal.of(&results[0]).Exists() {
		return nil, 0, errNoCandidate(r.report.Goal)
	}
	byValue = make([]Result, len(jobs))
	for i, place := range places {
		byValue[place] = results[0]
		byValue[place].Params = jobs[i].params
	}
	return byValue, places[0], nil
}
