package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// notAttempted is the result that what came before rules out a step's roll.
const notAttempted = "not_attempted"

// ifAble runs some rules if able holds of the variables that it reads, and otherwise sets two results.
// key is all that able depends on.
func ifAble(
	reads []sim.Var, able func(sim.Values) bool, key any, unable, failure sim.Var, parts []sim.Part,
) []sim.Part {
	check := &sim.Single{
		Reads:  reads,
		Writes: []sim.Var{unable, failure},
		End: func(in sim.Values, _ int, out *sim.Out) {
			out.SetIf(unable, !able(in))
			out.SetIf(failure, !able(in))
		},
	}
	return []sim.Part{model.KeyedBy(check, "able", key), sim.Block{If: unable, Is: 0, Parts: parts}}
}

// ifAttempted runs a Tactic only if its primary can risk Willpower, and enough of the cell are standing.
func (a *Tactic) ifAttempted(t *model.Table, tm *team, failure sim.Var, parts []sim.Part) []sim.Part {
	lead := tm.lead.Member
	if lead.Risked {
		lead.reopenRisk(t, carryWillpower(t, lead).risked)
	}
	if !t.InMission() {
		lead.checkCanLeadTactic(t)
		return parts
	}
	t.Note("A primary with no Willpower, or who has risked it in this scene, cannot lead a Tactic. " +
		"That counts as a plain failure.")
	risk := newEffort(t, lead, Risk)
	wounds := tm.woundVars()
	why := "the primary cannot risk Willpower"
	if len(wounds) > 0 {
		why += ", or a hunter who is needed is out"
	}
	unable := t.Chance(notAttempted, why, model.PartOf("failure"), model.Bad,
		model.Not("the primary can make the attempt"))
	roles := a.Tactic.roles()
	able := func(in sim.Values) bool {
		return risk.begin(in).made && (len(wounds) == 0 || tm.enoughStanding(in, roles))
	}
	return ifAble(slices.Concat(risk.reads(), wounds), able, tm.standingKey(roles), unable, failure, parts)
}

// checkCanLeadTactic refuses a primary who cannot make a Tactic's risk.
func (m *Member) checkCanLeadTactic(t *model.Table) {
	switch {
	case !m.hasWillpower():
		t.Forbid(m.Path("willpower"), "a Tactic's primary must risk a point of Willpower, and %s has none", m.Name)
	case m.riskedEarlier():
		t.Forbid(m.Path("risked"), "a Tactic's primary must risk Willpower, and %s has done so in this scene; "+
			"let another lead, or leave out risked if it was for this Tactic", m.Name)
	}
}

// enoughStanding reports whether the primary is standing, with helpers in all the roles that are needed.
func (tm *team) enoughStanding(in sim.Values, roles roleList) bool {
	filled := make(headcount, len(roles))
	for _, h := range tm.helpers {
		if in.Get(h.wounds) != takenOut {
			filled[roles.find(h.roleName)]++
		}
	}
	return in.Get(tm.lead.wounds) != takenOut && roles.missing(filled) == 0
}
