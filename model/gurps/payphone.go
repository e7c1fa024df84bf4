package gurps

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Payphone is a frantic search for a phone.
type Payphone struct {
	Effort
	Minutes *int `range:"1..1000" help:"The minutes there are, a roll for each. Left out, time does not matter and one is always found."`
}

// Build implements [model.Action].
func (a *Payphone) Build(t *model.Table) {
	const label = "a phone is found"
	if a.Minutes == nil {
		t.Note("When time does not matter, a payphone is found without a roll. Give minutes for a search in a hurry.")
		t.Idle("there is no roll", "action")
		t.Holds("found", label)
		return
	}
	c := a.test(t, byActor, skill(t, "urban_survival")).searching(t)
	c.repeated = true
	t.Use("action.minutes")
	found := t.Chance("found", label+" within "+model.Plural(*a.Minutes, "minute", "minutes"))
	minutes, spent := t.Measure("minutes", "minutes of searching", model.Bad), t.Scratch(0)
	var uses []sim.Var
	members := a.involved(t, byActor)
	for i := range members {
		m := &members[i]
		t.Use(m.Path("serendipity"))
		if m.Serendipity > 0 {
			uses = append(uses, carryUses(t, m, "serendipity", m.Serendipity))
			t.Note("A use of %s's Serendipity finds a phone at once.", m.Name)
		}
	}
	t.Add(&sim.Single{Reads: uses, Writes: append(uses, found), End: func(in sim.Values, _ int, out *sim.Out) {
		if i := slices.IndexFunc(uses, in.Is); i >= 0 {
			out.Add(uses[i], -1)
			out.SetIf(found, true)
		}
	}}, sim.Block{If: found, Is: 0, Times: *a.Minutes, Parts: []sim.Part{c.rule(t, []sim.Var{found, spent}, func(v verdict, out *sim.Out) {
		out.Add(spent, 1)
		out.SetIf(found, v.passed)
	})}}, &sim.Single{Reads: []sim.Var{found, spent}, Writes: []sim.Var{minutes}, End: func(in sim.Values, _ int, out *sim.Out) {
		if in.Is(found) {
			out.Set(minutes, in.Get(spent))
		}
	}})
}
