package hunter

import (
	"cmp"
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim/dice"
)

// Limits on a search for roles. No built-in Tactic reaches them with a cell of five.
const (
	// searchSteps is about the most placements that are tried.
	searchSteps = 200_000
	// maxFinalists is the most placements whose odds are worked out.
	maxFinalists = 64
	// maxSolvedHelpers is the most helpers in all the finalists together, since the work grows with both.
	maxSolvedHelpers = 10 * maxFinalists
)

// sameChance is the share by which two chances may differ through rounding alone.
const sameChance = 1e-12

// A roleSearch places the helpers who have no role for the best odds.
//
// It adds them one at a time. More dice never hurt, so of two placements that
// fill the same roles and run the same kinds of risk, it drops one with fewer dice of
// every kind. Usually one is left at the end. Otherwise each one's odds are worked out.
// Dice that may fail dramatically, and all dice under a formula for the bonus, count roll by roll and not in total.
type roleSearch struct {
	action *Tactic
	leader *Member
	roles  roleList
	seats  []seat
	// given has the rolls of the helpers whose roles the scenario gives.
	given []offer
	// highest is the most successes that a helper gets, and moreMayHurt is set if a formula may punish them.
	highest     int
	moreMayHurt bool
	// incomplete is set if a placement that might have been best was dropped.
	incomplete bool
	// kinds numbers the kinds of risk that have been met, from 1.
	kinds map[riskKind]int16
}

// A posting is one helper in one role.
type posting struct {
	seat, role int
	// surplus is set for standing by in a role that is full.
	surplus bool
}

// An offer is what one helper would give in one role.
type offer struct {
	posting
	// pool is the dice of their first roll, if that is yet to be made.
	pool  Pool
	pools effortPools
	// risk is set if its dice do not simply add to the others'.
	risk risk
	// mean is the dice that it gives the primary on average, with no formula. It only orders the search.
	mean float64
}

// A risk is a roll that compares only with those of its kind, by their dice.
type risk struct{ kind, dice int16 }

func (r risk) compare(other risk) int { return int(cmp.Or(r.kind-other.kind, r.dice-other.dice)) }

// A riskKind is all about a roll but its dice.
type riskKind struct {
	effort                string
	canRisk, hasWillpower bool
	// plain has dice only for one who has rolled already, and who is then named.
	plain Pool
	name  string
	// added is the dice that the effort adds, and again is with the effort.
	added, again, perSuccess int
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
	safe [noAgain - lowestAgain + 1]int16
	// risks lists the other rolls, sorted.
	risks []risk
	// mean is the total of the offers' means.
	mean float64
	// promise is the mean without its rounding errors, and place where it stood before sorting.
	promise int64
	place   int
}

func morePromising(a, b *placement) int {
	switch {
	case a.missing != b.missing:
		return a.missing - b.missing
	case a.surplus != b.surplus:
		return a.surplus - b.surplus
	case a.promise != b.promise:
		return cmp.Compare(b.promise, a.promise)
	}
	return a.place - b.place
}

// best returns every helper's seat, and the headcount. filled is the headcount so far.
func (s *roleSearch) best(t *model.Table, filled headcount) ([]seat, headcount) {
	if len(s.roles) > 1 {
		t.Note("Helpers without a role take the ones that give the best odds.")
	}
	s.kinds = map[riskKind]int16{}
	var byHelper [][]offer
	for i, place := range s.seats {
		if place.role == nil {
			byHelper = append(byHelper, s.offers(t, i, filled))
		} else if base, ok := place.bestPool(place.role.roll()); ok {
			o := s.offer(i, s.roles.find(place.role.Name), base.Total)
			o.surplus = place.surplus
			s.given = append(s.given, o)
		}
	}
	s.moreMayHurt = !s.action.Rules.rewardsHelp(len(s.seats)+1, s.highest)
	found := s.recall(s.withoutOutclassed(byHelper, filled), filled, t.Modifier())
	if found.incomplete {
		t.Note("There are too many ways to fill the roles to try them all. Give some helpers a role to be sure.")
	}
	return s.seated(found.postings), found.filled
}

// place gives each of some helpers one of their offers.
func (s *roleSearch) place(byHelper [][]offer, filled headcount, modifier int) foundRoles {
	width := max(searchSteps/(len(s.seats)*len(s.roles)), maxFinalists)
	placements := []*placement{{filled: filled, missing: s.roles.missing(filled)}}
	for _, offers := range byHelper {
		placements = s.extend(placements, offers, width)
	}
	chosen := s.choose(placements, modifier)
	return foundRoles{postings: chosen.postings(), filled: chosen.filled, incomplete: s.incomplete}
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
			o := offer{posting: posting{seat: place, role: i}, pool: Pool{Again: noAgain}}
			o.pools = s.action.Rules.poolsFrom(&m.Character, 0)
			unable = append(unable, o)
		}
	}
	if len(able) == 0 {
		able = unable
	}
	hasRoomForAll := func(o offer) bool { return s.roles.vacancies(o.role, filled) >= len(s.seats) }
	if !slices.ContainsFunc(able, hasRoomForAll) {
		able = append(able, offer{posting: posting{seat: place, role: able[0].role, surplus: true}})
	}
	return able
}

