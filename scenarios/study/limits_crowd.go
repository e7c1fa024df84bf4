package study

import (
	"slices"
	"strconv"
)

// findCrowdPenalties raises the penalty, for the rows that need one, until no
// group over the limit does better than the band.
func (r *runner) findCrowdPenalties(l *Limits, most int) error {
	const harshest = 20
	if l.Band == nil || l.Limit == 0 || most <= l.Limit {
		return nil
	}
	goal := l.Goal
	bestInBand := max(goal.Merit(l.Band.Low.Value), goal.Merit(l.Band.High.Value))
	outside := func(result Result) bool { return !l.Band.Holds(goal.of(&result)) }
	tooGood := func(result Result) bool {
		f := goal.of(&result)
		return f.Exists() && goal.Merit(f.Value) > bestInBand+rounding
	}
	var open []*LimitsRow
	for i := range l.Rows {
		if row := &l.Rows[i]; slices.ContainsFunc(row.Results[l.Limit:], tooGood) {
			row.CrowdPenalty = -1
			open = append(open, row)
		}
	}
	for penalty := 1; penalty <= harshest && len(open) > 0; penalty++ {
		// The largest group does best, so it alone says whether to go on.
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
			if slices.ContainsFunc(all, tooGood) {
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
	input := l.penalty
	input.Value = strconv.Itoa(penalty)
	var jobs []job
	for _, row := range rows {
		for n := from; n <= to; n++ {
			jobs = append(jobs, row.job(n).with(editsOf("", input)...))
		}
	}
	return jobs
}
