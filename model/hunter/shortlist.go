package hunter

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A candidate is a line-up that is worth solving.
type candidate struct {
	lineUp
	rank model.Rank
}

// moreDiceHelp reports whether a result depends on the participants' dice alone,
// and one more die can only raise it or, with lowest, only lower it.
func moreDiceHelp(result string, lowest bool) bool {
	if lowest {
		return slices.Contains([]string{"failure", "dramatic_failure", "inferno", "monster_acts"}, result)
	}
	return slices.Contains([]string{
		"success", "exceptional", "keeps_burning", "downed", "turns_burning", "damage", "arrives", "surrounded", "lasts", "turns",
	}, result)
}

// shortlist returns the line-ups worth solving, with the least Willpower and the fewest participants first.
func (s *lineUpSearch) shortlist() (model.Shortlist, error) {
	var found []candidate
	if !s.InMission && moreDiceHelp(s.Goal, s.Lowest) {
		found = uncovered(s.oneOfEachRank(), s.Top)
	} else {
		found = s.all()
	}
	if s.err != nil || len(found) > maxCandidates {
		return model.Shortlist{}, cmp.Or(s.err, errTooManyLineUps)
	}
	slices.SortStableFunc(found, func(a, b candidate) int {
		return cmp.Or(a.points()-b.points(), len(a.lineUp)-len(b.lineUp))
	})
	list := model.Shortlist{Considered: s.count}
	for _, c := range found {
		choice := s.choice(c.lineUp)
		choice.Rank = c.rank
		list.Choices = append(list.Choices, choice)
	}
	for i, m := range s.Group {
		if s.cannotLead(i) {
			list.Notes = append(list.Notes, m.Name+" spends Willpower, which a Tactic's primary cannot, and so does not lead. "+
				"With --willpower, efforts are chosen too.")
		}
	}
	return list, nil
}

// all returns every line-up, or just over the limit of them.
func (s *lineUpSearch) all() []candidate {
	var found []candidate
	s.each(func(l lineUp) bool {
		s.withEfforts(l, func(l lineUp) {
			s.count++
			found = append(found, candidate{lineUp: slices.Clone(l)})
		})
		return len(found) <= maxCandidates
	})
	return found
}

// oneOfEachRank returns one of each set of line-ups that come to the same dice.
func (s *lineUpSearch) oneOfEachRank() []candidate {
	type rankKey struct{ class, strengths string }
	keyOf := func(r model.Rank) rankKey { return rankKey{r.Class, string(r.Strengths)} }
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
			if rank := s.rank(l); !seen[keyOf(rank)] {
				seen[keyOf(rank)] = true
				found = append(found, candidate{slices.Clone(l), rank})
			}
		})
		ways[plain] = s.count - before
		return true
	})
	return found
}

func (l lineUp) points() int {
	points := 0
	for _, p := range l {
		if p.effort != NoEffort {
			points++
		}
	}
	return points
}

// A manner is all that bears on a participant's roll but the number of dice, a byte for each thing.
type manner [4]byte

func (s *lineUpSearch) manner(p part) manner {
	const rote, hasWillpower, givesNoDice = 1 << 4, 1 << 5, 1 << 6
	m := &s.Group[p.member]
	flags := p.pool.Again
	if p.pool.Rote {
		flags |= rote
	}
	if m.hasWillpower() {
		flags |= hasWillpower
	}
	if p.role != leads && s.roles[p.role].NoDice {
		flags |= givesNoDice
	}
	firstWithSameBenefits := slices.IndexFunc(s.Group, func(o Member) bool { return slices.Equal(o.Benefits, m.Benefits) })
	who := 0
	if p.role == leads && s.extended {
		who = p.member
	}
	return manner{byte(flags), p.effort[0], byte(firstWithSameBenefits), byte(who)}
}

// rank gives a line-up's manners of rolling as its class, and its pools as its strengths.
func (s *lineUpSearch) rank(l lineUp) model.Rank {
	const offset = 100 // a pool may be under 0
	type roll struct {
		manner manner
		size   byte
	}
	rolls := make([]roll, len(l))
	for i, p := range l {
		rolls[i] = roll{s.manner(p), byte(min(max(p.pool.Dice+offset, 0), math.MaxUint8))}
	}
	slices.SortFunc(rolls[1:], func(a, b roll) int {
		return cmp.Or(slices.Compare(a.manner[:], b.manner[:]), cmp.Compare(a.size, b.size))
	})
	var class strings.Builder
	strengths := make([]byte, len(rolls))
	for i, r := range rolls {
		class.Write(r.manner[:])
		strengths[i] = r.size
	}
	return model.Rank{Class: class.String(), Strengths: strengths}
}

// uncovered drops each line-up that top others cover, since it cannot be among the top.
func uncovered(all []candidate, top int) []candidate {
	// In this order, whatever covers a line-up comes before it.
	slices.SortStableFunc(all, func(a, b candidate) int { return bytes.Compare(b.rank.Strengths, a.rank.Strengths) })
	var kept []candidate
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
		}
	}
	return kept
}
