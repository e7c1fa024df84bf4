package hunter

import (
	"github.com/teamodds/teamodds/sim"
)

// A turn is the state of one teamwork roll: the helpers roll, then the primary
// actor, then any opponent. A field is cleared once it no longer matters, which keeps the states few.
type turn struct {
	// help is what the helpers so far have added up to, and helper the next to roll.
	help   helpTotal
	wounds helperWounds
	helper int8
	phase  phase
	// bonus takes the place of help once the helpers have rolled.
	bonus bonus
	// leadWillpower and opponentWillpower are set if that side's effort applies.
	leadWillpower, opponentWillpower bool
	// leadModifier and opponentModifier are dice added to that side's pool.
	leadModifier, opponentModifier int8
	successes                      int16
	fumbled, won                   bool
	// leadRolled and opponentRolled are set while that side's next roll is already on the table.
	leadRolled, opponentRolled bool
}

type phase int8

const (
	helping phase = iota
	leading
	opposing
	over
)

// begin returns a turn that is ready for its first roll.
func (tm *team) begin(s turn) turn {
	if len(tm.helpers) == 0 {
		s.phase = leading
	}
	return s
}

// roll returns the turn's next roll, if there is one.
func (tm *team) roll(s turn) sim.Roll {
	switch s.phase {
	case helping:
		h := &tm.helpers[s.helper]
		return h.woundedRoll(h.plain, s.wounds.of(s.helper))
	case leading:
		return tm.leadRoll(s)
	case opposing:
		return tm.opposingRoll(s)
	}
	return sim.Roll{}
}

func (tm *team) leadRoll(s turn) sim.Roll {
	if s.leadRolled {
		return tm.lead.onTable()
	}
	pool := tm.lead.pool(s.leadWillpower).plus(int(s.bonus.dice) + int(s.leadModifier))
	if s.opponentWillpower && tm.opponent != nil && tm.opponent.hasBenefit("no_opponent_again") {
		pool.Again = noAgain
	}
	return tm.lead.roll(pool)
}

func (tm *team) opposingRoll(s turn) sim.Roll {
	if s.opponentModifier == -takenOut {
		return sim.Roll{Dice: noRoll, Who: tm.opponent.Name, For: "opposing"}
	}
	if s.opponentRolled {
		return sim.Roll{Dice: tm.opponent.Rolled.dice(), Who: tm.opponent.Name, For: "opposing"}
	}
	pool := tm.opponent.pool(s.opponentWillpower).plus(int(s.opponentModifier))
	if s.leadWillpower && tm.lead.hasBenefit("no_opponent_again") {
		pool.Again = noAgain
	}
	// All that matters is whether it gets fewer successes than the primary, as many or more.
	compared := pool.Roll().Between(int(s.successes)-1, int(s.successes)+1)
	return sim.Roll{Dice: compared, Who: tm.opponent.Name, For: "opposing"}
}

// next returns the turn after a roll.
func (tm *team) next(s turn, outcome int) turn {
	switch s.phase {
	case helping:
		return tm.afterHelper(s, outcome)
	case leading:
		return tm.afterLead(s, outcome)
	case opposing:
		return tm.afterOpponent(s, outcome)
	}
	return s
}

func (tm *team) afterHelper(s turn, outcome int) turn {
	if s.wounds.of(s.helper) != takenOut {
		s.help = tm.addHelp(s.help, &tm.helpers[s.helper], outcome)
	}
	if !tm.countsFumbles() {
		s.help.fumbles = 0 // only the first roll reports one
	}
	s.helper++
	if int(s.helper) == len(tm.helpers) {
		s.phase = leading
		s.bonus, _ = tm.bonus(s.help) // the first roll reports a formula that overflows
		s.helper = 0
		s.help = helpTotal{}
	}
	return s
}

func (tm *team) afterLead(s turn, outcome int) turn {
	s.leadRolled = false
	s.successes = int16(max(outcome, 0)) + s.bonus.successes
	if tm.ties != rerollTies {
		s.bonus = bonus{}
	}
	if s.successes > 0 && tm.opponent != nil {
		s.phase = opposing
		return s
	}
	s.phase = over
	s.won = s.successes > 0
	s.fumbled = !s.won && outcome == dramatic
	return s
}

func (tm *team) afterOpponent(s turn, outcome int) turn {
	s.opponentRolled = false
	tied := outcome == int(s.successes)
	if tied && tm.ties == rerollTies {
		s.phase = leading
		s.successes = 0
		return s
	}
	s.phase = over
	s.won = outcome < int(s.successes) || tied && tm.ties == huntersWinTies
	return s
}

// outcome says how a turn that is over came out.
func (tm *team) outcome(s turn) rollOutcome {
	needed := tm.rules.ExceptionalAt
	if s.leadWillpower && tm.lead.hasBenefit("exceptional_on_three") {
		needed = min(needed, 3)
	}
	return rollOutcome{
		won:         s.won,
		exceptional: s.won && int(s.successes) >= needed,
		dramatic:    s.fumbled,
		successes:   int(s.successes),
	}
}
