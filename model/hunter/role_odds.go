package hunter

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
)

// maxPlacementTotals bounds what a formula may tell apart in a search for roles.
const maxPlacementTotals = 20_000

// placementOdds works out a Tactic's headline for the placements of one search, as if nothing had come before it.
// They differ only in the helpers' rolls, so the primary's chance with each bonus is found once for all.
type placementOdds struct {
	first, later *turnOdds
	// laterTurns is how many more must be won after the first.
	laterTurns int
}

// turnOdds finds the chance of winning the first turn, or any later one.
type turnOdds struct {
	search  *roleSearch
	help    *helpOdds
	isFirst bool
	// start is the turn once the helpers have rolled, but for their bonus.
	start turn
	// placed has the chances of what the helpers add up to. Placements share those that they grew from.
	placed map[*placement][]totalChance
	// wins has the chance of winning by the bonus.
	wins map[bonus]float64
	// contests has how the opponent's roll goes, by whether it is on the table and then by the primary's successes.
	contests [2][]*contestOdds
}

// contestOdds is the chances that the cell wins on a roll, and that the primary and the opponent roll again.
type contestOdds struct{ won, tied float64 }

// newPlacementOdds makes the primary's and the opponent's pools, which any whole placement will do for.
func (s *roleSearch) newPlacementOdds(whole *placement, modifier int) placementOdds {
	a := s.placedAction(whole)
	var odds placementOdds
	makeTeam := buildFunc(func(t *model.Table) {
		help := newHelpOdds(a.team(t, a.participants(t)), nil, t.Scratch(0))
		odds.first = s.newTurnOdds(help, true)
		odds.later = s.newTurnOdds(help, false)
		if a.needsLaterTurns() {
			odds.laterTurns = a.corralTurns(t) - 1
		}
	})
	model.Build(model.Move{Action: makeTeam, Modifier: modifier, Checked: true}) // the action itself reports any fault
	return odds
}

// placedAction returns the Tactic with everyone's role given.
func (s *roleSearch) placedAction(p *placement) *Tactic {
	leader := *s.leader
	leader.Role = Primary
	rolling := []Member{leader}
	var surplus []Member
	for _, place := range s.seated(p.postings()) {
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
	return &placed
}

func (s *roleSearch) newTurnOdds(help *helpOdds, isFirst bool) *turnOdds {
	lead, opponent := &help.team.lead, help.team.opponent
	start := turn{phase: leading}
	if s.action.SecondToday {
		start.leadModifier = -int8(s.action.Rules.RepeatPenalty)
	}
	if opponent != nil {
		start.opponentModifier = -int8(opponent.startPenalty)
	}
	if isFirst {
		start.leadModifier += int8(lead.first.Dice - lead.withEffort.Dice)
		start.leadWillpower = true
		start.leadRolled = lead.Rolled != ""
		start.opponentWillpower = opponent != nil && opponent.makesEffort()
		start.opponentRolled = opponent != nil && opponent.Rolled != ""
	}
	return &turnOdds{
		search:  s,
		help:    help,
		isFirst: isFirst,
		start:   start,
		placed:  map[*placement][]totalChance{},
		wins:    map[bonus]float64{},
	}
}

// makesEffort reports whether a character's effort applies to a roll as the scenario starts.
func (c *Character) makesEffort() bool {
	return c.Effort == Spend && c.hasWillpower() || c.Effort == Risk && c.canRisk()
}

func (o placementOdds) of(p *placement) (float64, error) {
	first, err := o.first.of(p)
	if err != nil || o.laterTurns == 0 {
		return first, err
	}
	later, err := o.later.of(p)
	return first * math.Pow(later, float64(o.laterTurns)), err
}

func (o *turnOdds) of(p *placement) (float64, error) {
	chances := o.helpOf(p)
	if len(o.help.totals) > maxPlacementTotals {
		return 0, exact.ErrTooLarge
	}
	sum := 0.0
	for _, chance := range chances {
		given, err := o.help.team.bonus(o.help.totals[chance.total])
		if err != nil {
			return 0, err
		}
		if _, known := o.wins[given]; !known {
			s := o.start
			s.bonus = given
			o.wins[given] = o.winFrom(s)
		}
		sum += chance.p * o.wins[given]
	}
	return sum, nil
}

// helpOf returns the chance of each total that the helpers of a placement come to, with those who had a role before.
func (o *turnOdds) helpOf(p *placement) []totalChance {
	chances, known := o.placed[p]
	if known {
		return chances
	}
	if p.last != nil {
		chances = o.after(o.helpOf(p.before), p.last)
	} else {
		chances = o.help.noHelp()
		for i := range o.search.given {
			chances = o.after(chances, &o.search.given[i])
		}
	}
	o.placed[p] = chances
	return chances
}

// after returns the chances once a helper has rolled.
func (o *turnOdds) after(before []totalChance, offered *offer) []totalChance {
	if offered.surplus || len(o.help.totals) > maxPlacementTotals {
		return before
	}
	m := o.search.seats[offered.seat].Member
	roll := offered.pools.plain.Roll()
	effort := NoEffort
	if o.isFirst && m.makesEffort() {
		roll = offered.pools.withEffort.Roll()
		effort = m.Effort
	}
	if o.isFirst && m.Rolled != "" {
		roll = m.Rolled.dice()
	}
	return o.help.afterRoll(before, roll, effort, !o.search.roles[offered.role].NoDice)
}

// winFrom returns the chance of winning a turn in which the primary is about to roll.
func (o *turnOdds) winFrom(s turn) float64 {
	odds := o.roll(s)
	again := s
	again.leadRolled = false
	again.opponentRolled = false
	switch {
	case odds.tied == 0:
		return odds.won
	case again == s:
		return odds.won / (1 - odds.tied)
	}
	return odds.won + odds.tied*o.winFrom(again)
}

// roll plays the turn's next roll in every way, and any opponent's after it.
func (o *turnOdds) roll(s turn) contestOdds {
	tm := &o.help.team
	var odds contestOdds
	roll := tm.roll(s).Dice
	for outcome := roll.Low(); outcome <= roll.High(); outcome++ {
		p := roll.Chance(outcome)
		if p < negligible {
			continue
		}
		switch after := tm.next(s, outcome); after.phase {
		case opposing:
			contest := o.contest(after)
			odds.won += p * contest.won
			odds.tied += p * contest.tied
		case leading:
			odds.tied += p
		default:
			odds.won += p * float64(sim.Bit(after.won))
		}
	}
	return odds
}

// contest is roll for a turn in which the opponent is about to roll.
func (o *turnOdds) contest(s turn) *contestOdds {
	known := &o.contests[sim.Bit(s.opponentRolled)]
	for len(*known) <= int(s.successes) {
		*known = append(*known, nil)
	}
	if (*known)[s.successes] == nil {
		(*known)[s.successes] = new(o.roll(s))
	}
	return (*known)[s.successes]
}
