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
	better := goal.betterSide()
	side := func(result Result) Side { return l.Band.Side(goal.of(&result)) }
	tooGood := func(result Result) bool { return side(result) == better }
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
		// The largest group usually does best, so it is tried before the rest.
		results, err := r.run(l.crowded(open, penalty, most, most), pass{only: []string{goal.Name}})
		if err != nil {
			return err
		}
		var left []*LimitsRow
		for i, row := range open {
			if tooGood(results[i]) {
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

func (l *Limits) crowded(rows []*LimitsRow, penalty, from, to int) []job {
	var jobs []job
	for _, row := range rows {
		for n := from; n <= to; n++ {
			jobs = append(jobs, row.job(n).withNumber(l.rule.PenaltyInput, penalty))
		}
	}
	return jobs
}
