package gurps

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Patch connects unlike communicators.
type Patch struct {
	Effort
	By              string `words:"assistance,gadgeteer" default:"assistance" help:"An Assistance Roll at +5, or a wire rat's Electronics Operation."`
	EarlierRequests int    `range:"0..20" default:"0" help:"Assistance requests made already, each −1. A mission counts on from there."`
	Betrayal
}

// assistance is the Assistance Roll for each Rank.
var assistance = [...]int{3, 5, 7, 9, 10, 11, 12, 13, 14}

// Build implements [model.Action].
func (a *Patch) Build(t *model.Table) {
	success, patched := t.Chance("success", "the patch is made"), carryPatch(t)
	t.Use("action.by")
	t.UseIf(a.By != "gadgeteer", "nobody asks for Assistance", "action.earlier_requests")
	var c *test
	if a.By == "gadgeteer" {
		c = a.test(t, byActor, skill(t, "communications"))
	} else {
		c = a.request(t)
	}
	phones, betrays := a.betrayal(t, c)
	c.add(t, append(phones, success, patched), func(v verdict, out *sim.Out) {
		if betrays(v, out); v.passed {
			out.SetIf(success, true)
			out.SetIf(patched, true)
		}
	})
}

// request returns an Assistance Roll at the team's Rank.
func (a *Patch) request(t *model.Table) *test {
	highest, all := 0, 0
	for _, m := range a.Group {
		if m.Traits["rank"] >= len(assistance) {
			t.Forbid(m.Path("traits.rank"), "Rank goes up to %d", len(assistance)-1)
		}
		highest, all = max(highest, m.Traits["rank"]), all+m.Traits["rank"]
	}
	rank := min(highest+(all-highest)/5, len(assistance)-1)
	asking := a.Effort
	asking.GroupRoll = byActor // the team asks once
	if a.GroupRoll != byActor {
		t.Overrule("the team asks once", "action.group_roll")
	}
	c := asking.test(t, byActor, func(*Member) level {
		sum := model.Sum{}.With("Assistance at Rank "+model.Number(rank)+":", assistance[rank])
		return level{Sum: sum.Plus("patch", 5).Plus("earlier requests", -a.EarlierRequests), trained: true, known: true}
	})
	requests := t.Carry(model.Carried{Key: "assistance_requests", Label: "Assistance requests made"})
	t.Reset(requests, model.Episode)
	if c.bonus == sim.None {
		c.bonus = t.Scratch(0)
	}
	t.Add(&sim.Single{Reads: []sim.Var{requests}, Writes: []sim.Var{requests, c.bonus}, End: func(in sim.Values, _ int, out *sim.Out) {
		out.Add(c.bonus, -max(in.Get(requests)-a.EarlierRequests, 0))
		out.Set(requests, max(in.Get(requests), a.EarlierRequests)+1)
	}})
	return c
}
