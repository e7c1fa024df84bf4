package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A seating is what a search for line-ups needs to know about an action.
type seating struct {
	Cell
	// roles is the helpers' roles. A lone roll has none.
	roles []Role
	// tactic is empty but for a Tactic, whose primary's Willpower is spoken for.
	tactic   *Definition
	isTactic bool
	// extended is set if the primary's dots matter apart from their dice.
	extended bool

	leading func(participants []int) (base, bool)
	helping func(lead, member, role int) (base, bool)
}

// leader returns the pool of the first of these participants, if they can lead the rest.
func (s *seating) leader(participants []int) (Pool, bool) {
	m := &s.Group[participants[0]]
	b, able := s.leading(participants)
	return s.pool(m, b), able && (!s.isTactic || *m.Hunter && m.hasWillpower())
}

// helper returns a member's pool in a role, if they can take it.
func (s *seating) helper(lead, member, role int) (Pool, bool) {
	m := &s.Group[member]
	b, able := s.helping(lead, member, role)
	return s.pool(m, b), able && (!s.isTactic || *m.Hunter)
}

func (s *seating) pool(m *Member, b base) Pool {
	p := s.Rules.pool(&m.Character, b.Total+m.Modifier)
	p.Rote = p.Rote && !s.isTactic
	return p
}

// primary returns the place of the member who leads as the group stands.
func (s *seating) primary() int {
	unheard := new(model.Sheet).Table(model.Place{}) // building the scenario reports any fault
	return findPrimary(unheard, s.Group, s.roles)
}

func (a *Roll) seating() *seating { return a.seatingWith(nil) }

func (a *Teamwork) seating() *seating {
	return a.seatingWith([]Role{{Name: "helping", Max: new(len(a.Group))}})
}

func (a *Task) seatingWith(roles []Role) *seating {
	recipes := make([][]recipe, len(a.Group))
	for lead := range recipes {
		recipes[lead] = a.recipesFor(lead)
	}
	s := &seating{Cell: a.Cell, roles: roles, tactic: &Definition{}, extended: a.Extended != nil}
	s.helping = func(lead, member, _ int) (base, bool) {
		b, _, able := a.Group[member].best(recipes[lead], nil)
		return b, able
	}
	s.leading = func(participants []int) (base, bool) { return s.helping(participants[0], participants[0], 0) }
	return s
}

func (a *Tactic) seating() *seating {
	d := &a.Tactic
	s := &seating{Cell: a.Cell, roles: d.roles(), tactic: d, isTactic: true}
	pools := make([]base, len(a.Group))
	able := make([]bool, len(a.Group))
	short := make([]int, len(a.Group))
	for i := range a.Group {
		pools[i], _, able[i] = a.Group[i].best(d.Primary.recipes(), d.Requires)
		short[i] = d.someoneShort([]*Member{&a.Group[i]})
	}
	s.leading = func(participants []int) (base, bool) {
		nearest := slices.MinFunc(participants, func(a, b int) int { return short[a] - short[b] })
		b := pools[participants[0]]
		b.Total -= short[nearest]
		return b, able[participants[0]]
	}
	s.helping = func(_, member, role int) (base, bool) {
		b, _, ok := a.Group[member].best(s.roles[role].Roll.recipes(), s.roles[role].Requires)
		return b, ok
	}
	return s
}
