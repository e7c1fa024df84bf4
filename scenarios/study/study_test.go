package study_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

const lone = "group: [{name: Jo, pool: 2}]\naction: hunter.roll\n"

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestSolveAgainstBruteForce(t *testing.T) {
	for seed := range uint64(10) {
		r := rand.New(rand.NewPCG(seed, 11))
		// A tie is likeliest between equals, so its chance rises and then falls.
		text := "group: [{name: A, traits: {iq: %d}}]\naction: {type: gurps.contest, skill: iq, opponent: {level: %d}}"
		path := "action.opponent.level"
		goal := "tie"
		target := r.Float64() * 0.1
		own := 8 + r.IntN(10)
		highest := 50
		if seed%2 == 1 {
			text = "group: [{name: A, pool: %d, count: 2}]\naction: {type: hunter.teamwork, opponent: {pool: %d}}"
			path = "action.opponent.pool"
			goal = "success"
			target = r.Float64()
			highest = 100
		}
		least := 1.0
		for value := range highest + 1 {
			p, _ := solved(t, fmt.Sprintf(text, own, value), goal)
			least = min(least, math.Abs(p-target))
		}
		aim := study.SolveOptions{Path: path, Target: &scenarios.Number{Value: target}}
		report, err := study.Solve(t.Context(), parse(t, fmt.Sprintf(text, own, 3)), study.Options{Goal: goal}, aim)
		if err != nil {
			t.Fatal(err)
		}
		if got := math.Abs(report.Results[0].Figure(goal).Value - target); !near(got, least) {
			t.Errorf("seed %d: %s is %v from the target, want %v", seed, report.Results[0].Caption(), got, least)
		}
	}
	aim := study.SolveOptions{Path: "group.jo.pool", Target: &scenarios.Number{Value: 0.9}, Range: "1..3"}
	report, err := study.Solve(t.Context(), parse(t, lone), study.Options{}, aim)
	if err != nil || !report.OutOfReach || report.Results[0].Params[0].Value != "3" {
		t.Errorf("got %v, %v", report, err)
	}
}

func TestWorth(t *testing.T) {
	s := parse(t, "group: [{name: Jo, traits: {wits: 3}}]\naction: {type: hunter.roll, roll: wits + drive}")
	report, err := study.Worth(t.Context(), s, study.Options{})
	if err != nil {
		t.Fatal(err)
	}
	lever := func(path string) study.Lever {
		return report.Levers[slices.IndexFunc(report.Levers, func(l study.Lever) bool { return l.Path == path })]
	}
	// From 2 dice (51%) to 1 or 3; and a first dot also ends the untrained −1, for 4.
	wits, drive := lever("group.Jo.traits.wits"), lever("group.Jo.traits.drive")
	got := []float64{wits.Less.Difference.Value, wits.More.Difference.Value, drive.More.Difference.Value}
	if want := []float64{-0.21, 0.147, 0.2499}; !slices.EqualFunc(got, want, near) {
		t.Errorf("the changes are %v, want %v", got, want)
	}
	if got := report.Levers[0].Path; got != drive.Path {
		t.Errorf("%s comes first, want %s", got, drive.Path)
	}
	if slices.ContainsFunc(report.Levers, func(l study.Lever) bool { return l.Path == "group.Jo.integrity" }) {
		t.Error("Integrity was tried, though nothing reads it")
	}
}

func TestDifferencesCoverTheTruth(t *testing.T) {
	const seeds = 400
	// A third die takes success from 51% to 65.7%.
	all := []*scenarios.Scenario{parse(t, lone), parse(t, strings.Replace(lone, "2", "3", 1))}
	covered := 0.0
	for seed := range uint64(seeds) {
		report, err := study.Compare(t.Context(), all, study.Options{Method: study.Simulate, Trials: 1000, Seed: &seed})
		if err != nil {
			t.Fatal(err)
		}
		if d := report.Results[1].Difference; d.Low <= 0.147 && 0.147 <= d.High {
			covered++
		}
	}
	if math.Abs(covered/seeds-0.95) > 3.5*math.Sqrt(0.95*0.05/seeds) {
		t.Errorf("the interval held the truth for %v of %d seeds", covered, seeds)
	}
}

func TestVerdicts(t *testing.T) {
	for expect, want := range map[string][2]study.Verdict{ // exact, simulated
		"51%":        {study.Pass, study.Pass},
		"50.7%..60%": {study.Pass, study.Pass},
		"51.3%..60%": {study.Miss, study.Miss},
		"0.510000":   {study.Pass, study.Undecided},
		"51%..60%":   {study.Pass, study.Undecided},
	} {
		for i, method := range []study.Method{study.Exact, study.Simulate} {
			s := parse(t, lone+"expect: {success: "+expect+"}")
			report, err := study.Verify(t.Context(), s, study.Options{Method: method, Trials: 100_000})
			if err != nil || report.Checks[0].Verdict != want[i] || report.Passed() != (want[i] == study.Pass) {
				t.Errorf("%s by %s: got %v, %v, want %s", expect, method, report.Checks, err, want[i])
			}
		}
	}
	for expect, words := range map[string]string{
		"{sucess: 1}":    `3:10: there is no result "sucess"; did you mean "success"`,
		"{success: 51}":  "0.65 or 65%",
		"{successes: 1}": "successes.mean",
		"{}":             "nothing to check",
	} {
		_, err := study.Verify(t.Context(), parse(t, lone+"expect: "+expect), study.Options{})
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %v, want %q", expect, err, words)
		}
	}
}

