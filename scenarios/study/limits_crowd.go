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
	tooGood := func(result Result) bool { return l.Band.Side(l.Goal.of(&result)) == l.Goal.betterSide() }
	var open []*LimitsRow
	for i := range l.Rows {
		if row := &l.Rows[i]; slices.ContainsFunc(row.Results[l.Limit:], tooGood) {
			row.CrowdPenalty = -1
			row.mildPenalty = l.Penalty
			open = append(open, row)
		}
	}
	// More dice never hurt a headline, so under any milder penalty a group does at least as well.
	if !l.Goal.Chosen {
		if err := r.bisectPenalties(l, open, most); err != nil {
			return err
		}
	}
	for _, row := range open {
		if err := r.findCrowdPenalty(l, row, most); err != nil {
			return err
		}
	}
	return nil
}

// findCrowdPenalty goes on from a row's mildPenalty.
func (r *runner) findCrowdPenalty(l *Limits, row *LimitsRow, most int) error {
	side := func(result Result) Side { return l.Band.Side(l.Goal.of(&result)) }
	mayBeTooGood := func(result Result) bool { return side(result) == l.Goal.betterSide() || side(result) == OnEdge }
	outside := func(result Result) bool { return side(result) != Inside }
	// One group is enough to rule out a penalty, so the one that ruled out the last is tried before the rest.
	suspect := most
	for penalty := row.mildPenalty + 1; penalty <= harshestPenalty; penalty++ {
		first := []job{l.crowded(row, suspect, penalty).builtOnce()}
		better, err := r.betterThan(l.Band, first)
		if err != nil {
			return err
		}
		if better[0] {
			continue
		}
		alone, err := r.run(first, r.goalPass())
		if err != nil {
			return err
		}
		if mayBeTooGood(alone[0]) {
			continue
		}
		var sizes []int
		var jobs []job
		for n := l.Limit + 1; n <= most; n++ {
			if n != suspect {
				sizes = append(sizes, n)
				jobs = append(jobs, l.crowded(row, n, penalty))
			}
		}
		rest, err := r.run(jobs, r.goalPass())
		if err != nil {
			return err
		}
		// Of several, the smallest crowd loses the fewest dice, and so is the last to be brought down.
		if i := slices.IndexFunc(rest, mayBeTooGood); i >= 0 {
			suspect = sizes[i]
			continue
		}
		if !outside(alone[0]) && !slices.ContainsFunc(rest, outside) {
			row.CrowdPenalty = penalty
		}
		break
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
	quickLook := r.goalPass()
	quickLook.trials = r.shareOfTrials(64)
	quickLook.confidence = raceConfidence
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
