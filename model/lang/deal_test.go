package lang_test

import (
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

// Each deck is written in words another way. Agree plays it card by card, beside the solver and the narrator.
func TestEveryKindOfDeckIsDealtFairly(t *testing.T) {
	for name, deck := range map[string]string{
		"two of each":           "deck(1..4, 2)",
		"uneven, up to seven":   "[deck([1], 7), 2, deck([4], 5)]",
		"over seven of a face":  "[deck(1..2, 9), 3, 4]",
		"two words":             "[1, 2, 2, 9, 16, 17, 17, 18, 20]",
		"faces under zero":      "[-2, -1, -1, 0, 0, 0, 1, 1, 2]",
		"faces far apart":       "[1, 1, 40, 900, 900]",
		"rolled":                "5d3",
		"one card of it rolled": "[1, 2, 2, d3 + 0]",
	} {
		t.Run(name, func(t *testing.T) {
			play := "pile = " + deck + "\na = deal(3, pile)\nr = 10 * sum(a) + max(deal(d8, without(pile, a)))"
			Agree(t, Sheet(t, playing(play)), 20_000, 200)
		})
	}
}

func TestAPileThatIsDealtDown(t *testing.T) {
	for play, mean := range map[string]float64{
		// The last deal finds one card, and the one after it none.
		"p = deck(1..3, 3)\nr = 0\nfor i in 1..4 { a = deal(4, p)\np = without(p, a)\nr += sum(a) * i }": 8 + 2*8 + 3*2,
		// The two aces cut the eight others into three like parts.
		"p = deck(1..5, 2)\nr = 0\nace = false\n" +
			"while !ace { a = deal(1, p)\np = without(p, a)\nace = sum(a) == 1\nr += 1 }": 1 + 8.0/3,
		// Nothing asks about the cards that are burnt.
		"p = deck(1..3, 2)\nwhile size(p) > 2 { p = without(p, deal(2, p)) }\nr = max(p)": (1*1 + 2*5 + 3*9) / 15.0,
		// The cards come out of another pile than they were dealt from.
		"a = deal(2, deck(1..2, 2))\nr = sum(deal(9, without([1, 2, 2], a)))": (4*1 + 2*4 + 1*1) / 6.0,
	} {
		Check(t, playing(play), Values{"r": mean})
	}
}

func TestCardsAreNotPutBackUnasked(t *testing.T) {
	const pile = "p = deck(1..3, 2)\nr = 0\n"
	for play, want := range map[string]string{
		"r = sum(deal(1, p)) + sum(deal(1, p))":              "p still holds the cards of an earlier deal",
		"for m in group { r += deal(1, p) }":                 "p still holds",
		"if d2 == 1 { r = deal(1, p) }\nr += deal(1, p)":     "p still holds",
		"while r < 4 { r += deal(1, p) }":                    "p still holds",
		"a = deal(1, p)\np -= a\nr = deal(1, p)":             "arithmetic has made a total",
		"while r < 4 { a = deal(1, p)\np = p - a\nr += a\n}": "arithmetic has made a total",
		"r = deal(1, 52) + p":                                "deal needs a deck or a list",
	} {
		Refuses(t, playing(pile+play), want)
	}
	for play, mean := range map[string]float64{
		"if d2 == 1 { r = deal(1, p) } else { r = deal(2, p) }":    3,
		"r = d2 == 1 ? sum(deal(1, p)) : sum(deal(2, p))":          3,
		"for m in group { r += deal(1, p)\np = deck(1..3, 2) }":    4,
		"a = deal(5, p)\nr = 10 * sum(deal(1, without(p, a))) + a": 20 + 10,
	} {
		Check(t, playing(pile+play+"\nr += 0"), Values{"r": mean})
	}
}
