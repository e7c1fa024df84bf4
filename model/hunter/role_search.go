package hunter

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/stats"
)

// Limits on a search for roles. No built-in Tactic reaches them with a cell of five.
const (
	// searchSteps is about the most placements that are tried.
	searchSteps = 200_000
	// maxFinalists is the most placements whose odds are worked out.
	maxFinalists = 64
	// maxSolvedHelpers is the most helpers in all the finalists together: a large group is slow to solve.
	maxSolvedHelpers = 10 * maxFinalists
)

// A roleSearch places the helpers who have no role for the best odds.
//
// It adds them one at a time. More dice never hurt, so of two placements that
// fill the same roles and run the same kinds of risk, it drops one with fewer dice of
// every kind. Usually one is left at the end. Otherwise each is solved.
// Dice that may fail dramatically, and all dice under a formula for the bonus, count roll by roll and not in total.
type roleSearch struct {
	action *Tactic
	leader *Member
	roles  roleList
	seats  []seat
	// highest is the most successes that a helper gets, and moreMayHurt is set if a formula may punish them.
	highest     int
	moreMayHurt bool
	// incomplete is set if a placement that might have been best was dropped.
	incomplete bool
}

// An offer is what one helper would give in one role.
type offer struct {
	seat, role int
	// surplus is set for standing by in a role that is full.
	surplus bool
	pool    Pool
	// risk is set if its dice do not simply add to the others'.
	risk risk
	// mean is the dice that it gives the primary on average, with no formula. It only orders the search.
	mean float64
}

// A risk is a roll that compares only with those of its kind, by their dice.
type risk struct {
	kind string
	dice int
}

func (r risk) compare(other risk) int {
	return cmp.Or(cmp.Compare(r.kind, other.kind), r.dice-other.dice)
}

// A placement is roles for some of the helpers.
type placement struct {
	// last is the latest helper's offer, and before the placement of those before.
	last   *offer
	before *placement
	filled headcount
	// missing counts the Tactic's needs that are not yet met, and surplus the helpers who stand by.
	missing, surplus int
	// safe counts the dice that cannot fail dramatically: for 8-again, 9-again, 10-again and none.
	safe [noAgain - lowestAgain + 1]int
	// risks lists the other rolls, sorted.
	risks []risk
	// mean is the total of the offers' means.
	mean float64
}

// best returns every helper's seat, and the headcount. filled is the headcount so far.
func (s *roleSearch) best(t *model.Table, filled headcount) ([]seat, headcount) {
	if len(s.roles) > 1 {
		t.Note("Helpers without a role take the ones that give the best odds.")
	}
	width := max(searchSteps/(len(s.seats)*len(s.roles)), maxFinalists)
	var byHelper [][]offer
	for i, place := range s.seats {
		if place.role == nil {
			byHelper = append(byHelper, s.offers(t, i, filled))
		} else if base, ok := place.bestPool(place.role.roll()); ok {
			s.noteHighest(place.Member, base.Total)
		}
	}
	s.moreMayHurt = !s.action.Rules.rewardsHelp(len(s.seats)+1, s.highest)
	placements := []*placement{{filled: filled}}
	for _, offers := range byHelper {
		placements = s.extend(placements, offers, width)
	}
	chosen := s.choose(placements, t.Modifier())
	if s.incomplete {
		t.Note("There are too many ways to fill the roles to try them all. Give some helpers a role to be sure.")
	}
	return s.seated(chosen), chosen.filled
}

// offers lists the roles that a helper can take. If they can take none, it lists
// all, so that making their pool says what they lack.
func (s *roleSearch) offers(t *model.Table, place int, filled headcount) []offer {
	m := s.seats[place].Member
	if m.Rolled != "" && len(s.roles) > 1 {
		t.Note("%s has rolled, but has no role. Give the one that was rolled for, since it bears on who does the rest.",
			m.Name)
	}
	var able, unable []offer
	for i := range s.roles {
		t.UseUnder(s.roles[i].path, "max", "no_dice")
		roll := s.roles[i].roll()
		if m.sheetFor(roll.recipes).Pool == nil {
			roll.useTraits(t, m.Entry())
		}
		if base, ok := m.bestPool(roll); ok {
			able = append(able, s.offer(place, i, base.Total))
		} else {
			unable = append(unable, offer{seat: place, role: i, pool: Pool{Again: noAgain}})
		}
	}
	if len(able) == 0 {
		able = unable
	}
	hasRoomForAll := func(o offer) bool { return s.roles.vacancies(o.role, filled) >= len(s.seats) }
	if !slices.ContainsFunc(able, hasRoomForAll) {
		able = append(able, offer{seat: place, role: able[0].role, surplus: true})
	}
	return able
}

