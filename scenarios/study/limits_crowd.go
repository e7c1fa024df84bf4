package study

import (
	"slices"
)

// harshestPenalty is the largest crowd penalty that is tried.
const harshestPenalty = 20

// findCrowdPenalties raises the penalty, for the rows that need one, until no
// group over the limit does better than the band.
func (r *runner) findCrowdPenalties(l *Limits, most int) error {
	if l.Band == nil || l.Limit == 0 || most <= l.Limit {
		return nil
	}
	goal := l.Goal
	side := func(result Result) Side { return l.Band.Side(goal.of(&result)) }
	tooGood := func(result Result) bool { return side(result) == goal.betterSide() }
	onEdge := func(result Result) bool { return side(result) == OnEdge }
	outside := func(result Result) bool { return side(result) != Inside }
	var open []*LimitsRow
	for i := range l.Rows {
		if row := &l.Rows[i]; slices.ContainsFunc(row.Results[l.Limit:], tooGood) {
			row.CrowdPenalty = -1
			open = append(open, row)
		}
	}
	for penalty := l.Penalty + 1; penalty <= harshestPenalty && len(open) > 0; penalty++ {
		var left []*LimitsRow
		// The largest group usually does best, so it is tried before the rest.
		better, err := r.betterThan(l.Band, l.crowded(open, penalty, most, most))
		if err != nil {
			return err
		}
		for i, row := range open {
			if better[i] {
				left = append(left, row)
				continue
			}
			all, err := r.run(l.crowded(open[i:i+1], penalty, l.Limit+1, most), pass{only: []string{goal.Name}})
			if err != nil {
				return err
			}
			if slices.ContainsFunc(all, tooGood) || slices.ContainsFunc(all, onEdge) {
				left = append(left, row)
			} else if !slices.ContainsFunc(all, outside) {
				row.CrowdPenalty = penalty
			}
		}
		open = left
	}
	return nil
}

// betterThan reports, for each job, whether it does better than a band. Under simulation it is only a quick
// look, which says so of the jobs that surely do.
func (r *runner) betterThan(band *Band, jobs []job) ([]bool, error) {
	goal := r.report.Goal
	results, err := r.run(jobs, pass{only: []string{goal.Name}, trials: r.shareOfTrials(64), confidence: raceConfidence})
	better := make([]bool, len(jobs))
	for i := range results {
		better[i] = band.Side(goal.of(&results[i])) == goal.betterSide()
	}
	return better, err
}

func (l *Limits) crowded(rows []*LimitsRow, penalty, from, to int) []job {
	var jobs []job
	for _, row := range rows {
		for n := from; n <= to; n++ {
			jobs = append(jobs, row.job(n).withNumber(l.rule.PenaltyInput, penalty))
		}
	}
	return jobs
}
