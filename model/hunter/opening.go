package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Grades are the four ways in which a roll can come out.
type grades struct{ success, exceptional, failure, dramatic sim.Var }

func declareGrades(t *model.Table, what string) grades {
	return grades{
		t.Chance("success", what+" succeeds"),
		t.Chance("exceptional", what+" is an exceptional success", model.PartOf("success")),
		t.Chance("failure", what+" fails", model.Bad),
		t.Chance("dramatic_failure", what+" fails dramatically", model.PartOf("failure"), model.Mishap(model.LeadersRisk)),
	}
}

func (g grades) vars() []sim.Var { return []sim.Var{g.success, g.exceptional, g.failure, g.dramatic} }

func (g grades) set(out *sim.Out, r rolled) {
	out.SetIf(g.success, r.won)
	out.SetIf(g.exceptional, r.exceptional)
	out.SetIf(g.failure, !r.won)
	out.SetIf(g.dramatic, r.dramatic)
}

// rolled is how the primary's first roll came out.
type rolled struct {
	won, exceptional, dramatic bool
	successes                  int
}

// An opening is an action's first teamwork roll, the only one that Willpower applies to.
type opening struct {
	crew
	// effort is the primary's.
	effort string
	// bonusDice reports what the helpers add.
	bonusDice bool
	// doomed makes the primary fail without a roll.
	doomed bool
	// penalty is dice off the primary's roll, once the variable repeated is set.
	repeated sim.Var
	penalty  int
	// report gives the roll's results, in writes.
	writes []sim.Var
	report func(rolled, *sim.Out)
}

type openingState struct {
	turn
	// ours is the primary's stake, and theirs the opponent's.
	ours, theirs stake
}

// rules returns the helpers' rolls and then the primary's. They are apart so that
// the dice added, which are reported, do not multiply the states of the contest.
func (o opening) rules(t *model.Table) []sim.Part {
	c, e := &o.crew, newEffort(t, o.lead.Member, o.effort)
	var bonus, added sim.Var
	if o.bonusDice {
		bonus = t.Counter("bonus_dice", "dice that the helpers add, less their penalties")
	}
	if c.rules.HelpersAdd == "successes" {
		added = t.Scratch(0)
	}
	reads := []sim.Var{bonus, added, o.repeated, c.foe.woundable()}
	return append(c.helping(t, bonus, added), &sim.Rule[openingState]{
		Reads:  slices.Concat(e.reads(), c.against.reads(), reads),
		Writes: slices.Concat(e.writes(), c.against.writes(), o.writes),
		Start: func(in sim.Values) openingState {
			s := o.start(in, e)
			s.boost = boost{int16(in.Get(bonus)), int16(in.Get(added))}
			return s
		},
		Roll: func(s openingState) sim.Roll {
			if o.doomed {
				return sim.Roll{}
			}
			return c.roll(s.turn)
		},
		Next: func(s openingState, outcome int) openingState {
			s.turn = c.next(s.turn, outcome)
			return s
		},
		End: func(s openingState, out *sim.Out) {
			e.settle(s.ours, s.won, out)
			c.against.settle(s.theirs, !s.won, out)
			lostRisk := !s.won && s.ours.made && o.effort == Risk
			o.report(rolled{s.won, c.exceptional(s.turn), s.fumbled || lostRisk, int(s.successes)}, out)
		},
	})
}

// start returns the primary's roll before any help.
func (o *opening) start(in sim.Values, e effort) openingState {
	s := openingState{ours: e.stake(in)}
	if !o.doomed {
		s.theirs = o.against.stake(in)
	}
	s.turn = turn{
		phase:     leading,
		pushed:    s.ours.made,
		foePushed: s.theirs.made,
		wounds:    o.foe.wounds(in.Get(o.foe.woundable())),
	}
	if in.Is(o.repeated) {
		s.penalty -= int8(o.penalty)
	}
	if o.resists && s.theirs.made {
		s.penalty -= willpowerToResist
	}
	return s
}
