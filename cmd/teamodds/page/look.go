package page

import (
	"cmp"
	"context"
	"errors"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// look answers a request. What is wrong with the scenario is part of the view;
// the error is for what is wrong with the server.
func (s *server) look(ctx context.Context, req request) (view, error) {
	scenario, text, problem := req.scenario()
	var answered *study.Report
	if problem == nil {
		answered, problem = req.Ask.answer(ctx, scenario)
	} else {
		// A change that failed leaves the scenario as it was.
		scenario, _ = parse(text)
	}
	v := view{YAML: text, Failed: problem != nil}
	var errs [3]error
	v.Form, errs[0] = render("form", newForm(scenario, problem))
	v.Tools, errs[1] = render("tools", newTools(req.Ask, scenario))
	if problem != nil {
		lines := messages(explained(problem))
		v.Answer = lines[0]
		v.Result, errs[2] = render("problems", lines)
	} else {
		var result strings.Builder
		errs[2] = report.Fragment(&result, answered, report.Options{Narrow: req.Narrow})
		v.Answer, v.Result = report.Answer(answered), template.HTML(result.String()) // html/template wrote it
	}
	return v, errors.Join(errs[:]...)
}

func render[T any](name string, data T) (template.HTML, error) {
	var out strings.Builder
	err := templates().ExecuteTemplate(&out, name, data)
	return template.HTML(out.String()), err // html/template wrote it
}

func messages(err error) []string {
	problems, ok := errors.AsType[scenarios.Problems](err)
	if !ok {
		return strings.Split(err.Error(), "\n")
	}
	lines := make([]string, len(problems))
	for i, p := range problems {
		if lines[i] = p.Message; p.File != source {
			lines[i] += " (" + p.String() + ")"
		} else {
			lines[i] += " (line " + strconv.Itoa(p.Line) + ")"
		}
	}
	return lines
}

// tools is the buttons that ask a question, and the chosen one's inputs.
type tools struct {
	ask
	Questions    []option
	Goals, Paths []option
}

var questions = []option{{Value: "odds", Label: "Odds"}, {Value: "vary", Label: "Vary an input"}, {Value: "best", Label: "Best line-up"},
	{Value: "solve", Label: "Fair monster"}, {Value: "limits", Label: "Participant limits"}, {Value: "worth", Label: "A dot's worth"}, {Value: "roll", Label: "Roll it once"}}

func newTools(a ask, s *scenarios.Scenario) tools {
	a.Question, a.Target = cmp.Or(a.Question, "odds"), cmp.Or(a.Target, usualTarget)
	t := tools{ask: a, Questions: slices.Clone(questions)}
	for i := range t.Questions {
		t.Questions[i].Chosen = t.Questions[i].Value == a.Question
	}
	var goals, paths []string
	if s != nil {
		goals = study.Goals(s)
	}
	if s != nil && (a.Question == "vary" || a.Question == "solve") {
		for _, setting := range s.Settings() {
			if !setting.Unlisted && !strings.Contains(setting.Path, "action.tactic.") {
				paths = append(paths, setting.Path)
			}
		}
	}
	t.Goals, t.Paths = options(goals, a.Goal, "the headline chance"), options(paths, a.Path, "the opposition")
	return t
}
