package study

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
)

func captureScenario(t *testing.T, rules string) *scenarios.Scenario {
	t.Helper()
	yaml := "rules: {" + rules + "}\naction: {type: hunter.tactic, tactic: capture, opponent: {pool: 6}}"
	s, err := scenarios.Parse("test.yaml", []byte(yaml), "")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// withRunner calls use as a question would.
func withRunner(t *testing.T, s *scenarios.Scenario, opts Options, use func(r *runner) error) {
	t.Helper()
	if _, err := answer(t.Context(), s, opts, func(r *runner) (bool, error) { return true, use(r) }); err != nil {
		t.Fatal(err)
	}
}

func cellsOf(t *testing.T, roster *scenarios.Scenario, seed uint64, count, most int) (drawn *drawnCells) {
	t.Helper()
	s := captureScenario(t, "")
	withRunner(t, s, Options{Seed: &seed}, func(r *runner) (err error) {
		drawn, err = r.drawCells(s, roster, count, most)
		return err
	})
	return drawn
}

func TestACellDependsOnlyOnTheSeedAndItsPlace(t *testing.T) {
	few := cellsOf(t, nil, 5, 3, 4).members
	many := cellsOf(t, nil, 5, 10, 8).members
	if !reflect.DeepEqual(few[2], many[2][:4]) {
		t.Error("the third cell changes with the number and size of the cells")
	}
	if reflect.DeepEqual(few[1], few[2]) || reflect.DeepEqual(few[2], cellsOf(t, nil, 6, 3, 4).members[2]) {
		t.Error("another cell or another seed gives the same hunters")
	}
}

func TestCellsAreDrawnFromARosterWithoutRepeats(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"party.yaml":    "[{name: Jo, pool: 6, role: primary}, {name: Cop, pool: 4, count: 2}, {name: Gone, count: 0}]",
		"scenario.yaml": "group: party.yaml\naction: {type: hunter.roll}",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"party.yaml", "scenario.yaml"} {
		roster, err := scenarios.Load(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		drawn := cellsOf(t, roster, 1, 60, 8)
		orders := map[string]bool{}
		for _, cell := range drawn.members {
			var names []string
			for _, m := range cell {
				names = append(names, m.Who().Name)
			}
			orders[strings.Join(names, ",")] = true
			if slices.Sort(names); !slices.Equal(names, []string{"Cop 1", "Cop 2", "Jo"}) {
				t.Fatalf("%s gives the cell %v", name, names)
			}
		}
		if drawn.most != 3 || drawn.roster != 3 || len(orders) != 6 {
			t.Errorf("%s gives cells of %d from %d, in %d orders", name, drawn.most, drawn.roster, len(orders))
		}
	}
}

func fieldedUnder(t *testing.T, rules string, opts Options, then func(*runner, []*fieldedCells) error) *fieldedCells {
	t.Helper()
	s := captureScenario(t, rules)
	var rows []*fieldedCells
	withRunner(t, s, opts, func(r *runner) error {
		drawn := cellsOf(t, nil, 1, 8, 5)
		actions, err := r.cellsActions([]*scenarios.Scenario{s}, drawn, "")
		if err == nil {
			rows, err = r.fieldCells(actions, drawn)
		}
		if err != nil || then == nil {
			return err
		}
		return then(r, rows)
	})
	return rows[0]
}

func TestCellsUnderAnotherCrowdPenalty(t *testing.T) {
	var again []*fieldedCells
	before := fieldedUnder(t, "", Options{}, func(r *runner, rows []*fieldedCells) (err error) {
		again, err = r.refieldCells(rows, 3, 2)
		return err
	})
	written := fieldedUnder(t, "max_participants: 3, crowd_penalty: 2", Options{}, nil)
	for size, cells := range written.odds {
		for cell, want := range cells {
			got := again[0].odds[size][cell]
			isLower := got.Goal < before.odds[size][cell].Goal
			if math.Abs(got.Goal-want.Goal) > 1e-12 || isLower != (size >= 3) {
				t.Errorf("cell %d at size %d has %v, want %v", cell, size+1, got.Goal, want.Goal)
			}
		}
	}
	if why := before.odds[1][0].NotPlayable; !strings.HasPrefix(why, "Capture needs at least 1 helper") {
		t.Errorf("two hunters cannot Capture, but the reason is %q", why)
	}
}

func TestCellsAreReallySimulated(t *testing.T) {
	solved := fieldedUnder(t, "", Options{}, nil)
	one := fieldedUnder(t, "", Options{Method: Simulate, Trials: 80_000, Workers: 1}, nil)
	three := fieldedUnder(t, "", Options{Method: Simulate, Trials: 80_000, Workers: 3}, nil)
	if one.trials != 10_000 || solved.trials != 0 {
		t.Errorf("%d trials a cell, and %d when solved", one.trials, solved.trials)
	}
	for cell, got := range one.odds[4] {
		want := solved.odds[4][cell]
		wins := got.Goal * 10_000
		isCounted := math.Abs(wins-math.Round(wins)) < 1e-6
		isNear := math.Abs(got.Goal-want.Goal) < 0.02 && math.Abs(got.HelpersRisk-want.HelpersRisk) < 0.02
		if !isCounted || !isNear || got.CellOdds != three.odds[4][cell].CellOdds {
			t.Errorf("cell %d has %+v, and exactly %+v", cell, got.CellOdds, want.CellOdds)
		}
	}
}

func TestFieldingCellsStopsWhenCancelled(t *testing.T) {
	fieldedUnder(t, "", Options{}, func(r *runner, rows []*fieldedCells) error {
		ctx, cancel := context.WithCancel(r.ctx)
		cancel()
		r.ctx = ctx
		if _, err := r.refieldCells(rows, 3, 2); !errors.Is(err, context.Canceled) {
			t.Errorf("got the error %v", err)
		}
		return nil
	})
}
