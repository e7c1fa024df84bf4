// Package legendaria models team cohesion and Teamwork Points in Legendaria.
// The B/X rules stand in for its own base rules.
package legendaria

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim/dice"
)

// Game lists the actions.
var Game = model.Game{
	Name:       "legendaria",
	Title:      "Legendaria",
	Modifier:   "In the team's favour: added to its roll, chance or morale, or taken off the enemy's roll.",
	Acronyms:   []string{"ac", "hp", "thac0"},
	Opposition: []string{"ac", "target_save", "thac0"},
	Descending: true,
	Sheets:     "the team's sheets",
	Party:      func() model.Party { return &overview{} },
	Kinds: []model.Kind{
		model.Declare[Attack]("legendaria.attack", "One attack, with Teamwork Points."),
		model.Declare[Save]("legendaria.save", "One saving throw."),
		model.Declare[Skill]("legendaria.skill", "One percentile skill."),
		model.Declare[Spell]("legendaria.spell", "A spell that the target may save against."),
		model.Declare[Stunt]("legendaria.stunt", "Spend points on something otherwise impossible."),
		model.Declare[Morale]("legendaria.morale", "Do the hirelings stand?"),
		model.Declare[AreaSpell]("legendaria.area_spell", "The whole team under a fireball."),
		model.Declare[TakeHit]("legendaria.take_hit", "One teammate takes hits for another."),
		model.Declare[Episode]("legendaria.episode", "A whole Episode of attacks: keep points, or give them?"),
	},
}

var (
	d20    = dice.Plain(1, 20)
	d100   = dice.Plain(1, 100)
	twoD6s = dice.Plain(2, 6)
)
