package lang_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// The expected figures in these files are a separate solver's.
func TestMechanicsWithKnownOdds(t *testing.T) {
	files, err := filepath.Glob("testdata/mechanics/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatal("there are no cases", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			s, err := scenarios.Load(file)
			if err != nil {
				t.Fatal(err)
			}
			checked, err := study.CheckQuestion.Ask(t.Context(), s, study.Options{Method: study.Exact},
				study.NoOptions{})
			if err != nil {
				t.Fatal(err)
			}
			if !checked.Passed() {
				t.Errorf("some figure is not as expected: %+v", checked)
			}
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			modeltest.Agree(t, modeltest.Sheet(t, string(text)), 20_000, 1000)
		})
	}
}
