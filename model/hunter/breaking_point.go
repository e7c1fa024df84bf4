package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// BreakingPoint is a trauma that every member faces.
type BreakingPoint struct {
	Cell `scope:"scenario"`
	Trauma
}

// Build implements [model.Action].
func (a *BreakingPoint) Build(t *model.Table) {
	group := groupLosses{
		anyone: t.Chance("anyone_loses", "someone loses Integrity", model.Bad,
			model.Short("someone loses Integrity"), model.Not("nobody loses Integrity")),
		dots: t.Counter("integrity_lost", "dots of Integrity that the group loses", model.Bad,
			model.Short("Integrity lost")),
	}
	noteCode(t, a.Rules)
	a.Rules.noteExceptional(t)
	checkRoles(t, a.Group, nil)
	noteUnhindered(t, a.Group)
	var firsts firstTimes
	causes := a.causes(t, "action", &firsts)
	for i := range a.Group {
		m := &a.Group[i]
		roll := a.rollFor(t, "action", m, a.Rules, causes)
		state := carryIntegrity(t, m, firsts)
		t.Add(a.rule(roll, state, declareBreakingResults(t, m.Name), group))
	}
}

// noteUnhindered says what on the group's sheets has no bearing on a breaking point.
func noteUnhindered(t *model.Table, group []Member) {
	noteKept(t, group, nil, nil)
	ignoreRolled(t, group, "a breaking point is rolled afresh")
	if slices.ContainsFunc(group, func(m Member) bool { return m.startingDamage() > 0 }) {
		t.Note("Wounds cost no dice at a breaking point.")
	}
}

// groupLosses is the results of a breaking point for the whole group.
type groupLosses struct{ anyone, dots sim.Var }

// breakingResults is the results of a breaking point for one member.
type breakingResults struct {
	loses, dramatic, exceptional sim.Var
	// Each kind of roll leaves the player a choice of Conditions.
	demoralized, guilty, stoic, addicted sim.Var
	after                                integrityResults
	beats                                sim.Var
}

func declareBreakingResults(t *model.Table, name string) breakingResults {
	of := model.Of(name)
	return breakingResults{
		loses: t.Chance("loses_integrity", name+" loses a dot of Integrity", of, model.Bad,
			model.Short("loses Integrity"), model.Not(name+" loses no Integrity")),
		dramatic: t.Chance("dramatic_failure", name+" fails dramatically",
			of, model.PartOf("loses_integrity"), model.Bad, model.Not(name+" does not fail dramatically")),
		exceptional: t.Chance("exceptional", name+" has an exceptional success", of,
			model.Short("exceptional success"), model.Not(name+" has no exceptional success")),
		demoralized: t.Chance("demoralized_or_violent", name+" becomes Demoralized or Violent", of, model.Bad,
			model.Short("Demoralized or Violent"), model.Not(name+" becomes neither Demoralized nor Violent")),
		guilty: t.Chance("guilty_shaken_or_spooked", name+" becomes Guilty, Shaken or Spooked", of, model.Bad,
			model.Short("Guilty, Shaken or Spooked"), model.Not(name+" does not become Guilty, Shaken or Spooked")),
		stoic: t.Chance("obsession_stoic_or_vendetta", name+" gains Obsession, Stoic or Vendetta", of,
			model.Short("Obsession, Stoic or Vendetta"), model.Not(name+" does not gain Obsession, Stoic or Vendetta")),
		addicted: t.Chance("addicted_or_obsession", name+" gains a persistent Addicted or Obsession", of,
			model.Short("Addicted or Obsession"), model.Not(name+" gains no persistent Addicted or Obsession")),
		after: declareIntegrityResults(t, name),
		beats: t.Counter("beats", name+"'s Beats", of, model.Short("Beats")),
	}
}

// condition returns the result for the Conditions that a roll leads to.
func (r breakingResults) condition(outcome int, exceptional bool) sim.Var {
	switch {
	case outcome == dramatic:
		return r.demoralized
	case outcome == 0:
		return r.guilty
	case exceptional:
		return r.addicted
	}
	return r.stoic
}

// rule returns one member's breaking point.
func (a *BreakingPoint) rule(roll breakingRoll, state integrityVars, own breakingResults, group groupLosses) sim.Part {
	writes := slices.Concat(
		[]sim.Var{own.demoralized, own.guilty, own.stoic, own.addicted},
		own.after.vars(),
		state.seen,
		[]sim.Var{own.loses, own.dramatic, own.exceptional, own.beats, group.anyone, group.dots},
		[]sim.Var{state.integrity, state.points, state.beats},
	)
	rule := &sim.Single{
		Reads:  append([]sim.Var{state.integrity, state.points}, state.seen...),
		Writes: writes,
		Roll:   func(in sim.Values) sim.Roll { return roll.at(in.Get(state.integrity), state.seen.get(in)) },
		End: func(in sim.Values, outcome int, out *sim.Out) {
			integrity := in.Get(state.integrity)
			seen := state.seen.get(in)
			state.seen.set(out, seen|roll.firsts)
			if !roll.applies(integrity, seen) {
				own.after.set(out, integrity)
				return
			}
			lost := integrityLost(outcome)
			own.after.set(out, integrity-lost)
			out.Add(state.integrity, -lost)
			out.Add(group.dots, lost)
			out.SetIf(own.loses, lost > 0)
			if lost > 0 {
				out.SetIf(group.anyone, true)
			}
			out.Add(own.beats, beatsEarned(outcome))
			out.Add(state.beats, beatsEarned(outcome))

			exceptional := outcome >= a.Rules.ExceptionalAt
			out.SetIf(own.dramatic, outcome == dramatic)
			out.SetIf(own.exceptional, exceptional)
			out.SetIf(own.condition(outcome, exceptional), true)
			if exceptional && in.Get(state.points) < state.most {
				out.Add(state.points, 1)
			}
		},
	}
	return model.KeyedBy(rule, "breaking point", roll.key(), state.most)
}
