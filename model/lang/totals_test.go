package lang_test

import (
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

// Each of these would look at the total as if it were one die.
func TestATotalIsNotTakenForItsDice(t *testing.T) {
	for _, play := range []string{
		"r = count(3d6 + 2d8 >= 5)",
		"r = count(5 <= 3d6 + 2d8)",
		"r = count(5d10 + 1, # >= 8)",
		"r = count(2 * 3d6 in [2, 4])",
		"r = count(group.hp + d6 >= 5)",
		"r = max(d6 + d8)",
		"r = sum(highest(2d6 + d8 + 1, 2))",
		"r = wins(3d6, 2d6 + 1)",
		"r = sum(map(2d6 - 1, # * 2))",
		"p = 3d6\np += d6\nr = p[1]",
		"p = []\nfor m in group { p += d6 }\nr = max(sets(p))",
		"p = 3d6\nif d2 == 1 { p += d6 }\nr = size(p)",
		"p = 3d6\nr = 0\nwhile r < 3 { r += 1 + count(p == 6)\np += d6 }",
	} {
		Refuses(t, playing(play), "arithmetic has made a total of this")
	}
	for play, mean := range map[string]float64{
		"r = count(d20 + 5 >= 16)":                              0.5,
		"r = count(sum(2d2) + 1 >= 5)":                          0.25,
		"r = count(2d1 + 1 < 4d6)":                              2,
		"r = max([2d2 + 1, 4])":                                 4.25,
		"r = sum(3d6 + 2d8)":                                    19.5,
		"for m in group { m.x = 2d2 + m.hp }\nr = max(group.x)": 6 + 1.0/16,
		"p = 2d6\np += 1\nr = p\np = 2d2\nr += size(p)":         10,
	} {
		Check(t, playing(play), Values{"r": mean})
	}
}
