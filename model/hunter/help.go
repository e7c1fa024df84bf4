package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// helperFumbles is the result that some helper fails dramatically. An action has it only if one can.
const helperFumbles = "helper_dramatic_failure"

// helpTotal is what the helpers who have rolled so far add up to. It has no padding, and so is quick to hash.
type helpTotal struct {
	// tally takes the place of gained where a formula gives the bonus dice.
	tally           tally
	gained, fumbles int32
}

// addHelp adds one helper's outcome.
func (tm *team) addHelp(total helpTotal, h *roller, outcome int) helpTotal {
	if outcome == dramatic {
		total.fumbles++
	}
	switch {
	case h.succeeds != sim.None: // the role adds no dice
	case tm.formula != nil:
		total.tally = tm.formula.add(total.tally, outcome)
	case outcome != dramatic:
		total.gained += int32(outcome * *tm.rules.DicePerSuccess)
	}
	return tm.capped(total)
}

func (tm *team) capped(total helpTotal) helpTotal {
	if most := tm.rules.MaxBonusDice; most != nil {
		total.gained = min(total.gained, int32(*most))
	}
	return total
}

// A bonus is what help gives the primary: dice for the pool, and successes for the result.
type bonus struct{ dice, successes int16 }

// bonusVars holds the bonus for the first roll.
type bonusVars struct{ dice, successes sim.Var }

// set returns the rules that give the variables a bonus.
func (v bonusVars) set(b bonus) []sim.Part {
	parts := []sim.Part{sim.Set{Var: v.dice, To: int(b.dice)}}
	if v.successes != sim.None {
		parts = append(parts, sim.Set{Var: v.successes, To: int(b.successes)})
	}
	return parts
}

func (tm *team) bonus(total helpTotal) (bonus, error) {
	if tm.formula != nil {
		dice, err := tm.formula.dice(total)
		return bonus{dice: dice}, err
	}
	gained := int16(total.gained)
	lost := int16(total.fumbles) * int16(*tm.rules.DramaticFailurePenalty)
	if tm.rules.HelpersAdd == "successes" {
		return bonus{dice: -lost, successes: gained}, nil
	}
	return bonus{dice: gained - lost}, nil
}

// firstHelp is the helpers' first rolls.
//
// Most helpers roll one after another in a shared rule. One with results of their own
// rolls before that, in a rule of their own: those results would multiply the shared rule's states.
type firstHelp struct {
	*team
	// gained and fumbles total the helpers who roll in their own rules. With a formula, tally replaces gained.
	gained, fumbles sim.Var
	tally           tallyVars
	// sharing is the helpers in the shared rule, keys their rolls, and spent the Willpower that they spend.
	sharing []roller
	keys    []rollKey
	spent   []effort
	// anyFumble is the result that some helper fails dramatically.
	anyFumble sim.Var
}

// firstHelpRules returns the rules of the helpers' first rolls, which set the bonus.
func (tm *team) firstHelpRules(t *model.Table, result bonusVars) []sim.Part {
	if len(tm.helpers) == 0 {
		return nil
	}
	help := firstHelp{team: tm}
	if slices.ContainsFunc(tm.helpers, func(h roller) bool { return h.canFumble(t) }) {
		help.anyFumble = t.Chance(helperFumbles, "some helper fails dramatically",
			model.Mishap(model.HelpersRisk),
			model.Short("a helper's dramatic failure"), model.Not("no helper fails dramatically"))
	}
	var parts []sim.Part
	for _, h := range tm.helpers {
		if h.hasOwnResults(t) {
			parts = append(parts, help.ownRule(t, h))
		} else {
			help.share(t, h)
		}
	}
	return append(parts, help.sharedRule(result))
}

// hasOwnResults reports whether a helper's roll bears on more than the bonus, or depends on what came before.
// Outside a mission a point spent is certain, and so no such result.
func (r *roller) hasOwnResults(t *model.Table) bool {
	mayRunOut := r.Effort == Spend && t.InMission()
	poolMayChange := r.wounds != sim.None || r.Rolled != "" && t.Again() != sim.None
	return r.Effort == Risk || mayRunOut || r.succeeds != sim.None || poolMayChange
}

// afterEffort returns what a helper's outcome counts as, once their effort is made.
func (r *roller) afterEffort(outcome int) int {
	if outcome == 0 && r.Effort == Risk {
		return dramatic
	}
	return outcome
}

