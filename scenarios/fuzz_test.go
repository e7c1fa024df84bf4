package scenarios_test

import (
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
	"github.com/teamodds/teamodds/sim/narrate"
)

// FuzzScenario runs whatever the reader accepts, by all three consumers.
func FuzzScenario(f *testing.F) {
	for _, name := range scenarios.Examples() {
		text, _ := scenarios.Example(name)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := scenarios.Parse("fuzz", data, "")
		if err != nil {
			return
		}
		checkReadsBack(t, s, len(data))
		s.Settings()
		sweep, err := s.Sweep()
		if err != nil {
			return
		}
		cell, err := sweep.Cell(sweep.Cells() - 1)
		if err != nil {
			return
		}
		setup, err := cell.Build()
		if err != nil || sim.Size(setup.Sheet.Plan.Parts) > 2000 {
			return
		}
		_, _ = exact.Solve(t.Context(), &setup.Sheet.Plan, exact.Options{Sooner: 100})
		_, _ = montecarlo.Run(t.Context(), &setup.Sheet.Plan, montecarlo.Options{Trials: 10, Workers: 1})
		if narrator, err := narrate.New(&setup.Sheet.Plan); err == nil {
			_, _ = narrator.Tell(1)
		}
	})
}

// checkReadsBack checks that a scenario's own YAML is accepted, unless it has grown past a limit.
func checkReadsBack(t *testing.T, s *scenarios.Scenario, size int) {
	t.Helper()
	text, err := s.YAML()
	if err != nil {
		t.Fatalf("it cannot be written back: %v", err)
	}
	_, err = scenarios.Parse("again", []byte(text), "")
	if err != nil && size < 10_000 && !strings.Contains(err.Error(), "too big") {
		t.Errorf("it cannot be read back: %v\n%s", err, text)
	}
}
