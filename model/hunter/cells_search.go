package hunter

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// Limits on the search, which only a large cell reaches, with many roles or a formula for the bonus dice.
const (
	maxPartials   = 100_000
	maxHelperSets = 500_000
)

// staysOut is the role of someone who can take no part.
const staysOut = leads - 1

// A part is what one member of a cell does.
type part struct {
	// role is a place in the action's roles, leads or staysOut.
	role int
	// standsBy is set for someone past the role's maximum. They do not roll, but count as a participant.
	standsBy bool
}

func (p part) isIdle() bool { return p.standsBy || p.role == staysOut }

// A partial is a line-up of the first few of a cell, which may have no leader yet.
type partial struct {
	// part is the latest member's, and before the partial of those before.
	part   part
	before *partial
	room   *room
	// leader is zero until someone leads.
	leader  leaderPool
	helpers *helperSet
}

// A finalist is a whole line-up that may be the best.
type finalist struct {
	last *partial
	// leader has what the other participants do to the leader's dice, but for any crowd penalty.
	leader       leaderPool
	participants int
}

// finalists is those of one cell at one size, or why there are none.
type finalists struct {
	list    []finalist
	whyNone string
}

// A cellSearch lists one cell's finalists at each size.
type cellSearch struct {
	*cellChooser
	cell  []model.Character
	seats *seating
	// These say whose extra dice are known never to be worse for the goal.
	leadersDiceHelp, helpersDiceHelp bool
}

func (c *cellChooser) newCellSearch(cell []model.Character) *cellSearch {
	group := make([]Member, len(cell))
	for i, character := range cell {
		group[i] = c.asHelper(character.(*Member))
	}
	return &cellSearch{cellChooser: c, cell: cell, seats: c.action.with(Cell{Group: group, Rules: c.rules}).seating()}
}

func (s *cellSearch) run(ctx context.Context) ([]finalists, error) {
	s.leadersDiceHelp = s.Goal == "" || moreDiceHelp(s.Goal, s.Lowest)
	if s.tactic != nil {
		return s.searchTactic(ctx)
	}
	s.helpersDiceHelp = s.leadersDiceHelp && s.rules.BonusDice == ""
	sizes := make([]finalists, len(s.cell))
	for i := range sizes {
		sizes[i] = s.finalistsAmong(s.teamworkLineUps(i + 1))
	}
	return sizes, nil
}

// start returns the line-up of nobody.
func (s *cellSearch) start() *partial {
	return &partial{room: s.roomOf(make(headcount, len(s.roles)), 0), helpers: s.setOf(nil)}
}

// An option is a part that a member can take, with their pool in it.
type option struct {
	part   part
	leader leaderPool
	helper helperPool
}

// taking returns a line-up with one more member, and whether there is room for them.
func (s *cellSearch) taking(p *partial, o option) (partial, bool) {
	next := partial{part: o.part, before: p, room: p.room, leader: p.leader, helpers: p.helpers}
	switch {
	case o.part.role == leads:
		next.leader = o.leader
		return next, p.leader.kind == 0
	case o.part.isIdle():
		next.room = s.roomAfter(p.room, len(s.roles))
	case s.roles.vacancies(o.part.role, p.room.filled) > 0:
		next.room = s.roomAfter(p.room, o.part.role)
		next.helpers = s.plus(p.helpers, o.helper)
	default:
		return next, false
	}
	return next, true
}

// leading returns the option of the first of some participants to lead. Set alike if no other leader would
// leave out different members.
func (s *cellSearch) leading(participants []int, alike bool) option {
	character := s.cell[participants[0]].(*Member)
	traits := s.seats.bases.leadersTraits(participants)
	kind := s.leaderKindOf(character, traits)
	if !alike {
		kind.only = character
	}
	pool := leaderPool{kind: placeIn(&s.leaderKinds, kind) + 1, dice: traits.Total + character.ownDice()}
	return option{part: part{role: leads}, leader: pool}
}

// helping lists the roles that a member can take among some participants.
func (s *cellSearch) helping(participants []int, member int) []option {
	var options []option
	for role := range s.roles {
		if base, able := s.seats.bases.helping(participants, member, role); able {
			pool := s.helperPoolOf(&s.seats.Group[member], &s.roles[role], base)
			options = append(options, option{part: part{role: role}, helper: pool})
		}
	}
	return options
}

