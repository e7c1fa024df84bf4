package dice

import (
	"slices"
	"sync"
)

// A dealKey is some cards dealt from a deck that has so many of the face asked about, and so many others.
type dealKey struct{ dealt, wanted, others int }

// deals keeps the rolls that have been made for decks, since tables know a roll by its pointer.
var deals struct {
	sync.Mutex
	known map[dealKey]*Dice
}

// maxDeals bounds the memory of deals.
const maxDeals = 20_000

// dealt is [Pool.Showing] for a deck: the number of a face among the cards left is hypergeometric.
func (p Pool) dealt(face, left int) *Dice {
	key := dealKey{dealt: left, wanted: CountOf(p.Deck, face)}
	if key.wanted == 0 {
		return nil
	}
	for _, run := range p.Deck {
		if run.Face < face {
			key.others += run.Count
		}
	}
	deals.Lock()
	defer deals.Unlock()
	if deals.known[key] == nil {
		if deals.known == nil || len(deals.known) == maxDeals {
			deals.known = map[dealKey]*Dice{}
		}
		deals.known[key] = &Dice{name: "cards", odds: key.odds()}
	}
	return deals.known[key]
}

func (d dealKey) odds() Odds {
	low := max(d.dealt-d.others, 0)
	high := min(d.dealt, d.wanted)
	likely := max(d.dealt*d.wanted/(d.wanted+d.others), low)
	return fromRatios(low, high, likely, func(k int) float64 {
		return float64((d.wanted-k)*(d.dealt-k)) / float64((k+1)*(d.others-d.dealt+k+1))
	})
}

// deal takes the pool's cards out of the deck one by one.
func (p Pool) deal(h Hand) []int {
	var cards, dealt []int
	for _, run := range p.Deck {
		cards = append(cards, slices.Repeat([]int{run.Face}, run.Count)...)
	}
	for range p.Count {
		i := h.Roll(len(cards)) - 1
		dealt = append(dealt, h.Shows(cards[i]))
		cards = slices.Delete(cards, i, i+1)
	}
	return dealt
}
