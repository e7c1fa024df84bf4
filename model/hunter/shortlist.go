package hunter

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A candidate is a line-up that may be worth solving. There can be very many, so it leaves out the pools.
type candidate struct {
	parts []packedPart
	rank  model.Rank
}

type packedPart struct {
	member, role int8
	// effort is a place in packedEfforts.
	effort int8
}

var packedEfforts = []string{NoEffort, Spend, Risk}

func newCandidate(l lineUp, rank model.Rank) candidate {
	parts := make([]packedPart, len(l))
	for i, p := range l {
		effort := slices.Index(packedEfforts, p.effort)
		parts[i] = packedPart{member: int8(p.member), role: int8(p.role), effort: int8(effort)}
	}
	return candidate{parts: parts, rank: rank}
}

// choiceOf returns the choice that a candidate stands for.
func (s *lineUpSearch) choiceOf(c candidate) model.Choice {
	l := make(lineUp, len(c.parts))
	for i, part := range c.parts {
		l[i] = s.assign(int(part.member), int(part.role))
		l[i].effort = packedEfforts[part.effort]
	}
	choice := s.choice(l)
	choice.Rank = c.rank
	return choice
}

// points counts the Willpower that a candidate uses.
func (s *lineUpSearch) points(c candidate) int {
	points := 0
	for _, part := range c.parts {
		if packedEfforts[part.effort] != NoEffort && s.Group[part.member].Rolled == "" {
			points++
		}
	}
	return points
}

// These results depend on the participants' dice alone, and one more die can only move them one way,
// unless a formula for the bonus dice punishes a good roll.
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

// diceDecide reports whether line-ups of the same rank have the same odds. A rank knows pools, and not their Skills.
func (s *lineUpSearch) diceDecide() bool {
	goals := slices.Concat(risesWithDice, fallsWithDice, []string{"successes", "bonus_dice"})
	return slices.Contains(goals, s.Goal) && !s.InMission && !s.Rules.readsSkill()
}

// formulaRewardsHelp reports whether a helper's better roll is known never to lower the bonus, in any line-up.
func (s *lineUpSearch) formulaRewardsHelp() bool {
	if s.choosesSkill {
		return false // the pools are not known until the line-up is
	}
	highest := 0
	for member := range s.Group {
		rolled, _ := s.Group[member].Rolled.outcome()
		highest = max(highest, rolled)
		for role := range s.roles {
			if pool, able := s.helper([]int{member}, member, role); able {
				pool.Again = min(pool.Again, 9) // with all that Willpower can add
				highest = max(highest, pool.plus(willpowerDice).Roll().High())
			}
		}
	}
	return s.Rules.rewardsHelp(len(s.Group), highest)
}

// shortlist returns the line-ups worth solving, with the least Willpower and the fewest participants first.
func (s *lineUpSearch) shortlist() (model.Shortlist, error) {
	ranks := s.diceDecide() && moreDiceHelp(s.Goal, s.Lowest)
	s.moreMayHurt = s.Rules.BonusDice != "" && (!ranks || !s.formulaRewardsHelp())
	if ranks && s.Rows > 0 && s.canPrune() {
		s.substitutes = s.findSubstitutes()
	}
	if s.hasTooMany() {
		return model.Shortlist{}, s.err
	}
	var found, covered []candidate
	if ranks {
		all := s.oneOfEachRank()
		if s.err != nil {
			return model.Shortlist{}, s.err
		}
		found, covered = s.uncovered(strongestFirst(all))
	} else {
		found = s.all()
	}
	if s.err != nil || len(found) > s.Most {
		return model.Shortlist{}, cmp.Or(s.err, model.ErrTooManyChoices)
	}
	if s.substitutes != nil {
		s.count = s.countAll()
	}
	return s.listOf(found, covered), nil
}

