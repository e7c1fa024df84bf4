package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// helperFumbles is the result that some helper fails dramatically. An action has it only if one can.
const helperFumbles = "helper_dramatic_failure"

// firstHelp is the helpers' first rolls.
//
// Most helpers roll one after another in a shared rule. One with results of their own
// rolls before that, in a rule of their own: those results would multiply the shared rule's states.
type firstHelp struct {
	*team
	// total is that of the helpers who roll before the shared rule.
	total helpVars
	// sharing is the helpers in the shared rule, and spent the Willpower that they spend.
	sharing []helpRoll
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
	if tm.rollsInStretches() {
		help.declareTotal(t, slices.ContainsFunc(help.sharing, helpRoll.mayFumble))
		parts = append(parts, tm.stretchRules(help.sharing, help.total)...)
		help.sharing = nil
	}
	return append(parts, help.sharedRule(result))
}

// declareTotal gives the total the variables that it lacks, for a rule that adds to it.
func (f *firstHelp) declareTotal(t *model.Table, mayFumble bool) {
	if f.total.gained == sim.None && f.total.tally == nil {
		f.total = f.newHelpVars(t)
	}
	if f.total.fumbles == sim.None && mayFumble {
		f.total.fumbles = t.Scratch(0)
	}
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
	f.sharing = append(f.sharing, helpRoll{roller: &h, pool: h.withEffort, isOnTable: h.Rolled != ""})
	e := newEffort(t, h.Member, h.Effort)
	if h.Effort == Spend {
		f.spent = append(f.spent, e)
	}
}

func (f *firstHelp) sharedRule(result bonusVars) sim.Part {
	rule := f.inTurn(f.sharing, f.total)
	rule.Writes = []sim.Var{result.dice, result.successes, f.anyFumble}
	for _, e := range f.spent {
		rule.Writes = append(rule.Writes, e.writes()...)
	}
	rule.End = func(s helpSoFar, out *sim.Out) {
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
	}
	return model.KeyedBy(rule, "helpers", f.helpKey(), keysOf(f.sharing), len(f.spent))
}

// ownRule returns the rule for one helper's first roll, which adds to the totals.
func (f *firstHelp) ownRule(t *model.Table, h roller) sim.Part {
	f.declareTotal(t, h.canFumble(t))
	total := f.total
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
		Reads:  slices.Concat(e.reads(), []sim.Var{h.wounds, f.again}, total.tally),
		Writes: slices.Concat(e.writes(), []sim.Var{h.succeeds}, total.list()),
		Start: func(in sim.Values) state {
			s := state{before: total.tally.get(in), lost: in.Get(h.wounds)}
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
			f.passOn(added, total, out)
			if s.outcome > 0 {
				out.SetIf(h.succeeds, true)
			}
			e.settle(s.effort, s.outcome > 0, out)
		},
	}
	return model.KeyedBy(rule, "helper", f.helpKey(), h.key(e))
}
