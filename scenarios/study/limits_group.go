package study

import (
	"slices"

	"github.com/teamodds/teamodds/scenarios"
)

// A joiningOrder lists a scenario's participants so that a group of n is the first n. A larger group
// also has copies of its helpers, in turn.
type joiningOrder struct {
	members []string
	// copied lists those whom the further participants are like.
	copied []string
}

// newJoiningOrder finds who leaves a scenario's group as it shrinks: the last one listed whom
// the scenario can do without, or else the last. The first few, such as a leader, always stay.
func newJoiningOrder(s *scenarios.Scenario, participants []string, stay int) joiningOrder {
	members := slices.Clone(participants)
	playableWithout := func(gone []string) bool {
		smaller, err := s.Without(gone...)
		if err == nil {
			_, err = smaller.Build()
		}
		return err == nil
	}
	// Once the group is not playable, there is nobody to keep for its sake.
	playable := playableWithout(nil)
	for size := len(members); size > 1 && playable; size-- {
		// If the last several can go together, none of them is needed. That spares building a large group at each size.
		several := (size - 1) / 2
		for several > 1 && !playableWithout(members[size-several:]) {
			several /= 2
		}
		if several > 1 {
			size -= several - 1
			continue
		}
		playable = false
		for i := size - 1; i >= stay && !playable; i-- {
			leaver := members[i]
			playable = playableWithout(slices.Concat(members[size:], []string{leaver}))
			if playable {
				members = slices.Insert(slices.Delete(members, i, i+1), size-1, leaver)
			}
		}
	}
	if len(participants) == 1 {
		return joiningOrder{members: members, copied: participants}
	}
	return joiningOrder{members: members, copied: participants[1:]}
}

// copies lists whom each participant past the scenario's own is like, in a group of some size.
func (o joiningOrder) copies(size int) []string {
	var copies []string
	for i := range size - len(o.members) {
		copies = append(copies, o.copied[i%len(o.copied)])
	}
	return copies
}

// ofSize returns the scenario with so many participants. At its own size nothing changes.
func (o joiningOrder) ofSize(s *scenarios.Scenario, size int) (*scenarios.Scenario, error) {
	if size <= len(o.members) {
		return s.Without(o.members[size:]...)
	}
	return s.WithCopies(o.copies(size)...)
}

// joins says who each participant is, up to the largest group that there can be.
func (o joiningOrder) joins() []string {
	joins := slices.Clone(o.members)
	for _, name := range o.copies(scenarios.MaxMembers) {
		joins = append(joins, "one like "+name)
	}
	return joins
}

// note says how the groups are made.
func (o joiningOrder) note() string {
	const smaller = "A smaller group leaves out the last members listed, but for any that the action needs. "
	if len(o.copied) == 1 {
		return smaller + "A larger one has more like " + o.copied[0] + "."
	}
	return smaller + "A larger one has copies of the helpers, in turn."
}
