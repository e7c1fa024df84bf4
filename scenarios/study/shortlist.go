package study

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model/hunter"
	"github.com/teamodds/teamodds/sim"
)

// A hand is what a line-up comes to in dice: how each participant rolls, and how
// many dice. Line-ups with the same hand have the same odds.
type hand struct {
	kinds, dice string
}

// A candidate is a line-up with its hand, if only dice matter, and how many others beat that.
type candidate struct {
	lineUp
	hand
	beaten int
}

// shortlist returns the line-ups worth solving, cheapest first.
//
// If only dice matter, it keeps one line-up for each hand. And since one more
// die never hurts, a hand that top others match or beat in every seat cannot
// be among the top.
func (c *casting) shortlist(onlyDice bool, top int) []candidate {
	var found []candidate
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
			var h hand
			if c.count++; onlyDice {
				if h = c.hand(l); seen[h] {
					return
				}
				seen[h] = true
			}
			found = append(found, candidate{lineUp: slices.Clone(l), hand: h})
		})
		seenPlain[plain] = c.count - before
		return onlyDice || len(found) <= maxCandidates
	})
	if onlyDice {
		found = unbeaten(found, top)
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Or(a.points()-b.points(), len(a.lineUp)-len(b.lineUp)) })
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
func unbeaten(all []candidate, top int) (kept []candidate) {
	// In this order, whatever beats a hand comes before it.
	slices.SortStableFunc(all, func(a, b candidate) int { return strings.Compare(b.dice, a.dice) })
	rivals := map[string][]string{}
	for _, c := range all {
		for _, rival := range rivals[c.kinds] {
			if c.beaten += sim.Bit(covers(rival, c.dice)); c.beaten == top {
				break
			}
		}
		if c.beaten < top {
			kept, rivals[c.kinds] = append(kept, c), append(rivals[c.kinds], c.dice)
		}
	}
	return kept
}

// weed solves the hands that nothing beats. If top of them do better than one,
// then neither it nor any hand that it beats can be among the top.
func (r *runner) weed(all []candidate, jobOf func(candidate) job, top int) ([]candidate, error) {
	goal := r.report.Goal
	for wave := 0; wave < 2 && r.report.Method == Exact && len(all) > 4*top && all[0].kinds != ""; wave++ {
		front := slices.DeleteFunc(slices.Clone(all), func(c candidate) bool { return c.beaten > 2*wave })
		jobs, merits := make([]job, len(front)), make([]float64, len(front))
		for i, c := range front {
			jobs[i] = jobOf(c)
		}
		results, err := r.run(jobs, pass{only: []string{goal.Name}})
		if err != nil {
			return nil, err
		}
		var known []float64
		for i := range results {
			// One that is not playable says nothing of those that it beats.
			if merits[i] = math.Inf(1); goal.of(&results[i]).Exists() {
				merits[i] = goal.Merit(goal.of(&results[i]).Value)
				known = append(known, merits[i])
			}
		}
		slices.Sort(known)
		for i, loser := range front {
			if len(known) >= top && merits[i] < known[len(known)-top]-rounding {
				all = slices.DeleteFunc(all, func(c candidate) bool { return c.kinds == loser.kinds && covers(loser.dice, c.dice) })
			}
		}
	}
	return all, nil
}

func covers(a, b string) bool {
	for i := range len(a) {
		if a[i] < b[i] {
			return false
		}
	}
	return true
}
