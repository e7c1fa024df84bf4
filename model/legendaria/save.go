package legendaria

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

const (
	// savePerPoint is what a Teamwork Point does to a saving throw.
	savePerPoint = 2
	// fearBonus is what teammates add to a save against fear.
	fearBonus = 2
)

// Save is one saving throw.
type Save struct {
	Deed
	Against string `default:"spells" label:"save against" help:"Which of the member's saves is rolled."`
	Fear    bool   `default:"no" help:"It is against fear, for the team's +2."`
}

// Build implements [model.Action].
func (a *Save) Build(t *model.Table) {
	p := a.purse(t)
	t.Use("action.against")
	p.useBenefit(t, courage, "action.fear", "the team has lost its bonus against fear")
	teamBonus := 0
	if a.Fear && p.allows(courage) {
		teamBonus = fearBonus
	}
	needed := p.actor.save(t, a.Against).Plus("modifier", -t.Modifier())
	shown := needed.Plus("teammates", -p.bonusAtStart(teamBonus)).Plus("Teamwork Points", -savePerPoint*p.asked)
	t.Show(p.actor.Name, "%s or more, on a d20", shown)
	p.play(t, attempt{
		roll: sim.Roll{Dice: d20, Who: p.actor.Name, For: "save"},
		result: t.Chance("saved", p.actor.Name+" saves", model.Short("success"),
			model.Not(p.actor.Name+" does not save")),
		succeeds: func(in sim.Values, roll, points int) bool {
			return roll+savePerPoint*points+p.bonusNow(in, teamBonus) >= needed.Total
		},
	})
}

// Stunt is something otherwise impossible, bought with Teamwork Points.
type Stunt struct {
	Deed
	Cost    int    `required:"yes" range:"1..300" help:"The points that buy the attempt. What teammates do not give, the actor pays."`
	Against string `default:"spells" label:"save against" help:"The save that the Judge asks for."`
}

// Build implements [model.Action].
func (a *Stunt) Build(t *model.Table) {
	owed := a.Cost
	for _, given := range a.Given {
		owed -= given
	}
	deed := a.Deed
	deed.Points = max(a.Points, owed)
	p := deed.purse(t)
	if a.Points > 0 && a.Points < owed {
		t.Overrule("the actor pays all that teammates do not give", "action.points")
	}
	t.Use("action.against")
	t.Note("The stunt's %s buy the attempt and no bonus.", model.Plural(a.Cost, "point", "points"))
	needed := p.actor.save(t, a.Against).Plus("modifier", -t.Modifier())
	t.Show(p.actor.Name, "%s or more, on a d20", needed.Plus("points to spare", -savePerPoint*(p.asked-a.Cost)))
	p.play(t, attempt{
		cost:   a.Cost,
		roll:   sim.Roll{Dice: d20, Who: p.actor.Name, For: "save"},
		result: t.Chance("saved", "the stunt comes off", model.Not("the stunt does not come off")),
		succeeds: func(_ sim.Values, roll, points int) bool {
			return roll+savePerPoint*(points-a.Cost) >= needed.Total
		},
	})
}

// Spell is a spell or power that its target saves against.
type Spell struct {
	Deed
	TargetSave int   `required:"yes" opposition:"3" range:"1..30" label:"target's save" help:"The target's saving throw number."`
	Chaotic    *bool `default:"yes" label:"Chaotic target" help:"Teamwork Points count only against a Chaotic target."`
}

// Build implements [model.Action].
func (a *Spell) Build(t *model.Table) {
	p := a.purse(t)
	t.UseIf(p.asked > 0, "no Teamwork Points are spent", "action.chaotic")
	if !*a.Chaotic && p.asked > 0 {
		const why = "Teamwork Points hinder only a Chaotic target's save"
		t.Overrule(why, "action.points")
		t.Overrule(why, "action.given")
		p.asked = 0
		p.shares = nil
	}
	needed := model.Sum{}.With("save", a.TargetSave).Plus("modifier", t.Modifier())
	t.Show("the target", "%s or more, on a d20", needed.Plus("Teamwork Points", savePerPoint*p.asked))
	p.play(t, attempt{
		roll:   sim.Roll{Dice: d20, Who: "the target", For: "save"},
		result: t.Chance("takes_effect", "the spell takes effect", model.Not("the spell has no effect")),
		succeeds: func(_ sim.Values, roll, points int) bool {
			return roll-savePerPoint*points < needed.Total
		},
	})
}
