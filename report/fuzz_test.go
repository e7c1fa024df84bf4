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
		s, err := scenarios.Load(oneOf(r, scenarios.Examples()))
		if err != nil {
			t.Fatal(err)
		}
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
		opts := study.Options{
			Method:  oneOf(r, []study.Method{study.Auto, study.Simulate}),
			Trials:  oneOf(r, []int64{1, 201, 401}),
			Hurry:   true,
			Workers: 1,
		}
		if goals := study.NewSubject(s).Goals(); len(goals) > 0 && r.IntN(2) == 0 {
			opts.Goal = oneOf(r, goals).Name
		}
		// Odd values may well be refused.
		docs, _ := askEverything(ctx, s, opts)
		for _, d := range docs {
			for _, format := range []string{"table", "json", "csv", "svg"} {
				out := written(t, d, format)
				if strings.Contains(out, "NaN") || strings.Contains(out, "Inf ") {
					t.Errorf("%s:\n%s", format, out)
				}
			}
		}
	})
}

func oneOf[T any](r *rand.Rand, all []T) T { return all[r.IntN(len(all))] }

// drawEdit sets an input, mostly one that the scenario has. Now and then it sweeps one, or changes the action.
func drawEdit(r *rand.Rand, s *scenarios.Scenario) scenarios.Edit {
	settings := s.Settings()
	setting := oneOf(r, settings)
	for try := 0; setting.Unlisted && try < 5; try++ {
		setting = oneOf(r, settings)
	}
	f := setting.Field
	values := append(f.Choices(), "", "0", "1", "2", "yes")
	for _, n := range []int{f.Min, f.Max, f.Min + r.IntN(f.Max-f.Min+1)} {
		values = append(values, strconv.Itoa(n))
	}
	value := oneOf(r, values)
	switch r.IntN(12) {
	case 0:
		return scenarios.PutList([]string{value, oneOf(r, values)}, "sweep", setting.Path)
	case 1:
		tactics := scenarios.LibraryNames(scenarios.BuiltIn().Libraries()[0])
		return scenarios.Put(oneOf(r, tactics), "action", "tactic")
	case 2:
		return scenarios.Put(oneOf(r, games.All().Types()), "action", "type")
	}
	return scenarios.Put(value, scenarios.SplitPath(setting.Path)...)
}