// offer works out what a helper with so many base dice would give in a role.
func (s *roleSearch) offer(place, role, base int) offer {
	m := s.seats[place].Member
	pools := s.action.Rules.woundedPools(m, base)
	o := offer{posting: posting{seat: place, role: role}, pool: pools.withEffort, pools: pools}
	perSuccess := *s.action.Rules.DicePerSuccess
	if s.roles[role].NoDice {
		perSuccess = 0
	}
	s.noteHighest(m, base)
	losesDiceLater := m.Effort == Spend && s.action.needsLaterTurns()
	if m.Effort == Risk || losesDiceLater || pools.plain.Dice <= 0 || s.action.Rules.BonusDice != "" {
		added := pools.withEffort.Dice - pools.plain.Dice
		o.risk.kind = s.numberOf(riskKind{
			effort: m.Effort, canRisk: m.canRisk(), hasWillpower: m.hasWillpower(),
			plain: Pool{Again: pools.plain.Again}, added: added, again: o.pool.Again, perSuccess: perSuccess,
		})
		o.risk.dice = int16(max(pools.plain.Dice, -added))
	}
	o.mean = s.meanHelp(m, o.pool.Roll(), perSuccess)
	if m.Rolled != "" {
		// Their pool counts only in later turns, so here it just settles ties.
		const tieBreak = 1e-4
		o.pool = Pool{Again: noAgain}
		o.mean = s.meanHelp(m, m.Rolled.dice(), perSuccess) + tieBreak*o.mean
		kind := riskKind{name: m.Name, perSuccess: perSuccess}
		if s.action.mayGoOn() {
			kind.plain = pools.plain
		}
		o.risk = risk{kind: s.numberOf(kind)}
	}
	return o
}

func (s *roleSearch) numberOf(kind riskKind) int16 {
	if s.kinds[kind] == 0 {
		s.kinds[kind] = int16(len(s.kinds) + 1)
	}
	return s.kinds[kind]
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
	case o.risk.kind != 0:
		at, _ := slices.BinarySearchFunc(p.risks, o.risk, risk.compare)
		next.risks = slices.Concat(p.risks[:at], []risk{o.risk}, p.risks[at:])
	case !s.roles[o.role].NoDice:
		next.safe[o.pool.Again-lowestAgain] += int16(o.pool.Dice)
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
	const rounding = 1e-9
	for i, p := range all {
		p.promise = int64(math.Round(p.mean / rounding))
		p.place = i
	}
	slices.SortFunc(all, morePromising)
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
	// A die that is rolled again more often can stand in for another.
	var spare int16
	for i, count := range p.safe {
		spare += other.safe[i] - count
		if spare < 0 {
			return false
		}
	}
	return slices.EqualFunc(p.risks, other.risks, s.isNoBetter)
}

// isNoBetter reports whether one risk is known to be no better than another.
func (s *roleSearch) isNoBetter(own, other risk) bool {
	return own == other || !s.moreMayHurt && own.kind == other.kind && own.dice < other.dice
}

// choose returns the whole placement that gives the best odds.
func (s *roleSearch) choose(placements []*placement, modifier int) *placement {
	most := min(maxFinalists, max(maxSolvedHelpers/len(s.seats), 1))
	finalists := s.unbeaten(placements, most, func(*placement) string { return "" })
	chosen := finalists[0]
	if len(finalists) == 1 || chosen.missing > 0 || s.action.Impossible {
		return chosen
	}
	odds := s.newPlacementOdds(chosen, modifier)
	highest := 0.0
	for _, p := range finalists {
		chance, err := odds.of(p)
		if err != nil {
			s.incomplete = true
			return finalists[0]
		}
		if chance > highest*(1+sameChance) {
			chosen = p
			highest = chance
		}
		if highest*(1+sameChance) >= 1 {
			break
		}
	}
	return chosen
}

func (p *placement) postings() []posting {
	var all []posting
	for ; p.last != nil; p = p.before {
		all = append(all, p.last.posting)
	}
	return all
}

// seated returns every helper's seat once some have been posted.
func (s *roleSearch) seated(postings []posting) []seat {
	seats := slices.Clone(s.seats)
	for _, p := range postings {
		seats[p.seat].role = &s.roles[p.role]
		seats[p.seat].surplus = p.surplus
	}
	return seats
}
