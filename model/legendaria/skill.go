package legendaria

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Skill is one use of a percentile skill.
type Skill struct {
	Deed
	Chance *int `required:"yes" range:"0..200" unit:"%" help:"The skill's chance, in percent."`
}

// Build implements [model.Action].
func (a *Skill) Build(t *model.Table) {
	const perPoint = 10
	p := a.purse(t)
	chance := model.Sum{}.With("chance", *a.Chance).Plus("modifier", t.Modifier())
	t.Show(p.actor.Name, "%s or less, on a d100", chance.Plus("Teamwork Points", perPoint*p.asked))
	p.try(t, 0, sim.Roll{Dice: d100, Who: p.actor.Name}, t.Chance("success", "the skill succeeds"), func(roll, points int, _ sim.Values) bool {
		return roll <= chance.Total+perPoint*points
	})
}

// Choices implements [model.Chooser]. The chance is the actor's own, so nobody else can take their place.
func (a *Skill) Choices() []model.Choice { return a.Deed.Choices()[:2] }