// offer works out what a helper with so many base dice would give in a role.
func (s *roleSearch) offer(place, role, base int) offer {
	m := s.seats[place].Member
	pools := s.action.Rules.woundedPools(m, base)
	o := offer{seat: place, role: role, pool: pools.withEffort}
	perSuccess := *s.action.Rules.DicePerSuccess
	if s.roles[role].NoDice {
		perSuccess = 0
	}
	s.noteHighest(m, base)
	if m.Effort == Risk || pools.plain.Dice <= 0 || s.action.Rules.BonusDice != "" {
		added := pools.withEffort.Dice - pools.plain.Dice
		effort := fmt.Sprint(m.Effort, m.canRisk(), m.hasWillpower(), added, o.pool.Again)
		o.risk.kind = fmt.Sprintln(pools.plain.Again, effort, perSuccess)
		o.risk.dice = max(pools.plain.Dice, -added)
	}
	o.mean = s.meanHelp(m, o.pool.Roll(), perSuccess)
	if m.Rolled != "" {
		// Their pool counts only in later turns, so here it just settles ties.
		const tieBreak = 1e-4
		o.pool = Pool{Again: noAgain}
		o.risk = risk{kind: fmt.Sprint(m.Name, perSuccess)}
		o.mean = s.meanHelp(m, m.Rolled.dice(), perSuccess) + tieBreak*o.mean
		if s.action.mayGoOn() {
			o.risk.kind += pools.plain.String()
		}
	}
	return o
}

// noteHighest takes in the most successes that a helper gets with so many base dice.
func (s *roleSearch) noteHighest(m *Member, base int) {
	if s.action.Rules.BonusDice != "" {
		rolled, _ := m.Rolled.outcome()
		s.highest = max(s.highest, rolled, s.action.Rules.woundedPools(m, base).withEffort.Roll().High())
	}
}

// meanHelp returns the dice that a helper's roll gives the primary on average, with no formula.
func (s *roleSearch) meanHelp(m *Member, roll *dice.Dice, perSuccess int) float64 {
	mean := 0.0
	odds := roll.Odds()
	for i, p := range odds.P {
		outcome := odds.Low + i
		if outcome == dramatic || outcome == 0 && m.Effort == Risk {
			mean -= p * float64(*s.action.Rules.DramaticFailurePenalty)
		} else {
			mean += p * float64(outcome*perSuccess)
		}
	}
	return mean
}

// extend adds one helper to each placement in every way, and keeps those that could end up best.
func (s *roleSearch) extend(placements []*placement, offers []offer, width int) []*placement {
	var next []*placement
	for _, p := range placements {
		for i := range offers {
			o := &offers[i]
			if o.surplus || s.roles.vacancies(o.role, p.filled) > 0 {
				next = append(next, s.with(p, o))
			}
		}
	}
	return s.unbeaten(next, width, s.room)
}

// with returns a placement with one more helper.
func (s *roleSearch) with(p *placement, o *offer) *placement {
	next := *p
	next.last = o
	next.before = p
	next.mean += o.mean
	switch {
	case o.surplus && s.seats[o.seat].Rolled != "":
		next.surplus += len(s.seats) // anyone else stands by sooner
	case o.surplus:
		next.surplus++
	case o.risk.kind != "":
		at, _ := slices.BinarySearchFunc(p.risks, o.risk, risk.compare)
		next.risks = slices.Insert(slices.Clone(p.risks), at, o.risk)
	case !s.roles[o.role].NoDice:
		next.safe[o.pool.Again-lowestAgain] += o.pool.Dice
	}
	if !o.surplus {
		next.filled = slices.Clone(p.filled)
		next.filled[o.role]++
	}
	next.missing = s.roles.missing(next.filled)
	return &next
}

// room describes what a placement leaves open. In a role that cannot fill up,
// the helpers past its minimum make no difference to that.
func (s *roleSearch) room(p *placement) string {
	counts := make([]byte, len(s.roles))
	for i, r := range s.roles {
		count := p.filled[i]
		if *r.Max >= len(s.seats) {
			count = min(count, max(r.Min, 1))
		}
		counts[i] = byte(count)
	}
	return string(counts)
}

