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
	ranked, err := p.rank(plans)
	return finding{plans: ranked, considered: len(plans), complete: true}, err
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
	// Line-ups with equal odds share a row, so the top rows may take a longer shortlist.
	const longest, growth = 2000, 4
	d.search.Most = mostLineUps
	for {
		list, err := d.searcher.Shortlist(p.ctx, d.search)
		if err != nil {
			return finding{}, err
		}
		plans := p.extended([]plan{nil}, d.withWritten(d.candidates(list.Choices...)))
		enough := true
		if p.isExact() {
			var lost losers
			plans, lost, err = p.dropCovered(plans)
			if err != nil {
				return finding{}, err
			}
			enough = !slices.ContainsFunc(list.Covered, func(rank model.Rank) bool { return !lost.cover(rank) })
		}
		if enough || len(list.Choices) > longest {
			ranked, err := p.rank(plans)
			return finding{plans: ranked, considered: list.Considered, complete: true}, err
		}
		d.search.Top *= growth
	}
}

// losers holds, by class, the ranks of line-ups that are solved and would add no row to the ranking.
type losers map[string][]model.Rank

func (l losers) cover(rank model.Rank) bool {
	return slices.ContainsFunc(l[rank.Class], func(loser model.Rank) bool { return loser.Covers(rank) })
}

// dropCovered solves an action's line-ups, but for those that a loser covers: more dice never hurt.
// First come those that no other covers, then those that few do, and then the rest.
func (p *planner) dropCovered(plans []plan) ([]plan, losers, error) {
	var lost losers
	for _, above := range []int{0, 2, mostLineUps} {
		front := slices.DeleteFunc(slices.Clone(plans), func(pl plan) bool { return pl[0].Rank.Above > above })
		attempts, err := p.measure(screening, front...)
		if err != nil {
			return nil, nil, err
		}
		// One that is not playable says nothing of those that it covers.
		rows := sameOdds(attempts)
		lost = losers{}
		for _, row := range rows[min(p.Top-1, len(rows)):] {
			for _, a := range row {
				rank := a.plan[0].Rank
				lost[rank.Class] = append(lost[rank.Class], rank)
			}
		}
		plans = slices.DeleteFunc(plans, func(pl plan) bool {
			return pl[0].Rank.Above > above && lost.cover(pl[0].Rank)
		})
	}
	return plans, lost, nil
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
