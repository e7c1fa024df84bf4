package hunter

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A rollStyle is all that bears on a participant's roll but the number of dice, packed so that it is quick to compare.
type rollStyle [4]byte

// The flags in a rollStyle. The bits under them hold the pool's Again.
const (
	styleRote = 1 << (4 + iota)
	styleHasWillpower
	styleNoDice
	styleRisked
)

func (s *lineUpSearch) style(p assignment) rollStyle {
	m := &s.Group[p.member]
	flags := p.pool.Again
	if p.pool.Rote {
		flags |= styleRote
	}
	if m.hasWillpower() {
		flags |= styleHasWillpower
	}
	if m.riskedEarlier() {
		flags |= styleRisked
	}
	if p.role != leads && s.roles[p.role].NoDice {
		flags |= styleNoDice
	}
	// The first member with these benefits stands for them.
	benefits := slices.IndexFunc(s.Group, func(other Member) bool { return slices.Equal(other.Benefits, m.Benefits) })
	// An extended action's number of rolls depends on who leads, and a roll on the table is like no other.
	who := 0
	if p.role == leads && s.extended || p.rolled {
		who = p.member + 1
	}
	return rollStyle{byte(flags), p.effort[0], byte(benefits), byte(who)}
}

// rank gives a line-up's styles of rolling as its class, and its pools as its strengths.
func (s *lineUpSearch) rank(l lineUp) model.Rank {
	const offset = 100 // a pool may be under 0
	type roll struct {
		style rollStyle
		size  byte
	}
	rolls := make([]roll, len(l))
	for i, p := range l {
		size := min(max(p.pool.Dice+offset, 0), math.MaxUint8)
		rolls[i] = roll{style: s.style(p), size: byte(size)}
	}
	// The helpers' order makes no difference.
	slices.SortFunc(rolls[1:], func(a, b roll) int {
		return cmp.Or(slices.Compare(a.style[:], b.style[:]), cmp.Compare(a.size, b.size))
	})
	var class strings.Builder
	strengths := make([]byte, len(rolls))
	for i, r := range rolls {
		class.Write(r.style[:])
		strengths[i] = r.size
	}
	if s.Rules.BonusDice != "" {
		// Under a formula more dice may hurt, so a line-up compares only with those of the very same pools.
		class.Write(strengths)
	}
	return model.Rank{Class: class.String(), Strengths: strengths}
}
