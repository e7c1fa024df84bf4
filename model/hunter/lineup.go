package hunter

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// Limits on a search for the best line-up.
const (
	maxLineUps    = 3_000_000
	maxCandidates = 20_000
)

var errTooManyLineUps = errors.New(
	"there are too many line-ups to try; leave some members out, or lower rules.max_participants or --willpower")

// An assignment is what one participant does in a line-up.
type assignment struct {
	member int
	// role is a place in the action's roles, or leads.
	role   int
	effort string
	pool   Pool
}

const leads = -1

// A lineUp lists its leader first.
type lineUp []assignment

// A lineUpSearch lists the line-ups that the rules allow.
type lineUpSearch struct {
	*seating
	model.Search
	ctx context.Context
	// twin is, for each member, the place of an earlier one who is just the same, or −1.
	twin []int

	// filled and roleOf describe the line-up being made. One who does not help has no role.
	filled headcount
	roleOf map[int]int
	// steps counts the partial line-ups that were made, and count the whole ones with their efforts.
	steps, count int
	err          error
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
		s.twin = append(s.twin, -1)
		for j, other := range s.Group[:i] {
			if interchangeable && reflect.DeepEqual(m.Character, other.Character) {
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

// each visits every line-up with efforts as they are, until visit returns false.
// The line-up is only valid during the call.
func (s *lineUpSearch) each(visit func(lineUp) bool) {
	for lead := range s.Group {
		if s.twin[lead] >= 0 || s.cannotLead(lead) {
			continue
		}
		alone := lineUp{{member: lead, role: leads, effort: s.Group[lead].Effort}}
		if !s.grow(alone, 0, s.assignments(lead), visit) {
			return
		}
	}
}

// assignments lists, for each member, the ways in which they can help a leader.
func (s *lineUpSearch) assignments(lead int) [][]assignment {
	possible := make([][]assignment, len(s.Group))
	for m := range s.Group {
		if m == lead {
			continue
		}
		for role := range s.roles {
			if pool, able := s.helper([]int{lead, m}, m, role); able {
				p := assignment{member: m, role: role, effort: s.Group[m].Effort, pool: pool}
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
	if s.complete(l) && !visit(l) {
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
	}
	return true
}

// step counts some work, and reports whether more may be done.
func (s *lineUpSearch) step() bool {
	const checkEvery = 4096
	s.steps++
	if s.steps > maxLineUps || s.count > maxLineUps {
		s.err = errTooManyLineUps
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
func (s *lineUpSearch) complete(l lineUp) bool {
	if s.roles.missing(s.filled) > 0 {
		return false
	}
	participants := make([]int, len(l))
	for i, p := range l {
		participants[i] = p.member
	}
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
		l[i].effort = NoEffort
		place(i+1, left)
		leadsTactic := i == 0 && s.isTactic // and so risks a point already
		if left == 0 || leadsTactic || !s.Group[l[i].member].hasWillpower() || s.count > maxLineUps {
			return
		}
		for _, effort := range []string{Spend, Risk} {
			l[i].effort = effort
			place(i+1, left-1)
		}
	}
	place(0, *s.Points)
}

// sample returns the first few playable line-ups.
func (s *lineUpSearch) sample() ([]model.Choice, error) {
	const enough = 50
	var choices []model.Choice
	s.each(func(l lineUp) bool {
		s.withEfforts(l, func(l lineUp) { choices = append(choices, s.choice(l)) })
		return len(choices) < enough
	})
	if len(choices) == 0 {
		return nil, fmt.Errorf("no line-up of this group is playable within the limit of %d", s.Rules.MaxParticipants)
	}
	return choices, nil
}
