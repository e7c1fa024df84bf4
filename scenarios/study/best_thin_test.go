package study

import (
	"slices"
	"testing"

	"github.com/teamodds/teamodds/model"
)

func TestThinningKeepsTheStrongestOfEachKindAndTheWeakestOfAll(t *testing.T) {
	lineUp := func(label, kind string, strength int) *candidate {
		return &candidate{Choice: model.Choice{Label: label, Kind: kind, Strength: strength}, key: label}
	}
	written := lineUp("written", "plain", 4)
	written.key = ""
	candidates := []*candidate{
		written,
		lineUp("weakest", "plain", 1),
		lineUp("weak", "plain", 2),
		lineUp("fair", "plain", 5),
		lineUp("good", "plain", 8),
		lineUp("best", "plain", 9),
		lineUp("no kind", "", 3),
		lineUp("weak risk", "risk", 3),
		lineUp("best risk", "risk", 6),
	}
	for few, want := range map[int][]string{
		1: {"written", "weakest", "best", "no kind", "best risk"},
		2: {"written", "weakest", "weak", "good", "best", "no kind", "weak risk", "best risk"},
	} {
		var got []string
		for _, c := range thinned(candidates, few) {
			got = append(got, c.Label)
		}
		if !slices.Equal(got, want) {
			t.Errorf("thinned to %d: got %q, want %q", few, got, want)
		}
	}
}
