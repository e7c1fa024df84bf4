package draw

import (
	"slices"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func drawn(t *testing.T, seed uint64) []Scenario {
	t.Helper()
	all, err := Scenarios(seed)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// A scenario with a slip in it would be refused at once, and pass for a fast one.
func TestDrawnScenariosAreValid(t *testing.T) {
	for seed := range uint64(2) {
		for _, drawn := range drawn(t, seed) {
			s, err := scenarios.Parse(drawn.Name, []byte(drawn.YAML), "")
			if err == nil {
				err = study.Validate(s, "")
			}
			if err != nil {
				t.Errorf("seed %d: %v", seed, err)
			}
		}
	}
}

func TestTheSeedDecidesWhatIsDrawn(t *testing.T) {
	first := drawn(t, 1)
	if !slices.Equal(first, drawn(t, 1)) {
		t.Error("one seed gave different scenarios")
	}
	if slices.Equal(first, drawn(t, 2)) {
		t.Error("two seeds gave the same scenarios")
	}
}

func TestEveryActionIsDrawn(t *testing.T) {
	for _, kind := range scenarios.BuiltIn().Games().Types() {
		if !slices.ContainsFunc(actions, func(a action) bool { return a.kind() == kind }) {
			t.Errorf("%s has no template", kind)
		}
	}
}
