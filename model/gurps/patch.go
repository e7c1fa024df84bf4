package gurps

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Patch connects unlike communicators.
type Patch struct {
	Effort
	By              string `words:"assistance,gadgeteer" default:"assistance" label:"way of patching" help:"An Assistance Roll at +5, or a wire rat's Electronics Operation."`
	EarlierRequests int    `range:"0..20" default:"0" help:"Assistance requests made already, each −1. A mission counts on from there."`
	Betrayal
}

const maxRank = 8

// assistanceAtRank is the number that an Assistance Roll is against, for each Rank from 0.
var assistanceAtRank = [maxRank + 1]int{3, 5, 7, 9, 10, 11, 12, 13, 14}

// Build implements [model.Action].
func (a *Patch) Build(t *model.Table) {
	made := t.Chance("success", "the patch is made")
	patched := carryPatch(t)
	t.Use("action.by")
	t.UseIf(a.By != "gadgeteer", "nobody asks for Assistance", "action.earlier_requests")
	var roll *squadRoll
	if a.By == "gadgeteer" {
		roll = a.squadRoll(t, byActor, skill(t, "communications"))
	} else {
		roll = a.assistanceRoll(t)
		a.countRequest(t, roll)
	}
	phones := a.phoneMishap(t, roll)
	roll.playOnce(t, append(phones.writes(), made, patched), "patch", func(o outcome, out *sim.Out) {
		phones.report(o, out)
		if o.passed {
			out.SetIf(made, true)
			out.SetIf(patched, true)
		}
	})
}

// carryPatch returns whether a patch has been made in this episode.
func carryPatch(t *model.Table) sim.Var {
	patched := t.Carry(model.Carried{Key: "patched", Flag: true})
	t.Reset(patched, model.Episode)
	return patched
}

// teamRank returns the highest Rank in the squad, plus a fifth of the others' sum.
func (a *Patch) teamRank(t *model.Table) int {
	var highest, total int
	for _, m := range a.Group {
		rank := m.Traits["rank"]
		if rank > maxRank {
			t.Forbid(m.Path("traits.rank"), "Rank goes up to %d", maxRank)
		}
		highest = max(highest, rank)
		total += rank
	}
	return min(highest+(total-highest)/5, maxRank)
}

// assistanceRoll returns the one roll that the actor makes at the team's Rank.
func (a *Patch) assistanceRoll(t *model.Table) *squadRoll {
	rank := a.teamRank(t)
	target := model.Sum{}.With("Assistance at Rank "+model.Number(rank)+":", assistanceAtRank[rank])
	target = target.Plus("patch", 5).Plus("earlier requests", -a.EarlierRequests)
	if a.GroupRoll != byActor {
		t.Overrule("the team asks once", "action.group_roll")
	}
	asking := a.Effort
	asking.GroupRoll = byActor
	return asking.squadRoll(t, byActor, func(*Member) level {
		return level{Sum: target, trained: true, known: true}
	})
}

// countRequest adds this request to those of the episode. The roll takes −1 for each earlier
// one beyond EarlierRequests, which its target number allows for already.
func (a *Patch) countRequest(t *model.Table, roll *squadRoll) {
	requests := t.Carry(model.Carried{Key: "assistance_requests", Label: "Assistance requests made"})
	t.Reset(requests, model.Episode)
	if roll.bonus == sim.None {
		roll.bonus = t.Scratch(0)
	}
	rule := &sim.Single{
		Reads:  []sim.Var{requests},
		Writes: []sim.Var{requests, roll.bonus},
		End: func(in sim.Values, _ int, out *sim.Out) {
			earlier := max(in.Get(requests), a.EarlierRequests)
			out.Add(roll.bonus, a.EarlierRequests-earlier)
			out.Set(requests, earlier+1)
		},
	}
	t.Add(model.KeyedBy(rule, "request", a.EarlierRequests))
}
