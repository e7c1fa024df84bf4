package page

import (
	"html/template"
	"regexp"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
)

// An adviceButton takes some advice, and then shows the odds.
type adviceButton struct {
	*report.Advice
	// Edit and Asks are what it sends.
	Edit, Asks string
	// Besides says what else it does to the scenario.
	Besides string
}

// offerAdvice gives each piece of a document's advice its button. The buttons in a table have no room
// to say what they do, so it returns a note that does.
func (a *asking) offerAdvice(doc *report.Document, s *scenarios.Scenario) (note template.HTML, err error) {
	for _, advice := range doc.Advice() {
		b := adviceButton{Advice: advice}
		if advice.Scenario != nil {
			text, err := advice.Scenario.YAML()
			if err != nil {
				return "", err
			}
			b.Edit = asJSON(map[string]string{"do": "yaml", "value": text})
			b.Asks = asJSON(a.oddsOf(advice))
			b.Besides = sideEffects(s, advice.Scenario, lostComments(doc.Source, text))
		}
		advice.Button, err = render("advice", b)
		if err == nil && advice.InRow && note == "" {
			note, err = render("advice-in-rows", b)
		}
		if err != nil {
			return "", err
		}
	}
	return note, nil
}

// oddsOf asks for the figure that some advice promises.
func (a *asking) oddsOf(advice *report.Advice) Ask {
	ask := Ask{questionKey: a.offered[0].Describe().Button.Link, goalKey: ""}
	if advice.Goal.Chosen {
		ask[goalKey] = advice.Goal.Name
	}
	return ask
}

// sideEffects says what a scenario loses by becoming another, or "".
func sideEffects(before, after *scenarios.Scenario, comments int) string {
	var lost []string
	// Each was read for the answer, so neither has an error.
	had, _ := before.Members()
	has, _ := after.Members()
	for _, name := range had {
		if !slices.Contains(has, name) && len(has) < len(had) {
			lost = append(lost, name)
		}
	}
	for _, part := range []struct{ key, words string }{
		{"steps", "the mission's steps"},
		{"mechanics", "the rules of your own"},
		{"sweep", "the sweep"},
		{"variants", "the variants"},
		{"expect", "the expected figures"},
	} {
		if before.Has(part.key) && !after.Has(part.key) {
			lost = append(lost, part.words)
		}
	}
	if comments > 0 {
		lost = append(lost, model.Plural(comments, "comment", "comments"))
	}
	var sentences []string
	if lost != nil {
		sentences = append(sentences, "This removes "+model.JoinWords(lost, "and")+".")
	}
	if after.Has("variants") {
		sentences = append(sentences, "The variants stay, and each has odds of its own.")
	}
	return strings.Join(sentences, " ")
}

var comment = regexp.MustCompile(`(?m)(?:^|\s)(# .*)$`)

// lostComments counts the comments of one text that another lacks.
func lostComments(before, after string) int {
	lost := 0
	for _, match := range comment.FindAllStringSubmatch(before, -1) {
		if !strings.Contains(after, match[1]) {
			lost++
		}
	}
	return lost
}
