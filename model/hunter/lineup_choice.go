package hunter

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// choice returns a line-up as everyone's role and, if they are being placed, efforts.
func (s *lineUpSearch) choice(l lineUp) model.Choice {
	var inputs []model.Input
	var out []string
	for i, m := range s.Group {
		role := Out
		effort := NoEffort
		if at := slices.IndexFunc(l, func(p assignment) bool { return p.member == i }); at >= 0 {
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

func (s *lineUpSearch) roleName(p assignment) string {
	if p.role == leads {
		return Primary
	}
	return s.roles[p.role].Name
}

// describe puts a line-up into words. out names those who stay out.
func (s *lineUpSearch) describe(l lineUp, out []string) string {
	who := func(p assignment) string {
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
