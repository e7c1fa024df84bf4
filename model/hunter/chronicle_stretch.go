package hunter

import (
	"math/bits"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A stretch is some of a game's events in a row, which each member faces in one rule. That rule's states
// double with each event faced together and each first time, so a game with many is played in several stretches.
type stretch struct {
	events []Event
	// from is the place of its first event among the chronicle's.
	from int
	// last is set if it ends the game.
	last bool
	// shared counts the events that are faced together, and firsts has a bit for each first time.
	shared int
	firsts uint64
}

// maxStretchSize bounds a stretch's events times the ways in which its shared events and first times can stand.
// Rules of about this size run fastest.
const maxStretchSize = 200

// splitEvents cuts a game into as few stretches as it can. causes is by event.
func splitEvents(events []Event, causes [][]cause) []stretch {
	var done []stretch
	var current stretch
	for i, e := range events {
		if i > 0 && current.with(e, causes[i]).isTooLarge() {
			done = append(done, current)
			current = stretch{from: i}
		}
		current = current.with(e, causes[i])
	}
	current.last = true
	return append(done, current)
}

// with returns the stretch with one more event.
func (s stretch) with(e Event, causes []cause) stretch {
	s.events = append(s.events, e)
	if e.Together {
		s.shared++
	}
	for _, c := range causes {
		s.firsts |= c.first
	}
	return s
}

func (s stretch) isTooLarge() bool {
	doublings := s.shared + bits.OnesCount64(s.firsts)
	return len(s.events) > maxStretchSize>>doublings
}

// start returns the rule that rolls for the events that come to everyone at once.
// In a game's first stretch it also counts the game.
func (s stretch) start(common chronicleCommon) sim.Part {
	var events []int
	var rolls []sim.Roll
	for i, e := range s.events {
		if e.Together {
			events = append(events, i)
			rolls = append(rolls, e.comesTo("everyone"))
		}
	}
	game := sim.None
	if s.from == 0 {
		game = common.game
	}
	type state struct{ rolled, came int }
	rule := &sim.Rule[state]{
		Writes: []sim.Var{common.together, game},
		Roll: func(s state) sim.Roll {
			if s.rolled == len(rolls) {
				return sim.Roll{}
			}
			return rolls[s.rolled]
		},
		Next: func(s state, came int) state {
			s.came |= came << events[s.rolled]
			s.rolled++
			return s
		},
		End: func(s state, out *sim.Out) {
			out.Set(common.together, s.came)
			out.Add(game, 1)
		},
	}
	return model.KeyedBy(rule, "shared events", s.events)
}
