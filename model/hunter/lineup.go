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

// A part is what one participant does in a line-up.
type part struct {
	member int
	// role is a place in the action's roles, or leads.
	role   int
	effort string
	pool   Pool
}

const leads = -1

// A lineUp lists its leader first.
type lineUp []part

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
	s := &lineUpSearch{seating: seats, Search: search, ctx: ctx, filled: make(headcount, len(seats.roles)), roleOf: map[int]int{}}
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
		if !s.grow(alone, 0, s.openings(lead), visit) {
			return
		}
	}
}

// openings lists the parts that each member can take under a leader.
func (s *lineUpSearch) openings(lead int) [][]part {
	openings := make([][]part, len(s.Group))
	for m := range s.Group {
		for role := range s.roles {
			if pool, able := s.helper(lead, m, role); able && m != lead {
				openings[m] = append(openings[m], part{m, role, s.Group[m].Effort, pool})
			}
		}
	}
	return openings
}

// grow visits a line-up, and all that add members from a place onwards. It reports whether to go on.
func (s *lineUpSearch) grow(l lineUp, from int, openings [][]part, visit func(lineUp) bool) bool {
	if !s.step() || s.complete(l) && !visit(l) {
		return false
	}
	for m := from; m < len(s.Group) && len(l) < s.Rules.MaxParticipants; m++ {
		for _, p := range openings[m] {
			if s.filled[p.role] == *s.roles[p.role].Max || s.repeatsTwin(p, l[0].member) {
				continue
			}
			s.filled[p.role]++
			s.roleOf[m] = p.role
			goOn := s.grow(append(l, p), m+1, openings, visit)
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
func (s *lineUpSearch) repeatsTwin(p part, lead int) bool {
	twin := s.twin[p.member]
	if twin < 0 || twin == lead {
		return false
	}
	role, helps := s.roleOf[twin]
	return !helps || role > p.role
}

// complete reports whether a line-up is playable, and gives its leader a pool.
func (s *lineUpSearch) complete(l lineUp) bool {
	if s.tactic.missing(s.roles, s.filled) > 0 {
		return false
	}
	participants := make([]int, len(l))
	for i, p := range l {
		participants[i] = p.member
	}
	var able bool
	l[0].pool, able = s.leader(participants)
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
		spokenFor := i == 0 && s.isTactic
		if left == 0 || spokenFor || !s.Group[l[i].member].hasWillpower() || s.count > maxLineUps {
			return
		}
		for _, effort := range []string{Spend, Risk} {
			l[i].effort = effort
			place(i+1, left-1)
		}
	}
	place(0, *s.Points)
}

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

// choice returns a line-up as everyone's role and, if they are being placed, efforts.
func (s *lineUpSearch) choice(l lineUp) model.Choice {
	var inputs []model.Input
	var out []string
	for i, m := range s.Group {
		role, effort := Out, NoEffort
		if at := slices.IndexFunc(l, func(p part) bool { return p.member == i }); at >= 0 {
			role = s.roleName(l[at])
			effort = l[at].effort
		} else {
			out = append(out, m.Name)
		}
		inputs = append(inputs, model.MemberInput(role, m.Name, "role"))
		if s.Points != nil {
			inputs = append(inputs, model.MemberInput(effort, m.Name, "effort"))
		}
	}
	return model.Choice{Label: s.describe(l, out), Inputs: inputs}
}

func (s *lineUpSearch) roleName(p part) string {
	if p.role == leads {
		return Primary
	}
	return s.roles[p.role].Name
}

func (s *lineUpSearch) describe(l lineUp, out []string) string {
	who := func(p part) string {
		if p.effort == NoEffort {
			return s.Group[p.member].Name
		}
		return s.Group[p.member].Name + " (" + p.effort + "s)"
	}
	clauses := []string{who(l[0]) + " leads"}
	for role, r := range s.roles {
		var names []string
		for _, p := range l[1:] {
			if p.role == role {
				names = append(names, who(p))
			}
		}
		if len(names) > 0 {
			clauses = append(clauses, model.Spaced(r.Name)+": "+strings.Join(names, ", "))
		}
	}
	if len(out) > 0 && len(s.roles) > 0 {
		clauses = append(clauses, "out: "+strings.Join(out, ", "))
	}
	return strings.Join(clauses, "; ")
}
