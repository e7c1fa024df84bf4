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
	short := model.Short("finding a phone")
	if a.Minutes == nil {
		t.Note("When time does not matter, a payphone is found without a roll. Give minutes for a search in a hurry.")
		t.Idle("there is no roll", "action")
		t.Holds("found", label, short)
		return
	}
	t.Use("action.minutes")
	roll := a.squadRoll(t, byActor, skill(t, "urban_survival"))
	roll.makeSearch(t)
	roll.repeated = true
	found := t.Chance("found", label+" within "+model.Plural(*a.Minutes, "minute", "minutes"), short)
	minutes := t.Measure("minutes", "minutes of searching", model.Bad)
	searched := t.Scratch(0)

	t.Add(a.serendipity(t, found))
	searchAMinute := roll.rules(t, []sim.Var{found, searched}, "payphone", func(o outcome, out *sim.Out) {
		out.Add(searched, 1)
		out.SetIf(found, o.passed)
	})
	t.Add(sim.Block{If: found, Is: 0, Times: *a.Minutes, Parts: searchAMinute, Title: "minute", From: 1})
	// The time is reported only for a search that finds a phone.
	rule := &sim.Single{
		Reads:  []sim.Var{found, searched},
		Writes: []sim.Var{minutes},
		End: func(in sim.Values, _ int, out *sim.Out) {
			if in.Is(found) {
				out.Set(minutes, in.Get(searched))
			}
		},
	}
	t.Add(model.KeyedBy(rule, "minutes"))
}

// serendipity returns the rule by which the first searcher with a use of Serendipity left finds a phone at once.
func (a *Payphone) serendipity(t *model.Table, found sim.Var) sim.Part {
	var usesLeft []sim.Var
	for _, m := range a.involved(t, byActor) {
		t.Use(m.Path("serendipity"))
		if m.Serendipity > 0 {
			usesLeft = append(usesLeft, carryUses(t, &m, "serendipity", m.Serendipity))
			t.Note("A use of %s's Serendipity finds a phone at once.", m.Name)
		}
	}
	rule := &sim.Single{
		Reads:  usesLeft,
		Writes: append(slices.Clone(usesLeft), found),
		End: func(in sim.Values, _ int, out *sim.Out) {
			if i := slices.IndexFunc(usesLeft, in.Is); i >= 0 {
				out.Add(usesLeft[i], -1)
				out.SetIf(found, true)
			}
		},
	}
	return model.KeyedBy(rule, "serendipity")
}
