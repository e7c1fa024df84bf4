package study

import (
	"cmp"
	"errors"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// The most plans that are all tried: for one action, and for a mission, where each takes longer.
const (
	mostLineUps = 20_000
	mostPlans   = 600
)

// A finding is what a search for the best plans ends with.
type finding struct {
	// plans holds playable ones within the limits, best first.
	plans      []plan
	considered int
	// complete is set if no other plan could be better.
	complete bool
}

// search tries every plan that could be among the best, or climbs if there are too many.
func (p *planner) search() (finding, error) {
	var found finding
	var err error
	if first := p.decisions[0]; first.Step == "" && first.searcher != nil {
		found, err = p.searchAction(first)
	} else {
		found, err = p.searchAll()
	}
	if errors.Is(err, model.ErrTooManyChoices) {
		found, err = p.searchByClimbing()
	}
	if err == nil && len(found.plans) == 0 {
		err = errNoCandidate(p.report.Goal)
	}
	return found, err
}

// searchAll tries every combination of the decisions' candidates.
func (p *planner) searchAll() (finding, error) {
	plans := []plan{nil}
	for _, d := range p.decisions {
		candidates := d.starts
		if d.searcher != nil {
			d.search.Most = mostPlans
			list, err := d.searcher.Shortlist(p.ctx, d.search)
			if err != nil {
				return finding{}, err
			}
			candidates = d.candidates(list.Choices...)
		}
		plans = p.extended(plans, d.withWritten(candidates))
		if len(plans) > mostPlans && d.Step != "" {
			return finding{}, model.ErrTooManyChoices
		}
	}
	all := len(plans)
	if len(p.decisions) == 1 && p.mustThin(all) {
		var candidates []*candidate
		for _, pl := range plans {
			candidates = append(candidates, pl[0])
		}
		plans = p.extended([]plan{nil}, thinned(candidates, p.Top))
	}
	ranked, err := p.rank(plans)
	return finding{plans: ranked, considered: len(plans), complete: len(plans) == all}, err
}

// extended returns each plan with each candidate for the next decision, as far as the Willpower goes.
func (p *planner) extended(plans []plan, candidates []*candidate) []plan {
	var longer []plan
	for _, pl := range plans {
		for _, c := range candidates {
			if next := append(slices.Clone(pl), c); p.affords(next) {
				longer = append(longer, next)
			}
		}
	}
	return longer
}

// searchAction tries the shortlist of a scenario's one action.
func (p *planner) searchAction(d *decision) (finding, error) {
	d.search.Most = mostLineUps
	d.search.Top = 1
	list, err := d.searcher.Shortlist(p.ctx, d.search)
	if err != nil {
		return finding{}, err
	}
	if err := p.pilotUnranked(d, list); err != nil {
		return finding{}, err
	}
	candidates, err := p.workDown(d, list)
	if err != nil {
		return finding{}, err
	}
	plans, err := p.promising(p.extended([]plan{nil}, d.withWritten(candidates)))
	if err != nil {
		return finding{}, err
	}
	ranked, err := p.rank(plans)
	return finding{plans: ranked, considered: list.Considered, complete: true}, err
}

// pilotUnranked solves the first of many line-ups that must all be tried, to learn whether that would take too long.
func (p *planner) pilotUnranked(d *decision, list model.Shortlist) error {
	if len(list.Choices) < 2*solvesPerQuestion || list.Choices[0].Rank.Class != "" {
		return nil
	}
	return p.pilot(p.job(d.candidates(list.Choices[0])), len(list.Choices))
}

// promising drops the worst of very many simulated plans, as the first rounds of [runner.pick] would.
// It keeps their order, and the scenario's own.
func (p *planner) promising(plans []plan) ([]plan, error) {
	most := max(len(plans)/9, 30*p.Top)
	if p.isExact() || len(plans) <= most {
		return plans, nil
	}
	attempts, err := p.measure(screening, plans...)
	if err != nil {
		return nil, err
	}
	best := slices.Concat(sameOdds(attempts)...)
	best = best[:min(most, len(best))]
	isDropped := func(a *attempt) bool { return a.plan.changes() > 0 && !slices.Contains(best, a) }
	return plansOf(slices.DeleteFunc(attempts, isDropped)), nil
}

// losers holds, by class, the ranks of line-ups that are solved and would add no row to the ranking.
type losers map[string][]model.Rank

func (l losers) cover(rank model.Rank) bool {
	return slices.ContainsFunc(l[rank.Class], func(loser model.Rank) bool { return loser.Covers(rank) })
}

// workDown solves the line-ups that no other covers, then those that only these cover, and so on, but none that a
// loser covers: more dice never hurt. It returns those that it solved, the cheapest first.
func (p *planner) workDown(d *decision, list model.Shortlist) ([]*candidate, error) {
	// Where the dice make next to no difference, line-ups share a row and the rows never fill.
	const longest = 2000
	// Among so many simulated line-ups the last rows are a matter of chance, and no later one can beat the first.
	const mostSimulated = 750
	// The scenario's own line-up goes first, so that it is known by its own words.
	if _, err := p.measure(screening, p.extended([]plan{nil}, d.withWritten(nil))...); err != nil {
		return nil, err
	}
	var solved []*candidate
	for round := 1; ; round++ {
		solved = append(solved, d.candidates(list.Choices...)...)
		// Each round may add a row, so the last is only sure after so many.
		enough := round >= p.Top && len(solved) > longest
		if !p.isExact() {
			enough = round >= p.Top || round > 1 && len(solved) > mostSimulated
		}
		if list.More == nil || enough {
			break
		}
		lost, err := p.losersAmong(p.extended([]plan{nil}, solved))
		if err != nil {
			return nil, err
		}
		list = list.More(lost.cover)
		if len(solved)+len(list.Choices) > mostLineUps {
			return nil, model.ErrTooManyChoices
		}
	}
	slices.SortStableFunc(solved, func(a, b *candidate) int {
		return cmp.Or(a.cost-b.cost, len(a.Rank.Strengths)-len(b.Rank.Strengths))
	})
	return solved, nil
}

// losersAmong solves an action's line-ups. One that is not playable says nothing of those that it covers.
func (p *planner) losersAmong(plans []plan) (losers, error) {
	attempts, err := p.measure(screening, plans...)
	if err != nil {
		return nil, err
	}
	ranks := map[*attempt]model.Rank{}
	for i, a := range attempts {
		ranks[a] = plans[i][0].Rank
	}
	lost := losers{}
	for _, a := range p.outOfTheRunning(sameOdds(attempts)) {
		if rank := ranks[a]; !lost.cover(rank) {
			lost[rank.Class] = append(lost[rank.Class], rank)
		}
	}
	return lost, nil
}

// outOfTheRunning returns the attempts that do no better than the last row of the ranking. Under
// simulation they must do just the same, or clearly worse.
func (p *planner) outOfTheRunning(rows [][]*attempt) []*attempt {
	if p.isExact() {
		return slices.Concat(rows[min(p.Top-1, len(rows)):]...)
	}
	all := slices.Concat(rows...)
	if len(all) <= p.Top {
		return nil
	}
	goal := p.report.Goal
	last := goal.of(&all[p.Top-1].result)
	return slices.DeleteFunc(all[p.Top:], func(a *attempt) bool {
		// Level figures are those of a goal that is all but sure, where no number of rounds would find a loser.
		behind := Difference(goal.of(&a.result), last)
		return behind.Value != 0 && TooClose(behind)
	})
}

// sameOdds sorts the playable attempts into runs of equal merit, best first, each with its simplest plan first.
func sameOdds(attempts []*attempt) [][]*attempt {
	order := map[*attempt]int{}
	for i, a := range attempts {
		order[a] = i
	}
	sorted := slices.DeleteFunc(slices.Clone(attempts), func(a *attempt) bool { return !a.playable() })
	slices.SortFunc(sorted, func(a, b *attempt) int { return cmp.Compare(b.merit, a.merit) })
	var runs [][]*attempt
	for len(sorted) > 0 {
		n := 1
		for n < len(sorted) && equalMerit(sorted[0].merit, sorted[n].merit) {
			n++
		}
		run := sorted[:n]
		slices.SortFunc(run, func(a, b *attempt) int { return cmp.Or(simplerFirst(a.plan, b.plan), order[a]-order[b]) })
		runs = append(runs, run)
		sorted = sorted[n:]
	}
	return runs
}

func plansOf(attempts []*attempt) []plan {
	plans := make([]plan, len(attempts))
	for i, a := range attempts {
		plans[i] = a.plan
	}
	return plans
}

// rank returns the playable plans, best first.
func (p *planner) rank(plans []plan) ([]plan, error) {
	if p.isExact() {
		attempts, err := p.measure(screening, plans...)
		return plansOf(slices.Concat(sameOdds(attempts)...)), err
	}
	picker := *p.runner
	if len(p.decisions) > 1 {
		picker.Trials = p.shareOfTrials(trialsShare[confirming])
	}
	places, seen, err := picker.pick(p.jobs(plans), p.report.Goal.Merit, p.Top)
	if err != nil {
		return nil, err
	}
	var ranked []plan
	var rest []*attempt
	for _, place := range places {
		ranked = append(ranked, plans[place])
	}
	for i, pl := range plans {
		if !slices.Contains(places, i) {
			rest = append(rest, &attempt{plan: pl, merit: p.merit(&seen[i])})
		}
	}
	return append(ranked, plansOf(slices.Concat(sameOdds(rest)...))...), nil
}
