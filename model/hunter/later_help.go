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

// laterTurn returns the rules of one teamwork roll after the first: any in which only
// helpers roll, and then the one that finishes it. The caller gives that its Writes and End.
func (tm *team) laterTurn(t *model.Table) (helpers []sim.Part, rest *sim.Rule[turn]) {
	if tm.woundedHelpers() > maxWoundedForOneTurn {
		return tm.laterTurnInParts(t)
	}
	return nil, &sim.Rule[turn]{
		Reads: tm.woundVars(),
		Start: func(in sim.Values) turn { return tm.begin(tm.woundedTurn(in)) },
		Roll:  tm.roll,
		Next:  tm.nextForgettingWounds,
	}
}

// laterTurnInParts is laterTurn with all the helpers' rolls apart from the primary's.
func (tm *team) laterTurnInParts(t *model.Table) (helpers []sim.Part, rest *sim.Rule[turn]) {
	helpers, help := tm.laterHelpRules(t)
	rest = &sim.Rule[turn]{Roll: tm.roll, Next: tm.next}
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

// laterHelpRules returns the rules of the helpers' rolls after the first, and the variables that total them.
func (tm *team) laterHelpRules(t *model.Table) ([]sim.Part, helpVars) {
	total := tm.newHelpVars(t)
	if tm.countsFumbles() {
		total.fumbles = t.Scratch(0)
	}
	var parts []sim.Part
	for _, v := range total.list() {
		if v != sim.None {
			parts = append(parts, sim.Set{Var: v})
		}
	}
	var unhurt []helpRoll
	for i := range tm.helpers {
		h := &tm.helpers[i]
		if h.wounds == sim.None {
			unhurt = append(unhurt, helpRoll{roller: h, pool: h.plain})
			continue
		}
		parts = append(parts, tm.stretchRules(unhurt, total)...)
		parts = append(parts, tm.woundedHelpRule(h, total))
		unhurt = nil
	}
	return append(parts, tm.stretchRules(unhurt, total)...), total
}

func (tm *team) woundedHelpRule(h *roller, total helpVars) sim.Part {
	type state struct {
		added helpTotal
		// lost is the dice that new wounds cost.
		lost   int
		rolled bool
	}
	rule := &sim.Rule[state]{
		Reads:  append([]sim.Var{h.wounds}, total.tally...),
		Writes: total.list(),
		Start: func(in sim.Values) state {
			return state{added: helpTotal{tally: total.tally.get(in)}, lost: in.Get(h.wounds)}
		},
		Roll: func(s state) sim.Roll {
			if s.rolled {
				return sim.Roll{}
			}
			return h.woundedRoll(h.plain, s.lost)
		},
		Next: func(s state, outcome int) state {
			if s.lost != takenOut {
				s.added = tm.addHelp(s.added, h, outcome)
			}
			return state{added: s.added, rolled: true}
		},
		End: func(s state, out *sim.Out) { tm.passOn(s.added, total, out) },
	}
	return model.KeyedBy(rule, "wounded helper", tm.helpKey(), h.laterKey())
}
