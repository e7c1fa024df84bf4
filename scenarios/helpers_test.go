package scenarios_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// parse returns the scenario with this text, after some "path=value" edits.
func parse(text string, assignments ...string) *scenarios.Scenario {
	return edited(must(scenarios.Parse("test.yaml", []byte(text), "")), assignments...)
}

func edited(s *scenarios.Scenario, assignments ...string) *scenarios.Scenario {
	for _, assignment := range assignments {
		s = must(s.With(must(scenarios.ParseEdit(assignment))))
	}
	return s
}

func lastCell(s *scenarios.Scenario) *scenarios.Scenario {
	sweep := must(s.Sweep())
	return must(sweep.Cell(sweep.Cells() - 1))
}

// write makes a file, and returns its path.
func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want %q", err, words)
	}
}

// pools returns, for each cell of a scenario of one Hunter roll, how many dice its
// chance of failure amounts to. A cell that is not playable has −1.
func pools(t *testing.T, s *scenarios.Scenario) []int {
	t.Helper()
	const dieFails = 0.7
	sweep := must(s.Sweep())
	var dice []int
	for i := range sweep.Cells() {
		setup, err := must(sweep.Cell(i)).Build()
		if err != nil {
			dice = append(dice, -1)
			continue
		}
		failure := modeltest.Means(t, setup.Sheet)["failure"]
		dice = append(dice, int(math.Round(math.Log(failure)/math.Log(dieFails))))
	}
	return dice
}

// declaredInputs returns every input of a scenario and of each action, at any depth, by its path.
func declaredInputs() map[string]*model.Field {
	inputs := map[string]*model.Field{}
	var add func(prefix string, fields []*model.Field)
	add = func(prefix string, fields []*model.Field) {
		for _, f := range fields {
			path := prefix + "." + f.Key
			inputs[path] = f
			add(path, f.Fields)
			if f.Item != nil {
				add(path, f.Item.Fields)
			}
		}
	}
	add("scenario", scenarios.FileInputs())
	for _, game := range scenarios.BuiltIn().Games() {
		for _, kind := range game.Kinds {
			add(kind.Type, game.Inputs(kind))
		}
	}
	return inputs
}
