package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model/internal/fingerprint"
)

// foundRoles is what a search for roles ends with. It is shared, and must not be changed.
type foundRoles struct {
	postings   []posting
	filled     headcount
	incomplete bool
}

// roleSearches keeps what searches have found. Most of a question's changes leave a search as it was.
var roleSearches = memo[string, foundRoles]{most: 4000}

// An offerKey is all that an offer adds to a search.
type offerKey struct {
	posting
	pools       effortPools
	pool        Pool
	effort      string
	makesEffort bool
	rolled      Rolled
}

// recall is [roleSearch.place], unless an equal search has been made.
func (s *roleSearch) recall(byHelper [][]offer, filled headcount, modifier int) foundRoles {
	var offers []offerKey
	for _, o := range slices.Concat(s.given, slices.Concat(byHelper...)) {
		m := s.seats[o.seat].Member
		offers = append(offers, offerKey{o.posting, o.pools, o.pool, m.Effort, m.makesEffort(), m.Rolled})
	}
	participants := []*Member{s.leader}
	for _, place := range s.seats {
		participants = append(participants, place.Member)
	}
	short := s.action.Tactic.someoneShort(participants...)
	action := *s.action
	action.Group = nil
	key := fingerprint.Of([]any{action, s.leader, len(s.seats), short, modifier, filled, s.moreMayHurt, offers})
	search := func() foundRoles { return s.place(byHelper, filled, modifier) }
	if key == "" {
		return search()
	}
	return roleSearches.get(key, search)
}
