package narrate

import (
	"math/rand/v2"

	"github.com/teamodds/teamodds/sim"
)

// A hand is the dice.Hand that rolls at random and notes the faces.
type hand struct {
	source rand.PCG
	random *rand.Rand
	// A quiet hand notes no faces. rolled counts them all the same.
	quiet  bool
	faces  []Face
	rolled int
}

func (h *hand) begin(seed uint64) {
	if h.random == nil {
		h.random = rand.New(&h.source)
	}
	h.source.Seed(sim.Reseed(seed, 0), sim.Reseed(seed, 1))
	h.rolled = 0
}

func (h *hand) Roll(sides int) int {
	face := 1 + h.random.IntN(sides)
	h.rolled++
	if !h.quiet {
		h.faces = append(h.faces, Face{Value: face})
	}
	return face
}

func (h *hand) Again(sides int) int {
	face := h.Roll(sides)
	if !h.quiet {
		h.faces[len(h.faces)-1].Again = true
	}
	return face
}

func (h *hand) Shows(value int) int {
	if !h.quiet {
		h.faces[len(h.faces)-1].Value = value
	}
	return value
}

func (h *hand) Happens(p float64) bool { return h.random.Float64() < p }
