package sim

// Enumerate returns the roll that play makes, finding its odds by trying every
// sequence of faces. It suits a handful of dice that do not explode.
func Enumerate(name string, play func(Hand) int) *Dice {
	chances := map[int]float64{}
	for h := (&everyHand{}); ; {
		h.at, h.p = 0, 1
		outcome := play(h)
		chances[outcome] += h.p
		if !h.advance() {
			break
		}
	}
	found := newDistribution(chances, 0)
	odds := Odds{Low: found.Values[0]}
	for i, outcome := range found.Values {
		addAt(&odds.P, outcome-odds.Low, found.Weights[i])
	}
	return NewDice(name, odds, play)
}

// everyHand counts through all sequences of faces like an odometer.
type everyHand struct {
	faces, sides []int
	at           int
	p            float64
}

func (h *everyHand) face(sides int) int {
	if h.at == len(h.faces) {
		h.faces, h.sides = append(h.faces, 1), append(h.sides, sides)
	}
	h.at++
	return h.faces[h.at-1]
}

func (h *everyHand) Roll(sides int) int {
	h.p /= float64(sides)
	return h.face(sides)
}

func (h *everyHand) Again(sides int) int { return h.Roll(sides) }

func (h *everyHand) Happens(p float64) bool {
	yes := h.face(2) == 1
	if !yes {
		p = 1 - p
	}
	h.p *= p
	return yes
}

func (h *everyHand) advance() bool {
	for last := len(h.faces) - 1; last >= 0; last-- {
		if h.faces[last] < h.sides[last] {
			h.faces[last]++
			h.faces, h.sides = h.faces[:last+1], h.sides[:last+1]
			return true
		}
	}
	return false
}
