package hunter

import (
	"cmp"
	"encoding/binary"
	"slices"
	"unique"
)

// A leaderKind is all that bears on a leader's odds but the number of dice.
type leaderKind struct {
	// The pools are those of a base of no dice.
	pools  effortPools
	effort string
	// These are the benefits of a risk that are not in the pools, and whether it can regain a point.
	exceptionalOnThree, noOpponentAgain, canRegain bool
	// skillDots is set if a formula reads it, and rolls in an extended action.
	skillDots, rolls int
	// only is set for a leader who is like no other.
	only *Member
}

// A leaderPool is a kind of leader, by its place in poolSets.leaderKinds counting from 1, with so many dice.
type leaderPool struct{ kind, dice int }

// A helperKind is all that bears on a helper's roll but the number of dice.
type helperKind struct {
	// The pools are those of a base of no dice.
	pools     effortPools
	effort    string
	canRegain bool
	// noDiceIn names their role if it adds no dice.
	noDiceIn string
}

// A helperPool is a kind of helper, by its place in poolSets.helperKinds, with so many dice before any effort.
type helperPool struct {
	kind, dice int16
	// adds is set if its successes are only added up. Two such pools of a kind then count just as their total does.
	adds bool
}

// A helperSet is the pools of some helpers. Helpers who give the same odds have the very same set.
type helperSet struct {
	// pools is sorted. Of those of a kind that add, all but the last have one die, and that has the rest.
	pools []helperPool
	// class is the same for sets that have the same kinds.
	class unique.Handle[string]
	// next remembers the set that each further pool makes.
	next map[helperPool]*helperSet
	// pooled is what [poolSets.pooled] has returned for it, if anything.
	pooled *helperSet
}

// poolSets numbers the kinds of roller, and keeps one copy of each helperSet.
type poolSets struct {
	leaderKinds []leaderKind
	helperKinds []helperKind
	sets        map[string]*helperSet
}

// placeIn returns a kind's place in a list, to which it is added if it is new.
func placeIn[K comparable](kinds *[]K, kind K) int {
	place := slices.Index(*kinds, kind)
	if place < 0 {
		place = len(*kinds)
		*kinds = append(*kinds, kind)
	}
	return place
}

// withEffort returns what a helper rolls first.
func (s *poolSets) withEffort(p helperPool) Pool {
	return s.helperKinds[p.kind].pools.withEffort.plus(int(p.dice))
}

// style returns the member's pools with no dice before their effort.
func (r Rules) style(m *Member) effortPools { return r.poolsFrom(&m.Character, -m.Modifier) }

// canRegain reports whether a risk that is won would give the character a point.
func (c *Character) canRegain() bool {
	left, most := c.willpower()
	return left < most
}

// leaderKindOf returns the kind of a member who leads with some traits.
func (c *cellChooser) leaderKindOf(character *Member, traits basePool) leaderKind {
	m := c.asLeader(character)
	if c.tactic != nil {
		m.Rote = false
	}
	kind := leaderKind{
		pools:              c.rules.style(&m),
		effort:             m.Effort,
		exceptionalOnThree: m.hasBenefit("exceptional_on_three"),
		noOpponentAgain:    m.hasBenefit("no_opponent_again"),
		canRegain:          m.canRegain(),
	}
	if c.rules.readsSkill() {
		kind.skillDots = traits.skillDots
		if m.Pool != nil {
			kind.only = character
		}
	}
	if c.extended != nil {
		kind.rolls = c.extended.allowedRolls(traits)
	}
	return kind
}

// helperPoolOf returns the pool of a helper with so many base dice in a role.
func (c *cellChooser) helperPoolOf(m *Member, role *Role, base int) helperPool {
	kind := helperKind{pools: c.rules.style(m), effort: m.Effort, canRegain: m.Effort == Risk && m.canRegain()}
	// Any pool that is still a chance die with its effort is the same.
	dice := max(base+m.ownDice(), -kind.pools.withEffort.Dice)
	isSafe := dice > 0 && m.Effort != Risk
	adds := isSafe && c.rules.BonusDice == ""
	if role.NoDice {
		kind.noDiceIn = role.Name
		if isSafe && c.Goal != role.successResult() {
			dice = 1
		}
	}
	return helperPool{kind: int16(placeIn(&c.helperKinds, kind)), dice: int16(dice), adds: adds}
}

// setOf returns the one set that has these sorted pools.
func (s *poolSets) setOf(pools []helperPool) *helperSet {
	var kinds, dice []byte
	for _, p := range pools {
		kinds = binary.BigEndian.AppendUint16(kinds, uint16(p.kind))
		dice = binary.BigEndian.AppendUint16(dice, uint16(p.dice))
	}
	key := string(kinds) + string(dice)
	if s.sets[key] == nil {
		s.sets[key] = &helperSet{pools: pools, class: unique.Make(string(kinds))}
	}
	return s.sets[key]
}

// plus returns a set with one more helper.
func (s *poolSets) plus(set *helperSet, added helperPool) *helperSet {
	if next := set.next[added]; next != nil {
		return next
	}
	pools := append(slices.Clone(set.pools), added)
	last := len(pools) - 1
	for i, p := range set.pools {
		if added.adds && p.adds && p.kind == added.kind {
			pools[last].dice += p.dice - 1
			pools[i].dice = 1
		}
	}
	slices.SortFunc(pools, func(a, b helperPool) int { return int(cmp.Or(a.kind-b.kind, a.dice-b.dice)) })
	if set.next == nil {
		set.next = map[helperPool]*helperSet{}
	}
	set.next[added] = s.setOf(pools)
	return set.next[added]
}

// pooled returns a set with the same odds, in which the helpers of each kind that adds are one. That does not
// hold for those who make an effort, since each of them gains dice for the first roll.
func (s *poolSets) pooled(set *helperSet) *helperSet {
	if set.pooled != nil {
		return set.pooled
	}
	var pools []helperPool
	for _, p := range set.pools {
		i := slices.IndexFunc(pools, func(other helperPool) bool { return other.adds && other.kind == p.kind })
		if p.adds && i >= 0 && s.helperKinds[p.kind].effort == NoEffort && s.helperKinds[p.kind].noDiceIn == "" {
			pools[i].dice += p.dice
		} else {
			pools = append(pools, p)
		}
	}
	set.pooled = s.setOf(pools)
	return set.pooled
}

// covers reports whether a set has at least as many dice in each pool as another of its class.
func (set *helperSet) covers(other *helperSet) bool {
	if set == other {
		return true
	}
	for i, p := range set.pools {
		if p.dice < other.pools[i].dice {
			return false
		}
	}
	return true
}
