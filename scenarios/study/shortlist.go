package study

import (
	"cmp"
	"slices"
	"strings"

	"teamodds/model/hunter"
	"teamodds/sim"
)

// A hand is what a line-up comes to in dice: how each participant rolls, and how
// many dice. Line-ups with the same hand have the same odds.
type hand struct {
	kinds, dice string
}

// shortlist returns the line-ups worth solving, cheapest first.
//
// If only dice matter, it keeps one line-up for each hand. And since one more
// die never hurts, a hand that top others match or beat in every seat cannot
// be among the top.
func (c *casting) shortlist(onlyDice bool, top int) []lineUp {
	var found []lineUp
	var hands []hand
	seen, seenPlain := map[hand]bool{}, map[hand]int{}
	c.count = 0
	c.each(func(l lineUp) bool {
		var plain hand
		if onlyDice {
			plain = c.hand(l)
			if ways, ok := seenPlain[plain]; ok {
				c.count += ways
				return true
			}
		}
		before := c.count
		c.withEfforts(l, func(l lineUp) {
			if c.count++; onlyDice {
				h := c.hand(l)
				if seen[h] {
					return
				}
				seen[h], hands = true, append(hands, h)
			}
			found = append(found, slices.Clone(l))
		})
		seenPlain[plain] = c.count - before
		return onlyDice || len(found) <= maxCandidates
	})
	if onlyDice {
		found = unbeaten(found, hands, top)
	}
	slices.SortStableFunc(found, func(a, b lineUp) int { return cmp.Or(a.points()-b.points(), len(a)-len(b)) })
	return found
}

func (l lineUp) points() int {
	points := 0
	for _, s := range l {
		points += sim.Bit(s.effort != hunter.NoEffort)
	}
	return points
}

func (c *casting) hand(l lineUp) hand {
	type entry struct {
		kind [4]byte
		dice byte
	}
	entries := make([]entry, len(l))
	for i, s := range l {
		m, e := &c.Group[s.member], &entries[i]
		flags := sim.Bit(s.pool.Rote) | sim.Bit(m.HasWillpower())<<1 | sim.Bit(s.role != leads && c.Roles[s.role].NoDice)<<2
		e.kind = [4]byte{byte(s.pool.Again | flags<<4), s.effort[0], byte(slices.IndexFunc(c.Group, func(o hunter.Member) bool { return slices.Equal(o.Benefits, m.Benefits) }))}
		if e.dice = byte(min(max(s.pool.Dice+100, 0), 255)); i == 0 && c.Extended {
			e.kind[3] = byte(s.member)
		}
	}
	slices.SortFunc(entries[1:], func(a, b entry) int { return cmp.Or(slices.Compare(a.kind[:], b.kind[:]), cmp.Compare(a.dice, b.dice)) })
	var kinds, dice strings.Builder
	for _, e := range entries {
		kinds.Write(e.kind[:])
		dice.WriteByte(e.dice)
	}
	return hand{kinds.String(), dice.String()}
}

// unbeaten keeps the line-ups whose hands fewer than top others beat.
func unbeaten(lineUps []lineUp, hands []hand, top int) []lineUp {
	order := make([]int, len(hands))
	for i := range order {
		order[i] = i
	}
	// In this order, whatever beats a hand comes before it.
	slices.SortStableFunc(order, func(a, b int) int { return strings.Compare(hands[b].dice, hands[a].dice) })
	var kept []lineUp
	rivals := map[string][]string{}
	for _, i := range order {
		h, beaten := hands[i], 0
		for _, rival := range rivals[h.kinds] {
			beaten += sim.Bit(covers(rival, h.dice))
		}
		if beaten < top {
			kept, rivals[h.kinds] = append(kept, lineUps[i]), append(rivals[h.kinds], h.dice)
		}
	}
	return kept
}

func covers(a, b string) bool {
	for i := range len(a) {
		if a[i] < b[i] {
			return false
		}
	}
	return true
}
