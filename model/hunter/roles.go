package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A casting says which role each helper in a Tactic takes.
type casting struct {
	tactic *Definition
	roles  []Role
	// roleOf is a place in roles, for each helper who has one.
	roleOf map[*Member]int
	filled []int
}

// cast puts the helpers in the roles they ask for, and finds roles for the rest.
func (d *Definition) cast(t *model.Table, helpers []*Member) casting {
	c := casting{tactic: d, roles: d.roles(), roleOf: map[*Member]int{}}
	c.filled = make([]int, len(c.roles))
	names := roleNames(c.roles)
	var free []*Member
	for _, m := range helpers {
		if role := slices.Index(names, m.role()); role >= 0 {
			c.put(m, role)
		} else if free = append(free, m); m.role() != "" && m.role() != Primary {
			t.Invalid(m.Path("role"), "%s has no role %q%s", d.Name, m.Role, model.Suggest(m.Role, append(names, Primary, Out)))
		}
	}
	if len(free) > 0 && len(c.roles) > 1 {
		t.Note("Helpers without a role fill the required roles first, then take their best open one.")
	}
	for len(free) > 0 {
		who, role := c.bestOpening(free)
		c.put(free[who], role)
		free = slices.Delete(free, who, who+1)
	}
	var needs []string
	short := false
	for i, r := range c.roles {
		if short = short || c.filled[i] < r.Min; r.Min > 0 {
			needs = append(needs, model.Plural(r.Min, "helper", "helpers")+" in the role "+r.Name)
		}
	}
	if short {
		t.Forbid("group", "%s needs at least %s", d.Name, model.List(needs, "and"))
	}
	if !c.hasOneOf() {
		t.Forbid("group", "%s needs a helper in the role %s", d.Name, model.List(d.AtLeastOneOf, "or"))
	}
	return c
}

func (c *casting) put(m *Member, role int) {
	c.roleOf[m] = role
	c.filled[role]++
}

func (c *casting) hasOneOf() bool {
	for i, r := range c.roles {
		if c.filled[i] > 0 && c.tactic.wanted(r) {
			return true
		}
	}
	return len(c.tactic.AtLeastOneOf) == 0
}

// bestOpening picks the next helper and role: first anyone who can take only one
// role, then a role that is needed before one that adds dice, then the largest pool.
func (c *casting) bestOpening(free []*Member) (who, role int) {
	var best []int
	pools, able := make([]base, len(c.roles)), make([]int, len(c.roles))
	for j, m := range free {
		options := 0
		for i, r := range c.roles {
			var ok bool
			pools[i], _, ok = m.best(r.Roll.recipes(), r.Requires)
			able[i], options = sim.Bit(ok), options+sim.Bit(ok)
		}
		for i, r := range c.roles {
			needed, open := c.filled[i] < r.Min || !c.hasOneOf() && c.tactic.wanted(r), c.filled[i] < r.Max
			score := []int{able[i], sim.Bit(options == 1), sim.Bit(needed), sim.Bit(open && !r.NoDice), sim.Bit(open), pools[i].Total, -c.filled[i]}
			if slices.Compare(score, best) > 0 {
				best, who, role = score, j, i
			}
		}
	}
	return who, role
}
