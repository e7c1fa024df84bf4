package report_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios/study"
)

var update = flag.Bool("update", false, "rewrite the files in testdata, which must then be checked by eye")

// A golden is one question about one scenario. Its outputs are in testdata, under its name.
type golden struct {
	name     string
	question report.Question
	yaml     string
	// values holds the options, each like "name=text", with spaces between.
	values string
	method study.Method
	// formats lists those that are held to a file.
	formats string
}

const (
	everyFormat = "table markdown json csv html svg"
	// A case that only adds a kind of table or plot needs no other format.
	tableAndPlot = "table svg"
)

// A pool of n succeeds 1 − 0.7ⁿ of the time: 30%, 51%, 65.7%, 75.99%.
const (
	lone = "group: [{name: Jo, pool: 2, again: none}]\naction: hunter.roll\n"
	// Each helper multiplies the chance of failure by 0.91: success is 51, 55.4, 59.4, 63.1, 66.4%.
	team = "group: [{name: Jo, pool: 2, again: none}, {name: Al, pool: 1, again: none}]\naction: hunter.teamwork\n"
	trio = `group:
  - {name: Jo, pool: 1, again: none}
  - {name: Al, pool: 2, again: none}
  - {name: Bo, pool: 1, again: none}
action: hunter.teamwork
`
	// The climb fails one time in four. Of the rest, half get in at each of two tries: 9 in 16.
	mission = `title: Over the wall
steps:
  - name: climb
    action: {type: dice, roll: 1d4}
    outcomes: {failed: climb.total == 1}
  - name: lock
    if: "!climb.failed"
    action: {type: dice, roll: 1d2}
    repeat: 2
    until: lock.total == 2
    outcomes: {failed: lock.total == 1}
outcomes: {inside: "!climb.failed && !lock.failed"}
`
	chronicle = `group: [{name: Jo, pool: 4}]
action: {type: hunter.chronicle, sessions: 2, events: [{level: high, chance: 0.5}]}
`
	// The action reads no group, so the group is an unused input.
	twoDice = "group: [{name: Jo}]\naction: {type: dice, roll: 2d4}\n"
	// Nobody is left to roll at a count of 0, and a lone roll has no ties.
	checked = lone + `rules: {ties: opponent}
sweep: {Jo.count: [0, 1]}
expect: {success: 45%..55%, successes.mean: 1..2}
`
)

var goldens = []golden{
	{"run", report.Odds, "title: Does Jo pick the lock?\n" + lone, "", study.Exact, everyFormat},
	{"run-simulated", report.Odds, team, "", study.Simulate, everyFormat},
	{"measure", report.Odds, twoDice, "", study.Exact, everyFormat},
	{"sweep", report.Odds, lone + "sweep: {Jo.pool: 1..3}", "", study.Simulate, everyFormat},
	{"grid", report.Odds, lone + "sweep: {Jo.count: [0, 1], Jo.pool: 1..3}", "", study.Exact, everyFormat},
	{"heat", report.Odds, lone + "sweep: {Jo.pool: 1..8, modifier: 0..7}", "", study.Simulate, tableAndPlot},
	{"panels", report.Odds, lone + "sweep: {Jo.rote: [no, yes], modifier: 0..1, Jo.pool: 1..3}", "", study.Exact,
		tableAndPlot},
	{"mission", report.Odds, mission, "", study.Exact, everyFormat},
	{"chronicle", report.Odds, chronicle, "", study.Exact, everyFormat},
	{"limits", report.Limits, team + "rules: {max_participants: 4}",
		"max=6 helpers=1,2 band=50%..65% flat=4%", study.Exact, everyFormat},
	{"limits-side-by-side", report.Limits, "group: [{name: Jo, pool: 5, count: 5}]\n" +
		"action: {type: hunter.tactic, tactic: corral, opponent: {pool: 5}}",
		"all-tactics=true max=3", study.Exact, tableAndPlot},
	{"best", report.Ranking, trio, "top=3", study.Exact, everyFormat},
	{"solve", report.Solution, lone, "for=Jo.pool target=70% range=1..6", study.Simulate, everyFormat},
	{"worth", report.Sensitivity, lone, "", study.Exact, everyFormat},
	{"compare", report.Comparison, lone, "variant=Jo.pool=3", study.Simulate, everyFormat},
	{"explain", report.Story, "group: [{name: Jo, pool: 4, rote: yes}]\naction: hunter.roll\nrules: {ties: opponent}",
		"seed=3", study.Simulate, everyFormat},
	{"check", report.Verification, checked, "", study.Simulate, everyFormat + " junit"},
	{"check-exact", report.Verification, lone + "sweep: {Jo.count: [0, 1]}\nexpect: {success: 51%, not_playable: 0}",
		"", study.Exact, "table csv junit"},
}