// unbeaten returns at most so many placements, the most promising first, without
// any that another of the same class is at least as good as.
func (s *roleSearch) unbeaten(all []*placement, most int, class func(*placement) string) []*placement {
	slices.SortStableFunc(all, func(a, b *placement) int {
		const rounding = 1e-9
		byMean := cmp.Compare(math.Round(b.mean/rounding), math.Round(a.mean/rounding))
		return cmp.Or(a.missing-b.missing, a.surplus-b.surplus, byMean)
	})
	var kept []*placement
	byClass := map[string][]*placement{}
	for _, p := range all {
		key := class(p)
		if slices.ContainsFunc(byClass[key], func(other *placement) bool { return s.losesTo(p, other) }) {
			continue
		}
		if len(kept) == most {
			s.incomplete = true
			break
		}
		kept = append(kept, p)
		byClass[key] = append(byClass[key], p)
	}
	return kept
}

// losesTo reports whether another placement is at least as good. Nobody stands by who could roll.
func (s *roleSearch) losesTo(p, other *placement) bool {
	if other.missing != p.missing || other.surplus != p.surplus {
		return cmp.Or(other.missing-p.missing, other.surplus-p.surplus) < 0
	}
	for i, count := range p.safe {
		if other.safe[i] < count {
			return false
		}
	}
	return slices.EqualFunc(p.risks, other.risks, func(own, theirs risk) bool {
		return own == theirs || !s.moreMayHurt && own.kind == theirs.kind && own.dice < theirs.dice
	})
}

// choose returns the whole placement that gives the best odds.
func (s *roleSearch) choose(placements []*placement, modifier int) *placement {
	most := min(maxFinalists, max(maxSolvedHelpers/len(s.seats), 1))
	finalists := s.unbeaten(placements, most, func(*placement) string { return "" })
	chosen := finalists[0]
	if len(finalists) == 1 || chosen.missing > 0 {
		return chosen
	}
	highest := 0.0
	for _, p := range finalists {
		chance, err := s.chance(p, modifier)
		if err != nil {
			s.incomplete = true
			return finalists[0]
		}
		if chance > highest {
			chosen = p
			highest = chance
		}
	}
	return chosen
}

// chance solves the Tactic's headline for a placement, as if nothing had come before it.
func (s *roleSearch) chance(p *placement, modifier int) (float64, error) {
	leader := *s.leader
	leader.Role = Primary
	rolling := []Member{leader}
	var surplus []Member
	for _, place := range s.seated(p) {
		m := *place.Member
		m.Role = place.role.Name
		if place.surplus {
			surplus = append(surplus, m)
		} else {
			rolling = append(rolling, m)
		}
	}
	placed := *s.action
	placed.Group = slices.Concat(rolling, surplus)
	sheet := model.Build(model.Move{Action: &placed, Modifier: modifier, Checked: true})
	sheet = sheet.Only(sheet.Headline)
	sheet.Plan.Lean = true
	solve := func() solvedChance { return solveHeadline(sheet) }
	var found solvedChance
	if key := sheet.Plan.Key(); key != "" {
		found = placementChances.get(key, solve)
	} else {
		found = solve()
	}
	return found.chance, found.err
}

type solvedChance struct {
	chance float64
	err    error
}

// placementChances keeps the placements that have been solved. Most of a question's changes leave them as they are.
var placementChances = memo[string, solvedChance]{most: 20_000}

// placedRules keeps the solutions of the rules that placements have in common, such as the primary's roll.
var placedRules = exact.NewCache(8 << 20)

func solveHeadline(sheet *model.Sheet) solvedChance {
	results, err := exact.Solve(context.Background(), &sheet.Plan, exact.Options{Sooner: 20, Cache: placedRules})
	if err != nil {
		return solvedChance{err: err}
	}
	return solvedChance{chance: results.Of(sheet.Results[0].Var).Chance(stats.Confidence).Value}
}

// seated returns every helper's seat under a placement.
func (s *roleSearch) seated(p *placement) []seat {
	seats := slices.Clone(s.seats)
	for ; p.last != nil; p = p.before {
		seats[p.last.seat].role = &s.roles[p.last.role]
		seats[p.last.seat].surplus = p.last.surplus
	}
	return seats
}
