package study

import (
	"cmp"
	"errors"
	"slices"

	"github.com/teamodds/teamodds/sim/exact"
)

// A row is some plans with equal odds, and the result of the first.
type row struct {
	plans  []plan
	result Result
}

func (r row) isWritten() bool { return r.plans[0].changes() == 0 }

// rows returns the top rows for some plans, which come best first.
func (p *planner) rows(plans []plan) ([]row, error) {
	if p.isExact() {
		return p.solvedRows(plans)
	}
	return p.simulatedRows(plans)
}

// solvedRows gives every row all its results but, where several steps are planned, only the first.
func (p *planner) solvedRows(plans []plan) ([]row, error) {
	attempts, err := p.measure(screening, plans...)
	if err != nil {
		return nil, err
	}
	runs := sameOdds(attempts)
	var rows []row
	var inFull []plan
	for i, run := range runs[:min(p.Top, len(runs))] {
		rows = append(rows, row{plans: plansOf(run), result: run[0].result})
		if i == 0 || len(p.decisions) == 1 {
			inFull = append(inFull, run[0].plan)
		}
	}
	results, err := p.results(inFull, pass{})
	if errors.Is(err, exact.ErrTooLarge) {
		// To simulate now would throw away an exact search.
		p.note("Only these odds are solved for the best plan; running it gives its other results.")
		return rows, nil
	}
	for i, result := range results {
		rows[i].result = result
	}
	return rows, err
}

// results runs plans as [Run] would, with the same seed. So they get trials that played no part in choosing.
func (p *planner) results(plans []plan, how pass) ([]Result, error) {
	if how.trials != 0 {
		return p.run(p.jobs(plans), how)
	}
	isWritten := func(pl plan) bool { return pl.changes() == 0 }
	results, err := p.run(p.jobs(slices.DeleteFunc(slices.Clone(plans), isWritten)), how)
	if i := slices.IndexFunc(plans, isWritten); i >= 0 {
		results = slices.Insert(results, i, p.writtenResult)
	}
	return results, err
}

// simulatedRows measures plans afresh until they fill the top rows. Where several steps are
// planned, the runners-up get fewer trials.
func (p *planner) simulatedRows(plans []plan) ([]row, error) {
	const mostPerRow = 3
	// Plans that do just the same in so many trials share a row, and only its first is run in full.
	const enoughToMatch = 1 << 14
	var look pass
	if len(p.decisions) > 1 {
		look.trials = p.shareOfTrials(trialsShare[confirming])
	} else if p.Trials > 4*enoughToMatch && len(p.writtenResult.Figures) > 1 {
		look.trials = max(p.shareOfTrials(trialsShare[confirming]), enoughToMatch)
	}
	var rows []row
	add := func(plans []plan) error {
		results, err := p.results(plans, look)
		for i, result := range results {
			same := slices.IndexFunc(rows, func(r row) bool { return sameFigures(&r.result, &result) })
			switch {
			case !p.report.Goal.of(&result).Exists():
			case same >= 0:
				rows[same].plans = append(rows[same].plans, plans[i])
				if simplerFirst(plans[i], rows[same].plans[0]) < 0 {
					rows[same].result = result
					slices.SortStableFunc(rows[same].plans, simplerFirst)
				}
			default:
				rows = append(rows, row{plans: []plan{plans[i]}, result: result})
			}
		}
		return err
	}

	// The scenario's own plan is always there to be beaten.
	leaders := plans[:1:1]
	rest := slices.Clone(plans[1:])
	if i := slices.IndexFunc(rest, func(pl plan) bool { return pl.changes() == 0 }); i >= 0 {
		leaders = append(leaders, rest[i])
		rest = slices.Delete(rest, i, i+1)
	}
	if err := add(leaders); err != nil {
		return nil, err
	}
	rest = rest[:min(len(rest), mostPerRow*p.Top)]
	for wanted := p.Top - 1; wanted > 0 && len(rest) > 0; wanted = p.Top - len(rows) {
		batch := rest[:min(wanted, len(rest))]
		rest = rest[len(batch):]
		if err := add(batch); err != nil {
			return nil, err
		}
	}
	if len(rows) == 0 {
		return nil, errNoCandidate(p.report.Goal)
	}
	if look.trials != 0 {
		if err := p.finishRows(rows); err != nil {
			return nil, err
		}
	}
	return p.inOrder(rows)
}

// finishRows gives all the trials to each row or, where several steps are planned, to the first and the scenario's own.
func (p *planner) finishRows(rows []row) error {
	var places []int
	var plans []plan
	for i, r := range rows {
		if i == 0 || r.isWritten() || len(p.decisions) == 1 {
			places = append(places, i)
			plans = append(plans, r.plans[0])
		}
	}
	results, err := p.results(plans, pass{})
	for i, result := range results {
		rows[places[i]].result = result
	}
	return err
}

// sameFigures reports whether two results on the same trials agree in everything but the members' own results.
// One figure alone could agree by chance.
func sameFigures(a, b *Result) bool {
	return a.Trials == b.Trials && !slices.ContainsFunc(a.Figures, func(f Figure) bool {
		other := b.Figure(f.Name)
		return f.Member == "" && (other == nil || other.Value != f.Value)
	})
}

// inOrder returns the top of some simulated rows. The first was chosen on other trials, so its figure does not flatter
// it. It gives way only to the scenario's own plan if that does as well, or to a row that is clearly better.
func (p *planner) inOrder(rows []row) ([]row, error) {
	byMerit := func(a, b row) int { return cmp.Compare(p.merit(&b.result), p.merit(&a.result)) }
	if i := slices.IndexFunc(rows, row.isWritten); i >= 0 && byMerit(rows[i], rows[0]) <= 0 {
		rows[0], rows[i] = rows[i], rows[0]
	}
	goal := p.report.Goal
	for i := 1; i < len(rows); i++ {
		clearlyBetter := func() bool {
			lead := Difference(goal.of(&rows[i].result), goal.of(&rows[0].result))
			return byMerit(rows[i], rows[0]) < 0 && !TooClose(lead)
		}
		if clearlyBetter() && len(p.decisions) > 1 {
			inFull, err := p.results(rows[i].plans[:1], pass{})
			if err != nil {
				return nil, err
			}
			rows[i].result = inFull[0]
		}
		if clearlyBetter() {
			rows[0], rows[i] = rows[i], rows[0]
		}
	}
	slices.SortStableFunc(rows[1:], byMerit)
	return rows[:min(len(rows), p.Top)], nil
}
