package study_test

import (
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

const (
	spy = "group: [{name: A, traits: {stealth: 14, shadowing: 14}}]\n"
	// In the steps of heist, BAD is an opponent's level, then nothing, and then a penalty.
	heist = spy + `steps:
- {name: a, action: {type: gurps.tailing, bad: -1}}
- {name: b, action: {type: gurps.message}}
- {name: c, action: {type: gurps.stealth, bad: -1}}
outcomes: {done: a.follows && c.unnoticed}
`
	// evenContest is the chance to win a Quick Contest between equals.
	evenContest = (1 - 4332.0/46656) / 2
)

func TestSolveFindsBAD(t *testing.T) {
	watched := strings.Replace(heist, "tailing, bad: -1", "tailing, quarry: {vision: 11}", 1)
	guarded := strings.Replace(heist, "stealth, bad: -1", "stealth, watchers: [{hearing: 11}]", 1)
	for _, c := range []struct {
		yaml   string
		own    study.SolveOptions
		target float64
		want   string
	}{
		{spy + "action: {type: gurps.stealth, bad: 0}", study.SolveOptions{}, 0.5, "bad=-4"},
		{spy + "action: {type: gurps.stealth}", study.SolveOptions{}, 0.5, "modifier=-4"},
		{spy + "action: {type: gurps.stealth}", study.SolveOptions{Path: "bad"}, 0.5, "bad=-4"},
		{spy + "action: {type: gurps.tailing}", study.SolveOptions{}, evenContest, "bad=-4"},
		{heist, study.SolveOptions{}, evenContest / 2, "a.bad=-4 c.bad=-4"},
		{heist, study.SolveOptions{Path: "bad", Range: "-3..-2"}, 0, "a.bad=-3 c.bad=-3"},
		{heist, study.SolveOptions{Step: "c"}, 0, "c.bad=-10"},
		{heist, study.SolveOptions{Path: "bad", Step: "a"}, 0, "a.bad=-10"},
		{guarded, study.SolveOptions{}, evenContest * evenContest, "c.1.hearing=14 a.bad=-4"},
		{watched, study.SolveOptions{}, evenContest / 2, "a.quarry.vision=14 c.bad=-4"},
		{guarded, study.SolveOptions{Path: "bad"}, 0, "a.bad=-10"},
	} {
		c.own.Target = &scenarios.Number{Value: c.target}
		found, err := study.Solve(t.Context(), parse(t, c.yaml), study.Options{}, c.own)
		if err != nil {
			t.Errorf("%s: %v", c.yaml, err)
		} else if got := changesOf(found.Results[0].Params); got != c.want {
			t.Errorf("%s with %+v: got %s, want %s", c.yaml, c.own, got, c.want)
		}
	}
}

func TestAMissionTakesOneBADForEveryStep(t *testing.T) {
	for _, more := range []string{"sweep: {bad: [-4, 0]}", "variants: {hard: {bad: -4}, easy: {bad: 0}}"} {
		report, err := study.Run(t.Context(), parse(t, heist+more), study.Options{Method: study.Exact})
		if err != nil {
			t.Fatal(err)
		}
		if got := report.Results[0].Figure("done").Value; !near(got, evenContest/2) {
			t.Errorf("with %s, got %v, want %v", more, got, evenContest/2)
		}
	}
}
