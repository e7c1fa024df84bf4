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
	for i := range a.Group {
		t.Add(a.faces(t, &a.Group[i], anyone, total))
	}
}

func (a *BreakingPoint) faces(t *model.Table, m *Member, anyone, total sim.Var) sim.Part {
	o := a.ordeal(t, "action", m, a.Rules)
	soul, of, name := carrySoul(t, m, o.firsts != 0), model.Of(m.Name), m.Name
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
		Reads: []sim.Var{soul.integrity, soul.seen, soul.points},
		Writes: slices.Concat(conditions, after.vars(),
			[]sim.Var{loses, fumbles, shines, beats, anyone, total, soul.integrity, soul.seen, soul.points, soul.beats}),
		Roll: func(in sim.Values) sim.Roll { return o.roll(in.Get(soul.integrity), in.Get(soul.seen)) },
		End: func(in sim.Values, outcome int, out *sim.Out) {
			integrity, seen := in.Get(soul.integrity), in.Get(soul.seen)
			out.Set(soul.seen, seen|o.firsts)
			if o.level(seen) > integrity {
				after.set(out, integrity)
				return
			}
			lost, earned := toll(outcome)
			exceptional := outcome >= a.Rules.ExceptionalAt
			after.set(out, integrity-lost)
			out.Add(soul.integrity, -lost)
			out.Add(total, lost)
			out.Add(beats, earned)
			out.Add(soul.beats, earned)
			out.Set(loses, lost)
			out.SetIf(fumbles, outcome == dramatic)
			out.SetIf(shines, exceptional)
			out.SetIf(conditions[min(outcome, 1)+1+sim.Bit(exceptional)], true)
			out.Add(soul.points, sim.Bit(exceptional && in.Get(soul.points) < soul.most))
			if lost > 0 {
				out.SetIf(anyone, true)
			}
		},
	}
}