func (g golden) answer(t *testing.T) *report.Document {
	t.Helper()
	opts := study.Options{Method: g.method, Trials: 2000}
	d, err := ask(t.Context(), g.question, parse(t, g.yaml), opts, strings.Fields(g.values)...)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// goldenAnswer returns the document of the case with this name.
func goldenAnswer(t *testing.T, name string) *report.Document {
	t.Helper()
	for _, g := range goldens {
		if g.name == name {
			return g.answer(t)
		}
	}
	t.Fatalf("there is no golden %q", name)
	return nil
}

var extensions = map[string]string{
	"table": ".txt", "markdown": ".md", "json": ".json", "csv": ".csv", "html": ".html", "junit": ".xml", "svg": ".svg",
}

func TestGolden(t *testing.T) {
	for _, g := range goldens {
		t.Run(g.name, func(t *testing.T) {
			d := g.answer(t)
			for format := range strings.FieldsSeq(g.formats) {
				matchFile(t, g.name+extensions[format], steady(format, written(t, d, format)))
			}
		})
	}
}

func TestGoldenOfSeveralDocuments(t *testing.T) {
	docs := []*report.Document{goldenAnswer(t, "check"), goldenAnswer(t, "check-exact")}
	opts := report.Options{Version: "1.2.3", Command: "teamodds check"}
	docs[1].Skipped = []string{"Al.pool=3"}
	for _, format := range []string{"table", "csv", "html", "junit"} {
		var out bytes.Buffer
		if err := write(&out, format, opts, docs...); err != nil {
			t.Fatal(err)
		}
		matchFile(t, "several"+extensions[format], steady(format, out.String()))
	}
}

func TestGoldenOfANarrowPlot(t *testing.T) {
	var out bytes.Buffer
	if err := report.Plot(&out, "svg", report.Options{Narrow: true}, goldenAnswer(t, "panels")); err != nil {
		t.Fatal(err)
	}
	matchFile(t, "narrow.svg", steady("svg", out.String()))
}

func TestGoldenOfAJUnitError(t *testing.T) {
	_, problems := parse(t, "action: hunter.roll\ngroup: [{name: Jo, pool: many}]").Build()
	matchFile(t, "error.xml", string(report.JUnitError(problems)))
}

// matchFile holds some text to a file in testdata, and reports the first line that differs.
func matchFile(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	const end = "(the end)"
	// Git may have given the file Windows's line endings.
	wantLines := strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n")+end, "\n")
	gotLines := strings.Split(got+end, "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Errorf("%s:%d differs; if that is meant, run with -update\n got: %s\nwant: %s",
				path, i+1, gotLines[i], wantLines[i])
			return
		}
	}
}

var (
	longNumber = regexp.MustCompile(`\d+\.\d{7,}(e-\d+)?|\d(\.\d+)?e-\d+`)
	coordinate = regexp.MustCompile(`-?\d+\.\d{3,}(e-\d+)?`)
	attribute  = regexp.MustCompile(`="[^"]*"`)
	nestedJSON = regexp.MustCompile(`"[^"]+":(\{|\[\{)|\{"(params|path|name|who)"`)
	htmlPlot   = regexp.MustCompile(`base64,[^"]+`)
)

// steady takes out of an output what differs between processors, or is held elsewhere.
func steady(format, text string) string {
	switch format {
	case "json":
		// Line breaks make a change easy to find.
		return nestedJSON.ReplaceAllString(roundAll(text, longNumber, 6), "\n$0")
	case "csv":
		return roundAll(text, longNumber, 6)
	case "svg":
		return attribute.ReplaceAllStringFunc(text, func(s string) string { return roundAll(s, coordinate, 2) })
	case "html":
		text = strings.Replace(text, report.Style, "/* report.css */", 1)
		return htmlPlot.ReplaceAllString(text, "base64,")
	}
	return text
}

// roundAll rounds each number that a pattern finds.
func roundAll(text string, numbers *regexp.Regexp, places int) string {
	round := func(number string, places int) string {
		x, _ := strconv.ParseFloat(number, 64) // the patterns match only numbers
		return strconv.FormatFloat(x, 'f', places, 64)
	}
	return numbers.ReplaceAllStringFunc(text, func(number string) string {
		// Rounding twice sends an exact half the same way, whichever side of it the float fell.
		rounded := strings.TrimRight(round(round(number, 12), places), "0")
		if rounded == "-0." {
			return "0"
		}
		return strings.TrimSuffix(rounded, ".")
	})
}
