package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
)

const (
	tacticType        = "hunter.tactic"
	breakingPointType = "hunter.breaking_point"
	// assumedPool is the opponent's dice where there is no opponent.
	assumedPool = 8
)

var breakingLevels = []string{"high", "middling", "low"}

// A party is a cell and its monster, read for an overview.
type party struct {
	Cell     `scope:"scenario"`
	Opponent *Opponent   `file:"yes" help:"The monster."`
	Tactic   *Definition `library:"Tactic" label:"Tactic" help:"The scenario's own Tactic."`
}

// Attempts implements [model.Party].
func (p *party) Attempts(given model.Given) []model.Attempt {
	var all []model.Attempt
	for _, name := range given.Libraries["tactic"] {
		a := model.Attempt{Type: tacticType, Label: model.Title(name), Best: true, Ranked: true}
		a.Inputs = []model.Input{model.NewInput("tactic", name)}
		a.Params = []model.Param{{Name: "tactic", Value: name}}
		if p.Opponent == nil {
			a.Inputs = append(a.Inputs, opponentPool(assumedPool))
		}
		all = append(all, a)
	}
	return all
}

// Overview implements [model.Party].
func (p *party) Overview(_ model.Given, found model.Findings) model.Overview {
	t := model.OverviewTable{Heading: "Tactics"}
	t.Columns = slices.Concat(model.TextColumns("Tactic"), model.NumberColumns("Odds"), model.TextColumns("Line-up"))
	for _, f := range found {
		t.Add(f.Label, f.Main.Text, f.Choice+f.NotPlayable)
	}
	o := model.Overview{Headline: "The Tactics, best first.", Tables: []model.OverviewTable{t}}
	if p.Opponent == nil {
		o.Key = append(o.Key, "No opponent is given, so one of "+diceText(assumedPool)+" is assumed.")
	}
	return o
}
