package study

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
)

// A search tries about usualAttempts plans. It takes no new start after enoughAttempts, and no move after mostAttempts.
const (
	usualAttempts  = 100
	enoughAttempts = 250
	mostAttempts   = 1500
)

// searchByClimbing is local search. It improves the scenario's own plan, and one of strong line-ups, a move at a time.
func (p *planner) searchByClimbing() (finding, error) {
	first := p.firstPlan()
	strong := slices.Clone(first)
	for i, d := range p.decisions {
		if d.searcher != nil {
			strong[i] = d.starts[0]
		}
	}
	if len(p.decisions) == 1 {
		if err := p.pilot(p.job(strong), usualAttempts); err != nil {
			return finding{}, err
		}
	}
	starts, err := p.measure(confirming, first, strong)
	if err != nil {
		return finding{}, err
	}
	if starts[1].beats(starts[0]) {
		slices.Reverse(starts)
	}
	best, err := p.climb(starts[0])
	if err == nil && p.mayRestart() {
		best, err = p.climbPast(best, starts[1])
	}
	if err == nil {
		err = p.restart(best)
	}
	if err != nil {
		return finding{}, err
	}

	// Those that were measured closely come first.
	var found finding
	listed := map[string]bool{}
	for _, c := range []care{confirming, screening} {
		measured := slices.DeleteFunc(slices.Clone(p.tried), func(a *attempt) bool { return a.care != c })
		for _, a := range slices.Concat(sameOdds(measured)...) {
			if p.affords(a.plan) && !listed[a.plan.key()] {
				listed[a.plan.key()] = true
				found.plans = append(found.plans, a.plan)
			}
		}
	}
	found.considered = len(found.plans)
	return found, nil
}

// mayRestart reports whether there is time for another start. One simulated climb through a mission takes it all.
func (p *planner) mayRestart() bool {
	return (p.isExact() || len(p.decisions) == 1) && len(p.tried) < enoughAttempts
}

// climbPast climbs from a start, and returns where that ends if it is better than the best so far.
func (p *planner) climbPast(best, start *attempt) (*attempt, error) {
	top, err := p.climb(start)
	if err != nil || !top.beats(best) {
		return best, err
	}
	return top, nil
}

// restart starts afresh from the best plan with another leader in one step. That may be worse until the other
// steps make use of it: the old leader of a Tactic, say, is then free to risk Willpower elsewhere in the scene.
func (p *planner) restart(best *attempt) error {
	if !p.mayRestart() {
		return nil
	}
	starts, err := p.screen(slices.DeleteFunc(p.moves(best.plan), func(m move) bool {
		return !m.isStart || p.decisions[m.decision].searcher == nil || !p.affords(m.plan)
	}))
	if err == nil && len(p.decisions) == 1 {
		return p.climbFromBestFew(starts)
	}
	for i := 0; err == nil && i < len(starts) && p.mayRestart(); i++ {
		start := starts[i]
		elsewhere := slices.DeleteFunc(p.moves(start.plan), func(m move) bool {
			return m.decision == start.decision || !p.affords(m.plan)
		})
		var adapted *attempt
		adapted, err = p.advance(start.found, elsewhere, map[string]bool{})
		if err == nil && adapted != start.found {
			best, err = p.climbPast(best, adapted)
		}
	}
	return err
}

