package gurps

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Complementary is a skill rolled to help the main one.
type Complementary struct {
	Skill Skill  `help:"The skill."`
	By    string `names:"member" help:"Who rolls it. Left out, it is whoever is best."`
	Level *int   `range:"0..50" help:"In place of skill: the level rolled against."`
}

// build adds the complementary roll, and returns the variable that holds its bonus.
func (c *Complementary) build(t *model.Table, group []Member) sim.Var {
	if c == nil {
		return sim.None
	}
	if i := model.Find(t, group, "complementary.by", c.By); c.By != "" {
		group = group[i : i+1]
	}
	who, best := "a helper", level{}
	for i := 0; i < len(group) && c.Level == nil && c.Skill != ""; i++ {
		if l := group[i].level(t, string(c.Skill)); l.known && (!best.known || l.Total > best.Total) {
			who, best = group[i].Name, l
		}
	}
	t.Use("action.complementary.level")
	t.UseIf(c.Level == nil, "its level is given", "action.complementary.skill", "action.complementary.by")
	if c.Level != nil {
		best.Sum = model.Sum{}.With("level", *c.Level)
	} else if !best.known {
		t.Invalid("action.complementary", "name a complementary skill that someone has, or give its level")
	}
	t.Show(who+" (complementary)", "%s", best.Sum)
	bonus := t.Scratch(0)
	roll := sim.Roll{Who: who, For: "complementary skill"}
	if best.Total >= minSkill {
		roll.Dice = threeDice
	}
	t.Add(&sim.Single{Writes: []sim.Var{bonus}, Roll: sim.Always(roll), End: func(_ sim.Values, rolled int, out *sim.Out) {
		g := failure
		if roll.Dice != nil {
			g = gradeOf(rolled, best.Total)
		}
		out.Set(bonus, [...]int{criticalFailure: -2, failure: -1, success: 1, criticalSuccess: 2}[g])
	}})
	return bonus
}
