package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Extended makes a roll into several, towards a total.
type Extended struct {
	Target int  `required:"yes" range:"1..200" label:"successes needed" help:"The successes needed."`
	Rolls  *int `range:"1..100" label:"rolls allowed" help:"The most rolls allowed. Left out, it is Attribute + Skill, and one more for a Specialty."`
}

// extendedVars is the progress of an extended action.
type extendedVars struct {
	rolls, total sim.Var
	// anyExceptional is set by any exceptional roll, and fumbled by a dramatic failure, which ends the action.
	anyExceptional, fumbled sim.Var
	goingOn                 sim.Var
}

// parts lays out one teamwork roll after another. Each is a rule of its own, so
// the total so far does not multiply the helpers' states.
func (e *Extended) parts(
	t *model.Table, first firstRoll, primary basePool, results rollResults, successes sim.Var,
) []sim.Part {
	if first.opponent != nil {
		t.Forbid("action.extended",
			"an extended action is rolled towards a total, not against an opponent's roll; use resisted_by")
	}
	t.Use("action.extended.rolls")
	allowed := e.allowedRolls(primary)
	t.Show("extended", "%s in at most %s",
		model.Plural(e.Target, "success", "successes"), model.Plural(allowed, "roll", "rolls"))
	noteExtended(t, &first.team)

	v := extendedVars{
		rolls:          t.Counter("rolls", "rolls made"),
		total:          t.Scratch(0),
		anyExceptional: t.Scratch(0),
		fumbled:        t.Scratch(0),
		goingOn:        t.Scratch(1),
	}
	first.writes = v.recorded()
	first.report = v.record
	first.reportKey = "extended"
	t.Tell(v.total, "successes so far")
	parts := append([]sim.Part{sim.Block{Title: "roll", From: 1}}, first.parts(t)...)
	if allowed > 1 {
		decide := e.decideToGoOn(v)
		later := append(v.laterRoll(t, &first.team), decide)
		goOn := sim.Block{If: v.goingOn, Is: 1, Times: allowed - 1, Parts: later, Title: "roll", From: 2}
		parts = append(parts, decide, goOn)
	}
	return append(parts, e.finish(v, results, successes))
}

func (e *Extended) allowedRolls(primary basePool) int {
	if e.Rolls != nil {
		return *e.Rolls
	}
	allowed := primary.dots
	if primary.hasSpecialty {
		allowed++
	}
	return max(allowed, 1)
}

// recorded lists the variables that record writes.
func (v extendedVars) recorded() []sim.Var {
	return []sim.Var{v.total, v.anyExceptional, v.fumbled, v.rolls}
}

// record adds one roll to the progress.
func (v extendedVars) record(r rollOutcome, out *sim.Out) {
	out.Add(v.total, r.successes)
	out.Add(v.rolls, 1)
	out.SetIf(v.fumbled, r.dramatic)
	if r.exceptional {
		out.SetIf(v.anyExceptional, true)
	}
}

// laterRoll returns the rules for any roll after the first.
func (v extendedVars) laterRoll(t *model.Table, tm *team) []sim.Part {
	helpers, rule := tm.laterTurn(t)
	rule.Writes = v.recorded()
	rule.End = func(s turn, out *sim.Out) { v.record(tm.outcome(s), out) }
	return append(helpers, model.KeyedBy(rule, "later roll", tm.laterRuleKey(len(helpers) > 0)))
}

func (e *Extended) decideToGoOn(v extendedVars) sim.Part {
	rule := &sim.Single{
		Reads:  []sim.Var{v.total, v.fumbled},
		Writes: []sim.Var{v.goingOn},
		End: func(in sim.Values, _ int, out *sim.Out) {
			out.SetIf(v.goingOn, in.Get(v.total) < e.Target && !in.Is(v.fumbled))
		},
	}
	return model.KeyedBy(rule, "going on", e.Target)
}

// finish returns the rule that reports the whole action.
func (e *Extended) finish(v extendedVars, results rollResults, successes sim.Var) sim.Part {
	rule := &sim.Single{
		Reads:  []sim.Var{v.total, v.anyExceptional, v.fumbled},
		Writes: append(results.vars(), successes),
		End: func(in sim.Values, _ int, out *sim.Out) {
			won := in.Get(v.total) >= e.Target
			exceptional := won && in.Is(v.anyExceptional)
			results.set(out, rollOutcome{won: won, exceptional: exceptional, dramatic: in.Is(v.fumbled)})
			out.Set(successes, in.Get(v.total))
		},
	}
	return model.KeyedBy(rule, "extended result", e.Target)
}

// noteExtended gives the readings of an extended action that bear on this team.
func noteExtended(t *model.Table, tm *team) {
	readings := []string{"one exceptional roll makes a success exceptional"}
	if len(tm.helpers) > 0 {
		readings = append(readings, "the helpers roll before each roll")
	}
	makesEffort := func(r roller) bool { return r.Effort != NoEffort }
	if makesEffort(tm.lead) || slices.ContainsFunc(tm.helpers, makesEffort) || tm.opponentResists {
		readings = append(readings, "Willpower applies to the first roll")
	}
	t.Note("In an extended action %s.", model.JoinWords(readings, "and"))
}
