package page

import (
	"context"
	"errors"
	"html/template"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
)

// A View is what the page shows of a request.
type View struct {
	YAML string `json:"yaml"`
	// Form is the inputs, and Tools the question with its options.
	Form   template.HTML `json:"form"`
	Tools  template.HTML `json:"tools"`
	Result template.HTML `json:"result"`
	// Answer is the result's one sentence, or the first problem.
	Answer string `json:"answer"`
	Failed bool   `json:"failed"`
	// Errors marks the places in YAML that the problems are about.
	Errors []Mark `json:"errors"`
	// FileName is the name for downloads, without an extension.
	FileName string `json:"fileName"`
	// Notice says what an edit or an opened file did, or why it was refused.
	Notice string `json:"notice"`
	// Game is the scenario's game, and Party the YAML of its party, for the browser to keep.
	Game  string `json:"game"`
	Party string `json:"party"`
	// Shelf holds what a change of action or game has set aside, for the next request to send back.
	Shelf string `json:"shelf"`
}

// A Mark is the place of a problem in the scenario's text. Both count from 1.
type Mark struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// View answers a request. What is wrong with the scenario or the question is part
// of the view; the error is for what is wrong with the page itself.
func (p *Page) View(ctx context.Context, req Request) (View, error) {
	ctx, watch, stop := p.watch(ctx, req)
	defer stop()
	s, changed, problem := p.scenario(req)
	asked := p.asking(req.Ask, s)
	var doc *report.Document
	if problem == nil && !req.FormOnly {
		doc, problem = asked.answer(ctx, watch, s)
	}
	v := View{YAML: changed.text, Failed: problem != nil, Errors: marks(problem), FileName: fileName(s)}
	games := p.Format.Games()
	if s != nil {
		games = s.Games()
	}
	form := newForm(games, s, problem)
	v.Form = form.html()
	err := changed.describe(&v, s)
	if err != nil {
		return View{}, err
	}
	v.Tools, err = render("tools", asked.tools())
	if err != nil {
		return View{}, err
	}
	if problem != nil {
		lines := messages(problem, s)
		if needed, ok := form.needed(); ok {
			lines = []string{needed}
		}
		v.Answer = lines[0]
		v.Result, err = render("problems", lines)
		return v, err
	}
	if doc == nil {
		return v, nil
	}
	note, err := asked.offerAdvice(doc, s)
	if err != nil {
		return View{}, err
	}
	var result strings.Builder
	err = report.Fragment(&result, report.Options{Narrow: req.Narrow, UnderAnswer: note}, doc)
	v.Answer = doc.Answer()
	v.Result = template.HTML(result.String()) // html/template wrote it
	return v, err
}

func render[T any](name string, data T) (template.HTML, error) {
	var out strings.Builder
	err := templates().ExecuteTemplate(&out, name, data)
	return template.HTML(out.String()), err // html/template wrote it
}

// messages puts an error into lines, each with its place. The scenario may be nil.
func messages(err error, s *scenarios.Scenario) []string {
	if input, ok := errors.AsType[model.InputError](err); ok {
		return []string{input.Err.Error() + " (" + s.Label(input.Path).Text + ")"}
	}
	problems, ok := errors.AsType[scenarios.Problems](err)
	if !ok {
		return strings.Split(err.Error(), "\n")
	}
	lines := make([]string, len(problems))
	for i, p := range problems {
		where := p.String()
		switch {
		case p.File == source:
			where = "line " + strconv.Itoa(p.Line)
		case p.Line == 0:
			// An input that a question set has its path for a place.
			where = s.Label(p.File).Text
		}
		lines[i] = p.Message + " (" + where + ")"
	}
	return lines
}

// marks lists the places in the page's own text that an error is about.
func marks(err error) []Mark {
	problems, _ := errors.AsType[scenarios.Problems](err)
	found := []Mark{}
	for _, p := range problems {
		if p.File == source && p.Line > 0 {
			found = append(found, Mark{p.Line, p.Column})
		}
	}
	return found
}
