package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

const (
	fireDamage = 3
	maxTurns   = 100
)

// A lasting is what a Tactic does after its first roll. The zero one does nothing.
type lasting struct {
	// opened is 0 for a lost first roll, 1 for a won one, 2 for an exceptional one.
	opened sim.Var
	// backfires is the Tactic's Failure effect.
	backfires sim.Var
	// turns is the most turns to win, each of which deals damage.
	turns, damage int
	writes        []sim.Var
	report        func(held, *sim.Out)
}

// held is how long a sustained Tactic was kept up.
type held struct {
	won         int8
	exceptional bool
	// taken is the opponent's damage, earlier steps' included.
	taken int16
}

func (a *Tactic) lasting(t *model.Table, c *crew) lasting {
	var l lasting
	t.UseIf(a.Tactic.Effect == "", "its effect says how long it lasts", tacticPath+".sustained")
	t.UseIf(a.Tactic.Effect == "corral", "only a Corral goes a distance", "action.distance")
	switch {
	case a.Tactic.Effect == "immolation":
		l = a.immolation(t, c.foe)
	case a.Tactic.Effect == "corral":
		l = a.corral(t)
	case a.Tactic.Sustained:
		t.Use("action.turns")
		lasts := t.Chance("lasts", "it is kept up for all "+model.Plural(a.Turns, "turn", "turns"))
		turns := t.Counter("turns", "turns that it is kept up")
		l = lasting{turns: a.Turns, writes: []sim.Var{lasts, turns}, report: func(h held, out *sim.Out) {
			out.SetIf(lasts, int(h.won) == a.Turns)
			out.Set(turns, int(h.won))
		}}
	default:
		t.Idle("the Tactic is not sustained", "action.turns")
		return l
	}
	if l.turns > 1 {
		t.Note("Everyone rolls again each turn, without Willpower. A later loss ends the Tactic with no Failure effect.")
	}
	l.opened = t.Scratch(0)
	return l
}

func (a *Tactic) immolation(t *model.Table, f *foe) lasting {
	t.Use("action.turns")
	inferno := t.Chance("inferno", "the area catches fire", model.Bad)
	keeps := t.Chance("keeps_burning", "the monster burns on after the Tactic")
	var downed, taken sim.Var
	if f != nil {
		taken = f.damage
		t.Use(opponentPath + ".health")
	}
	if f.woundable() != sim.None {
		downed = t.Chance("downed", "the monster burns to its last Health box")
	}
	turns := t.Counter("turns_burning", "turns that the monster burns")
	damage := t.Counter("damage", "lethal damage from the fire")
	t.Note("The fire deals 3 lethal on each turn won. Wound penalties apply to the monster; Blinded does not.")
	return lasting{backfires: inferno, turns: a.Turns, damage: fireDamage, writes: []sim.Var{keeps, downed, turns, damage, taken},
		report: func(h held, out *sim.Out) {
			out.SetIf(keeps, h.exceptional)
			out.SetIf(downed, f.down(h))
			out.Set(turns, int(h.won))
			out.Set(damage, int(h.won)*fireDamage)
			out.Add(taken, int(h.won)*fireDamage)
		}}
}

func (f *foe) down(h held) bool { return f.woundable() != sim.None && int(h.taken) >= *f.Health }

func (a *Tactic) corral(t *model.Table) lasting {
	t.Idle("a Corral takes as many turns as its distance needs", "action.turns")
	t.UseIf(a.Distance != nil, "there is no distance to go", opponentPath+".speed")
	needed := 1
	if a.Distance != nil && (a.Opponent == nil || a.Opponent.Speed == nil) {
		t.Invalid(opponentPath+".speed", "to be driven a distance, the opponent needs a speed")
	} else if a.Distance != nil {
		needed = (*a.Distance + *a.Opponent.Speed - 1) / *a.Opponent.Speed
		t.Show("distance", "%d at Speed %d = %s", *a.Distance, *a.Opponent.Speed, model.Plural(needed, "turn", "turns"))
	}
	if needed > maxTurns {
		t.Forbid("action.distance", "that distance takes %d turns; the limit is %d", needed, maxTurns)
	}
	var overDistance []model.Option
	if a.Distance != nil {
		overDistance = []model.Option{model.Headline, model.Decides}
	}
	arrives := t.Chance("arrives", "the monster is driven all the way", overDistance...)
	surrounded := t.Chance("surrounded", "the monster arrives surrounded", model.PartOf("arrives"))
	acts := t.Chance("monster_acts", "the monster gets a free turn", model.Bad)
	turns := t.Counter("turns", "turns that the monster is driven")
	return lasting{backfires: acts, turns: needed, writes: []sim.Var{arrives, surrounded, turns}, report: func(h held, out *sim.Out) {
		out.SetIf(arrives, int(h.won) == needed)
		out.SetIf(surrounded, int(h.won) == needed && h.exceptional)
		out.Set(turns, int(h.won))
	}}
}

type lastingState struct {
	held
	turn turn
}

// rule plays the turns after the first, until one is lost or none is left.
func (l lasting) rule(first opening) sim.Part {
	c, ended := &first.crew, turn{phase: over}
	damage := c.foe.woundable()
	win := func(h held, exceptional bool, penalty int8) lastingState {
		h.won, h.exceptional = h.won+1, h.exceptional || exceptional
		if damage != sim.None {
			h.taken += int16(l.damage)
		}
		if int(h.won) == l.turns || l.damage > 0 && c.foe.down(h) {
			return lastingState{h, ended}
		}
		return lastingState{h, c.begin(turn{penalty: penalty, wounds: c.foe.wounds(int(h.taken))})}
	}
	return &sim.Rule[lastingState]{
		Reads:  []sim.Var{l.opened, damage, first.repeated},
		Writes: l.writes,
		Start: func(in sim.Values) lastingState {
			var h held
			if damage != sim.None {
				h.taken = int16(min(in.Get(damage), *c.foe.Health))
			}
			if in.Get(l.opened) == 0 {
				return lastingState{h, ended}
			}
			return win(h, in.Get(l.opened) == 2, int8(-first.penalty*sim.Bit(in.Is(first.repeated))))
		},
		Roll: func(s lastingState) sim.Roll { return c.roll(s.turn) },
		Next: func(s lastingState, outcome int) lastingState {
			switch s.turn = c.next(s.turn, outcome); {
			case s.turn.won:
				return win(s.held, c.exceptional(s.turn), s.turn.penalty)
			case s.turn.phase == over:
				s.turn = ended
			}
			return s
		},
		End: func(s lastingState, out *sim.Out) { l.report(s.held, out) },
	}
}
