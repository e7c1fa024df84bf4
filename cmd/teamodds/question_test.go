package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// What follows, down to the tests, is all that a new question takes.

type streakOptions struct {
	Times int `range:"1..20" default:"2" page:"In a row" help:"how many times it must happen"`
}

type streak struct {
	*study.Report `json:"-"`
	Length        int     `json:"length"`
	Chance        float64 `json:"chance"`
}

var streakQuestion = &study.Question[streakOptions, *streak]{
	About: study.About{
		Name:      "streak",
		Arguments: "SCENARIO",
		Summary:   "Find the chance of the goal several times running",
		Topic:     study.Odds,
		Shared:    study.Computing(study.Exact),
		Button:    study.Button{Label: "A streak", Link: "streak"},
	},
	Applies: func(s *scenarios.Scenario) error {
		if s.Has("sweep") {
			return errors.New("a sweep has no one streak")
		}
		return nil
	},
	Answer: func(ctx context.Context, s *scenarios.Scenario, opts study.Options, own streakOptions) (*streak, error) {
		r, err := study.Run(ctx, s, opts)
		if err != nil {
			return nil, err
		}
		answer := &streak{Report: r, Length: own.Times, Chance: 1}
		for range own.Times {
			answer.Chance *= r.Results[0].Figure(r.Goal.Name).Value
		}
		return answer, nil
	},
}

var streakView = report.View[streakOptions, *streak]{
	Question: streakQuestion,
	LayOut: func(l *report.Layout, s *streak) {
		l.Answer = fmt.Sprintf("%.3f%% chance of %d in a row.", 100*s.Chance, s.Length)
		t := report.Table{Columns: []report.Column{{Name: "Length", Number: true}}}
		t.Add(strconv.Itoa(s.Length))
		l.Add(t)
	},
}

// One die succeeds 30% of the time: 9% twice running, and 2.7% three times.
const oneDie = "group: [{name: Jo, pool: 1}]\naction: hunter.roll\n"

func withStreak() program {
	p := builtIn()
	p.questions = append(p.questions, streakView)
	return p
}

func TestANewQuestionIsACommand(t *testing.T) {
	html := filepath.Join(t.TempDir(), "streak.html")
	for _, c := range []struct {
		line, stdin, want string
		status            int
	}{
		{"--help", "", "streak      Find the chance of the goal several times running", 0},
		{"streak --help", "", "--times N          how many times it must happen (default 2)", 0},
		{"streak -", oneDie, "9.000% chance of 2 in a row.", 0},
		{"streak - --set Jo.pool=2", oneDie, "26.010% chance of 2 in a row.", 0},
		{"streak - --times 3 --html " + html, oneDie, "2.700% chance of 3 in a row.", 0},
		{"streak - --format json", oneDie, `"streak":{"length":2,"chance":0.09`, 0},
		{"streak - --format csv", oneDie, "stdin,success,chance,0.3", 0},
		{"streak - --times 21", oneDie, "from 1 to 20", statusBadInput},
		{"streak -", oneDie + "sweep: {Jo.pool: 1..2}", "a sweep has no one streak", statusBadInput},
		{"streak", "", "streak needs a scenario", statusBadInput},
	} {
		var out strings.Builder
		status := withStreak().execute(t.Context(), strings.Fields(c.line), strings.NewReader(c.stdin), &out, &out)
		if status != c.status || !strings.Contains(out.String(), c.want) {
			t.Errorf("%s gave the status %d, and not %q in\n%s", c.line, status, c.want, &out)
		}
	}
	if data, err := os.ReadFile(html); !strings.Contains(string(data), "<code>teamodds streak --times=3</code>") {
		t.Errorf("the report lacks its command: %v", err)
	}
	var out strings.Builder
	if builtIn().execute(t.Context(), []string{"streak", "red-tape"}, nil, &out, &out) != statusBadInput {
		t.Error("the question reached a program that was not given it")
	}
}

func TestANewQuestionIsOnThePage(t *testing.T) {
	req := page.Request{YAML: oneDie, Ask: page.Ask{"question": "streak", "times": "3"}}
	v, err := withStreak().page().View(t.Context(), req)
	if err != nil || v.Answer != "2.700% chance of 3 in a row." {
		t.Fatalf("got %q, %v", v.Answer, err)
	}
	for _, want := range []string{
		`data-question="streak" aria-pressed="true">A streak</button>`,
		`<label>In a row <input id="times" data-ask="times" value="3" placeholder="2"`,
	} {
		if !strings.Contains(string(v.Tools), want) {
			t.Errorf("there is no %s in\n%s", want, v.Tools)
		}
	}
}
