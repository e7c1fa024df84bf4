package page_test

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

var (
	htmlTag       = regexp.MustCompile(`<[^>]*>`)
	questionLinks = regexp.MustCompile(`data-question="(\w+)"`)
	// notThePages finds a flag, a command, a path, a key with an underscore, or an option that has no caption.
	notThePages = regexp.MustCompile(`(--\pL|teamodds \pL|\b[Tt]ry (worth|solve|best|run)\b|` +
		`\b(action|group|rules|steps|opponent|office|team)\.\pL|\pL_\pL|“”).{0,30}`)
)

// askOf returns the view of a question about a scenario.
func askOf(t *testing.T, yaml string, ask page.Ask) page.View {
	t.Helper()
	v, err := live.View(t.Context(), page.Request{YAML: yaml, Ask: ask})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func exampleText(t *testing.T, name string) string {
	t.Helper()
	yaml, ok := scenarios.Unchecked(name)
	if !ok {
		t.Fatal("there is no example", name)
	}
	return yaml
}

// onScreen returns the words of a view's questions and answer.
func onScreen(v page.View) string {
	text := html.UnescapeString(htmlTag.ReplaceAllString(string(v.Tools+v.Result), " "))
	return strings.Join(strings.Fields(text), " ")
}

// offeredFor lists the links of the questions that have a button.
func offeredFor(t *testing.T, yaml string) []string {
	t.Helper()
	v, err := live.View(t.Context(), page.Request{YAML: yaml, FormOnly: true})
	if err != nil {
		t.Fatal(err)
	}
	var links []string
	for _, match := range questionLinks.FindAllStringSubmatch(string(v.Tools), -1) {
		links = append(links, match[1])
	}
	return links
}

func TestEveryOfferedQuestionAnswersInThePagesWords(t *testing.T) {
	for _, name := range scenarios.Examples() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The words are the same for few trials as for many.
			yaml := regexp.MustCompile(`(?m)^trials:.*$`).ReplaceAllString(exampleText(t, name), "") + "\ntrials: 500\n"
			for _, question := range offeredFor(t, yaml) {
				v := askOf(t, yaml, page.Ask{"question": question})
				// A mean has no usual target.
				excused := strings.Contains(v.Answer, "“Target” is missing")
				if v.Failed && !excused {
					t.Errorf("%s: %s", question, v.Answer)
				}
				if found := notThePages.FindString(onScreen(v)); found != "" {
					t.Errorf("%s says %q", question, found)
				}
			}
		})
	}
}

func TestNotesAndErrorsAreInThePagesWords(t *testing.T) {
	immolation := exampleText(t, "controlled-immolation")
	for _, c := range []struct {
		yaml string
		ask  page.Ask
		want string
	}{
		{"just words", nil, "there is no scenario here"},
		{"group: [{name: Jo, pool: 2}]\naction: {modifier: 1}", nil, "needs a type"},
		{lone + "rules: {repeat_penalty: 1}", nil, "changes nothing here: repeat penalty"},
		{lone, page.Ask{"question": "roll"}, "The page's link tells it again."},
		{lone, page.Ask{"question": "roll", "until": "dramatic_failure"}, "cannot happen"},
		{lone, page.Ask{"question": "sheet"}, "No opponent is given"},
		{lone, page.Ask{"question": "best", "willpower": "-1"}, "“Willpower to place”"},
		{lone, page.Ask{"question": "solve", "target": "much"}, "“Target”"},
		{lone, page.Ask{"question": "solve", "target": "600", "goal": "dramatic_failure"}, "is a chance"},
		{lone, page.Ask{"question": "solve", "goal": "successes"}, "“Target” is missing"},
		{lone, page.Ask{"question": "solve", "for": "group.Jo.pool", "range.group.Jo.pool": "500-600"}, "Jo's dice"},
		{lone, page.Ask{"question": "limits", "band": "80-50"}, "runs backwards"},
		{lone, page.Ask{"question": "limits", "max": "1"}, "“Most participants”"},
		{lone, page.Ask{"question": "limits", "cells": "25"}, "say which"},
		{immolation, page.Ask{"question": "limits", "cells": "25"}, "“From this group” draws"},
		{lone, page.Ask{"question": "vary", "vary": "group.Jo.pool", "to.group.Jo.pool": "x"}, "Jo's dice is a whole"},
		{lone, page.Ask{"question": "vary", "vary": "group.Jo.pool", "by.group.Jo.pool": "0"}, "in steps of"},
		{lone, page.Ask{"question": "vary", "vary": "group.Jo.pool", "second": "group.Jo.pool"}, "the same as"},
		{immolation, page.Ask{"question": "limits", "cells": "25", "all-tactics": "yes"}, "“Opponents' dice”"},
		{immolation, page.Ask{"question": "limits", "all-tactics": "yes"}, "Tactic"},
		{immolation, page.Ask{"question": "limits", "all-tactics": "yes", "opponents": "5, 8"}, "Tactics"},
		{immolation, page.Ask{"question": "vary", "vary": "action.tactic"}, "Some are left out"},
		{
			"group: [{name: A, pool: 6}, {name: B, pool: 4, effort: spend}, {name: C, pool: 4}]\n" +
				"action: {type: hunter.tactic, tactic: capture, opponent: {pool: 5}}",
			page.Ask{"question": "best"}, "With “Willpower to place”",
		},
	} {
		text := onScreen(askOf(t, c.yaml, c.ask))
		if found := notThePages.FindString(text); found != "" || !strings.Contains(text, c.want) {
			t.Errorf("%v: want %q and not %q in %s", c.ask, c.want, found, text)
		}
	}
}
