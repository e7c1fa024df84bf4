package report_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// ask puts a question as the command line would, with each value like "name=text".
func ask(ctx context.Context, q report.Question, s *scenarios.Scenario, opts study.Options, values ...string) (
	*report.Document, error,
) {
	req := study.Request{Files: []study.File{{Scenario: s}}, Options: opts}
	for _, value := range values {
		name, text, _ := strings.Cut(value, "=")
		req.Values = append(req.Values, study.Value{Name: name, Text: text})
	}
	tasks, err := q.Prepare(req)
	if err != nil {
		return nil, err
	}
	return tasks[0].Answer(ctx, nil)
}

// A refusal is a question that gave an error.
type refusal struct {
	question string
	err      error
}

// askEverything puts each question to a scenario. Those that change the action's modifier are not put to a mission.
func askEverything(ctx context.Context, s *scenarios.Scenario, opts study.Options) ([]*report.Document, []refusal) {
	var docs []*report.Document
	var refusals []refusal
	add := func(q report.Question, values ...string) {
		d, err := ask(ctx, q, s, opts, values...)
		if err != nil {
			refusals = append(refusals, refusal{q.Describe().Name, err})
			return
		}
		docs = append(docs, d)
	}
	add(report.Odds)
	add(report.Story)
	add(report.Verification)
	if !s.Has("steps") {
		add(report.Comparison, "variant=action.modifier=1")
		add(report.Limits, "max=4")
		add(report.Ranking, "top=3")
		add(report.Solution, "for=action.modifier", "target=0.5", "range=-3..3")
		add(report.Sensitivity)
	}
	return docs, refusals
}

// doesNotApply holds the words by which a question says that a scenario is not its kind.
var doesNotApply = map[string]string{
	"best":   "this scenario leaves no choice of who does what",
	"limits": "this scenario has no group",
}

// everyQuestion returns each report that a scenario has an answer to. Any other error than
// that the question does not apply fails the test.
func everyQuestion(t *testing.T, s *scenarios.Scenario, opts study.Options) []*report.Document {
	t.Helper()
	docs, refusals := askEverything(t.Context(), s, opts)
	for _, r := range refusals {
		words, mayRefuse := doesNotApply[r.question]
		if !mayRefuse || !strings.Contains(r.err.Error(), words) {
			t.Errorf("%s: %v", r.question, r.err)
		}
	}
	return docs
}

// odds returns the exact odds of a scenario.
func odds(t *testing.T, yaml string) *report.Document {
	t.Helper()
	r, err := study.Run(t.Context(), parse(t, yaml), study.Options{Method: study.Exact})
	if err != nil {
		t.Fatal(err)
	}
	return report.Odds.Of(r)
}

// write writes documents in any format. A plot is of the first.
func write(w io.Writer, format string, opts report.Options, docs ...*report.Document) error {
	switch format {
	case "svg", "png", "pdf":
		return report.Plot(w, format, opts, docs[0])
	case "html":
		return report.HTML(w, opts, docs...)
	case "junit":
		return report.JUnit(w, docs...)
	}
	return report.Write(w, format, docs...)
}

func written(t *testing.T, d *report.Document, format string) string {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, format, report.Options{}, d); err != nil {
		t.Fatalf("%s as %s: %v", d.Name, format, err)
	}
	return out.String()
}

// elements counts the elements of well-formed XML.
func elements(t *testing.T, text string) map[string]int {
	t.Helper()
	counts := map[string]int{}
	decoder := xml.NewDecoder(strings.NewReader(text))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return counts
		}
		if err != nil {
			t.Fatal(err)
		}
		if start, ok := token.(xml.StartElement); ok {
			counts[start.Name.Local]++
		}
	}
}

func csvRows(t *testing.T, d *report.Document) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(written(t, d, "csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestEveryQuestionOfEveryExampleInEveryFormat(t *testing.T) {
	for i, name := range scenarios.Examples() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, err := scenarios.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			opts := study.Options{Method: study.Auto, Trials: 2000, Hurry: true}
			if i%2 == 1 {
				opts.Method = study.Simulate
			}
			for _, d := range everyQuestion(t, s, opts) {
				checkWellFormed(t, d)
			}
		})
	}
}

func checkWellFormed(t *testing.T, d *report.Document) {
	t.Helper()
	table := written(t, d, "table")
	for line := range strings.SplitSeq(table, "\n") {
		if utf8.RuneCountInString(line) > 80 || strings.Contains(line, "NaN") || strings.Contains(line, "%!") {
			t.Errorf("the line %q is bad in\n%s", line, table)
		}
	}
	if len(csvRows(t, d)) < 2 {
		t.Errorf("the CSV has no rows for\n%s", table)
	}
	if !json.Valid([]byte(written(t, d, "json"))) {
		t.Errorf("the JSON is broken for\n%s", table)
	}
	if !strings.Contains(written(t, d, "markdown"), "**") {
		t.Errorf("the Markdown has no answer for\n%s", table)
	}
	svg := written(t, d, "svg")
	if elements(t, svg)["text"] < 3 || strings.Contains(svg, "NaN") {
		t.Errorf("the SVG is broken for\n%s", table)
	}
}

func parse(t *testing.T, yaml string) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Parse("test", []byte(yaml), "")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestNamesStayText(t *testing.T) {
	s := parse(t, `title: "<script>alert(1)</script> \e[2J [link](http://x) \u202e"
group: [{name: "=cmd|' /C calc'!A0 <b>\e]0;x\a\n# *x*", pool: 3}, {name: "@SUM(1)", pool: 2}]
action: {type: hunter.breaking_point, level: high}
expect: {"@SUM(1).exceptional": 50%}`)
	isControl := func(c rune) bool { return unicode.IsControl(c) && c != '\n' && c != '\t' || c == '\u202e' }
	live := map[string][]string{
		"markdown": {"<script", "<b>", "cmd|", "[link]", " *x*"},
		"svg":      {"<script", "<b>"},
		"html":     {"<script", "<b>"},
		"junit":    {"<script", "<b>"},
	}
	for _, d := range everyQuestion(t, s, study.Options{}) {
		for _, format := range []string{"table", "markdown", "csv", "svg", "html", "junit"} {
			text := written(t, d, format)
			if strings.ContainsFunc(text, isControl) {
				t.Errorf("%s has a control code", format)
			}
			for _, markup := range live[format] {
				if strings.Contains(text, markup) {
					t.Errorf("%s has the user's %s", format, markup)
				}
			}
		}
		elements(t, written(t, d, "svg"))
		for _, cell := range slices.Concat(csvRows(t, d)...) {
			if strings.HasPrefix(cell, "=") || strings.HasPrefix(cell, "@") {
				t.Errorf("the CSV has the formula %s", cell)
			}
		}
	}
}

func TestCleanTurnsBreaksIntoSpaces(t *testing.T) {
	got := report.Clean("a\tb\rc\u2028d\u2029e\nf\x1b")
	if want := "a b c d e\nf\ufffd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestListSetsNamesLeftAndFiguresRight(t *testing.T) {
	list := report.Listing{Header: []string{"Name", "Dice"}, Rows: [][]string{{"Jo", "2"}, {"Mara", "10"}}}
	var out strings.Builder
	if err := report.List(&out, []report.Listing{list}); err != nil {
		t.Fatal(err)
	}
	want := `  Name  Dice
  ──────────
  Jo       2
  Mara    10
`
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}
