// Package gurps models squad procedure in GURPS 4e Action: communications,
// stealth and observation.
package gurps

import "github.com/teamodds/teamodds/model"

// Game lists the actions.
var Game = model.Game{
	Name:       "gurps",
	Title:      "GURPS Action",
	Modifier:   "Added to the effective skill of everyone in the squad who rolls.",
	Acronyms:   []string{"bad", "dr", "dx", "ht", "iq", "sm", "sop", "st"},
	Opposition: []string{"opponent", "watchers", "quarry", "hidden"},
	Penalty:    "bad",
	Unit:       model.Unit{One: "level", Many: "levels"},
	Sheets:     "the squad's levels",
	Party:      func() model.Party { return &party{} },
	Files:      []model.FileKind{gcsFiles, foundryFiles},
	Kinds: []model.Kind{
		model.Declare[Stealth]("gurps.stealth", "Sneak past sentries, or just keep from standing out."),
		model.Declare[Camouflage]("gurps.camouflage", "Stay put and hidden."),
		model.Declare[Holdout]("gurps.holdout", "Carry weapons and armor concealed."),
		model.Declare[Smuggling]("gurps.smuggling", "Hide gear in a vehicle."),
		model.Declare[Crowd]("gurps.crowd", "Blend into a crowd."),
		model.Declare[Tailing]("gurps.tailing", "Follow someone unseen."),
		model.Declare[Observation]("gurps.observation", "Notice a detail or a hidden sentry."),
		model.Declare[Message]("gurps.message", "Get a message through static or jamming."),
		model.Declare[Network]("gurps.network", "Keep the squad's tactical network up."),
		model.Declare[Patch]("gurps.patch", "Connect unlike communicators."),
		model.Declare[Payphone]("gurps.payphone", "Find a payphone in a hurry."),
		model.Declare[Gesture]("gurps.gesture", "Signal silently."),
		model.Declare[Flame]("gurps.flame", "Keep a match or lighter lit on the move."),
		model.Declare[SOPChange]("gurps.sop_change", "Change the squad's procedure after the fact."),
		model.Declare[Roll]("gurps.roll", "Any success roll."),
		model.Declare[Contest]("gurps.contest", "Any Quick Contest."),
	},
}
