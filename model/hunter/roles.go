package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A seat is one helper's place in a Tactic.
type seat struct {
	*Member
	role *Role
	// surplus is set for someone past the role's maximum, who does not roll.
	surplus bool
}

// A headcount is how many helpers roll in each of a Tactic's roles.
type headcount []int

// missing counts the helpers that the Tactic still needs, as far as one more can tell.
func (d *Definition) missing(roles []Role, filled headcount) int {
	short := 0
	for i, r := range roles {
		short += max(r.Min-filled[i], 0)
	}
	if !d.hasOneOf(roles, filled) {
		short++
	}
	return short
}

// hasOneOf reports whether one of the roles in at_least_one_of is filled, if there are any.
func (d *Definition) hasOneOf(roles []Role, filled headcount) bool {
	for i, r := range roles {
		if filled[i] > 0 && d.wanted(r) {
			return true
		}
	}
	return len(d.AtLeastOneOf) == 0
}

// cast seats the helpers, in their listed order: in the roles that they ask for,
// or else where they give the best odds. The first participant leads.
func (a *Tactic) cast(t *model.Table, participants []*Member) []seat {
	d := &a.Tactic
	roles := d.roles()
	filled := make(headcount, len(roles))
	seats := make([]seat, len(participants)-1)
	for i, m := range participants[1:] {
		seats[i].Member = m
		name := m.role(roles)
		if place := findRole(roles, name); place >= 0 {
			t.Use(m.Path("role"))
			t.UseUnder(roles[place].path, "max", "no_dice")
			seats[i].role = &roles[place]
			seats[i].surplus = filled[place] == *roles[place].Max
			filled[place] = min(filled[place]+1, *roles[place].Max)
		} else if _, slip := misspeltRole(name); !slip && name != "" && name != Primary {
			known := append(roleNames(roles), Primary, Out)
			t.Invalid(m.Path("role"), "%s has no role %q%s", d.Name, m.Role, model.Suggest(m.Role, known))
		}
	}
	if slices.ContainsFunc(seats, func(s seat) bool { return s.role == nil }) {
		search := roleSearch{Tactic: a, leader: participants[0], roles: roles, seats: seats}
		seats, filled = search.best(t, filled)
	}
	d.checkHeadcount(t, roles, filled)
	return seats
}

func (d *Definition) checkHeadcount(t *model.Table, roles []Role, filled headcount) {
	var needs []string
	short := false
	for i, r := range roles {
		short = short || filled[i] < r.Min
		if r.Min > 0 {
			needs = append(needs, model.Plural(r.Min, "helper", "helpers")+" in the role "+r.Name)
		}
	}
	if short {
		t.Forbid("group", "%s needs at least %s", d.Name, model.JoinWords(needs, "and"))
	}
	if !d.hasOneOf(roles, filled) {
		t.Forbid("group", "%s needs a helper in the role %s", d.Name, model.JoinWords(d.AtLeastOneOf, "or"))
	}
}
