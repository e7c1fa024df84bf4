// Package mforce models an M-Force office (QAGS 2e): the backup and support that
// a team in the field can call on.
package mforce

import "github.com/teamodds/teamodds/model"

// Game lists the actions.
var Game = model.Game{
	Name:       "mforce",
	Title:      "M-Force",
	Modifier:   "Added to the Number rolled against, such as a penalty for distance from home.",
	Acronyms:   []string{"dn"},
	Difficulty: "dn",
	Sheets:     "the office",
	Party:      func() model.Party { return &party{} },
	Kinds: []model.Kind{
		model.Declare[Backup]("mforce.backup", "Call for backup, once an hour until a team is free."),
		model.Declare[Cavalry]("mforce.cavalry", "Call in every agent who can come."),
		model.Declare[Posse]("mforce.posse", "Raise a posse of trained civilians."),
		model.Declare[MissionSupport]("mforce.mission_support", "Give a backup team a task (Manpower)."),
		model.Declare[Resource]("mforce.resource", "Does the office have it, or can it get it? (Resources)"),
		model.Declare[Resource]("mforce.specialist", "Does the office know such an expert? (Resources)"),
		model.Declare[Research]("mforce.research", "Set the support staff one or more tasks (Resources)."),
		model.Declare[Volunteers]("mforce.volunteers", "Call for civilian volunteers (Reputation)."),
		model.Declare[Quality]("mforce.quality", "How good is the office's equipment?"),
		model.Declare[Reaction]("mforce.reaction", "How does someone feel about the office?"),
		model.Declare[Tipline]("mforce.tipline", "Run a tipline for some days."),
		model.Declare[Fundraiser]("mforce.fundraiser", "Hold a fundraiser."),
		model.Declare[Trait]("mforce.trait", "Does a Gimmick or a Weakness take effect?"),
	},
}