// listOf returns the shortlist of some candidates, which can go on to those that they cover.
func (s *lineUpSearch) listOf(found, covered []candidate) model.Shortlist {
	slices.SortStableFunc(found, func(a, b candidate) int {
		return cmp.Or(s.points(a)-s.points(b), len(a.parts)-len(b.parts))
	})
	list := model.Shortlist{Considered: s.count}
	for _, c := range found {
		list.Choices = append(list.Choices, s.choiceOf(c))
	}
	if len(covered) > 0 {
		list.More = func(lost func(model.Rank) bool) model.Shortlist {
			open := slices.DeleteFunc(covered, func(c candidate) bool { return lost(c.rank) })
			return s.listOf(s.uncovered(open))
		}
	}
	return list
}

// hasTooMany counts a large group's line-ups, which is far quicker than ranking them until the limit is met.
func (s *lineUpSearch) hasTooMany() bool {
	const large = 16
	// Substitutes leave so few of a moderate number that it is not worth listing them twice.
	const moderate = 5 * maxLineUps
	if s.substitutes != nil && s.countAll() <= moderate {
		return false
	}
	if len(s.Group) >= large && !s.InMission {
		s.each(func(lineUp) bool { return true })
		s.steps = 0
	}
	return s.err != nil
}

// all returns every line-up that may have odds of its own, unless there are too many line-ups.
func (s *lineUpSearch) all() []candidate {
	var found []candidate
	diceDecide := s.diceDecide()
	seen := map[string]bool{}
	s.each(func(l lineUp) bool {
		s.withEfforts(l, func(l lineUp) {
			s.count++
			if s.count > s.Most {
				s.err = model.ErrTooManyChoices
			}
			if diceDecide {
				key := keyOf(s.rank(l))
				if seen[key] {
					return
				}
				seen[key] = true
			}
			found = append(found, newCandidate(l, model.Rank{}))
		})
		return s.err == nil
	})
	return found
}

// keyOf is the same for equal ranks.
func keyOf(r model.Rank) string { return r.Class + "\xff" + string(r.Strengths) }

// oneOfEachRank returns one of each set of line-ups that come to the same dice.
func (s *lineUpSearch) oneOfEachRank() []candidate {
	var found []candidate
	seen := map[string]bool{}
	add := func(l lineUp) {
		s.count++
		rank := s.rank(l)
		if key := keyOf(rank); !seen[key] {
			seen[key] = true
			found = append(found, newCandidate(l, rank))
		}
	}
	// ways counts the placings of Willpower for each rank before any is placed.
	ways := map[string]int{}
	s.each(func(l lineUp) bool {
		if s.Points == nil {
			add(l)
			return true
		}
		plain := keyOf(s.rank(l))
		if n, known := ways[plain]; known {
			if s.substitutes == nil { // or else they are counted apart
				s.count += n
			}
			return true
		}
		before := s.count
		s.withEfforts(l, add)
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

// strongestFirst returns candidates in an order in which whatever covers one comes before it.
func strongestFirst(all []candidate) []candidate {
	// Sorting places is far quicker than a stable sort.
	places := make([]int, len(all))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(a, b int) int {
		return cmp.Or(bytes.Compare(all[b].rank.Strengths, all[a].rank.Strengths), a-b)
	})
	sorted := make([]candidate, len(all))
	for i, place := range places {
		sorted[i] = all[place]
	}
	return sorted
}

// uncovered sets apart each line-up that Top others cover, since they all do as well as it.
// It takes them strongest first, and reuses their slice.
func (s *lineUpSearch) uncovered(all []candidate) (kept, covered []candidate) {
	covered = all[:0]
	rivals := map[string][]model.Rank{}
	for _, c := range all {
		if len(kept) > s.Most {
			return kept, nil // which is too many, whatever the rest are
		}
		above := 0
		// The latest rivals are the most like it.
		for _, rival := range slices.Backward(rivals[c.rank.Class]) {
			if rival.Covers(c.rank) {
				above++
			}
			if above == s.Top {
				break
			}
		}
		if above < s.Top {
			kept = append(kept, c)
			rivals[c.rank.Class] = append(rivals[c.rank.Class], c.rank)
		} else {
			covered = append(covered, c)
		}
	}
	return kept, covered
}
