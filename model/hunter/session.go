package hunter

import "github.com/teamodds/teamodds/sim"

// A session is the state of one member's game in a chronicle.
type session struct {
	event int8
	// facing is set once the event is known to have come.
	facing    bool
	integrity int8
	seen      uint64
	beats     int8
	// fell is set if Integrity has dropped into another band.
	fell bool
	// shared has a bit for each later event that comes to everyone.
	shared int32
}

// session returns the rule for one member's game. Every game shares it.
func (a *Chronicle) session(l life, ordeals []ordeal, shared, fell sim.Var) sim.Part {
	comes := make([]sim.Roll, len(a.Events))
	for i := range a.Events {
		comes[i] = a.Events[i].comes(l.name)
	}
	passed := func(s session) session {
		if s.facing {
			s.seen |= ordeals[s.event].firsts
		}
		s.event, s.facing, s.shared = s.event+1, false, s.shared>>1
		return s
	}
	// advance skips what needs no roll.
	advance := func(s session) session {
		for ; int(s.event) < len(ordeals); s = passed(s) {
			e, o := &a.Events[s.event], &ordeals[s.event]
			s.facing = s.facing || *e.Chance == 1 || s.shared&1 == 1
			applies := o.level(s.seen) <= int(s.integrity)
			unseen := o.firsts&^s.seen != 0
			if s.facing && applies || !s.facing && !e.Together && (applies || unseen) {
				break
			}
		}
		return s
	}
	return &sim.Rule[session]{
		Reads:  append([]sim.Var{l.integrity, shared}, l.seen...),
		Writes: append([]sim.Var{l.integrity, l.beats, fell}, l.seen...),
		Start: func(in sim.Values) session {
			return advance(session{integrity: int8(in.Get(l.integrity)), seen: l.seen.get(in), shared: int32(in.Get(shared))})
		},
		Roll: func(s session) sim.Roll {
			switch {
			case int(s.event) == len(ordeals):
				return sim.Roll{}
			case s.facing:
				return ordeals[s.event].roll(int(s.integrity), s.seen)
			}
			return comes[s.event]
		},
		Next: func(s session, outcome int) session {
			if !s.facing && outcome == 1 {
				s.facing = true
				return advance(s)
			}
			if s.facing {
				lost, beats := toll(outcome)
				s.fell = s.fell || band(int(s.integrity)-lost) > band(int(s.integrity))
				s.integrity, s.beats = s.integrity-int8(lost), s.beats+int8(beats)
			}
			return advance(passed(s))
		},
		End: func(s session, out *sim.Out) {
			out.Set(l.integrity, int(s.integrity))
			l.seen.set(out, s.seen)
			out.Add(l.beats, int(s.beats)+a.BeatsPerSession)
			out.SetIf(fell, s.fell)
		},
	}
}
