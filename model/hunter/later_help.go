package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Each helper who may have new wounds multiplies a rule's states by up to five. Smaller rules avoid that,
// but cost the exact solver more. These are the most such helpers in a rule for many turns, and for one.
const (
	maxWoundedForAllTurns = 2
	maxWoundedForOneTurn  = 4
)

// woundedHelpers counts the helpers who may have new wounds.
func (tm *team) woundedHelpers() int {
	wounded := 0
	for _, h := range tm.helpers {
		if h.wounds != sim.None {
			wounded++
		}
	}
	return wounded
}

// laterTurn returns the rules of one teamwork roll after the first: any that helpers have
// to themselves, and then the one that finishes it. The caller gives that its Writes and End.
func (tm *team) laterTurn(t *model.Table) (helpers []sim.Part, rest *sim.Rule[turn]) {
	rest = &sim.Rule[turn]{Roll: tm.roll, Next: tm.nextForgettingWounds}
	if tm.woundedHelpers() <= maxWoundedForOneTurn {
		rest.Reads = tm.woundVars()
		rest.Start = func(in sim.Values) turn { return tm.begin(tm.woundedTurn(in)) }
		return nil, rest
	}
	helpers, help := tm.laterHelpRules(t)
	rest.Reads = append(help.list(), tm.lead.wounds)
	rest.Start = func(in sim.Values) turn {
		s := turn{phase: leading, leadModifier: -int8(in.Get(tm.lead.wounds))}
		s.bonus, _ = tm.bonus(help.get(in)) // the first roll reports a formula that overflows
		return s
	}
	return helpers, rest
}

// nextForgettingWounds is [team.next] for a rule in which no helper rolls twice.
func (tm *team) nextForgettingWounds(s turn, outcome int) turn {
	after := tm.next(s, outcome)
	if s.phase == helping {
		after.wounds = s.wounds.without(s.helper)
	}
	return after
}

// helpVars holds a [helpTotal] between rules. The zero value holds no help.
type helpVars struct {
	gained, fumbles sim.Var
	tally           tallyVars
}

func (v helpVars) list() []sim.Var { return append([]sim.Var{v.gained, v.fumbles}, v.tally...) }

func (v helpVars) get(in sim.Values) helpTotal {
	return helpTotal{gained: int32(in.Get(v.gained)), fumbles: int32(in.Get(v.fumbles)), tally: v.tally.get(in)}
}

func (v helpVars) set(out *sim.Out, total helpTotal) {
	out.Set(v.gained, int(total.gained))
	out.Set(v.fumbles, int(total.fumbles))
	v.tally.set(out, total.tally)
}

// laterHelpRules returns a rule for each helper's roll after the first, and the variables that total them.
func (tm *team) laterHelpRules(t *model.Table) ([]sim.Part, helpVars) {
	total := helpVars{gained: t.Scratch(0), fumbles: t.Scratch(0)}
	if tm.formula != nil {
		total.tally = tm.formula.newVars(t, len(tm.helpers))
	}
	var parts []sim.Part
	var before helpVars // the first helper starts afresh
	for i := range tm.helpers {
		parts = append(parts, tm.laterHelpRule(&tm.helpers[i], before, total))
		before = total
	}
	return parts, total
}

func (tm *team) laterHelpRule(h *roller, before, after helpVars) sim.Part {
	type state struct {
		total helpTotal
		// lost is the dice that new wounds cost.
		lost   int
		rolled bool
	}
	return &sim.Rule[state]{
		Reads:  append(before.list(), h.wounds),
		Writes: after.list(),
		Start:  func(in sim.Values) state { return state{total: before.get(in), lost: in.Get(h.wounds)} },
		Roll: func(s state) sim.Roll {
			if s.rolled {
				return sim.Roll{}
			}
			return h.woundedRoll(h.plain, s.lost)
		},
		Next: func(s state, outcome int) state {
			if s.lost != takenOut {
				s.total = tm.addHelp(s.total, h, outcome)
			}
			return state{total: s.total, rolled: true}
		},
		End: func(s state, out *sim.Out) { after.set(out, s.total) },
	}
}
