// Package hunter models Hunter: The Vigil 2e: Teamwork, Tactics and the Code.
package hunter

import "github.com/teamodds/teamodds/model"

// Game lists the actions.
var Game = model.Game{
	Name:       "hunter",
	Title:      "Hunter: The Vigil",
	Modifier:   "Dice added to the primary actor's roll, or to everyone's at a breaking point.",
	Opposition: []string{"opponent"},
	Recurring:  "opponent",
	Unit:       model.Unit{One: "die", Many: "dice"},
	Sheets:     "the cell's dots",
	Party:      func() model.Party { return &party{} },
	Files:      []model.FileKind{foundryFiles},
	Kinds: []model.Kind{
		model.Declare[Tactic]("hunter.tactic", "A Tactic: helpers in roles, and a leader who risks Willpower."),
		model.Declare[Teamwork]("hunter.teamwork", "One hunter leads, and the others roll the same Skill to add dice."),
		model.Declare[Roll]("hunter.roll", "One character's roll: simple, contested, resisted or extended."),
		model.Declare[Attack]("hunter.attack", "One hunter's attack on the opponent."),
		model.Declare[Fight]("hunter.fight", "The cell and its opponent attack each other until one side is out."),
		model.Declare[BreakingPoint]("hunter.breaking_point",
			"Everyone faces a breaking point and may lose Integrity."),
		model.Declare[Chronicle]("hunter.chronicle", "Integrity over many game sessions of breaking points."),
	},
}

// Cell is the group and the house rules that every action is played with.
type Cell struct {
	Group []Member `required:"yes" help:"The hunters, or the path of a party file."`
	Rules Rules    `file:"yes" only:"house rules" label:"house rules" help:"House rules."`

	// givenBonus, if set, takes the place of the helpers' first rolls, so that the primary's can be solved by itself.
	givenBonus *bonus
}
