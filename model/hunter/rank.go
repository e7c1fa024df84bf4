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
// In a Tactic, where no roll is rote, the first may say instead that it is not risked.
type rollQuality [3]byte

// A rankedRoll is a participant's roll as line-ups are compared by it.
type rankedRoll struct {
	style   rollStyle
	quality rollQuality
}

func (s *lineUpSearch) ranked(p assignment) rankedRoll {
	if !s.comparesEfforts || p.role == leads || s.roles[p.role].NoDice {
		return rankedRoll{style: s.style(p), quality: p.quality()}
	}
	m := &s.Group[p.member]
	if m.Effort != NoEffort && !m.makesEffort() {
		return rankedRoll{style: s.style(p), quality: p.quality()}
	}
	pool := s.Rules.poolsFrom(&m.Character, p.pool.Dice-m.Modifier).withEffort
	// Of two equal pools, the one that takes no Willpower is the better.
	size := min(2*max(pool.Dice, 0)+sim.Bit(m.Effort == NoEffort), math.MaxUint8)
	return rankedRoll{quality: rollQuality{byte(sim.Bit(m.Effort != Risk)), byte(noAgain - pool.Again), byte(size)}}
}

// canCompareEfforts reports whether only the best line-up is wanted, and all that a helper's Willpower does
// for it is to improve a roll of which every success counts.
func (s *lineUpSearch) canCompareEfforts(a *Tactic) bool {
	rules := s.Rules
	everySuccessCounts := rules.BonusDice == "" && rules.MaxBonusDice == nil && *rules.DicePerSuccess > 0
	return s.Rows == 1 && s.Points == nil && s.Goal == "success" && !s.Lowest && !s.InMission && s.fixed == nil &&
		everySuccessCounts && !a.Impossible
}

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
	rolls := make([]rankedRoll, len(l))
	for i, p := range l {
		rolls[i] = s.ranked(p)
	}
	// The helpers' order makes no difference.
	slices.SortFunc(rolls[1:], func(a, b rankedRoll) int {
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
