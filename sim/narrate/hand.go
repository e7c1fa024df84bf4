package narrate

import "math/rand/v2"

// A hand is the dice.Hand that rolls at random and notes the faces.
type hand struct {
	random *rand.Rand
	faces  []Face
}

func (h *hand) Roll(sides int) int {
	face := 1 + h.random.IntN(sides)
	h.faces = append(h.faces, Face{Value: face})
	return face
}

func (h *hand) Again(sides int) int {
	face := h.Roll(sides)
	h.faces[len(h.faces)-1].Again = true
	return face
}

func (h *hand) Shows(value int) int {
	h.faces[len(h.faces)-1].Value = value
	return value
}

func (h *hand) Happens(p float64) bool { return h.random.Float64() < p }
