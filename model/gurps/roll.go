package gurps

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Roll is a success roll against any skill.
type Roll struct {
	Effort
	Skill Skill `required:"yes" help:"The skill or attribute rolled against."`
}

// Build implements [model.Action].
func (a *Roll) Build(t *model.Table) {
	roll := a.squadRoll(t, byActor, skill(t, string(a.Skill)))
	roll.playGraded(t, "the roll")
}

// SOPChange is the roll to have planned otherwise all along.
type SOPChange struct{ Effort }

// Build implements [model.Action].
func (a *SOPChange) Build(t *model.Table) {
	roll := a.squadRoll(t, covered, skill(t, "soldier"), skill(t, "tactics"))
	roll.playGraded(t, "the change of plan")
}

// playGraded adds the roll to the table with a chance for each grade, whose label starts with what.
func (r *squadRoll) playGraded(t *model.Table, what string) {
	succeeds := t.Chance("success", what+" succeeds", model.Not(what+" does not succeed"))
	critical := t.Chance("critical_success", what+" is a critical success", model.PartOf("success"))
	fails := t.Chance("failure", what+" fails", model.Bad, model.Not(what+" does not fail"))
	fumbles := t.Chance("critical_failure", what+" is a critical failure",
		model.PartOf("failure"), model.Mishap(model.LeadersRisk))
	if len(r.rollers) > 1 {
		t.Note("When everyone rolls, the worst roll is the squad's.")
	}
	r.playOnce(t, []sim.Var{succeeds, critical, fails, fumbles}, "graded", func(o outcome, out *sim.Out) {
		out.SetIf(succeeds, o.passed)
		out.SetIf(critical, o.grade == criticalSuccess)
		out.SetIf(fails, !o.passed)
		out.SetIf(fumbles, o.grade == criticalFailure)
	})
}

// Contest is a Quick Contest of any skill.
type Contest struct {
	Effort
	Skill    Skill    `required:"yes" help:"The squad's skill or attribute."`
	Opponent Opponent `short:"level" file:"yes" whose:"the opponent's" help:"The other side."`
}

// An Opponent is the other side of a Quick Contest.
type Opponent struct {
	Level *int `opposition:"2" range:"0..50" help:"Its effective skill. Left out, it is 10 plus the size of BAD."`
}

// Build implements [model.Action].
func (a *Contest) Build(t *model.Table) {
	roll := a.contestRoll(t, byActor, skill(t, string(a.Skill)))
	t.Use("action.opponent")
	roll.addRivals(t, "the opponent", 1, a.givenOrFromBAD(t, "level", a.Opponent.Level))
	win := t.Chance("win", "the squad wins the contest", model.Not("the squad does not win the contest"))
	tie := t.Chance("tie", "the contest is tied")
	lose := t.Chance("lose", "the squad loses the contest", model.Bad,
		model.Short("loss"), model.Not("the squad does not lose the contest"))
	roll.playOnce(t, []sim.Var{win, tie, lose}, "contest", func(o outcome, out *sim.Out) {
		out.SetIf(win, o.passed)
		out.SetIf(tie, o.tied)
		out.SetIf(lose, !o.passed && !o.tied)
	})
}