// share puts a helper in the shared rule.
func (f *firstHelp) share(t *model.Table, h roller) {
	f.sharing = append(f.sharing, h)
	e := newEffort(t, h.Member, h.Effort)
	f.keys = append(f.keys, h.key(e))
	if h.Effort == Spend {
		f.spent = append(f.spent, e)
	}
}

func (f *firstHelp) sharedRule(result bonusVars) sim.Part {
	writes := []sim.Var{result.dice, result.successes, f.anyFumble}
	for _, e := range f.spent {
		writes = append(writes, e.writes()...)
	}
	var rolls []sim.Roll
	for _, h := range f.sharing {
		if h.Rolled != "" {
			rolls = append(rolls, h.onTable())
		} else {
			rolls = append(rolls, h.roll(h.withEffort))
		}
	}
	type state struct {
		total  helpTotal
		rolled int32
	}
	rule := &sim.Rule[state]{
		Reads:  append([]sim.Var{f.gained, f.fumbles}, f.tally...),
		Writes: writes,
		Start: func(in sim.Values) state {
			total := helpTotal{gained: int32(in.Get(f.gained)), fumbles: int32(in.Get(f.fumbles))}
			total.tally = f.tally.get(in)
			return state{total: f.capped(total)}
		},
		Roll: func(s state) sim.Roll {
			if int(s.rolled) == len(rolls) {
				return sim.Roll{}
			}
			return rolls[s.rolled]
		},
		Next: func(s state, outcome int) state {
			s.total = f.addHelp(s.total, &f.sharing[s.rolled], outcome)
			s.rolled++
			return s
		},
		End: func(s state, out *sim.Out) {
			given, err := f.bonus(s.total)
			if err != nil {
				out.Fail(model.InputError{Path: bonusDicePath, Err: err})
			}
			out.Set(result.dice, int(given.dice))
			out.Set(result.successes, int(given.successes))
			out.SetIf(f.anyFumble, s.total.fumbles > 0)
			for _, e := range f.spent {
				e.settle(effortState{made: true}, true, out)
			}
		},
	}
	return keyedBy(rule, "helpers", f.helpKey(), f.keys)
}

// ownRule returns the rule for one helper's first roll, which adds to the totals.
func (f *firstHelp) ownRule(t *model.Table, h roller) sim.Part {
	if f.formula == nil && f.gained == sim.None {
		f.gained = t.Scratch(0)
	}
	if f.formula != nil && f.tally == nil {
		f.tally = f.formula.newVars(t, len(f.helpers))
	}
	if f.fumbles == sim.None && h.canFumble(t) {
		f.fumbles = t.Scratch(0)
	}
	e := newEffort(t, h.Member, h.Effort)
	type state struct {
		before tally
		effort effortState
		// lost is the dice that new wounds cost.
		lost            int
		onTable, rolled bool
		outcome         int
	}
	rule := &sim.Rule[state]{
		Reads:  slices.Concat(e.reads(), []sim.Var{h.wounds, f.again}, f.tally),
		Writes: slices.Concat(e.writes(), []sim.Var{f.gained, f.fumbles, h.succeeds}, f.tally),
		Start: func(in sim.Values) state {
			s := state{before: f.tally.get(in), lost: in.Get(h.wounds)}
			if s.lost != takenOut {
				s.effort = e.begin(in)
				s.onTable = h.Rolled != "" && !in.Is(f.again)
			}
			return s
		},
		Roll: func(s state) sim.Roll {
			switch {
			case s.rolled:
				return sim.Roll{}
			case s.onTable:
				return h.onTable()
			}
			return h.woundedRoll(h.pool(s.effort.made), s.lost)
		},
		Next: func(s state, outcome int) state {
			if s.effort.made {
				outcome = h.afterEffort(outcome)
			}
			s.rolled = true
			s.outcome = outcome
			return s
		},
		End: func(s state, out *sim.Out) {
			added := helpTotal{tally: s.before}
			if s.lost != takenOut {
				added = f.addHelp(added, &h, s.outcome)
			}
			f.tally.set(out, added.tally)
			out.Add(f.gained, int(added.gained))
			if added.fumbles > 0 {
				out.Add(f.fumbles, 1)
			}
			if s.outcome > 0 {
				out.SetIf(h.succeeds, true)
			}
			e.settle(s.effort, s.outcome > 0, out)
		},
	}
	return keyedBy(rule, "helper", f.helpKey(), h.key(e))
}
