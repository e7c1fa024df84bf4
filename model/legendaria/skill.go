package legendaria

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Skill is one use of a percentile skill.
type Skill struct {
	Deed
	Chance *int `required:"yes" range:"0..200" unit:"%" label:"skill chance" help:"The skill's chance, in percent."`
}

// percentPerPoint is what a Teamwork Point adds to a skill's chance.
const percentPerPoint = 10

// Build implements [model.Action].
func (a *Skill) Build(t *model.Table) {
	p := a.purse(t)
	chance := model.Sum{}.With("chance", *a.Chance).Plus("modifier", t.Modifier())
	t.Show(p.actor.Name, "%s or less, on a d100", chance.Plus("Teamwork Points", percentPerPoint*p.asked))
	p.play(t, attempt{
		roll:   sim.Roll{Dice: d100, Who: p.actor.Name},
		result: t.Chance("success", "the skill succeeds", model.Not("the skill fails")),
		succeeds: func(_ sim.Values, roll, points int) bool {
			return roll <= chance.Total+percentPerPoint*points
		},
	})
}

// Choices implements [model.Chooser]. The chance is the actor's own, so nobody else can take their place.
// That leaves a deed's first choice: everyone's points for the same actor.
func (a *Skill) Choices() []model.Choice { return a.Deed.Choices()[:1] }