// climbFromBestFew climbs from the first of some screened moves, for as long as there is time.
func (p *planner) climbFromBestFew(starts []move) error {
	const few = 3
	for i := 0; i < min(len(starts), few) && p.mayRestart(); i++ {
		start, err := p.measure(confirming, starts[i].plan)
		if err == nil {
			_, err = p.climb(start[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A move is another candidate for one decision of a plan.
type move struct {
	// plan is the plan after the move.
	plan     plan
	decision int
	// name is the same for the same change to another plan.
	name string
	// touches lists the paths of the inputs that it changes.
	touches []string
	// cost is the Willpower that it adds, or frees if it is under 0.
	cost int
	// isStart is set if it goes to one of the decision's starts.
	isStart bool
	// found is set once the move is screened.
	found *attempt
}

func (m move) from(pl plan) plan { return pl.with(m.decision, m.plan[m.decision]) }

// moves lists the moves from a plan, whatever their Willpower.
func (p *planner) moves(from plan) []move {
	var moves []move
	near := make([][]*candidate, len(p.decisions))
	count := 0
	for i, d := range p.decisions {
		if d.searcher != nil {
			near[i] = d.candidates(from[i].Near()...)
		}
		count += len(near[i])
	}
	for i, d := range p.decisions {
		now := from[i]
		candidates := d.withWritten(slices.Concat([]*candidate{now}, near[i], d.starts))
		if p.mustThin(count) {
			candidates = thinned(candidates, 1)
		}
		for _, c := range candidates {
			if c.key == now.key {
				continue
			}
			m := move{plan: from.with(i, c), decision: i, name: strconv.Itoa(i), cost: c.cost - now.cost}
			m.isStart = slices.ContainsFunc(d.starts, func(start *candidate) bool { return start.key == c.key })
			for _, input := range differingInputs(now.Inputs, c.Inputs) {
				m.touches = append(m.touches, inputPath(input))
				m.name += "\n" + inputPath(input) + "=" + input.Value
			}
			if !slices.Contains(near[i], c) {
				m.name = strconv.Itoa(i) + "\x00" + c.key
			}
			moves = append(moves, m)
		}
	}
	return moves
}

// differingInputs lists the inputs that are new or changed and then, with no value, those that are gone.
func differingInputs(before, after []model.Input) []model.Input {
	find := func(inputs []model.Input, like model.Input) int {
		return slices.IndexFunc(inputs, func(input model.Input) bool { return slices.Equal(input.Key, like.Key) })
	}
	var differing []model.Input
	for _, input := range after {
		if i := find(before, input); i < 0 || before[i].Value != input.Value {
			differing = append(differing, input)
		}
	}
	for _, input := range before {
		if find(after, input) < 0 {
			differing = append(differing, model.Input{Key: input.Key})
		}
	}
	return differing
}

// screen measures some moves, and returns them best first.
func (p *planner) screen(moves []move) ([]move, error) {
	plans := make([]plan, len(moves))
	for i, m := range moves {
		plans[i] = m.plan
	}
	attempts, err := p.measure(screening, plans...)
	if err != nil {
		return nil, err
	}
	moves = slices.Clone(moves)
	for i := range moves {
		moves[i].found = attempts[i]
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(b.found.merit, a.found.merit) })
	return moves, nil
}

// climb makes moves until none helps. A move that has lost is not tried again
// until no other is left and, under simulation, not even then.
func (p *planner) climb(now *attempt) (*attempt, error) {
	lost := map[string]bool{}
	for len(p.tried) < mostAttempts {
		all := p.moves(now.plan)
		affordable := slices.DeleteFunc(slices.Clone(all), func(m move) bool { return !p.affords(m.plan) })
		open := slices.DeleteFunc(slices.Clone(affordable), func(m move) bool { return lost[m.name] })
		next, err := p.advance(now, open, lost)
		if err == nil && next == now {
			next, err = p.shiftWillpower(now, all)
		}
		if err == nil && next == now && p.isExact() {
			next, err = p.advance(now, affordable, lost)
		}
		if err != nil || next == now {
			return now, err
		}
		now = next
	}
	return now, nil
}

// advance screens some moves, and makes the best in each decision if it still helps after those before it.
func (p *planner) advance(now *attempt, moves []move, lost map[string]bool) (*attempt, error) {
	screened, err := p.measure(screening, now.plan)
	if err != nil {
		return nil, err
	}
	before := screened[0]
	// Each move leaves all steps but one as this plan has them.
	p.base = p.base.Rebased()
	_, _ = p.job(now.plan).build() // to be the precedent; it has been measured, so it has no error
	moves, err = p.screen(moves)
	if err != nil {
		return nil, err
	}
	decided := map[int]bool{}
	// A point is placed only where it gains at least half as much as it could, since there are few.
	bestForPoint := 0.0
	for _, m := range moves {
		lost[m.name] = !m.found.beats(before)
		gain := m.found.merit - before.merit
		if m.cost > 0 {
			bestForPoint = max(bestForPoint, gain)
		}
		next := m.from(now.plan)
		if lost[m.name] || decided[m.decision] || !p.affords(next) || m.cost > 0 && gain < bestForPoint/2 {
			continue
		}
		decided[m.decision] = true
		confirmed, err := p.measure(confirming, next)
		if err != nil {
			return nil, err
		}
		if confirmed[0].beats(now) {
			now = confirmed[0]
		} else {
			lost[m.name] = true
		}
	}
	return now, nil
}

// shiftWillpower tries taking a point from one step and placing it in another. It pairs the points that are
// missed least with the places that gain most, and each point with the same member's other steps, since
// a member may have only the one.
func (p *planner) shiftWillpower(now *attempt, moves []move) (*attempt, error) {
	const few = 3
	freeing := slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return m.cost >= 0 })
	placing := slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return m.cost <= 0 })
	if len(freeing) == 0 || len(p.decisions) == 1 {
		return now, nil
	}
	freeing, err := p.screen(freeing)
	if err != nil {
		return nil, err
	}
	placing, err = p.screen(placing)
	if err != nil {
		return nil, err
	}
	var shifts []move
	for i, free := range freeing {
		for k, place := range placing {
			shifted := place.from(free.plan)
			worthTrying := i < few && k < few || len(free.touches) == 1 && slices.Equal(free.touches, place.touches)
			if worthTrying && free.decision != place.decision && p.affords(shifted) {
				shifts = append(shifts, move{plan: shifted})
			}
		}
	}
	shifts, err = p.screen(shifts)
	if err != nil || len(shifts) == 0 {
		return now, err
	}
	confirmed, err := p.measure(confirming, shifts[0].plan)
	if err != nil || !confirmed[0].beats(now) {
		return now, err
	}
	return confirmed[0], nil
}
