package lang_test

import (
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestSlipsAreRefused(t *testing.T) {
	const eachRolls = "for m in group { m.roll = 3d6 }\n"
	for play, words := range map[string]string{
		"r = group.hp > 4":                          "each item or about their total",
		"r = 4 < group.hp":                          "each item or about their total",
		"r = sum(3d6) == [4, 5, 6]":                 "each item or about their total",
		"r = sets(5d6) >= 3":                        "each die or about their total",
		"r = deal(2, 1..10) >= 8":                   "each die or about their total",
		eachRolls + "r = count(group.roll <= 10)":   "every die comes out the same against 10",
		eachRolls + "r = count(10 >= group.roll)":   "every die comes out the same against 10",
		"r = highest(d20, d20)":                     "takes a pool and then how many",
		"r = lowest(2, 4d6)":                        "takes a pool and then how many",
		"r = d(1..6)":                               "for faces of your own",
		"p = 3d6\nr = p[1..2]":                      "for several dice",
		"p = 3d6\nr = p[0]":                         "places count from 1",
		"p = 3d6\nr = p[-1]":                        "places count from 1",
		"r = d6 in [1-3]":                           "for a range, write 1..3",
		"r = 0\nfor i in 3..1 { r += i }":           "this one is empty; write 1..3",
		"p = 3d6\nfor x in p { x = d6 }\nr = p + 0": "does not change what the loop goes over",
	} {
		Refuses(t, playing(play), words)
	}
}

// These look like slips, or are what a refusal advises.
func TestWhatIsLikeASlipIsPlayed(t *testing.T) {
	for play, mean := range map[string]float64{
		"r = sum(group.hp) > 4":   1,
		"r = any(d4 <= group.hp)": 0.75,
		"r = [d2, d2] > 3":        0.25,
		"r = highest(3d1, d2)":    1.5,
		"r = d6 in [3-1]":         1.0 / 6,
		"for m in group { m.roll = sum(2d2) }\nr = count(group.roll <= 3)": 1.5,
		"p = 2d2\np = map(p, # == 1 ? d2 : #)\nr = sum(p)":                 3.5,
		"r = 0\nfor x in 2d2 { if x == 1 { x = d2 }\nr += x }":             3.5,
		"r = size(without([3, 5], d1 + 2d1))":                              1,
		// A pool that has grown is still in order, and each die has a place.
		"p = 2d1\np = [p, 5]\nr = 10 * p[1] + p[3]": 51,
	} {
		Check(t, playing(play), Values{"r": mean})
	}
}

func TestPoolsOfAGroupAreOnePoolAndSaySo(t *testing.T) {
	rule := playing("for m in group { m.roll = 2d2 }\nr = max(group.roll)")
	Check(t, rule, Values{"r": 2 - 1.0/16})
	Says(t, rule, "takes group.roll as one pool")
}

func TestEachMemberDealsFromTheirOwnPile(t *testing.T) {
	const play = "r = 0\nfor m in group { m.pile = 1..3 }\nfor m in group { r += deal(1, m.pile) }"
	Check(t, playing(play), Values{"r": 4})
}
