package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// help is what the helpers who have rolled so far add up to.
type help struct{ gained, fumbles int16 }

// helped adds one helper's outcome.
func (c *crew) helped(sofar help, h *roller, outcome int) help {
	if outcome == dramatic {
		sofar.fumbles++
	} else if h.succeeds == sim.None {
		sofar.gained += int16(outcome * *c.rules.DicePerSuccess)
	}
	return c.capped(sofar)
}

func (c *crew) capped(h help) help {
	if most := c.rules.MaxBonusDice; most != nil {
		h.gained = min(h.gained, int16(*most))
	}
	return h
}

// A boost is what help gives the primary: dice for the pool, and successes for the result.
type boost struct{ dice, successes int16 }

func (c *crew) boost(h help) boost {
	lost := h.fumbles * int16(*c.rules.DramaticFailurePenalty)
	if c.rules.HelpersAdd == "successes" {
		return boost{-lost, h.gained}
	}
	return boost{dice: h.gained - lost}
}

// helping returns the rules of the helpers' first rolls, which set bonus and added to their boost.
func (c *crew) helping(t *model.Table, bonus, added sim.Var) (parts []sim.Part) {
	var fumbled, gained, fumbles sim.Var
	if slices.ContainsFunc(c.helpers, func(h roller) bool { return h.canFumble(t) }) {
		fumbled = t.Chance("helper_dramatic_failure", "some helper fails dramatically", model.Mishap(model.HelpersRisk))
	}
	var together []roller
	var spenders []effort
	writes := []sim.Var{bonus, added, fumbled}
	for _, h := range c.helpers {
		if !h.apart(t) {
			if spent := newEffort(t, h.Member, h.Effort); h.Effort == Spend {
				spenders, writes = append(spenders, spent), append(writes, spent.writes()...)
			}
			together = append(together, h)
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
	if len(c.helpers) == 0 {
		return nil
	}
	type state struct {
		rolled int32
		help   help
	}
	rolls := make([]sim.Roll, len(together)+1)
	for i, h := range together {
		rolls[i] = h.roll(h.pushed.Roll())
	}
	return append(parts, &sim.Rule[state]{
		Reads:  []sim.Var{gained, fumbles},
		Writes: writes,
		Start: func(in sim.Values) state {
			return state{help: c.capped(help{int16(in.Get(gained)), int16(in.Get(fumbles))})}
		},
		Roll: func(s state) sim.Roll { return rolls[s.rolled] },
		Next: func(s state, outcome int) state {
			return state{s.rolled + 1, c.helped(s.help, &together[s.rolled], outcome)}
		},
		End: func(s state, out *sim.Out) {
			out.Set(bonus, int(c.boost(s.help).dice))
			out.Set(added, int(c.boost(s.help).successes))
			out.SetIf(fumbled, s.help.fumbles > 0)
			for _, spent := range spenders {
				spent.settle(stake{made: true}, true, out)
			}
		},
	})
}

// apart reports whether a helper has results of their own, and so rolls in a
// rule of their own. In the shared rule, those results would multiply its states.
// Outside a mission a point spent is certain, and no such result.
func (r *roller) apart(t *model.Table) bool {
	return r.Effort == Risk || r.Effort == Spend && t.InMission() || r.succeeds != sim.None
}

// rollApart returns the rule for such a helper's first roll, which adds to the totals.
func (c *crew) rollApart(t *model.Table, h roller, gained, fumbles sim.Var) sim.Part {
	e := newEffort(t, h.Member, h.Effort)
	type state struct {
		stake
		rolled  bool
		outcome int
	}
	return &sim.Rule[state]{
		Reads:  e.reads(),
		Writes: append(e.writes(), gained, fumbles, h.succeeds),
		Start:  func(in sim.Values) state { return state{stake: e.stake(in)} },
		Roll: func(s state) sim.Roll {
			if s.rolled {
				return sim.Roll{}
			}
			return h.roll(h.pool(s.made).Roll())
		},
		Next: func(s state, outcome int) state {
			if outcome == 0 && s.made && h.Effort == Risk {
				outcome = dramatic
			}
			return state{s.stake, true, outcome}
		},
		End: func(s state, out *sim.Out) {
			added := c.helped(help{}, &h, s.outcome)
			out.Add(gained, int(added.gained))
			if added.fumbles > 0 {
				out.Add(fumbles, 1)
			}
			if s.outcome > 0 {
				out.SetIf(h.succeeds, true)
			}
			e.settle(s.stake, s.outcome > 0, out)
		},
	}
}
