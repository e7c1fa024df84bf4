package gurps

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Complementary is a skill rolled to help the main one.
type Complementary struct {
	Skill Skill  `help:"The skill."`
	By    string `names:"member" label:"roller" help:"Who rolls it. Left out, it is whoever is best."`
	Level *int   `range:"0..50" help:"In place of skill: the level rolled against."`
}

// complementaryBonus is what each grade of the complementary roll adds to the main one.
var complementaryBonus = map[grade]int{criticalFailure: -2, failure: -1, success: 1, criticalSuccess: 2}

// build adds the complementary roll, if there is one, and returns the variable that holds its bonus.
func (c *Complementary) build(t *model.Table, group []Member) sim.Var {
	if c == nil {
		return sim.None
	}
	who, skill := c.helper(t, group)
	t.Show(who+" (complementary)", "%s", skill)
	allowed := skill.Total >= minSkill
	roll := sim.Roll{Who: who, For: "complementary skill"}
	if allowed {
		roll.Dice = threeDice
	}
	bonus := t.Scratch(0)
	rule := &sim.Single{
		Writes: []sim.Var{bonus},
		Roll:   sim.Always(roll),
		End: func(_ sim.Values, rolled int, out *sim.Out) {
			grade := failure
			if allowed {
				grade = gradeOf(rolled, skill.Total)
			}
			out.Set(bonus, complementaryBonus[grade])
		},
	}
	t.Add(model.KeyedBy(rule, "complementary", skill.Total))
	return bonus
}

// helper returns who rolls the complementary skill, and at what level.
func (c *Complementary) helper(t *model.Table, group []Member) (who string, skill model.Sum) {
	t.Use("action.complementary.level")
	t.UseIf(c.Level == nil, "its level is given", "action.complementary.skill", "action.complementary.by")
	if c.By != "" {
		i := model.Find(t, group, "complementary.by", c.By)
		group = group[i : i+1]
	}
	who = "a helper"
	if c.Level != nil {
		return who, model.Sum{}.With("level", *c.Level)
	}
	var best level
	if c.Skill != "" {
		for i := range group {
			own := group[i].level(t, string(c.Skill))
			if own.isAbove(best) {
				who = group[i].Name
				best = own
			}
		}
	}
	if !best.known {
		t.Invalid("action.complementary", "name a complementary skill that someone has, or give its level")
	}
	return who, best.Sum
}
