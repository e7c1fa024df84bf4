package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// An Ask is the question and its options as they were typed, under the keys that
// the page's address has for them.
type Ask map[string]string

// The keys of an Ask that are not declared by a question's options.
const (
	questionKey = "question"
	seedKey     = "seed"
)

// offered lists the questions that have a button.
func (p *Page) offered() []report.Question {
	hidden := func(q report.Question) bool { return q.Describe().Button.Label == "" }
	return slices.DeleteFunc(slices.Clone(p.Questions), hidden)
}

// question returns the one that is asked for, or else the first.
func (p *Page) question(ask Ask) report.Question {
	offered := p.offered()
	i := slices.IndexFunc(offered, func(q report.Question) bool { return q.Describe().Button.Link == ask[questionKey] })
	return offered[max(i, 0)]
}

// controlled lists the options of a question that have a control on the page.
func controlled(q report.Question) []study.Option {
	return slices.DeleteFunc(q.Options(), func(o study.Option) bool { return o.Label == "" })
}

// text is what an option's control holds.
func (ask Ask) text(o study.Option) string { return cmp.Or(ask[o.Link], o.Typical) }

// values returns what is given for a question. What is left over from other questions is passed by.
func (ask Ask) values(q report.Question) []study.Value {
	var values []study.Value
	for _, o := range controlled(q) {
		if text := ask.text(o); text != "" {
			values = append(values, study.Value{Name: o.Name, Text: text})
		}
	}
	if q.Describe().Button.Rerolls && ask[seedKey] != "" {
		values = append(values, study.Value{Name: "seed", Text: ask[seedKey]})
	}
	return values
}

// answer asks a question within the page's limits.
func answer(ctx context.Context, q report.Question, ask Ask, s *scenarios.Scenario) (*report.Document, error) {
	const elsewhere = "download the YAML and ask on the command line"
	sweep, err := s.Sweep()
	if err != nil {
		return nil, err
	}
	if sweep.Cells() > maxCells {
		return nil, fmt.Errorf("the page sweeps at most %d cells; %s", maxCells, elsewhere)
	}
	tasks, err := q.Prepare(study.Request{
		Files:   []study.File{{Scenario: s}},
		Values:  ask.values(q),
		Options: study.Options{Method: study.Auto, Hurry: true, Trials: min(int64(s.Header().Trials), maxTrials)},
	})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, maxTime)
	defer cancel()
	doc, err := tasks[0].Answer(ctx, nil)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("this takes over %v, which is the page's limit; %s", maxTime, elsewhere)
	}
	return doc, err
}

// commandLine gives the same report as the page, whose method and trials are not the command's own.
func commandLine(q report.Question, ask Ask, doc *report.Document) string {
	values := ask.values(q)
	add := func(name, text string) {
		if _, takes := study.FindOption(q.Options(), name); takes {
			values = append(values, study.Value{Name: name, Text: text})
		}
	}
	add("method", string(doc.Method))
	if doc.Method == study.Simulate {
		add("trials", strconv.FormatInt(doc.Trials, 10))
	}
	return q.CommandLine(values)
}
