package report

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Questions returns the built-in questions, in the order of the page's buttons. A
// program may append its own.
func Questions() []Question {
	return []Question{
		Odds, Rolls, Varied, Overview, Ranking, Solution, Limits, Sensitivity, Story, Comparison, Verification,
	}
}

// A View says how the answers to one question are shown. Only the question and LayOut are required.
type View[O any, A study.Answer] struct {
	*study.Question[O, A]
	// LayOut adds the opening sentence, tables and notes.
	LayOut func(*Layout, A)
	// Draw adds a plot's panels. The default is a bar for each result.
	Draw func(*chart.Chart, A)
	// Advise returns what the opening sentence advises, for the page to offer.
	Advise func(A) []*Advice
	// Footer says how the figures were found, where the method and trials do not.
	Footer func(A) string
	// JSON returns an object whose fields join those that every report has. The
	// default has one, named for the question, with the answer as encoding/json
	// writes it; so tag the answer's embedded report `json:"-"`.
	JSON func(A) ([]byte, error)
	// CSV returns a header and then rows, with a column for each of the paths. The
	// default is a row for each figure of each result.
	CSV func(answer A, paths []string) [][]string
	// Checks is set for a question that passes or fails.
	Checks func(A) *study.Verification
}

// A Question is any [View], for programs that offer questions without knowing which.
type Question interface {
	// Describe returns what people are told of it.
	Describe() study.About
	// Options, OwnOptions and CommandLine are those of [study.Question].
	Options() []study.Option
	OwnOptions() []study.Option
	CommandLine(values []study.Value) string
	// Offered and Controls are those of [study.Question].
	Offered(subject *study.Subject, typed map[string]string) bool
	Controls(subject *study.Subject, typed map[string]string) *study.Controls
	// CanFail reports whether its answers pass or fail.
	CanFail() bool
	// Prepare is [study.Question.Prepare], with each answer ready to write.
	Prepare(study.Request) ([]Task, error)
}

// A Task is the work for one document.
type Task = study.Task[*Document]

// Describe returns what people are told of the question.
func (v View[O, A]) Describe() study.About { return v.About }

// CanFail reports whether the question's answers pass or fail.
func (v View[O, A]) CanFail() bool { return v.Checks != nil }

// Prepare reads a request, and returns a task for each document that it asks for.
func (v View[O, A]) Prepare(req study.Request) ([]Task, error) {
	typed, err := v.Question.Prepare(req)
	var tasks []Task
	for _, task := range typed {
		work := func(ctx context.Context, meter *study.Meter) (*Document, error) {
			var none A
			answer, err := task.Answer(ctx, meter)
			if answer == none {
				return nil, err
			}
			return v.Of(answer), err
		}
		tasks = append(tasks, Task{Reads: task.Reads, Answer: work})
	}
	return tasks, err
}

// A Document is an answer with its view, ready to be written in any format. It is
// laid out once, when first needed, so make any change to its report before that.
type Document struct {
	*study.Report
	footer   string
	layout   func() *Layout
	draw     func(*chart.Chart)
	findings func() ([]byte, error)
	rows     func(paths []string) [][]string
	checks   *study.Verification
	audit    *study.Audit
}

// Of returns the document for an answer.
func (v View[O, A]) Of(answer A) *Document {
	r := answer.Common()
	d := &Document{
		Report:   r,
		footer:   method(r, r.Results),
		draw:     func(c *chart.Chart) { drawCandidates(c, r) },
		findings: func() ([]byte, error) { return json.Marshal(map[string]A{v.Name: answer}) },
		rows:     func(paths []string) [][]string { return figureRows(r, paths) },
	}
	d.layout = sync.OnceValue(func() *Layout {
		l := &Layout{Title: title(r), Unused: unusedIn(r), Footer: d.footer}
		v.LayOut(l, answer)
		if v.Advise != nil && r.Terms.OnPage() {
			l.Advice = v.Advise(answer)
		}
		l.finish(r)
		return l
	})
	if v.Footer != nil {
		d.footer = v.Footer(answer)
	}
	if v.Draw != nil {
		d.draw = func(c *chart.Chart) { v.Draw(c, answer) }
	}
	if v.JSON != nil {
		d.findings = func() ([]byte, error) { return v.JSON(answer) }
	}
	if v.CSV != nil {
		d.rows = func(paths []string) [][]string { return v.CSV(answer, paths) }
	}
	if v.Checks != nil {
		d.checks = v.Checks(answer)
	}
	return d
}

// Failed reports whether the document has a check that did not pass.
func (d *Document) Failed() bool {
	return d.checks != nil && !d.checks.Passed() || d.audit != nil && !d.audit.Passed()
}

// Answer returns the sentence that opens the document.
func (d *Document) Answer() string { return clean(d.layout().Answer) }

func (d *Document) drawing(opts Options) *chart.Chart {
	c := &chart.Chart{Footer: d.footer, Narrow: opts.Narrow}
	d.draw(c)
	return c
}
