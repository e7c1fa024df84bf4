package study

import (
	"errors"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim/exact"
)

func TestDefaultTrialsFitTheLengthOfATrial(t *testing.T) {
	const short = "steps: [{name: a, repeat: 20, action: {type: dice, roll: 1d6}}]"
	const long = "steps: [{name: a, repeat: 500, action: {type: dice, roll: 1d6}}]"
	for _, c := range []struct {
		yaml  string
		given bool
		runs  int
		want  int64
	}{
		{yaml: short, runs: 1000, want: 2_000_000},
		{yaml: long, runs: 1, want: 2_000_000},
		{yaml: long, runs: 10, want: 200_000},
		{yaml: long, runs: 10_000, want: 10_000},
		{yaml: long, runs: 10, given: true, want: 2_000_000},
	} {
		s, err := scenarios.Parse("test.yaml", []byte(c.yaml), "")
		if err != nil {
			t.Fatal(err)
		}
		r := &runner{Options: Options{Trials: 2_000_000}, report: &Report{Method: Simulate}, trialsGiven: c.given}
		r.fitTrials(variant(s), c.runs)
		if r.Trials != c.want {
			t.Errorf("%+v: got %d trials", c, r.Trials)
		}
	}
}

func TestOnlyAVeryLongRunLosesTrials(t *testing.T) {
	const long = "steps: [{name: a, repeat: 500, action: {type: dice, roll: 1d6}}]"
	const longer = "steps: [{name: a, repeat: 1000, action: {type: dice, roll: 1d6}}]"
	for _, c := range []struct {
		yaml  string
		given bool
		want  int64
	}{
		{yaml: long, want: 2_000_000},
		{yaml: longer, want: 700_000},
		{yaml: longer, given: true, want: 2_000_000},
	} {
		s, err := scenarios.Parse("test.yaml", []byte(c.yaml), "")
		if err != nil {
			t.Fatal(err)
		}
		report := &Report{Method: Simulate, Trials: 2_000_000}
		r := &runner{Options: Options{Trials: report.Trials}, report: report, trialsGiven: c.given}
		r.fitRun(variant(s))
		if r.Trials != c.want || report.Trials != c.want {
			t.Errorf("%+v: got %d trials, and reports %d", c, r.Trials, report.Trials)
		}
	}
}

func TestAutoGivesUpOnWhatItCouldSolveOnlyAFewTimes(t *testing.T) {
	// Willpower ties the steps together.
	s, err := scenarios.Parse("test.yaml", []byte(`group: [{name: H, pool: 5, effort: risk, count: 5}]
steps: [{name: a, begin: scene, repeat: 3, action: {type: hunter.teamwork, opponent: {pool: 8}}}]`), "")
	if err != nil {
		t.Fatal(err)
	}
	r := &runner{Options: Options{Method: Auto, Workers: 1}, ctx: t.Context(), report: &Report{Method: Exact}}
	r.report.Goal.Name = "no_step_fails"
	for runs, want := range map[int]error{1: nil, 1000: exact.ErrTooLarge} {
		if err := r.pilot(variant(s), runs); !errors.Is(err, want) {
			t.Errorf("%d runs: got %v, want %v", runs, err, want)
		}
	}
}
