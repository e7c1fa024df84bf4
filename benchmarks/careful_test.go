package main

import (
	"math"

	"gonum.org/v1/gonum/mathext/prng"
)

// The second baseline is the best that a careful programmer would write for Teamwork: each pool's
// odds worked out beforehand, and then one draw for each pool from an alias table.

// outcomes is a power of two, so that a draw's top bits pick a column. A pool is cut off at one success fewer.
const (
	outcomeBits = 7
	outcomes    = 1 << outcomeBits
)

// An aliasTable has a column for each number of successes, which shares its room with one other.
type aliasTable [outcomes]struct{ keepBelow, other uint32 }

func (t *aliasTable) draw(word uint64) int {
	successes := uint32(word >> (64 - outcomeBits))
	column := t[successes]
	if uint32(word) >= column.keepBelow {
		successes = column.other
	}
	return int(successes)
}

// newAliasTable follows Vose's method.
func newAliasTable(odds [outcomes]float64) (t aliasTable) {
	var small, large []int
	for i := range odds {
		t[i].other = uint32(i)
		odds[i] *= outcomes
		if odds[i] < 1 {
			small = append(small, i)
		} else {
			large = append(large, i)
		}
	}
	for len(small) > 0 && len(large) > 0 {
		short, tall := small[0], large[0]
		small = small[1:]
		t[short].keepBelow = uint32(odds[short] * math.MaxUint32)
		t[short].other = uint32(tall)
		odds[tall] -= 1 - odds[short]
		if odds[tall] < 1 {
			small = append(small, tall)
			large = large[1:]
		}
	}
	return t
}

// poolTables returns a table for each pool of 10-again dice, up to a size.
func poolTables(most int) []aliasTable {
	tables := make([]aliasTable, most+1)
	odds := [outcomes]float64{1}
	for dice := range tables {
		tables[dice] = newAliasTable(odds)
		// One more die misses, or succeeds and stops, or succeeds and is rolled again.
		next := [outcomes]float64{0.7 * odds[0]}
		for n := 1; n < outcomes; n++ {
			next[n] = 0.7*odds[n] + 0.2*odds[n-1] + 0.1*next[n-1]
		}
		odds = next
	}
	return tables
}

// wonByTables returns how many trials are won. No pool may be a chance die.
func (c contest) wonByTables(seed uint64, trials int) int {
	const mostDice = 200
	tables := poolTables(mostDice)
	random := *prng.NewSplitMix64(seed)
	won := 0
	for range trials {
		dice := c.lead
		for _, helper := range c.helpers {
			dice += tables[helper].draw(random.Uint64())
		}
		ours := tables[min(dice, mostDice)].draw(random.Uint64())
		theirs := tables[c.opponent].draw(random.Uint64())
		if ours >= max(theirs, 1) {
			won++
		}
	}
	return won
}
