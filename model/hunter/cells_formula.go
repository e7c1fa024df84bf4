package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/sim"
)

// A formula for the bonus dice may punish a helper's good roll, and then no line-up covers another. Few do, and
// trying a formula on all that helpers can roll takes far less time than solving every line-up.

// A formulaCase is a formula for the bonus dice, with all that it reads but the helpers' rolls.
type formulaCase struct {
	formula             lang.Formula
	participants, skill int
	// highest is the most successes that a helper gets.
	highest int
}

var rewardingFormulas = memo[formulaCase, bool]{most: 2000}

// betterHelpNeverHurts reports whether a helper's better roll is known never to lower the bonus in this cell,
// whichever of these options are taken.
func (s *cellSearch) betterHelpNeverHurts(options []option) bool {
	if s.rules.BonusDice == "" {
		return true
	}
	var skills []int
	highest := 0
	for _, o := range options {
		switch {
		case o.part.role == leads:
			kind := s.leaderKinds[o.leader.kind-1]
			if kind.only != nil {
				return false
			}
			skills = append(skills, kind.skillDots)
		case !o.part.isIdle():
			highest = max(highest, s.withEffort(o.helper).Roll().High())
		}
	}
	slices.Sort(skills)
	for _, skill := range slices.Compact(skills) {
		if !s.rules.rewardsHelpAt(skill, len(s.cell), highest) {
			return false
		}
	}
	return true
}

// rewardsHelp reports whether a helper's better roll is known never to lower the bonus, whoever leads.
// There are at most so many participants, and highest is the most successes that a helper gets.
func (r Rules) rewardsHelp(most, highest int) bool {
	return r.BonusDice == "" || !r.readsSkill() && r.rewardsHelpAt(0, most, highest)
}

// rewardsHelpAt is [Rules.rewardsHelp] for a formula, and a leader with so many dots in the Skill.
func (r Rules) rewardsHelpAt(skill, most, highest int) bool {
	// Rounding up lets groups share their cases.
	const step = 16
	highest += step - highest%step
	fewest := most
	if r.readsParticipants() {
		fewest = 2
	}
	for participants := most; participants >= fewest; participants-- {
		c := formulaCase{formula: r.BonusDice, participants: participants, skill: skill, highest: highest}
		if !rewardingFormulas.get(c, c.neverPunishes) {
			return false
		}
	}
	return true
}

// neverPunishes reports whether the last helper's better roll never gives fewer dice, whatever the others rolled.
// That goes for any helper, since their order makes no difference. It is false if there is too much to try.
func (c formulaCase) neverPunishes() bool {
	const mostTotals = 20_000
	t := new(model.Sheet).Table(model.Place{}) // building the action reports any fault
	rules := Rules{BonusDice: c.formula}
	tm := team{rules: rules, formula: rules.bonusFormula(t, c.participants, c.skill)}
	helpers := []roller{{succeeds: sim.None}, {succeeds: t.Scratch(0)}}

	// dice has the bonus for each total that has been met, and latest lists those that the last helper added.
	dice := map[helpTotal]int16{}
	latest := []helpTotal{{}}
	for range c.participants - 1 {
		var met []helpTotal
		for _, before := range latest {
			for i := range helpers {
				least := int16(-maxHelpingDice)
				for outcome := dramatic; outcome <= c.highest; outcome++ {
					total := tm.addHelp(before, &helpers[i], outcome)
					if _, known := dice[total]; !known {
						given, err := tm.bonus(total)
						if err != nil || len(dice) == mostTotals {
							return false
						}
						dice[total] = given.dice
						met = append(met, total)
					}
					if dice[total] < least {
						return false
					}
					least = dice[total]
				}
			}
		}
		latest = met
	}
	return true
}
