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
	anyone := t.Chance("anyone_loses", "someone loses Integrity", model.Bad)
	total := t.Counter("integrity_lost", "dots of Integrity that the group loses", model.Bad)
	noteCode(t, a.Rules)
	a.Rules.noteExceptional(t)
	checkRoles(t, a.Group, nil)
	var firsts firstTimes
	causes := a.causes(t, "action", &firsts)
	for i := range a.Group {
		m := &a.Group[i]
		o := a.ordeal(t, "action", m, a.Rules, causes)
		t.Add(a.faces(t, o, carryConscience(t, m, firsts), anyone, total))
	}
}

func (a *BreakingPoint) faces(t *model.Table, o ordeal, state conscience, anyone, total sim.Var) sim.Part {
	name := o.who
	of := model.Of(name)
	loses := t.Chance("loses_integrity", name+" loses a dot of Integrity", of, model.Bad)
	fumbles := t.Chance("dramatic_failure", name+" fails dramatically", of, model.PartOf("loses_integrity"), model.Bad)
	shines := t.Chance("exceptional", name+" has an exceptional success", of)
	// From the worst roll to the best. Within each, the player chooses.
	conditions := []sim.Var{
		t.Chance("demoralized_or_violent", name+" becomes Demoralized or Violent", of, model.Bad),
		t.Chance("guilty_shaken_or_spooked", name+" becomes Guilty, Shaken or Spooked", of, model.Bad),
		t.Chance("obsession_stoic_or_vendetta", name+" gains Obsession, Stoic or Vendetta", of),
		t.Chance("addicted_or_obsession", name+" gains a persistent Addicted or Obsession", of),
	}
	after := declareStanding(t, name)
	beats := t.Counter("beats", name+"'s Beats", of)
	return &sim.Single{
		Reads: append([]sim.Var{state.integrity, state.points}, state.seen...),
		Writes: slices.Concat(conditions, after.vars(), state.seen,
			[]sim.Var{loses, fumbles, shines, beats, anyone, total, state.integrity, state.points, state.beats}),
		Roll: func(in sim.Values) sim.Roll { return o.roll(in.Get(state.integrity), state.seen.get(in)) },
		End: func(in sim.Values, outcome int, out *sim.Out) {
			integrity, seen := in.Get(state.integrity), state.seen.get(in)
			state.seen.set(out, seen|o.firsts)
			if o.level(seen) > integrity {
				after.set(out, integrity)
				return
			}
			lost, earned := toll(outcome)
			exceptional := outcome >= a.Rules.ExceptionalAt
			after.set(out, integrity-lost)
			out.Add(state.integrity, -lost)
			out.Add(total, lost)
			out.Add(beats, earned)
			out.Add(state.beats, earned)
			out.Set(loses, lost)
			out.SetIf(fumbles, outcome == dramatic)
			out.SetIf(shines, exceptional)
			out.SetIf(conditions[min(outcome, 1)+1+sim.Bit(exceptional)], true)
			out.Add(state.points, sim.Bit(exceptional && in.Get(state.points) < state.most))
			if lost > 0 {
				out.SetIf(anyone, true)
			}
		},
	}
}
