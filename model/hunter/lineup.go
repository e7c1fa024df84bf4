package hunter

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// maxLineUps bounds how many line-ups are listed for a shortlist.
const maxLineUps = 3_000_000

// An assignment is what one participant does in a line-up.
type assignment struct {
	member int
	// role is a place in the action's roles, or leads.
	role   int
	effort string
	pool   Pool
	// rolled is set if their roll is already on the table, so that neither role nor effort can change.
	rolled bool
}

const leads = -1

// A lineUp lists its leader first.
type lineUp []assignment

func (l lineUp) members() []int {
	members := make([]int, len(l))
	for i, p := range l {
		members[i] = p.member
	}
	return members
}

// placeOf returns where a member stands in the line-up, or −1.
func (l lineUp) placeOf(member int) int {
	return slices.IndexFunc(l, func(p assignment) bool { return p.member == member })
}

// A lineUpSearch lists the line-ups that the rules allow.
type lineUpSearch struct {
	*seating
	model.Search
	ctx context.Context
	// twin is, for each member, the place of an earlier one who is just the same, or −1.
	twin []int
	// written is the scenario's own line-up.
	written writtenLineUp
	// fixed holds the roles of the members who have rolled already.
	fixed map[int]int
	// substitutes is set if line-ups that add nothing to a ranking are passed over.
	substitutes [][]substitutes
	// moreMayHurt is set if a formula for the bonus dice may punish a helper's good roll.
	moreMayHurt bool
	// comparesEfforts is set if helpers are ranked by the dice that they roll, whatever their efforts.
	comparesEfforts bool
	// benefits has, for each member, the place of the first with the same benefits, who stands for them.
	benefits []int

	// filled and roleOf describe the line-up being made. One who does not help has no role.
	filled headcount
	roleOf map[int]int
	// steps counts the partial line-ups that were made, and count the whole ones with their efforts.
	steps, count int
	err          error
}

func (a *Roll) search(ctx context.Context, search model.Search) *lineUpSearch {
	now := *a
	now.Cell = a.after(search.Earlier)
	s := newLineUpSearch(ctx, now.seating(), search)
	s.startFrom(s.writtenAs(s.participants()[:1]))
	return s
}

func (a *Teamwork) search(ctx context.Context, search model.Search) *lineUpSearch {
	s := newLineUpSearch(ctx, a.with(a.after(search.Earlier)).seating(), search)
	s.startFrom(s.writtenAs(s.participants()))
	return s
}

func (a *Tactic) search(ctx context.Context, search model.Search) *lineUpSearch {
	now := *a
	now.Cell = a.after(search.Earlier)
	seats := now.seating()
	seats.bases.(*tacticPools).mayRegain = search.InMission
	s := newLineUpSearch(ctx, seats, search)
	s.startFrom(s.writtenTactic(&now))
	s.comparesEfforts = s.canCompareEfforts(a)
	return s
}

func newLineUpSearch(ctx context.Context, seats *seating, search model.Search) *lineUpSearch {
	s := &lineUpSearch{
		seating: seats,
		Search:  search,
		ctx:     ctx,
		filled:  make(headcount, len(seats.roles)),
		roleOf:  map[int]int{},
	}
	// Members who are alike can be told apart by another step, or by a goal of their own.
	interchangeable := !search.InMission && !strings.Contains(search.Goal, ".")
	for i, m := range s.Group {
		hasSame := func(other Member) bool { return slices.Equal(other.Benefits, m.Benefits) }
		s.benefits = append(s.benefits, slices.IndexFunc(s.Group, hasSame))
		s.twin = append(s.twin, -1)
		for j, other := range s.Group[:i] {
			if interchangeable && m.Rolled == "" && reflect.DeepEqual(m.Character, other.Character) {
				s.twin[i] = j
			}
		}
	}
	return s
}

// cannotLead reports whether a member's effort, which is not to change, rules out leading a Tactic.
func (s *lineUpSearch) cannotLead(member int) bool {
	return s.isTactic && s.Points == nil && s.Group[member].Effort == Spend
}

// leadsTactic reports whether a participant risks a point just by taking their part.
func (s *lineUpSearch) leadsTactic(p assignment) bool { return s.isTactic && p.role == leads }

// canMakeEffort reports whether a point can be placed on a participant. In a mission, they may have regained one.
func (s *lineUpSearch) canMakeEffort(p assignment) bool {
	return !p.rolled && !s.leadsTactic(p) && (s.InMission || s.Group[p.member].hasWillpower())
}

// mayUse reports whether a member who can make an effort can make this one. In a mission, a scene may have passed.
func (s *lineUpSearch) mayUse(member int, effort string) bool {
	return effort != Risk || s.InMission || !s.Group[member].riskedEarlier()
}

