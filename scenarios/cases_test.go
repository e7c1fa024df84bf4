package scenarios_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/games"
	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
	"github.com/teamodds/teamodds/sim/narrate"
)

func TestCasesByBothMethods(t *testing.T) {
	files, _ := filepath.Glob("testdata/cases/*.yaml")
	if len(files) != 53 {
		t.Fatalf("there are %d cases", len(files))
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			s, err := scenarios.Load(file)
			if err != nil {
				t.Fatal(err)
			}
			exact, err := study.Verify(t.Context(), s, study.Options{Method: study.Exact})
			if err != nil {
				t.Fatal(err)
			}
			simulated, err := study.Run(t.Context(), s, study.Options{Method: study.Simulate, Trials: 200_000})
			if err != nil {
				t.Fatal(err)
			}
			text, _ := s.YAML()
			modeltest.Agree(t, modeltest.Sheet(t, text).Only(exact.Checks[0].Found.Name), 20_000, 500)
			for _, c := range exact.Checks {
				f := simulated.Results[0].Figure(c.Found.Name)
				e := f.Distribution.Chance(1 - 1e-6)
				if f.Measure {
					e = f.Distribution.Mean(1 - 1e-6)
				}
				if low, high := c.Bounds(!f.Measure); c.Verdict != study.Pass || e.High < low || e.Low > high {
					t.Errorf("%s is %v exactly and %v simulated, want %s", c.Name, c.Found.Value, e, c.Text)
				}
			}
		})
	}
}

func TestEveryExampleAgreesWithItself(t *testing.T) {
	for _, name := range scenarios.Examples() {
		t.Run(name, func(t *testing.T) {
			s, err := scenarios.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			sweep, err := s.Sweep()
			if err != nil {
				t.Fatal(err)
			}
			for i := range sweep.Cells() {
				cell, err := sweep.Cell(i)
				if err != nil {
					t.Fatal(err)
				}
				// Through its own YAML, which must mean the same.
				text, _ := cell.YAML()
				modeltest.Agree(t, modeltest.Sheet(t, text), 100_000, 500)
			}
			if checked, err := study.Verify(t.Context(), s, study.Options{}); err != nil || !checked.Passed() {
				t.Errorf("it does not meet its expectations: %v", err)
			}
		})
	}
}

func TestEveryActionHasAnExampleAndShowsItsRoll(t *testing.T) {
	for _, action := range games.All().Types() {
		i := slices.IndexFunc(scenarios.Catalog(), func(e scenarios.Entry) bool { return e.Type == action })
		if i < 0 {
			t.Errorf("%s has no example", action)
			continue
		}
		e := scenarios.Catalog()[i]
		text, _ := scenarios.Starter(e.Name)
		if sheet := modeltest.Sheet(t, string(text)); !strings.HasSuffix(e.Title, "?") || len(sheet.Workings) == 0 && action != "dice" {
			t.Errorf("%s has the title %q and %d workings", e.Name, e.Title, len(sheet.Workings))
		}
	}
}

func TestDeclarationsAreComplete(t *testing.T) {
	var check func(where string, fields []*model.Field)
	check = func(where string, fields []*model.Field) {
		for _, f := range fields {
			number := f
			if f.Item != nil {
				number = f.Item
				check(where+"."+f.Key, f.Item.Fields)
			}
			if check(where+"."+f.Key, f.Fields); number.Type == model.Whole && number.Min >= number.Max || !strings.HasSuffix(f.Help, ".") {
				t.Errorf("%s.%s needs a range and a sentence of help", where, f.Key)
			}
		}
	}
	check("scenario", scenarios.FileInputs())
	for _, game := range games.All() {
		for _, kind := range game.Kinds {
			check(kind.Type, game.Inputs(kind))
		}
	}
}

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
		if text, err := s.YAML(); err != nil {
			t.Errorf("it cannot be written back: %v", err)
		} else if _, err := scenarios.Parse("again", []byte(text), ""); err != nil && len(data) < 10_000 && !strings.Contains(err.Error(), "too big") {
			t.Errorf("it cannot be read back: %v\n%s", err, text)
		}
		s.Settings()
		sweep, err := s.Sweep()
		if err != nil {
			return
		}
		if s, err = sweep.Cell(sweep.Cells() - 1); err != nil {
			return
		}
		setup, err := s.Build()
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

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
