package charfile

import "cmp"

// FoundryMarks are keys at the top of what Foundry VTT exports.
var FoundryMarks = []string{"_id", "img", "system", "data", "prototypeToken"}

// A Document is a character or an item from Foundry VTT, where S holds what the game system keeps.
type Document[S any] struct {
	Name   string `json:"name"`
	Type   string `json:"type"`
	System *S     `json:"system"`
	// Data is what old exports have in place of System.
	Data    *S `json:"data"`
	Effects []struct {
		Name     string `json:"name"`
		Label    string `json:"label"`
		Disabled bool   `json:"disabled"`
	} `json:"effects"`
}

// Fields returns what the game system keeps.
func (d Document[S]) Fields() *S { return cmp.Or(d.System, d.Data, new(S)) }

// ActiveEffects names the effects that are switched on.
func (d Document[S]) ActiveEffects() []string {
	var names []string
	for _, effect := range d.Effects {
		if !effect.Disabled {
			names = append(names, "the effect "+cmp.Or(effect.Name, effect.Label, "with no name"))
		}
	}
	return names
}
