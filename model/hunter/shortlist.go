package hunter

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A candidate is a line-up that is worth solving.
type candidate struct {
	lineUp
	rank model.Rank
}

// These results depend on the participants' dice alone, and one more die can only move them one way,
// unless a formula gives the bonus dice.
var (
	risesWithDice = []string{
		"success", "exceptional", "keeps_burning", "downed", "turns_burning", "damage",
		"arrives", "surrounded", "lasts", "turns",
	}
	fallsWithDice = []string{"failure", "dramatic_failure", "inferno", "monster_acts"}
)

// moreDiceHelp reports whether one more die is never worse for a goal. lowest is set if less of it is better.
func moreDiceHelp(goal string, lowest bool) bool {
	if lowest {
		return slices.Contains(fallsWithDice, goal)
	}
	return slices.Contains(risesWithDice, goal)
}

// shortlist returns the line-ups worth solving, with the least Willpower and the fewest participants first.
func (s *lineUpSearch) shortlist() (model.Shortlist, error) {
	// A rank knows pools, and not the Skills in them.
	ranks := !s.InMission && moreDiceHelp(s.Goal, s.Lowest) && !s.Rules.readsSkill()
	if ranks && s.Rows > 0 && s.canPrune() {
		s.substitutes = s.findSubstitutes()
	}
	if s.hasTooMany() {
		return model.Shortlist{}, s.err
	}
	var found []candidate
	var covered []model.Rank
	if ranks {
		found, covered = uncovered(s.oneOfEachRank(), s.Top)
	} else {
		found = s.all()
	}
	if s.err != nil || len(found) > s.Most {
		return model.Shortlist{}, cmp.Or(s.err, model.ErrTooManyChoices)
	}
	slices.SortStableFunc(found, func(a, b candidate) int {
		return cmp.Or(a.points()-b.points(), len(a.lineUp)-len(b.lineUp))
	})
	list := model.Shortlist{Considered: s.count, Covered: covered}
	if s.substitutes != nil {
		list.Considered = s.countAll()
	}
	for _, c := range found {
		choice := s.choice(c.lineUp)
		choice.Rank = c.rank
		list.Choices = append(list.Choices, choice)
	}
	return list, nil
}

// hasTooMany counts a large group's line-ups, which is far quicker than ranking them until the limit is met.
func (s *lineUpSearch) hasTooMany() bool {
	const large = 16
	if len(s.Group) >= large && !s.InMission {
		s.each(func(lineUp) bool { return true })
		s.steps = 0
	}
	return s.err != nil
}

// all returns every line-up, unless there are too many.
func (s *lineUpSearch) all() []candidate {
	var found []candidate
	s.each(func(l lineUp) bool {
		s.withEfforts(l, func(l lineUp) {
			s.count++
			found = append(found, candidate{lineUp: slices.Clone(l)})
			if len(found) > s.Most {
				s.err = model.ErrTooManyChoices
			}
		})
		return s.err == nil
	})
	return found
}

// oneOfEachRank returns one of each set of line-ups that come to the same dice.
func (s *lineUpSearch) oneOfEachRank() []candidate {
	type rankKey struct{ class, strengths string }
	keyOf := func(r model.Rank) rankKey { return rankKey{class: r.Class, strengths: string(r.Strengths)} }
	var found []candidate
	seen := map[rankKey]bool{}
	// ways counts the placings of Willpower for each rank before any is placed.
	ways := map[rankKey]int{}
	s.each(func(l lineUp) bool {
		plain := keyOf(s.rank(l))
		if n, known := ways[plain]; known {
			s.count += n
			return true
		}
		before := s.count
		s.withEfforts(l, func(l lineUp) {
			s.count++
			rank := s.rank(l)
			if !seen[keyOf(rank)] {
				seen[keyOf(rank)] = true
				found = append(found, candidate{lineUp: slices.Clone(l), rank: rank})
			}
		})
		ways[plain] = s.count - before
		return true
	})
	return found
}

// points counts the Willpower that a line-up uses.
func (l lineUp) points() int {
	points := 0
	for _, p := range l {
		if p.placesPoint() {
			points++
		}
	}
	return points
}

// placesPoint reports whether a participant uses Willpower on a roll that is still to come.
func (p assignment) placesPoint() bool { return p.effort != NoEffort && !p.rolled }

// uncovered drops each line-up that top others cover, since they all do as well as it.
func uncovered(all []candidate, top int) (kept []candidate, dropped []model.Rank) {
	// In this order, whatever covers a line-up comes before it.
	slices.SortStableFunc(all, func(a, b candidate) int { return bytes.Compare(b.rank.Strengths, a.rank.Strengths) })
	rivals := map[string][]model.Rank{}
	for _, c := range all {
		for _, rival := range rivals[c.rank.Class] {
			if rival.Covers(c.rank) {
				c.rank.Above++
			}
			if c.rank.Above == top {
				break
			}
		}
		if c.rank.Above < top {
			kept = append(kept, c)
			rivals[c.rank.Class] = append(rivals[c.rank.Class], c.rank)
		} else {
			dropped = append(dropped, c.rank)
		}
	}
	return kept, dropped
}
