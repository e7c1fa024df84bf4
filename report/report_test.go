package report_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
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

// everyQuestion returns each report that a scenario has an answer to.
func everyQuestion(ctx context.Context, s *scenarios.Scenario, opts study.Options) (docs []*report.Document) {
	add := func(q report.Question, values ...string) {
		if d, err := ask(ctx, q, s, opts, values...); err == nil {
			docs = append(docs, d)
		}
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
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return counts
		} else if err != nil {
			t.Fatal(err)
		}
		if start, ok := token.(xml.StartElement); ok {
			counts[start.Name.Local]++
		}
	}
}

func TestEveryQuestionOfEveryExampleInEveryFormat(t *testing.T) {
	for i, name := range scenarios.Examples() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, err := scenarios.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			opts := study.Options{Method: []study.Method{study.Auto, study.Simulate}[i%2], Trials: 2000, Hurry: true}
			reports := everyQuestion(t.Context(), s, opts)
			if len(reports) < 3 {
				t.Fatalf("only %d questions have an answer", len(reports))
			}
			for _, r := range reports {
				text := written(t, r, "table")
				for line := range strings.Lines(text) {
					if utf8.RuneCountInString(line) > 81 || strings.Contains(line, "NaN") || strings.Contains(line, "%!") {
						t.Errorf("a bad line in\n%s", text)
					}
				}
				if rows, err := csv.NewReader(strings.NewReader(written(t, r, "csv"))).ReadAll(); err != nil || len(rows) < 2 {
					t.Errorf("the CSV has %d rows: %v", len(rows), err)
				}
				if svg := written(t, r, "svg"); !json.Valid([]byte(written(t, r, "json"))) || !strings.Contains(written(t, r, "markdown"), "**") ||
					elements(t, svg)["text"] < 3 || strings.Contains(svg, "NaN") {
					t.Errorf("a format is broken for\n%s", text)
				}
			}
		})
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
	reports := everyQuestion(t.Context(), s, study.Options{})
	if len(reports) < 6 {
		t.Fatalf("only %d questions have an answer", len(reports))
	}
	for _, r := range reports {
		for _, format := range []string{"table", "markdown", "csv", "svg", "html", "junit"} {
			text := written(t, r, format)
			if strings.ContainsFunc(text, func(c rune) bool { return unicode.IsControl(c) && c != '\n' && c != '\t' || c == '\u202e' }) {
				t.Errorf("%s has a control code", format)
			}
			if format != "table" && format != "csv" && (strings.Contains(text, "<script") || strings.Contains(text, "<b>")) {
				t.Errorf("%s has a user's markup", format)
			}
		}
		elements(t, written(t, r, "svg"))
		if md := written(t, r, "markdown"); strings.Contains(md, "cmd|") || strings.Contains(md, "[link]") || strings.Contains(md, " *x*") {
			t.Errorf("live Markdown in\n%s", md)
		}
		rows, _ := csv.NewReader(strings.NewReader(written(t, r, "csv"))).ReadAll()
		for _, row := range rows {
			for _, cell := range row {
				if strings.HasPrefix(cell, "=") || strings.HasPrefix(cell, "@") {
					t.Errorf("the CSV has the formula %s", cell)
				}
			}
		}
	}
}

func TestJSON(t *testing.T) {
	r := odds(t, "group: [{name: A, pool: 1, again: none}]\naction: hunter.roll\nsweep: {group.A.count: [0, +1]}")
	var doc struct {
		Format  int
		Method  string
		Results []struct {
			Params      map[string]int
			NotPlayable string `json:"not_playable"`
			Chances     map[string]struct{ P, Low, High float64 }
			Measures    map[string]struct {
				Mean, SD     float64
				Median, P95  int
				Distribution []struct{ Value, P float64 }
			}
		}
	}
	if err := json.Unmarshal([]byte(written(t, r, "json")), &doc); err != nil {
		t.Fatal(err)
	}
	cell := doc.Results[1]
	chance, m := cell.Chances["success"], cell.Measures["successes"]
	if doc.Format != 1 || doc.Method != "exact" || doc.Results[0].NotPlayable == "" || doc.Results[0].Chances != nil || cell.Params["group.A.count"] != 1 ||
		math.Abs(chance.P-0.3)+math.Abs(m.Mean-0.3)+math.Abs(m.SD-math.Sqrt(0.21))+math.Abs(m.Distribution[0].P-0.7) > 1e-12 ||
		chance.Low != chance.High || m.Median != 0 || m.P95 != 1 {
		t.Errorf("got %+v", doc)
	}
}

func TestAwkwardPlots(t *testing.T) {
	const base = "title: Zoë and Ωmega\ngroup: [{name: A, pool: 2}]\naction: hunter.roll\n"
	for _, sweep := range []string{
		"{action.modifier: 0}", "{group.A.integrity: 0..9, group.A.touchstones: 0..9}", "{group.A.count: [0, 1, 0, 1], rules.ties: [hunters, opponent]}",
		"{action.modifier: 0..2, group.A.pool: 1..2, group.A.rote: [yes, no], group.A.integrity: 1..9}", "{action.modifier: -100..100}",
	} {
		r := odds(t, base+"sweep: "+sweep)
		picture, err := png.Decode(strings.NewReader(written(t, r, "png")))
		if err != nil {
			t.Fatal(err)
		}
		blue := 0
		for y := range picture.Bounds().Dy() {
			for x := range picture.Bounds().Dx() {
				if red, _, b, _ := picture.At(x, y).RGBA(); b > red+0x500 && b > 0x7000 {
					blue++
				}
			}
		}
		if blue < 100 || !strings.HasPrefix(written(t, r, "pdf"), "%PDF") {
			t.Errorf("the plot of %s has %d pixels of data", sweep, blue)
		}
	}
	r := odds(t, strings.Replace(base, "Zoë", "李", 1))
	if err := report.Plot(io.Discard, "png", report.Options{}, r); err == nil || !strings.Contains(written(t, r, "svg"), "李") {
		t.Error("a letter that the font lacks was dropped")
	}
}
