package hunter

import (
	"fmt"
	"slices"
	"unique"

	"github.com/teamodds/teamodds/model"
)

// A room is what a line-up leaves open. Line-ups with the same room can be finished in the same ways.
type room struct {
	filled headcount
	// idle counts those who do not roll, and missing the action's needs that are not yet met.
	idle, missing  int
	whyNotPlayable string
	// next remembers the room after one more helper in each role and, last, after one more who is idle.
	next []*room
}

// roomOf returns the one room with this headcount.
func (c *cellChooser) roomOf(filled headcount, idle int) *room {
	key := fmt.Sprint(filled, idle)
	if r := c.rooms[key]; r != nil {
		return r
	}
	r := &room{filled: filled, idle: idle, missing: c.roles.missing(filled), next: make([]*room, len(filled)+1)}
	if r.missing > 0 {
		sheet := new(model.Sheet)
		c.tactic.checkHeadcount(sheet.Table(model.Place{}), c.roles, filled, "")
		r.whyNotPlayable = sheet.Faults[0].Message
	}
	c.rooms[key] = r
	return r
}

// roomAfter returns the room after one more helper in a role or, one past the last role, one more who is idle.
func (c *cellChooser) roomAfter(r *room, role int) *room {
	if r.next[role] != nil {
		return r.next[role]
	}
	filled := slices.Clone(r.filled)
	idle := r.idle
	switch {
	case role == len(c.roles):
		idle++
	case *c.roles[role].Max >= len(c.Cells[0]):
		// In a role that cannot fill up, the helpers past its minimum make no difference.
		filled[role] = min(filled[role]+1, max(c.roles[role].Min, 1))
	default:
		filled[role]++
	}
	r.next[role] = c.roomOf(filled, idle)
	return r.next[role]
}

// A frontier keeps the line-ups that no other is known to do as well as.
type frontier struct {
	// These say whose extra dice are never worse for the goal. Other line-ups compare only if their dice are equal.
	leadersDiceHelp, helpersDiceHelp bool

	entries []frontierEntry
	// latest is the place of each class's last entry, counting from 1.
	latest map[frontierClass]int
}

type frontierEntry struct {
	partial
	// rival is the place of the entry before it in its class, counting from 1.
	rival  int
	beaten bool
}

// A frontierClass is the same for line-ups that can be compared.
type frontierClass struct {
	room         *room
	leader       leaderPool
	helpers      *helperSet
	helpersClass unique.Handle[string]
}

func (s *cellSearch) newFrontier(size int) *frontier {
	return &frontier{
		leadersDiceHelp: s.leadersDiceHelp,
		helpersDiceHelp: s.helpersDiceHelp,
		entries:         make([]frontierEntry, 0, 2*size),
		latest:          make(map[frontierClass]int, size),
	}
}

// add keeps a line-up, unless one with the same room covers it. Whole line-ups need no room.
func (f *frontier) add(p partial, open *room) {
	class := frontierClass{room: open, leader: p.leader, helpers: p.helpers}
	if f.leadersDiceHelp {
		class.leader.dice = 0
	}
	if f.helpersDiceHelp {
		class.helpers = nil
		class.helpersClass = p.helpers.class
	}
	latest := f.latest[class]
	for at := latest; at > 0; at = f.entries[at-1].rival {
		rival := &f.entries[at-1]
		switch {
		case rival.beaten:
		case rival.covers(&p):
			return
		case p.covers(&rival.partial):
			rival.beaten = true
		}
	}
	f.entries = append(f.entries, frontierEntry{partial: p, rival: latest})
	f.latest[class] = len(f.entries)
}

// covers reports whether a line-up has at least the dice of another of its class.
func (p *partial) covers(other *partial) bool {
	return p.leader.dice >= other.leader.dice && p.helpers.covers(other.helpers)
}

// unbeaten returns the line-ups that are left, in the order that they came.
func (f *frontier) unbeaten() []*partial {
	kept := make([]*partial, 0, len(f.entries))
	for i := range f.entries {
		if !f.entries[i].beaten {
			kept = append(kept, new(f.entries[i].partial))
		}
	}
	return kept
}
