package hunter

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A rollStyle is all that bears on a participant's roll but its quality, packed so that it is quick to compare.
type rollStyle [5]byte

// A rollQuality is a roll's rote, its Again and its dice, each as a number of which more is never worse.
type rollQuality [3]byte

func (p assignment) quality() rollQuality {
	const offset = 100 // a pool may be under 0
	size := min(max(p.pool.Dice+offset, 0), math.MaxUint8)
	return rollQuality{byte(sim.Bit(p.pool.Rote)), byte(noAgain - p.pool.Again), byte(size)}
}

// The flags in a rollStyle.
const (
	styleRote = 1 << iota
	styleHasWillpower
	styleNoDice
	styleRisked
)

func (s *lineUpSearch) style(p assignment) rollStyle {
	m := &s.Group[p.member]
	flags := 0
	// A chance die that is rolled again may fail dramatically, and a leader may be left with one.
	if p.pool.Rote && (p.role == leads || p.pool.Dice <= 0) {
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
	// A roll on the table is like no other, and nor is a leader whose number of rolls depends on who helps.
	setsRolls := p.role == leads && s.extended != nil
	who, rolls := 0, 0
	switch {
	case p.rolled || setsRolls && s.choosesSkill:
		who = p.member + 1
	case setsRolls:
		rolls = s.extended.allowedRolls(s.bases.leadersTraits([]int{p.member}))
	}
	return rollStyle{byte(flags), p.effort[0], byte(s.benefits[p.member]), byte(who), byte(rolls)}
}

// rank gives a line-up's styles of rolling as its class, and its pools as its strengths.
func (s *lineUpSearch) rank(l lineUp) model.Rank {
	type roll struct {
		style   rollStyle
		quality rollQuality
	}
	rolls := make([]roll, len(l))
	for i, p := range l {
		rolls[i] = roll{style: s.style(p), quality: p.quality()}
	}
	// The helpers' order makes no difference.
	slices.SortFunc(rolls[1:], func(a, b roll) int {
		return cmp.Or(slices.Compare(a.style[:], b.style[:]), slices.Compare(a.quality[:], b.quality[:]))
	})
	var class strings.Builder
	strengths := make([]byte, 0, len(rolls)*len(rollQuality{}))
	for _, r := range rolls {
		class.Write(r.style[:])
		strengths = append(strengths, r.quality[:]...)
	}
	if s.moreMayHurt {
		// Then a line-up compares only with those of the very same pools.
		class.Write(strengths)
	}
	return model.Rank{Class: class.String(), Strengths: strengths}
}
