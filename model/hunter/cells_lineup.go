package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A cellLineUp is a finalist, with all that it takes to play it.
type cellLineUp struct {
	*finalist
	chooser *cellChooser
	rules   *Rules
	cell    []model.Character
}

// Move implements [model.LineUp].
func (l cellLineUp) Move() model.Move { return l.move(nil) }

// move is Move with, if it is not nil, a bonus in place of the helpers' first rolls.
func (l cellLineUp) move(given *bonus) model.Move {
	return model.Move{Action: l.action(given), Modifier: l.chooser.Modifier, Checked: true}
}

func (l cellLineUp) action(given *bonus) cellAction {
	var rolling, idle []Member
	for i, p := range l.parts() {
		if p.isIdle() {
			idle = append(idle, l.member(i, p))
		} else {
			rolling = append(rolling, l.member(i, p))
		}
	}
	// It is the last listed in a role who are past its maximum.
	return l.chooser.action.with(Cell{Group: slices.Concat(rolling, idle), Rules: *l.rules, givenBonus: given})
}

// parts lists what each of the cell does.
func (l cellLineUp) parts() []part {
	parts := make([]part, 0, len(l.cell))
	for p := l.last; p.before != nil; p = p.before {
		parts = append(parts, p.part)
	}
	slices.Reverse(parts)
	return parts
}

// member returns one of the cell, with the role and the effort for a part.
func (l cellLineUp) member(place int, p part) Member {
	c := l.chooser
	character := l.cell[place].(*Member)
	m := c.asHelper(character)
	switch p.role {
	case leads:
		m = c.asLeader(character)
		m.Role = Primary
	case staysOut:
		m.Role = Out
	default:
		m.Role = c.roles[p.role].Name
	}
	return m
}

// String implements [model.LineUp].
func (l cellLineUp) String() string {
	seats := seating{roles: l.chooser.roles}
	var rolling lineUp
	var idle []string
	for i, p := range l.parts() {
		m := l.member(i, p)
		seats.Group = append(seats.Group, m)
		assigned := assignment{member: i, role: p.role, effort: m.Effort}
		switch {
		case p.isIdle():
			idle = append(idle, m.Name)
		case p.role == leads:
			rolling = slices.Insert(rolling, 0, assigned)
		default:
			rolling = append(rolling, assigned)
		}
	}
	return seats.describe(rolling, idle)
}
