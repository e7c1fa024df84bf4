package page

import (
	"cmp"
	"context"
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

// The keys of an Ask that the page itself reads or writes.
const (
	questionKey = "question"
	seedKey     = "seed"
	goalKey     = "goal"
)

// An asking is an Ask fitted to a scenario. What does not apply to that is left out.
type asking struct {
	ask Ask
	// offered lists the questions that have a button, and question is the one to answer.
	offered  []report.Question
	question report.Question
	controls *study.Controls
	// refused is the question that was asked for, if it does not apply.
	refused report.Question
}

// asking reads an Ask. The scenario is nil if it cannot be read.
func (p *Page) asking(ask Ask, s *scenarios.Scenario) *asking {
	subject := study.NewSubject(s)
	a := &asking{ask: ask}
	for _, q := range p.Questions {
		button := q.Describe().Button
		if button.Label == "" {
			continue
		}
		isFirst := len(a.offered) == 0
		isAsked := button.Link == ask[questionKey]
		switch {
		case isFirst || q.Offered(subject, ask):
			a.offered = append(a.offered, q)
			if isFirst || isAsked {
				a.question = q
			}
		case isAsked:
			a.refused = q
		}
	}
	a.controls = a.question.Controls(subject, ask)
	return a
}

// values returns what is given for the question.
func (a *asking) values() []study.Value {
	values := a.controls.Values()
	if a.question.Describe().Button.Rerolls && a.ask[seedKey] != "" {
		values = append(values, study.Value{Name: "seed", Text: a.ask[seedKey]})
	}
	return values
}

// answer asks the question within the page's limits.
func (a *asking) answer(ctx context.Context, w watch, s *scenarios.Scenario) (*report.Document, error) {
	sweep, err := s.Sweep()
	if err != nil {
		return nil, err
	}
	if sweep.Cells() > maxCells {
		return nil, fmt.Errorf("the page sweeps at most %d cells; narrow the sweep, or %s", maxCells, elsewhere)
	}
	trials := min(int64(s.Header().Trials), maxTrials)
	tasks, err := a.question.Prepare(study.Request{
		Files:   []study.File{{Scenario: s}},
		Values:  a.values(),
		Options: study.Options{Method: study.Auto, Hurry: true, OnPage: true, Trials: trials},
	})
	if err != nil {
		return nil, err
	}
	doc, err := tasks[0].Answer(ctx, w.meter)
	if err != nil {
		return nil, cmp.Or(a.overTime(ctx, w.limit, s), err)
	}
	w.meter.Doing("Drawing the answer")
	doc.Notes = append(doc.Notes, s.PassedOver()...)
	return doc, nil
}

// commandLine gives the same report as the page, whose method and trials are not the command's own.
func (a *asking) commandLine(doc *report.Document) string {
	values := a.values()
	add := func(name, text string) {
		if _, takes := study.FindOption(a.question.Options(), name); takes {
			values = append(values, study.Value{Name: name, Text: text})
		}
	}
	add("method", string(doc.Method))
	if doc.Method == study.Simulate {
		add("trials", strconv.FormatInt(doc.Trials, 10))
	}
	return a.question.CommandLine(values)
}

// formerKeys lists the keys of an older link that are in use. Questions shared those.
func (a *asking) formerKeys() []string {
	var keys []string
	for _, q := range a.offered {
		for _, o := range q.Options() {
			if o.FormerLink != "" && a.ask[o.FormerLink] != "" && !slices.Contains(keys, o.FormerLink) {
				keys = append(keys, o.FormerLink)
			}
		}
	}
	return keys
}
