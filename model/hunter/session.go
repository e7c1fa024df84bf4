package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A session is one member's part in a stretch of a game: each event in turn may come, and then be a breaking point.
type session struct {
	stretch
	// freeBeats is the Beats that it gives besides those for breaking points.
	freeBeats int
	// comes and breaks hold each event's two rolls.
	comes  []sim.Roll
	breaks []breakingRoll
}

type sessionState struct {
	event int8
	// facing is set once the event is known to have come.
	facing    bool
	integrity int8
	seen      uint64
	beats     int8
	// fell is set if Integrity has dropped into another band.
	fell bool
	// together has a bit for each event that has come to everyone. The lowest is this event's.
	together int32
}

// newSession takes the member's breaking points for all the chronicle's events.
func newSession(a *Chronicle, s stretch, name string, breaks []breakingRoll) *session {
	g := &session{stretch: s, breaks: breaks[s.from:]}
	for i := range s.events {
		g.comes = append(g.comes, s.events[i].comesTo(name))
	}
	if s.last {
		g.freeBeats = a.BeatsPerSession
	}
	return g
}

// rule returns the rule that plays the stretch in any one of the member's games.
func (g *session) rule(member integrityVars, together, fell sim.Var) sim.Part {
	member.seen = member.seen.only(g.firsts)
	rule := &sim.Rule[sessionState]{
		Reads:  append([]sim.Var{member.integrity, together}, member.seen...),
		Writes: append([]sim.Var{member.integrity, member.beats, fell}, member.seen...),
		Start: func(in sim.Values) sessionState {
			return g.skipToRoll(sessionState{
				integrity: int8(in.Get(member.integrity)),
				seen:      member.seen.get(in),
				together:  int32(in.Get(together)),
			})
		},
		Roll: g.roll,
		Next: g.next,
		End: func(s sessionState, out *sim.Out) {
			out.Set(member.integrity, int(s.integrity))
			member.seen.set(out, s.seen)
			out.Add(member.beats, int(s.beats)+g.freeBeats)
			if s.fell || g.from == 0 { // a fall in an earlier stretch stands
				out.SetIf(fell, s.fell)
			}
		},
	}
	return model.KeyedBy(rule, "session", g.key())
}

func (g *session) roll(s sessionState) sim.Roll {
	switch {
	case int(s.event) == len(g.events):
		return sim.Roll{}
	case s.facing:
		return g.breaks[s.event].at(int(s.integrity), s.seen)
	}
	return g.comes[s.event]
}

func (g *session) next(s sessionState, outcome int) sessionState {
	switch {
	case s.facing:
		before := bandOf(int(s.integrity))
		s.integrity -= int8(integrityLost(outcome))
		s.beats += int8(beatsEarned(outcome))
		s.fell = s.fell || bandOf(int(s.integrity)) > before
		s = g.nextEvent(s)
	case outcome == 1:
		s.facing = true
	default:
		s = g.nextEvent(s)
	}
	return g.skipToRoll(s)
}

func (g *session) nextEvent(s sessionState) sessionState {
	if s.facing {
		s.seen |= g.breaks[s.event].firsts
	}
	s.event++
	s.facing = false
	s.together >>= 1
	return s
}

// skipToRoll passes over the events that need no roll.
func (g *session) skipToRoll(s sessionState) sessionState {
	for int(s.event) < len(g.events) {
		if *g.events[s.event].Chance == 1 || s.together&1 == 1 {
			s.facing = true
		}
		if g.needsRoll(s) {
			break
		}
		s = g.nextEvent(s)
	}
	return s
}

// needsRoll reports whether there is a breaking point to roll, or a reason to roll for whether the event comes.
func (g *session) needsRoll(s sessionState) bool {
	breaks := &g.breaks[s.event]
	applies := breaks.applies(int(s.integrity), s.seen)
	if s.facing {
		return applies
	}
	if g.events[s.event].Together {
		return false // it was rolled for as the game began
	}
	// A first time is used up even if the member is too hardened for it to break them.
	isFirstTime := breaks.firsts&^s.seen != 0
	return applies || isFirstTime
}
