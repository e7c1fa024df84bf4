package hunter

import "github.com/teamodds/teamodds/model"

// anyHelp is the fixed role of someone who has rolled to help, in a role that is not known.
const anyHelp = staysOut - 1

// startFrom takes the scenario's own line-up, and holds those who have rolled to their parts in it.
func (s *lineUpSearch) startFrom(written writtenLineUp) {
	s.written = written
	for i := range s.Group {
		if s.Group[i].Rolled == "" {
			continue
		}
		if s.fixed == nil {
			s.fixed = map[int]int{}
		}
		s.fixed[i] = s.partRolledFor(i)
	}
}

// partRolledFor returns the role that the scenario gives a member, even if it is not playable as it stands.
func (s *lineUpSearch) partRolledFor(member int) int {
	if at := s.written.placeOf(member); at >= 0 {
		return s.written.lineUp[at].role
	}
	name := s.Group[member].role(s.roles)
	switch {
	case member == s.participants()[0]:
		return leads
	case name == Out || len(s.roles) == 0:
		return staysOut
	case s.roles.find(name) >= 0:
		return s.roles.find(name)
	}
	return anyHelp
}

// mayTake reports whether a member can have a role without undoing a roll of theirs.
func (s *lineUpSearch) mayTake(member, role int) bool {
	fixed, hasRolled := s.fixed[member]
	return !hasRolled || fixed == role || fixed == anyHelp && role >= 0
}

// mayLead reports whether a member can lead without undoing anyone's roll.
func (s *lineUpSearch) mayLead(lead int) bool {
	for member, role := range s.fixed {
		if (role == leads) != (member == lead) {
			return false
		}
	}
	return true
}

// mustHelp reports whether a member has rolled as a helper.
func (s *lineUpSearch) mustHelp(member int) bool {
	role, hasRolled := s.fixed[member]
	return hasRolled && role != leads && role != staysOut
}

// keepsRolls reports whether all who have rolled have the same part in a line-up.
func (s *lineUpSearch) keepsRolls(l lineUp) bool {
	for member := range s.fixed {
		role := staysOut
		if at := l.placeOf(member); at >= 0 {
			role = l[at].role
		}
		if !s.mayTake(member, role) {
			return false
		}
	}
	return true
}

// rolledNotes says whom the search cannot move.
func (s *lineUpSearch) rolledNotes() []string {
	var names []string
	for i := range s.Group {
		if role, hasRolled := s.fixed[i]; hasRolled && role != staysOut {
			names = append(names, s.Group[i].Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	note := "Every line-up keeps the part and the effort of those who have rolled: " +
		model.JoinWords(names, "and") + "."
	if s.Points != nil {
		note += " The Willpower to place is for the others."
	}
	return []string{note}
}
