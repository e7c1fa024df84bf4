package hunter

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// choice returns a line-up as everyone's role and, if they are being placed, efforts.
func (s *lineUpSearch) choice(l lineUp) model.Choice {
	l = slices.Clone(l)
	keepsRoles := s.keepsRoles(l)
	choice := model.Choice{Near: func() []model.Choice { return s.choices(s.near(l)) }}
	var out []string
	for i := range s.Group {
		m := &s.Group[i]
		role := Out
		effort := NoEffort
		keepsEffort := true
		if at := l.placeOf(i); at >= 0 {
			role = s.roleName(l[at])
			effort = l[at].effort
			keepsEffort = m.Effort == effort || s.leadsTactic(l[at]) && m.Effort == Risk
		} else {
			out = append(out, m.Name)
		}
		roleInput := model.MemberInput(role, m.Name, "role").Unless(keepsRoles || s.takesAnyway(i, role))
		choice.Inputs = append(choice.Inputs, roleInput)
		if s.Points != nil && m.Rolled == "" {
			choice.Inputs = append(choice.Inputs, model.MemberInput(effort, m.Name, "effort").Unless(keepsEffort))
		}
	}
	choice.Label = s.describe(l, out)
	if s.Points != nil {
		choice.Points = l.points()
	}
	// Under a formula a better roll may hurt.
	if s.InMission && s.Rules.BonusDice == "" {
		choice.Kind = s.kind(l)
		choice.Strength = s.strength(l)
	}
	return choice
}

// kind names all that a line-up does but bring dice: who uses Willpower, who has a role that adds
// none, and who leads if that takes a risk, sets the number of rolls or may be out after a fight.
func (s *lineUpSearch) kind(l lineUp) string {
	isFight := func(a model.Action) bool {
		_, ok := a.(*Fight)
		return ok
	}
	kind := []string{"line-up"}
	if s.isTactic || s.extended != nil || slices.ContainsFunc(s.Earlier, isFight) {
		kind[0] = s.Group[l[0].member].Name
	}
	for _, p := range l {
		if p.effort != NoEffort || p.role != leads && s.roles[p.role].NoDice {
			kind = append(kind, s.Group[p.member].Name, p.effort, s.roleName(p))
		}
	}
	return strings.Join(kind, "\n")
}

func (s *lineUpSearch) choices(lineUps []lineUp) []model.Choice {
	choices := make([]model.Choice, len(lineUps))
	for i, l := range lineUps {
		choices[i] = s.choice(l)
	}
	return choices
}

// takesAnyway reports whether a member has a role without its being written, once everyone else has theirs.
func (s *lineUpSearch) takesAnyway(member int, role string) bool {
	has := s.Group[member].role(s.roles)
	switch {
	case role == Primary:
		// A primary whom the scenario names gives way to one whom the step names, who is then given another role.
		return has == Primary || member == 0 && has == ""
	case has == role:
		return true
	case has == Primary || has == Out:
		return false
	case s.Group[member].startsDown():
		return true
	case role == Out:
		return len(s.roles) == 0 // only the primary rolls
	}
	return !s.isTactic || len(s.roles) == 1 && has == ""
}

func (s *lineUpSearch) roleName(p assignment) string {
	if p.role == leads {
		return Primary
	}
	return s.roles[p.role].Name
}

// describe puts a line-up into words. out names those who stay out.
func (s *seating) describe(l lineUp, out []string) string {
	who := func(p assignment) string {
		if p.rolled {
			return s.Group[p.member].Name + " (rolled " + string(s.Group[p.member].Rolled) + ")"
		}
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
	const mostNamed = 10
	if len(out) > mostNamed {
		out = []string{"the other " + model.Number(len(out))}
	}
	if len(out) > 0 && len(s.roles) > 0 {
		clauses = append(clauses, "out: "+strings.Join(out, ", "))
	}
	return strings.Join(clauses, "; ")
}
