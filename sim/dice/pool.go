package dice

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
)

// A Run is so many dice or cards of one face.
type Run struct{ Face, Count int }

// Runs counts equal faces, and lists them from the highest.
func Runs(faces []int) []Run {
	var runs []Run
	for _, face := range slices.Backward(slices.Sorted(slices.Values(faces))) {
		if len(runs) == 0 || runs[len(runs)-1].Face != face {
			runs = append(runs, Run{Face: face})
		}
		runs[len(runs)-1].Count++
	}
	return runs
}

// CountOf returns how many of some runs show a face. The runs are from the highest.
func CountOf(runs []Run, face int) int {
	i, found := slices.BinarySearchFunc(runs, face, func(r Run, face int) int { return face - r.Face })
	if !found {
		return 0
	}
	return runs[i].Count
}

// A Pool is some like dice, or some cards dealt from a deck, that are looked at in sorted order.
//
// It can be rolled face by face, from the highest: [Pool.Showing] is the roll for how many
// show a face, given how many are left, and [Pool.Left] is how many are left after that.
// At the start, Count are. This is Icepool's method (Liu, 2022).
type Pool struct {
	// Name is how a player would write it.
	Name  string
	Count int
	// Die is each of the dice. If it is nil, the pool is dealt from Deck.
	Die *Dice
	// If Explodes is set, each face of Again or more adds another die. Some face must be lower.
	Explodes bool
	Again    int
	// Deck is from the highest face, and has at least Count cards.
	Deck []Run
}

// Faces lists the faces that can show, from the highest.
func (p Pool) Faces() []int {
	var faces []int
	for _, run := range p.Deck {
		faces = append(faces, run.Face)
	}
	if p.Die != nil {
		faces = slices.Grow(faces, len(p.Die.odds.P))
		for i, chance := range slices.Backward(p.Die.odds.P) {
			if chance > 0 {
				faces = append(faces, p.Die.Low()+i)
			}
		}
	}
	return faces
}

// A showingKey is what the roll for one face of a die depends on.
type showingKey struct {
	face, left, again int
	explodes          bool
}

// Showing returns the roll for how many show a face, or nil if none can. It has odds only, and cannot be played.
func (p Pool) Showing(face, left int) *Dice {
	switch {
	case left == 0:
		return nil
	case p.Die == nil:
		return p.dealt(face, left)
	case p.Die.Chance(face) == 0:
		return nil
	}
	d := p.Die
	key := showingKey{face: face, left: left, again: p.Again, explodes: p.Explodes}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.showing[key] == nil {
		if d.showing == nil {
			d.showing = map[showingKey]*Dice{}
		}
		d.showing[key] = &Dice{name: p.Name, odds: p.showingOdds(face, left)}
	}
	return d.showing[key]
}

func (p Pool) explodesOn(face int) bool { return p.Explodes && face >= p.Again }

func (p Pool) showingOdds(face, left int) Odds {
	chances := p.Die.odds.P
	place := face - p.Die.Low()
	if !p.explodesOn(face) {
		return binomial(left, chances[place]/floats.Sum(chances[:place+1]))
	}
	// Leave out the exploding faces still to come. Then each of the other dice, of
	// which there are left, has a run of this face before it.
	toCome := floats.Sum(chances[p.Again-p.Die.Low() : place])
	return negativeBinomial(left, chances[place]/(1-toCome))
}

// Left returns how many are left after so many have shown a face. Among the faces
// that explode it grows instead, by the dice that they add.
func (p Pool) Left(face, left, shown int) int {
	switch {
	case !p.explodesOn(face):
		return left - shown
	case face > p.Again:
		return left + shown
	}
	return p.Count
}

// Play rolls or deals the pool one by one, and returns the faces.
func (p Pool) Play(h Hand) []int {
	if p.Die == nil {
		return p.deal(h)
	}
	var faces []int
	for range p.Count {
		face := p.Die.play(h)
		faces = append(faces, face)
		for p.explodesOn(face) {
			face = p.Die.play(Further(h))
			faces = append(faces, face)
		}
	}
	return faces
}

// Further returns a hand whose every roll is a further roll of the die before.
func Further(h Hand) Hand { return further{h} }

type further struct{ Hand }

func (f further) Roll(sides int) int { return f.Again(sides) }

// binomial returns the odds of the number of hits in n tries.
func binomial(n int, p float64) Odds {
	if p >= 1 {
		return Certain(n)
	}
	return fromRatios(0, n, int(float64(n)*p), func(k int) float64 {
		return float64(n-k) / float64(k+1) * p / (1 - p)
	})
}

// negativeBinomial returns the odds of the number of hits before the nth miss.
func negativeBinomial(n int, p float64) Odds {
	mean := float64(n) * p / (1 - p)
	farthest := mean + (10*math.Sqrt(mean)+45)/(1-p)
	odds := fromRatios(0, int(farthest), int(mean), func(k int) float64 {
		return float64(n+k) / float64(k+1) * p
	})
	odds.Endless = true
	return odds.trimmed()
}

// fromRatios returns the odds on low..high in which k+1 is ratio(k) times as likely as k.
// It works outwards from a likely outcome, so that nothing overflows.
func fromRatios(low, high, likely int, ratio func(k int) float64) Odds {
	chances := make([]float64, high-low+1)
	chances[likely-low] = 1
	for k := likely; k < high; k++ {
		chances[k+1-low] = chances[k-low] * ratio(k)
	}
	for k := likely - 1; k >= low; k-- {
		chances[k-low] = chances[k+1-low] / ratio(k)
	}
	floats.Scale(1/floats.Sum(chances), chances)
	return Odds{Low: low, P: chances}
}

// Listed returns a die whose faces are listed, each as likely as any other.
func Listed(faces []int) *Dice {
	low := slices.Min(faces)
	odds := Odds{Low: low, P: make([]float64, slices.Max(faces)-low+1)}
	for _, face := range faces {
		odds.P[face-low] += 1 / float64(len(faces))
	}
	return New("d"+strconv.Itoa(len(faces)), odds, func(h Hand) int {
		return h.Shows(faces[h.Roll(len(faces))-1])
	})
}
