package scenarios_test

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/games"
	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func TestCasesByBothMethods(t *testing.T) {
	files := must(filepath.Glob("testdata/cases/*.yaml"))
	if len(files) != 53 {
		t.Fatalf("there are %d cases", len(files))
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) { checkByBothMethods(t, must(scenarios.Load(file))) })
	}
}

func checkByBothMethods(t *testing.T, s *scenarios.Scenario) {
	t.Helper()
	solved := must(study.Verify(t.Context(), s, study.Options{Method: study.Exact}))
	simulated := must(study.Run(t.Context(), s, study.Options{Method: study.Simulate, Trials: 200_000}))
	modeltest.Agree(t, modeltest.Sheet(t, must(s.YAML())).Only(solved.Checks[0].Found.Name), 20_000, 500)
	const confidence = 1 - 1e-6
	for _, check := range solved.Checks {
		figure := simulated.Results[0].Figure(check.Found.Name)
		estimate := figure.Distribution.Chance(confidence)
		if figure.Measure {
			estimate = figure.Distribution.Mean(confidence)
		}
		low, high := check.Bounds(!figure.Measure)
		if check.Verdict != study.Pass || estimate.High < low || estimate.Low > high {
			t.Errorf("%s is %v exactly and %v simulated, want %s", check.Name, check.Found.Value, estimate, check.Text)
		}
	}
}

func TestEveryExampleAgreesWithItself(t *testing.T) {
	// These fights are too large to solve exactly. The game's own tests hold such to a die-by-die loop.
	tooLarge := []string{"just-shoot-it", "burn-it-or-fight-it"}
	for _, name := range scenarios.Examples() {
		t.Run(name, func(t *testing.T) {
			s := must(scenarios.Load(name))
			sweep := must(s.Sweep())
			for i := range sweep.Cells() {
				// Through its own YAML, which must mean the same.
				text := must(must(sweep.Cell(i)).YAML())
				sheet := modeltest.Sheet(t, text)
				if !slices.Contains(tooLarge, name) {
					modeltest.Agree(t, sheet, 100_000, 500)
				}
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
		sheet := modeltest.Sheet(t, string(text))
		showsRoll := len(sheet.Workings) > 0 || action == "dice"
		if !strings.HasSuffix(e.Title, "?") || !showsRoll {
			t.Errorf("%s has the title %q and %d workings", e.Name, e.Title, len(sheet.Workings))
		}
	}
}

func TestDeclarationsAreComplete(t *testing.T) {
	for path, f := range declaredInputs() {
		value := cmp.Or(f.Item, f)
		lacksRange := value.Type == model.Whole && value.Min >= value.Max
		if lacksRange || !strings.HasSuffix(f.Help, ".") {
			t.Errorf("%s needs a range and a sentence of help", path)
		}
	}
}