func TestExplain(t *testing.T) {
	s := parse(t, "group: [{name: Jo, pool: 0}]\naction: hunter.roll")
	found, err := study.Explain(t.Context(), s, study.Options{}, study.ExplainOptions{Until: "dramatic_failure"})
	if err != nil || found.Scenes[0].Faces[0].Value != 1 {
		t.Fatalf("got %v, %v", found, err)
	}
	again, err := study.Explain(t.Context(), s, study.Options{Seed: &found.Seed}, study.ExplainOptions{})
	if err != nil || !reflect.DeepEqual(again.Scenes, found.Scenes) {
		t.Errorf("seed %d tells %v, want %v", found.Seed, again.Scenes, found.Scenes)
	}
	_, err = study.Explain(t.Context(), s, study.Options{}, study.ExplainOptions{Until: "exceptional"})
	if err == nil || !strings.Contains(err.Error(), "cannot happen") {
		t.Errorf("got %v", err)
	}
}

func TestPrecision(t *testing.T) {
	report, err := study.Run(t.Context(), parse(t, lone), study.Options{Method: study.Simulate, Precision: 0.001})
	if err != nil {
		t.Fatal(err)
	}
	// 1.96² × 0.51 × 0.49 ÷ 0.001² trials are needed.
	f := report.Results[0].Figure("success")
	if trials := report.Results[0].Trials; f.High-f.Low > 0.002 || trials < 955_000 || trials > 1_250_000 {
		t.Errorf("%d trials gave %v", trials, f.Estimate)
	}
}

func TestInterruptedRunIsPartial(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	meter := &study.Meter{After: time.Nanosecond, Tell: func(p study.Status) {
		if p.Trials > 0 {
			stop()
		}
	}}
	s := parse(t, lone+"sweep: {action.modifier: 0..1}")
	report, err := study.Run(ctx, s, study.Options{Method: study.Simulate, Trials: 1e12, Meter: meter})
	if !errors.Is(err, context.Canceled) || !report.Partial ||
		report.Results[0].Trials == 0 || len(report.Results[1].Figures) > 0 {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestAutoSimulatesWhatItCannotSolve(t *testing.T) {
	s := parse(t, "steps: [{name: a, repeat: 900, action: {type: dice, roll: 1d1000}}]\n"+
		"outcomes: {high: a.sum.total > 450450}")
	report, err := study.Run(t.Context(), s, study.Options{Method: study.Auto, Trials: 5000, Hurry: true})
	if err != nil || report.Method != study.Simulate ||
		math.Abs(report.Results[0].Figure("high").Value-0.5) > 5*0.5/math.Sqrt(5000) {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestSolveFindsTheOppositionByItself(t *testing.T) {
	for example, want := range map[string]string{
		"sneak-past-sentries":   "action.watchers.1.vision",
		"controlled-immolation": "action.opponent.traits.stamina",
		"honey-run":             "action.dn",
		"gifted-attack":         "action.ac",
		"lone-lockpick":         "action.modifier",
	} {
		s, err := scenarios.Load(example)
		if err != nil {
			t.Fatal(err)
		}
		aim := study.SolveOptions{Target: &scenarios.Number{Value: 0.5}, Range: "3..6"}
		report, err := study.Solve(t.Context(), s, study.Options{}, aim)
		if err != nil || report.Path != want {
			t.Errorf("%s: got %+v, %v, want %s", example, report, err, want)
		}
	}
}

func TestLessOfAFailureIsBetter(t *testing.T) {
	s := parse(t, "group: [{name: A, pool: 1}, {name: B, pool: 3}]\naction: hunter.roll")
	for want, opts := range map[string]study.Options{
		"B leads": {Goal: "failure"},
		"A leads": {Goal: "failure", Highest: true},
	} {
		report, err := study.Best(t.Context(), s, opts, study.BestOptions{})
		if err != nil || report.Results[0].Label != want {
			t.Errorf("got %+v, %v, want %s", report, err, want)
		}
	}
}

func TestARunStoppedBeforeAnyTrialHasNoReport(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	report, err := study.Run(ctx, parse(t, lone), study.Options{})
	if !errors.Is(err, context.Canceled) || report != nil {
		t.Errorf("got %+v, %v", report, err)
	}
}

// Integrity does nothing to a plain roll, so all its values tie.
func TestSolveKeepsThePresentValueOnATie(t *testing.T) {
	s := parse(t, "group: [{name: Jo, pool: 2, integrity: 5}]\naction: hunter.roll")
	aim := study.SolveOptions{Path: "Jo.integrity", Target: &scenarios.Number{Value: 0.6}}
	report, err := study.Solve(t.Context(), s, study.Options{}, aim)
	if err != nil {
		t.Fatal(err)
	}
	if got := report.Results[0].Params[0].Value; got != "5" {
		t.Errorf("got %s, want 5", got)
	}
}
