package study

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/teamodds/teamodds/scenarios"
)

// hasty returns a meter whose clock gains a second at each look, so that it tells of every change.
func hasty(told *[]Status) *Meter {
	var now time.Time
	return &Meter{
		Tell: func(s Status) { *told = append(*told, s) },
		Now: func() time.Time {
			now = now.Add(time.Second)
			return now
		},
	}
}

func scenarioOf(t *testing.T, text string) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.BuiltIn().Parse("test", []byte(text), "")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const pair = `
group: [{name: Jo, pool: 4}, {name: Al, pool: 3}]
action: {type: hunter.teamwork, roll: wits + investigation, opponent: {pool: 5}}
`

func TestMeterIsSilentForASecondAndAfterTheWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var told []string
		m := &Meter{Tell: func(s Status) { told = append(told, s.String()) }}
		stop := m.Start("Solving exactly")
		time.Sleep(1250 * time.Millisecond)
		stop()
		m.Doing("Nothing")
		time.Sleep(time.Minute)
		// At 1.0, 1.1 and 1.2 seconds.
		if want := slices.Repeat([]string{"Solving exactly: 1 s so far"}, 3); !slices.Equal(told, want) {
			t.Errorf("got %q", told)
		}
	})
}

func TestTimeLeftForgetsASlowStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var last Status
		m := &Meter{Tell: func(s Status) { last = s }}
		stop := m.Start("")
		r := &runner{Options: Options{Meter: m}, report: &Report{}}
		r.beginStage(&stage{things: "cells", total: 2000})
		// The first cell takes 10 seconds, and the next 199 a second each.
		time.Sleep(9 * time.Second)
		for range 200 {
			time.Sleep(time.Second)
			r.step()
		}
		time.Sleep(2 * tellEvery)
		stop()
		if got := last.String(); got != "Simulating: 200 of 2,000 cells, 10%, about 30 min left" {
			t.Errorf("got %q", got)
		}
	})
}

func TestAnEndlessRunSaysSo(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	var last string
	m := hasty(nil)
	m.Tell = func(s Status) {
		if s.Left > 0 {
			last = s.String()
			stop()
		}
	}
	// At a second for 16,384 trials, each cell takes about two years.
	s := scenarioOf(t, pair+"sweep: {action.modifier: 1..100}")
	_, err := Run(ctx, s, Options{Meter: m, Trials: 1e12, Workers: 1})
	if err == nil || !strings.HasPrefix(last, "Simulating: 0 of 100 cells, ") ||
		!strings.HasSuffix(last, " trials, over 100 years left") {
		t.Errorf("got %q, %v", last, err)
	}
}

func TestEveryQuestionTellsItsProgress(t *testing.T) {
	ctx := t.Context()
	one := scenarioOf(t, pair)
	swept := scenarioOf(t, pair+"sweep: {action.modifier: 0..3}\nexpect: {success: 1%..99%}")
	target := &scenarios.Number{Value: 0.5}
	simulating := func(o Options) Options {
		o.Method = Simulate
		o.Trials = 4 * 16384
		return o
	}
	for _, c := range []struct {
		want string
		ask  func(Options) error
	}{
		{"Simulating: 75%, about", func(o Options) error { return errorOf(Run(ctx, one, simulating(o))) }},
		{"Simulating: 2 of 4 cells, 62%, about", func(o Options) error {
			return errorOf(Run(ctx, swept, simulating(o)))
		}},
		{"Solving exactly: 3 of 4 scenarios, 75%", func(o Options) error {
			return errorOf(Compare(ctx, []*scenarios.Scenario{swept}, o))
		}},
		{"Checking: 3 of 4 cells", func(o Options) error { return errorOf(Verify(ctx, swept, o)) }},
		{"Trying line-ups: 2 tries, ", func(o Options) error { return errorOf(Best(ctx, one, o, BestOptions{})) }},
		{"Closing in on the target: 5 tries, ", func(o Options) error {
			return errorOf(Solve(ctx, one, o, SolveOptions{Target: target}))
		}},
		{"Trying one more and one less: 3 of ", func(o Options) error { return errorOf(Worth(ctx, one, o)) }},
		{"Trying group sizes: 3 of ", func(o Options) error {
			return errorOf(FindLimits(ctx, one, o, LimitsOptions{}))
		}},
		{"Choosing line-ups: 3 of 4 cells, 75%", func(o Options) error {
			return errorOf(FindLimits(ctx, one, o, LimitsOptions{Cells: 4}))
		}},
		{"Simulating: 8 of 8 group sizes, 100%", func(o Options) error {
			return errorOf(FindLimits(ctx, one, simulating(o), LimitsOptions{Cells: 4}))
		}},
		{"Filling in the sheet: 3 of ", func(o Options) error {
			return errorOf(Sheet(ctx, one, o, OverviewOptions{}))
		}},
		{"Rolling until it comes about: ", func(o Options) error {
			return errorOf(Explain(ctx, one, o, ExplainOptions{Until: "success"}))
		}},
	} {
		var told []Status
		if err := c.ask(Options{Meter: hasty(&told), Workers: 1}); err != nil {
			t.Fatal(err)
		}
		if !slices.ContainsFunc(told, func(s Status) bool { return strings.HasPrefix(s.String(), c.want) }) {
			t.Errorf("none starts with %q: %q", c.want, told)
		}
		for _, s := range told {
			if s.Total == 0 && (s.Share > 0 || s.Left > 0) || s.Total > 0 && s.Done > s.Total {
				t.Errorf("%s: %+v claims too much", c.want, s)
			}
		}
	}
}

func errorOf[A any](_ A, err error) error { return err }

func TestAPrecisionsShareIsForeseen(t *testing.T) {
	var told []Status
	opts := Options{Meter: hasty(&told), Workers: 1, Precision: 0.001}
	report, err := Run(t.Context(), scenarioOf(t, pair), opts)
	if err != nil {
		t.Fatal(err)
	}
	all := report.Results[0].Trials
	halfway := told[slices.IndexFunc(told, func(s Status) bool { return s.Trials >= all/2 })]
	if halfway.Share < 0.35 || halfway.Share > 0.65 {
		t.Errorf("halfway through %d trials: %+v", all, halfway)
	}
}