// assign gives a member a part, with the effort that the scenario gives them unless efforts are being placed.
func (s *lineUpSearch) assign(member, role int) assignment {
	p := assignment{member: member, role: role, effort: NoEffort, rolled: s.Group[member].Rolled != ""}
	if (s.Points == nil || p.rolled) && !s.leadsTactic(p) {
		p.effort = s.Group[member].Effort
	}
	return p
}

// each visits every line-up with efforts as they are, until visit returns false.
// The line-up is only valid during the call.
func (s *lineUpSearch) each(visit func(lineUp) bool) {
	for lead := range s.Group {
		if !s.eachLedBy(lead, visit) {
			return
		}
	}
}

// eachLedBy is each for one leader. It reports whether to go on.
func (s *lineUpSearch) eachLedBy(lead int, visit func(lineUp) bool) bool {
	if s.twin[lead] >= 0 || s.cannotLead(lead) || !s.mayLead(lead) {
		return true
	}
	// With room for everyone, no append on the way has to copy it.
	l := append(make(lineUp, 0, len(s.Group)), s.assign(lead, leads))
	return s.grow(l, 0, s.assignments(lead), visit)
}

// assignments lists, for each member, the ways in which they can help a leader.
func (s *lineUpSearch) assignments(lead int) [][]assignment {
	possible := make([][]assignment, len(s.Group))
	for m := range s.Group {
		if m == lead {
			continue
		}
		for role := range s.roles {
			if pool, able := s.helper([]int{lead, m}, m, role); able && s.mayTake(m, role) {
				p := s.assign(m, role)
				p.pool = pool
				possible[m] = append(possible[m], p)
			}
		}
	}
	return possible
}

// grow visits a line-up, and all that add members from a place onwards. It reports whether to go on.
func (s *lineUpSearch) grow(l lineUp, from int, possible [][]assignment, visit func(lineUp) bool) bool {
	if !s.step() {
		return false
	}
	if s.isNeedless(l, from, min(s.Rules.MaxParticipants-len(l), len(s.Group)-from)) {
		return true
	}
	if !s.isNeedless(l, len(s.Group), 0) && s.complete(l, s.filled) && !visit(l) {
		return false
	}
	for m := from; m < len(s.Group) && len(l) < s.Rules.MaxParticipants; m++ {
		for _, p := range possible[m] {
			if s.roles.vacancies(p.role, s.filled) == 0 || s.repeatsTwin(p, l[0].member) {
				continue
			}
			s.filled[p.role]++
			s.roleOf[m] = p.role
			goOn := s.grow(append(l, p), m+1, possible, visit)
			s.filled[p.role]--
			delete(s.roleOf, m)
			if !goOn {
				return false
			}
		}
		if s.mustHelp(m) {
			break // all that follow would leave them out
		}
	}
	return true
}

// step counts some work, and reports whether more may be done.
func (s *lineUpSearch) step() bool {
	const checkEvery = 4096
	s.steps++
	if s.steps > maxLineUps || s.count > maxLineUps {
		s.err = model.ErrTooManyChoices
	} else if s.steps%checkEvery == 0 {
		s.err = s.ctx.Err()
	}
	return s.err == nil
}

// repeatsTwin keeps members who are alike in order: the earlier take the earlier roles.
func (s *lineUpSearch) repeatsTwin(p assignment, lead int) bool {
	twin := s.twin[p.member]
	if twin < 0 || twin == lead {
		return false
	}
	role, helps := s.roleOf[twin]
	return !helps || role > p.role
}

// complete reports whether a line-up is playable, and sets the pools that depend on who takes part.
func (s *lineUpSearch) complete(l lineUp, filled headcount) bool {
	if s.roles.missing(filled) > 0 || !s.keepsRolls(l) {
		return false
	}
	participants := l.members()
	var able bool
	l[0].pool, able = s.leader(participants)
	if s.choosesSkill {
		for i := 1; i < len(l) && able; i++ {
			l[i].pool, able = s.helper(participants, l[i].member, l[i].role)
		}
	}
	return able
}

// withEfforts visits a line-up with each way to place the Willpower.
func (s *lineUpSearch) withEfforts(l lineUp, visit func(lineUp)) {
	if s.Points == nil {
		visit(l)
		return
	}
	l = slices.Clone(l)
	var place func(i, left int)
	place = func(i, left int) {
		if i == len(l) {
			visit(l)
			return
		}
		if !l[i].rolled {
			l[i].effort = NoEffort
		}
		place(i+1, left)
		if left == 0 || !s.canMakeEffort(l[i]) || s.count > maxLineUps || s.err != nil {
			return
		}
		for _, effort := range []string{Spend, Risk} {
			if s.mayUse(l[i].member, effort) {
				l[i].effort = effort
				place(i+1, left-1)
			}
		}
	}
	place(0, *s.Points)
}
