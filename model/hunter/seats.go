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

// seatHelpers seats the helpers, in their listed order: in the roles that they ask for,
// or else where they give the best odds. The first participant leads.
func (a *Tactic) seatHelpers(t *model.Table, participants []*Member) []seat {
	d := &a.Tactic
	roles := d.roles()
	filled := make(headcount, len(roles))
	seats := make([]seat, len(participants)-1)
	for i, m := range participants[1:] {
		seats[i].Member = m
		role := roles.find(m.role(roles))
		if role < 0 {
			d.refuseUnknownRole(t, m, roles)
			continue
		}
		t.Use(m.Path("role"))
		t.UseUnder(roles[role].path, "max", "no_dice")
		seats[i].role = &roles[role]
		if roles.vacancies(role, filled) > 0 {
			filled[role]++
		} else {
			seats[i].surplus = true
		}
	}
	if slices.ContainsFunc(seats, func(s seat) bool { return s.role == nil }) {
		search := roleSearch{action: a, leader: participants[0], roles: roles, seats: seats}
		seats, filled = search.best(t, filled)
	}
	d.checkHeadcount(t, roles, filled, a.whoIsDown())
	if roles.underMinimums(filled) > 0 {
		wantTraits(t, seats, roles, filled)
	}
	return seats
}

// wantTraits asks, for each place that must be filled, for a trait that keeps one helper with no role from taking it.
func wantTraits(t *model.Table, seats []seat, roles roleList, filled headcount) {
	filled = slices.Clone(filled)
	for _, s := range seats {
		if s.Member.role(roles) != "" {
			continue
		}
		for i := range roles {
			if base, able := s.bestPool(roles[i].roll()); !able && base.missing != "" && filled[i] < roles[i].Min {
				t.Want(s.Path("traits." + base.missing))
				filled[i]++
				break
			}
		}
	}
}

// refuseUnknownRole refuses a helper's role that is not the Tactic's, unless checkRoles has dealt with it.
func (d *Definition) refuseUnknownRole(t *model.Table, m *Member, roles roleList) {
	name := m.role(roles)
	_, misspelt := misspeltRole(name)
	if name == "" || name == Primary || misspelt {
		return
	}
	known := append(roles.names(), Primary, Out)
	t.Invalid(m.Path("role"), "%s has no role %q%s", d.Name, m.Role, model.Suggest(m.Role, known))
}

// whoIsDown returns a clause that names those who are out for their wounds, if any are.
func (c *Cell) whoIsDown() string {
	var names []string
	for i := range c.Group {
		if c.Group[i].startsDown() {
			names = append(names, c.Group[i].Name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return ", and wounds keep " + model.JoinWords(names, "and") + " out"
}

// checkHeadcount refuses a group that leaves a needed role unfilled. down ends the message.
func (d *Definition) checkHeadcount(t *model.Table, roles roleList, filled headcount, down string) {
	if roles.underMinimums(filled) > 0 {
		var needs []string
		for _, r := range roles {
			if r.Min > 0 {
				needs = append(needs, model.Plural(r.Min, "helper", "helpers")+" in the role "+model.Spaced(r.Name))
			}
		}
		t.Forbid("group", "%s needs at least %s%s", d.Name, model.JoinWords(needs, "and"), down)
	}
	if roles.lackOneOf(filled) {
		t.Forbid("group", "%s needs a helper in the role %s%s",
			d.Name, model.Spaced(model.JoinWords(d.AtLeastOneOf, "or")), down)
	}
}
