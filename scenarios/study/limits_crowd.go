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
			row.mildPenalty = l.Penalty
			open = append(open, row)
		}
	}
	// More dice never hurt a headline, so under any milder penalty a group does at least as well.
	if !goal.Chosen {
		if err := r.bisectPenalties(l, open, most); err != nil {
			return err
		}
	}
	for _, row := range open {
		for penalty := row.mildPenalty + 1; penalty <= harshestPenalty; penalty++ {
			// The largest group usually does best, so it is tried before the rest.
			better, err := r.betterThan(l.Band, []job{l.crowded(row, most, penalty)})
			if err != nil {
				return err
			}
			if better[0] {
				continue
			}
			var jobs []job
			for n := l.Limit + 1; n <= most; n++ {
				jobs = append(jobs, l.crowded(row, n, penalty))
			}
			all, err := r.run(jobs, pass{only: []string{goal.Name}})
			if err != nil {
				return err
			}
			if slices.ContainsFunc(all, tooGood) || slices.ContainsFunc(all, onEdge) {
				continue
			}
			if !slices.ContainsFunc(all, outside) {
				row.CrowdPenalty = penalty
			}
			break
		}
	}
	return nil
}

// bisectPenalties raises each row's mildPenalty for as long as its largest group still does better than the band.
func (r *runner) bisectPenalties(l *Limits, rows []*LimitsRow, most int) error {
	for step := 16; step > 0; step /= 2 {
		jobs := make([]job, len(rows))
		for i, row := range rows {
			jobs[i] = l.crowded(row, most, min(row.mildPenalty+step, harshestPenalty))
		}
		better, err := r.betterThan(l.Band, jobs)
		if err != nil {
			return err
		}
		for i, row := range rows {
			if better[i] {
				row.mildPenalty += step
			}
		}
	}
	return nil
}

// betterThan reports, for each job, whether it does better than a band. Under simulation it is only a quick
// look, which says so of the jobs that surely do.
func (r *runner) betterThan(band *Band, jobs []job) ([]bool, error) {
	goal := r.report.Goal
	quickLook := pass{only: []string{goal.Name}, trials: r.shareOfTrials(64), confidence: raceConfidence}
	results, err := r.run(jobs, quickLook)
	better := make([]bool, len(jobs))
	for i := range results {
		better[i] = band.Side(goal.of(&results[i])) == goal.betterSide()
	}
	return better, err
}

func (l *Limits) crowded(row *LimitsRow, participants, penalty int) job {
	return row.job(participants).withNumber(l.rule.PenaltyInput, penalty)
}
