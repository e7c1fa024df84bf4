package hunter

import "math/bits"

// A memberSet has a bit for each place in the group.
type memberSet uint64

func (m memberSet) size() int { return bits.OnesCount64(uint64(m)) }

// substitutes lists who could take a member's part in a line-up, and do no worse.
type substitutes struct {
	// same holds those earlier in the group who would make the very same roll.
	same memberSet
	// better has a set for each better roll, of those who would make it.
	better []memberSet
}

// A partRoll is what a member brings to one part of a line-up.
type partRoll struct {
	rankedRoll
	// short is how far they are from a Tactic's someone_requires.
	short int
}

// canPrune reports whether each participant's roll is the same whoever else takes part, and anyone may stay out.
func (s *lineUpSearch) canPrune() bool { return !s.choosesSkill && s.fixed == nil }

// findSubstitutes returns everyone's substitutes, by part and then by member. The leader's part is the first.
func (s *lineUpSearch) findSubstitutes() [][]substitutes {
	var all [][]substitutes
	for role := leads; role < len(s.roles); role++ {
		makers := map[partRoll]memberSet{}
		for member := range s.Group {
			if roll, able := s.partRoll(member, role); able {
				makers[roll] |= 1 << member
			}
		}
		byMember := make([]substitutes, len(s.Group))
		for member := range s.Group {
			own, _ := s.partRoll(member, role)
			byMember[member].same = makers[own] & (1<<member - 1)
			for roll, members := range makers {
				if s.improves(roll, own, role) {
					byMember[member].better = append(byMember[member].better, members)
				}
			}
		}
		all = append(all, byMember)
	}
	return all
}

// partRoll returns a member's roll in a part, if they can take it.
func (s *lineUpSearch) partRoll(member, role int) (partRoll, bool) {
	alone := []int{member}
	pool, able := s.leader(alone)
	if role != leads {
		pool, able = s.helper(alone, member, role)
	} else if s.cannotLead(member) {
		able = false
	}
	p := s.assign(member, role)
	p.pool = pool
	roll := partRoll{rankedRoll: s.ranked(p)}
	if pools, ok := s.bases.(*tacticPools); ok {
		roll.short = pools.short[member]
	}
	return roll, able
}

// improves reports whether one roll gives better odds than another in the same part.
func (s *lineUpSearch) improves(roll, other partRoll, role int) bool {
	switch {
	case roll == other || roll.style != other.style || roll.short != other.short:
		return false
	case s.moreMayHurt:
		return false
	case s.Rules.BonusDice != "" && s.Rows > 1:
		return false // under a formula a better roll need not make another row
	case role != leads && s.roles[role].NoDice && s.Rows > 1:
		return false // it is no worse, but need not make another row
	}
	for i, strength := range roll.quality {
		if strength < other.quality[i] {
			return false
		}
	}
	return true
}

// isNeedless reports whether a line-up adds nothing to a ranking, even once so many more have joined it from a
// place in the group on. Either an earlier line-up has the same rolls, or substitutes who stay out make enough
// better ones to fill the rows.
func (s *lineUpSearch) isNeedless(l lineUp, from, joining int) bool {
	if s.substitutes == nil {
		return false
	}
	var in memberSet
	for _, p := range l {
		in |= 1 << p.member
	}
	passedOver := (memberSet(1)<<from - 1) &^ in
	// Each part in turn goes through its better rolls and keeps the best, which takes one more of those who stay out.
	taken := joining
	betterRows := 0
	for _, p := range l {
		subs := &s.substitutes[p.role-leads][p.member]
		if subs.same&passedOver != 0 || (subs.same&^in).size() > joining {
			return true
		}
		members := 0
		rolls := 0
		for _, makers := range subs.better {
			if free := (makers &^ in).size(); free > 0 {
				members += free
				rolls++
			}
		}
		if members > taken {
			betterRows += max(rolls-taken, 1)
			taken++
		}
	}
	return betterRows >= s.Rows
}
