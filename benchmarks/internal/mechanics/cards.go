package mechanics

import (
	"math/rand/v2"
	"slices"
)

// fullDeck has four of each rank from 1 to 13.
var fullDeck = func() (deck [52]int) {
	for i := range deck {
		deck[i] = i/4 + 1
	}
	return deck
}()

// deal moves n random cards to the front of a deck, and returns those and the rest.
func deal(r *rand.Rand, deck []int, n int) (cards, rest []int) {
	for i := range n {
		k := i + r.IntN(len(deck)-i)
		deck[i], deck[k] = deck[k], deck[i]
	}
	return deck[:n], deck[n:]
}

const fullHouseRule = `
alike = sets(deal(5, deck(1..13, 4)))
won = alike[1] == 3 && alike[2] == 2`

func fullHouse(r *rand.Rand) bool {
	deck := fullDeck
	cards, _ := deal(r, deck[:], 5)
	var alike [14]int
	for _, rank := range cards {
		alike[rank]++
	}
	return slices.Contains(alike[:], 3) && slices.Contains(alike[:], 2)
}

const handRule = `
cards = deal(5, deck(1..13, 4))
points = sum(cards) + 5 * max(sets(cards)) + 3 * straight(cards) + 2 * count(cards >= 11)
won = points >= 52`

func hand(r *rand.Rand) bool {
	deck := fullDeck
	cards, _ := deal(r, deck[:], 5)
	var alike [14]int
	points := 0
	for _, rank := range cards {
		alike[rank]++
		points += rank
		if rank >= 11 {
			points += 2
		}
	}
	run, longest := 0, 0
	for _, n := range alike {
		run++
		if n == 0 {
			run = 0
		}
		longest = max(longest, run)
	}
	return points+5*slices.Max(alike[:])+3*longest >= 52
}

const dealtDownRule = `
pile = deck(1..13, 4)
tricks = 0
for round in 1..5 {
  cards = deal(3, pile)
  pile = without(pile, cards)
  if sum(cards) >= 21 {
    tricks += 1
  }
}
won = tricks >= 3`

func dealtDown(r *rand.Rand) bool {
	deck := fullDeck
	pile := deck[:]
	tricks := 0
	for range 5 {
		var cards []int
		cards, pile = deal(r, pile, 3)
		if cards[0]+cards[1]+cards[2] >= 21 {
			tricks++
		}
	}
	return tricks >= 3
}
