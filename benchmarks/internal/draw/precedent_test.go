package draw

import (
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

// An edited mission takes over the steps that it leaves alone from the first that was built.
func TestAnEditedMissionIsBuiltAsAFreshOneIs(t *testing.T) {
	tried := 0
	for _, drawn := range drawn(t, 1) {
		if !strings.HasPrefix(drawn.Name, "mission/") || !strings.HasSuffix(drawn.Name, "/usual") {
			continue
		}
		parse := func() *scenarios.Scenario {
			s, err := scenarios.Parse(drawn.Name, []byte(drawn.YAML), "")
			if err != nil {
				t.Fatal(err)
			}
			return s
		}
		first := parse()
		if _, err := first.Build(); err != nil {
			t.Fatal(err)
		}
		all := edits(first)
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(all), reflect.Swapper(all))
		for _, edit := range all[:min(len(all), 5**changes)] {
			tried++
			got, want := builtWith(t, first, edit), builtWith(t, parse(), edit)
			for name := range want {
				if !reflect.DeepEqual(got[name], want[name]) {
					t.Errorf("%s, %v: the %s is\n%v\nnot\n%v", drawn.Name, edit, name, got[name], want[name])
				}
			}
		}
	}
	if tried < 300 {
		t.Errorf("only %d edits were tried", tried)
	}
}

// builtWith returns, by name, all that can be seen of an edited scenario once it is built.
func builtWith(t *testing.T, s *scenarios.Scenario, edit scenarios.Edit) map[string]any {
	t.Helper()
	changed, err := s.With(edit)
	if err != nil {
		return map[string]any{"error": err.Error()}
	}
	setup, err := changed.Build()
	if err != nil {
		return map[string]any{"error": err.Error()}
	}
	sheet := setup.Sheet
	odds, _ := montecarlo.Run(t.Context(), &sheet.Plan, montecarlo.Options{Trials: 50, Workers: 1}) // nil for an error
	shown := model.Sheet{
		Results: sheet.Results, Headline: sheet.Headline, Workings: sheet.Workings, Notes: sheet.Notes,
		Wanted: sheet.Wanted, Derived: sheet.Derived, Told: sheet.Told, OpposedByPenalty: sheet.OpposedByPenalty,
	}
	return map[string]any{
		"error":         nil,
		"sheet":         shown,
		"carried state": sheet.Carried(),
		"unused list":   setup.Unused,
		"plan":          sheet.Plan.String(),
		"plan's key":    strconv.Quote(sheet.Plan.Key()),
		"simulation":    odds,
	}
}
