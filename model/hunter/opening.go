package hunter

import (
	"slices"

	"teamodds/model"
	"teamodds/sim"
)

// Grades are the four ways in which a roll can come out.
type grades struct{ success, exceptional, failure, dramatic sim.Var }

func declareGrades(t *model.Table, what string) grades {
	return grades{
		t.Chance("success", what+" succeeds"),
		t.Chance("exceptional", what+" is an exceptional success", model.PartOf("success")),
		t.Chance("failure", what+" fails", model.Bad),
		t.Chance("dramatic_failure", what+" fails dramatically", model.PartOf("failure"), model.Bad),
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
	stake
}

func (o opening) rules(t *model.Table) []sim.Part {
	var parts []sim.Part
	var bonus, fumbled, gained, fumbles sim.Var
	if o.bonusDice {
		bonus = t.Measure("bonus_dice", "dice that the helpers add, less their penalties")
	}
	if slices.ContainsFunc(o.helpers, func(h roller) bool { return h.canFumble(t) }) {
		fumbled = t.Chance("helper_dramatic_failure", "some helper fails dramatically", model.Bad)
	}
	c := o.crew
	c.helpers = nil
	var spenders []effort
	writes := []sim.Var{bonus, fumbled}
	for _, h := range o.helpers {
		if !h.apart(t) {
			if spent := newEffort(t, h.Member, h.Effort); h.Effort == Spend {
				spenders, writes = append(spenders, spent), append(writes, spent.writes()...)
			}
			h.plain = h.pushed
			c.helpers = append(c.helpers, h)
			continue
		}
		if gained == sim.None {
			gained = t.Scratch(0)
		}
		if fumbles == sim.None && h.canFumble(t) {
			fumbles = t.Scratch(0)
		}
		parts = append(parts, c.rollApart(t, h, gained, fumbles))
	}
	e := newEffort(t, c.lead.Member, o.effort)
	return append(parts, &sim.Rule[openingState]{
		Reads:  append(e.reads(), gained, fumbles, o.repeated, c.foe.woundable()),
		Writes: slices.Concat(o.writes, e.writes(), writes),
		Start: func(in sim.Values) openingState {
			stake := e.stake(in)
			return openingState{c.begin(turn{
				help:    c.capped(help{int16(in.Get(gained)), int16(in.Get(fumbles))}),
				pushed:  stake.made,
				opening: true,
				penalty: int8(-o.penalty * sim.Bit(in.Is(o.repeated))),
				wounds:  c.foe.wounds(in.Get(c.foe.woundable())),
			}), stake}
		},
		Roll: func(s openingState) sim.Roll {
			if o.doomed && s.phase == leading {
				return sim.Roll{}
			}
			return c.roll(s.turn)
		},
		Next: func(s openingState, outcome int) openingState { return openingState{c.next(s.turn, outcome), s.stake} },
		End: func(s openingState, out *sim.Out) {
			dice, _ := c.bonus(s.help)
			out.Set(bonus, dice)
			out.SetIf(fumbled, s.help.fumbles > 0)
			e.settle(s.stake, s.won, out)
			for _, spent := range spenders {
				spent.settle(stake{made: true}, true, out)
			}
			lostRisk := !s.won && s.made && o.effort == Risk
			o.report(rolled{s.won, c.exceptional(s.turn), s.fumbled || lostRisk, int(s.successes)}, out)
		},
	})
}
