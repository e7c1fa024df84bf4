package hunter

import (
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A writtenLineUp is the line-up that a scenario gives. It is empty if that is not playable.
type writtenLineUp struct {
	lineUp
	// beyond names the limits that it passes.
	beyond []string
	// open is set if some helpers' roles are left to the rules.
	open bool
}

// keepsRoles reports whether everyone surely has the role that a line-up gives them, with no role being changed.
// Roles that are left open may go another way with other efforts, or with a step's adjustments.
func (s *lineUpSearch) keepsRoles(l lineUp) bool {
	w := s.written
	if len(w.beyond) > 0 || w.open && s.InMission {
		return false
	}
	return slices.EqualFunc(w.lineUp, l, func(a, b assignment) bool {
		return a.member == b.member && a.role == b.role && (!w.open || a.effort == b.effort)
	})
}

// asWritten gives a member a part, with the effort that the scenario gives them.
func (s *lineUpSearch) asWritten(member, role int) assignment {
	p := s.assign(member, role)
	if !s.leadsTactic(p) {
		p.effort = s.Group[member].Effort
	}
	return p
}

// writtenAs returns the line-up in which the first of some participants leads, and the rest have the first role.
func (s *lineUpSearch) writtenAs(participants []int) writtenLineUp {
	l := lineUp{s.asWritten(participants[0], leads)}
	for _, member := range participants[1:] {
		l = append(l, s.asWritten(member, 0))
	}
	w := writtenLineUp{lineUp: l, beyond: s.overLimit(len(l))}
	// Roles that are at fault, such as two primaries, give no line-up.
	sheet := &model.Sheet{}
	findParticipants(sheet.Table(model.Place{}), s.Group, s.roles)
	if len(sheet.Faults) > 0 {
		return writtenLineUp{}
	}
	return w
}

func (s *lineUpSearch) overLimit(participants int) []string {
	if participants <= s.Rules.MaxParticipants {
		return nil
	}
	return []string{fmt.Sprintf("the participant limit of %d", s.Rules.MaxParticipants)}
}

// writtenTactic returns a Tactic's line-up, with its helpers seated as they are when it is played.
func (s *lineUpSearch) writtenTactic(a *Tactic) writtenLineUp {
	var participants []*Member
	var seats []seat
	seatEveryone := buildFunc(func(t *model.Table) {
		participants = a.participants(t)
		seats = a.seatHelpers(t, participants)
	})
	sheet := &model.Sheet{}
	place := model.Place{}
	if s.InMission {
		place.Number = 1
	}
	sheet.Table(place).Play(model.Move{Action: seatEveryone, Modifier: s.Modifier, Checked: true})
	if len(sheet.Faults) > 0 || participants[0].Effort == Spend {
		return writtenLineUp{}
	}

	placeOf := func(m *Member) int {
		return slices.IndexFunc(s.Group, func(other Member) bool { return other.Name == m.Name })
	}
	w := writtenLineUp{beyond: s.overLimit(len(participants))}
	w.lineUp = lineUp{s.asWritten(placeOf(participants[0]), leads)}
	for _, seat := range seats {
		if !seat.surplus {
			w.lineUp = append(w.lineUp, s.asWritten(placeOf(seat.Member), s.roles.find(seat.role.Name)))
			w.open = w.open || len(s.roles) > 1 && seat.Member.role(s.roles) != seat.role.Name
			continue
		}
		limit := fmt.Sprintf("the maximum of %d in the role %s", *seat.role.Max, model.Spaced(seat.role.Name))
		if !slices.Contains(w.beyond, limit) {
			w.beyond = append(w.beyond, limit)
		}
	}
	return w
}

// A buildFunc is an action that only looks at its table.
type buildFunc func(*model.Table)

// Build implements [model.Action].
func (f buildFunc) Build(t *model.Table) { f(t) }

// writtenChoice returns the choice that changes nothing, or nil if the scenario is not playable.
func (s *lineUpSearch) writtenChoice() *model.Choice {
	if s.written.lineUp == nil {
		return nil
	}
	choice := s.choice(s.written.lineUp)
	if !s.keepsRoles(s.written.lineUp) {
		choice.Inputs = nil
	}
	return &choice
}
