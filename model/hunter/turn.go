package hunter

import "github.com/teamodds/teamodds/sim"

// A turn is the state of one teamwork roll: the helpers roll, then the primary
// actor, then any opponent.
type turn struct {
	phase  phase
	helper int8
	help   help
	// boost takes the place of help once the helpers have rolled.
	boost boost
	// pushed is set if the primary's Willpower applies, and foePushed if the opponent's does.
	pushed, foePushed bool
	// penalty and wounds are dice off the primary's and the opponent's pools.
	penalty, wounds int8
	successes       int16
	fumbled, won    bool
}

type phase int8

const (
	helping phase = iota
	leading
	opposing
	over
)

// begin returns a turn that is ready for its first roll.
func (c *crew) begin(s turn) turn {
	if len(c.helpers) == 0 {
		s.phase = leading
	}
	return s
}

func (c *crew) roll(s turn) sim.Roll {
	switch s.phase {
	case helping:
		h := &c.helpers[s.helper]
		return h.roll(h.plain.Roll())
	case leading:
		pool := c.lead.pool(s.pushed).plus(int(s.boost.dice) + int(s.penalty))
		if s.foePushed && c.foe != nil && c.foe.benefits("no_opponent_again") {
			pool.Again = noAgain
		}
		return c.lead.roll(pool.Roll())
	case opposing:
		pool := c.foe.plain
		if s.foePushed {
			pool = c.foe.pushed
		}
		if s.pushed && c.lead.benefits("no_opponent_again") {
			pool.Again = noAgain
		}
		dice := pool.plus(int(s.wounds)).Roll().Between(int(s.successes)-1, int(s.successes)+1)
		return sim.Roll{Dice: dice, Who: c.foe.Name, For: "opposing"}
	}
	return sim.Roll{}
}

func (c *crew) next(s turn, outcome int) turn {
	switch s.phase {
	case helping:
		s.help = c.helped(s.help, &c.helpers[s.helper], outcome)
		if s.helper++; int(s.helper) == len(c.helpers) {
			s.phase, s.helper, s.help, s.boost = leading, 0, help{}, c.boost(s.help)
		}
	case leading:
		if s.successes = int16(max(outcome, 0)) + s.boost.successes; c.ties != "reroll" {
			s.boost = boost{}
		}
		if s.successes > 0 && c.foe != nil {
			s.phase = opposing
		} else {
			s.phase, s.won, s.fumbled = over, s.successes > 0, s.successes == 0 && outcome == dramatic
		}
	case opposing:
		tied := outcome == int(s.successes)
		if tied && c.ties == "reroll" {
			s.phase, s.successes = leading, 0
		} else {
			s.phase, s.won = over, outcome < int(s.successes) || tied && c.ties == "hunters"
		}
	}
	return s
}

func (c *crew) exceptional(s turn) bool {
	needed := c.rules.ExceptionalAt
	if s.pushed && c.lead.benefits("exceptional_on_three") {
		needed = min(needed, 3)
	}
	return s.won && int(s.successes) >= needed
}
