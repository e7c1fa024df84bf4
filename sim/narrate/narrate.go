// Package narrate plays single trials of a plan with real dice.
package narrate

import "github.com/teamodds/teamodds/sim"

// The parts of a story, and its teller.
type (
	Story    = sim.Story
	Line     = sim.Line
	Face     = sim.Face
	Narrator = sim.Narrator
)

// New returns a narrator for plan.
func New(plan *sim.Plan) (*Narrator, error) { return sim.NewNarrator(plan), nil }
