package gurps

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Roll is a success roll against any skill.
type Roll struct {
	Effort
	Skill Skill `required:"yes" help:"The skill or attribute rolled against."`
	BAD   int   `range:"-10..0" default:"0" help:"Basic Abstract Difficulty, which is always a penalty."`
}

// Build implements [model.Action].
func (a *Roll) Build(t *model.Table) {
	t.Use("action.bad")
	graded(t, a.test(t, byActor, skill(t, string(a.Skill)).plus("BAD", a.BAD)), "the roll")
}

// SOPChange is the roll to have planned otherwise all along.
type SOPChange struct{ Effort }

// Build implements [model.Action].
func (a *SOPChange) Build(t *model.Table) {
	graded(t, a.test(t, covered, skill(t, "soldier"), skill(t, "tactics")), "the change of plan")
}

func graded(t *model.Table, c *test, what string) {
	passes := t.Chance("success", what+" succeeds")
	shines := t.Chance("critical_success", what+" is a critical success", model.PartOf("success"))
	fails := t.Chance("failure", what+" fails", model.Bad)
	fumbles := t.Chance("critical_failure", what+" is a critical failure", model.PartOf("failure"), model.Mishap(model.LeadersRisk))
	if len(c.rollers) > 1 {
		t.Note("When everyone rolls, the worst roll is the squad's.")
	}
	c.add(t, []sim.Var{passes, shines, fails, fumbles}, func(v verdict, out *sim.Out) {
		out.SetIf(passes, v.passed)
		out.SetIf(shines, v.grade == criticalSuccess)
		out.SetIf(fails, !v.passed)
		out.SetIf(fumbles, v.grade == criticalFailure)
	})
}

// Contest is a Quick Contest of any skill.
type Contest struct {
	Effort
	Skill    Skill    `required:"yes" help:"The squad's skill or attribute."`
	Opponent Opponent `required:"yes" short:"level" help:"The other side."`
}

// An Opponent is the other side of a Quick Contest.
type Opponent struct {
	Level *int `required:"yes" opposition:"2" range:"0..50" help:"Its effective skill."`
}

// Build implements [model.Action].
func (a *Contest) Build(t *model.Table) {
	c := a.test(t, byActor, skill(t, string(a.Skill)))
	c.against(t, "the opponent", 1, model.Sum{}.With("level", *a.Opponent.Level))
	win, tie := t.Chance("win", "the squad wins the contest"), t.Chance("tie", "the contest is tied")
	lose := t.Chance("lose", "the squad loses the contest", model.Bad)
	c.add(t, []sim.Var{win, tie, lose}, func(v verdict, out *sim.Out) {
		out.SetIf(win, v.passed)
		out.SetIf(tie, v.tied)
		out.SetIf(lose, !v.passed && !v.tied)
	})
}