// teamworkLineUps has a line-up for each leader, whose best Skill everyone rolls.
func (s *cellSearch) teamworkLineUps(size int) []*partial {
	var all []*partial
	for lead := range size {
		participants := s.ableToHelp(lead, size)
		if _, able := s.seats.bases.leading(participants); !able {
			continue
		}
		p := s.start()
		for member := range size {
			o := option{part: part{role: staysOut}}
			if member == lead {
				o = s.leading(participants, true)
			} else if slices.Contains(participants, member) {
				o = s.helping(participants, member)[0]
			}
			next, _ := s.taking(p, o)
			p = &next
		}
		all = append(all, p)
	}
	return all
}

// ableToHelp lists a leader of Teamwork, and those of the first few who can roll the Skill that they all settle on.
func (s *cellSearch) ableToHelp(lead, size int) []int {
	participants := []int{lead}
	for member := range size {
		if member != lead {
			participants = append(participants, member)
		}
	}
	for i := 1; i < len(participants); i++ {
		if _, able := s.seats.bases.helping(participants, participants[i], 0); !able {
			participants = slices.Delete(participants, i, i+1)
			i = 0 // without them, another Skill may be the better
		}
	}
	return participants
}

// searchTactic adds the members one at a time, in every way, and keeps the line-ups that could end up best.
func (s *cellSearch) searchTactic(ctx context.Context) ([]finalists, error) {
	options, mostIdle := s.tacticOptions()
	s.helpersDiceHelp = s.Goal == "" || s.leadersDiceHelp && s.betterHelpNeverHurts(slices.Concat(options...))
	sizes := make([]finalists, len(s.cell))
	partials := []*partial{s.start()}
	for member := range s.cell {
		next := s.newFrontier(len(partials))
		for _, p := range partials {
			for _, o := range options[member] {
				if extended, fits := s.taking(p, o); fits && extended.room.idle <= mostIdle {
					next.add(extended, extended.room)
				}
			}
		}
		partials = next.unbeaten()
		if len(partials) > maxPartials || len(s.sets) > maxHelperSets {
			return nil, fmt.Errorf("%w for %s with cells of %d; try fewer participants",
				model.ErrTooManyChoices, s.tactic.Name, member+1)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		sizes[member] = s.finalistsAmong(partials)
	}
	return sizes, nil
}

// tacticOptions lists the parts that each member can take, and bounds how many need ever be idle.
func (s *cellSearch) tacticOptions() (options [][]option, mostIdle int) {
	mostIdle = len(s.cell) - 1
	for _, r := range s.roles {
		mostIdle = max(mostIdle-*r.Max, 0)
	}
	for member := range s.cell {
		alone := []int{member}
		own := s.helping(alone, member)
		if len(own) < len(s.roles) {
			mostIdle = len(s.cell)
		}
		canHelp := len(own) > 0
		idle := part{role: staysOut}
		if canHelp {
			idle = part{role: own[0].part.role, standsBy: true}
		}
		own = append(own, option{part: idle})
		if _, able := s.seats.bases.leading(alone); able {
			own = append(own, s.leading(alone, canHelp))
		}
		options = append(options, own)
	}
	return options, mostIdle
}

// finalistsAmong picks the playable line-ups in which the most members roll, and drops those that another beats.
func (s *cellSearch) finalistsAmong(partials []*partial) finalists {
	var nearest *room
	fewestIdle := math.MaxInt
	for _, p := range partials {
		if p.leader.kind == 0 {
			continue
		}
		if nearest == nil || p.room.missing < nearest.missing {
			nearest = p.room
		}
		if p.room.missing == 0 {
			fewestIdle = min(fewestIdle, p.room.idle)
		}
	}
	if nearest == nil {
		return finalists{whyNone: "nobody can lead"}
	}
	if nearest.missing > 0 {
		return finalists{whyNone: nearest.whyNotPlayable}
	}
	playable := s.newFrontier(0)
	for _, p := range partials {
		if p.leader.kind != 0 && p.room.missing == 0 && p.room.idle == fewestIdle {
			playable.add(*p, nil)
		}
	}
	var f finalists
	for _, p := range playable.unbeaten() {
		f.list = append(f.list, s.finalist(p))
	}
	return f
}

func (s *cellSearch) finalist(last *partial) finalist {
	participants := participantsOf(last)
	base, _ := s.seats.bases.leading(participants)
	leader := leaderPool{kind: last.leader.kind, dice: base + s.seats.Group[participants[0]].ownDice()}
	return finalist{last: last, leader: leader, participants: len(participants)}
}

// participantsOf lists the places in the cell of those who take part in a line-up, the leader first.
func participantsOf(last *partial) []int {
	size := len(last.helpers.pools) + last.room.idle + 1
	participants := make([]int, 1, size)
	for p := last; p.before != nil; p = p.before {
		size--
		switch p.part.role {
		case leads:
			participants[0] = size
		case staysOut:
		default:
			participants = append(participants, size)
		}
	}
	return participants
}
