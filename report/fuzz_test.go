package report_test

import (
	"context"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/teamodds/teamodds/model/games"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// FuzzEdits gives an example's inputs odd but well-formed values, which bytes at
// random seldom are, and then asks every question and writes every format.
func FuzzEdits(f *testing.F) {
	for seed := range uint64(60) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 13))
		examples := scenarios.Examples()
		s, _ := scenarios.Load(examples[r.IntN(len(examples))])
		for range 1 + r.IntN(8) {
			if edited, err := s.With(drawEdit(r, s)); err == nil && study.Validate(edited, "") == nil {
				s = edited
			}
		}
		text, _ := s.YAML()
		t.Log(text)
		// A question that is slow is let go: this looks for faults, not for speed.
		ctx, stop := context.WithTimeout(t.Context(), time.Second)
		defer stop()
		opts := study.Options{Method: []study.Method{study.Auto, study.Simulate}[r.IntN(2)], Trials: int64(1 + r.IntN(3)*200), Hurry: true, Workers: 1}
		if goals := study.Goals(s); len(goals) > 0 && r.IntN(2) == 0 {
			opts.Goal = goals[r.IntN(len(goals))]
		}
		for _, answered := range everyQuestion(ctx, s, opts) {
			for _, format := range []string{"table", "json", "csv", "svg"} {
				if out := written(t, answered, format); strings.Contains(out, "NaN") || strings.Contains(out, "Inf ") {
					t.Errorf("%s:\n%s", format, out)
				}
			}
		}
	})
}

func drawEdit(r *rand.Rand, s *scenarios.Scenario) scenarios.Edit {
	settings := s.Settings()
	setting := settings[r.IntN(len(settings))]
	for try := 0; setting.Unlisted && try < 5; try++ {
		setting = settings[r.IntN(len(settings))]
	}
	f := setting.Field
	values := append(f.Choices(), "", "0", "1", "2", "yes", strconv.Itoa(f.Min), strconv.Itoa(f.Max), strconv.Itoa(f.Min+r.IntN(f.Max-f.Min+1)))
	value := values[r.IntN(len(values))]
	switch r.IntN(12) {
	case 0:
		return scenarios.PutList([]string{value, values[r.IntN(len(values))]}, "sweep", setting.Path)
	case 1:
		tactics := scenarios.LibraryNames(scenarios.BuiltIn().Libraries()[0])
		return scenarios.Put(tactics[r.IntN(len(tactics))], "action", "tactic")
	case 2:
		return scenarios.Put(games.All().Types()[r.IntN(len(games.All().Types()))], "action", "type")
	}
	return scenarios.Put(value, scenarios.SplitPath(setting.Path)...)
}
