package page_test

import (
	"bytes"
	"encoding/json"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report/page"
)

func TestOnlyQuestionsThatApplyAreOffered(t *testing.T) {
	for example, want := range map[string]string{
		"controlled-immolation": "odds vary sheet best solve limits worth roll",
		"lone-lockpick":         "odds vary sheet solve worth roll",
		"call-for-backup":       "odds vary sheet solve worth roll",
		"pick-the-lock":         "odds vary sheet solve worth roll",
		"ability-score":         "odds vary roll",
	} {
		if got := strings.Join(offeredFor(t, exampleText(t, example)), " "); got != want {
			t.Errorf("%s offers %s, want %s", example, got, want)
		}
	}
	v := askOf(t, "action: {type: dice, roll: d4}", page.Ask{"question": "sheet"})
	saysSo := strings.Contains(onScreen(v), "“Tonight's sheet” does not apply")
	if !strings.HasPrefix(v.Answer, "The total of d4: 2.5") || !saysSo {
		t.Errorf("got %s", onScreen(v))
	}
}

func TestOnlyOptionsThatApplyAreOffered(t *testing.T) {
	control := regexp.MustCompile(`data-ask="([^"]+)"|class="toggle" id="([\w-]+)-0"`)
	for _, c := range []struct {
		example string
		ask     page.Ask
		want    string
	}{
		{"eight-hunters", page.Ask{"question": "best"}, "goal willpower"},
		{"nights-hunt", page.Ask{"question": "best"}, "goal willpower plan"},
		{"sneak-past-sentries", page.Ask{"question": "best"}, "goal"},
		{"sneak-past-sentries", page.Ask{"question": "limits", "cells": "25"}, "goal band max"},
		{"eight-hunters", page.Ask{"question": "limits"}, "goal band max opponents all-tactics cells"},
		{"eight-hunters", page.Ask{"question": "sheet"}, ""},
		{"nights-hunt", page.Ask{"question": "sheet"}, "step"},
		{"eight-hunters", page.Ask{"question": "roll"}, "goal until"},
	} {
		v, err := live.View(t.Context(), page.Request{YAML: exampleText(t, c.example), Ask: c.ask, FormOnly: true})
		var got []string
		for _, match := range control.FindAllStringSubmatch(string(v.Tools), -1) {
			got = append(got, match[1]+match[2])
		}
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s, %v: got %v, %v; want %s", c.example, c.ask, got, err, c.want)
		}
	}
}

func TestOptionsDoNotLeak(t *testing.T) {
	const firearms = "group.Mara.traits.firearms"
	yaml := exampleText(t, "controlled-immolation")
	want := askOf(t, yaml, page.Ask{"question": "solve"}).Answer
	if got := askOf(t, yaml, page.Ask{"question": "solve", "vary": firearms}).Answer; got != want {
		t.Errorf("after varying an input: got %s, want %s", got, want)
	}

	// Older links have one key for the inputs of both questions.
	ask := page.Ask{"question": "vary", "path": firearms}
	v := askOf(t, yaml, ask)
	if !strings.Contains(v.Answer, "Mara's Firearms") {
		t.Errorf("an older link gives %s", v.Answer)
	}
	press := regexp.MustCompile(`id="ask-solve"[^>]* data-asks="([^"]*)"`).FindStringSubmatch(string(v.Tools))
	decodeAttribute(t, press[1], &ask)
	if got := askOf(t, yaml, ask).Answer; got != want {
		t.Errorf("after an older link: got %s, want %s", got, want)
	}

	v = askOf(t, lone, page.Ask{"question": "solve", "for": firearms, "goal": "downed", "against": "burn"})
	plain := askOf(t, lone, page.Ask{"question": "solve"})
	if v.Answer != plain.Answer || strings.Count(onScreen(v), "is not in this scenario") != 3 {
		t.Errorf("with what another scenario had: %s", onScreen(v))
	}
}

func decodeAttribute[T any](t *testing.T, attribute string, into *T) {
	t.Helper()
	if err := json.Unmarshal([]byte(html.UnescapeString(attribute)), into); err != nil {
		t.Fatal(err)
	}
}

func TestVaryTakesRanges(t *testing.T) {
	ask := page.Ask{
		"question": "vary", "vary": "group.Jo.pool",
		"from.group.Jo.pool": "1", "to.group.Jo.pool": "3", "by.group.Jo.pool": "2",
		"from.action.modifier": "0", "to.action.modifier": "2", "by.action.modifier": "2",
	}
	if got := askOf(t, lone, ask).Answer; !strings.Contains(got, "30.00%") || !strings.Contains(got, "65.70%") {
		t.Errorf("1 and 3 dice give %s", got)
	}
	ask["second"] = "action.modifier"
	if got := askOf(t, lone, ask).Answer; !strings.Contains(got, "30.00%") || !strings.Contains(got, "83.19%") {
		t.Errorf("1 to 5 dice give %s", got)
	}
	v := askOf(t, exampleText(t, "participant-limits"),
		page.Ask{"question": "vary", "vary": "action.tactic", "among.action.tactic": "corral,lure"})
	table := string(v.Result)
	if !strings.Contains(table, "Corral") || !strings.Contains(table, "Lure") || strings.Contains(table, "Harvest") {
		t.Errorf("two Tactics give %s", onScreen(v))
	}
}

func TestAHouseRuleIsBesideThePrintedRule(t *testing.T) {
	// Two dice that succeed on a 6 fail a quarter of the time.
	req := page.Request{YAML: lone + "rules: {success_on: 6}"}
	v := askOf(t, req.YAML, nil)
	if !strings.HasPrefix(v.Answer, "75.00%") || !strings.HasSuffix(v.Answer, "By the printed rules it is 51.00%.") {
		t.Errorf("got %s", v.Answer)
	}
	file, err := live.Download(t.Context(), req, "csv")
	for _, row := range []string{`Printed rules.*,0\.51`, `House rules.*,0\.75`} {
		if err != nil || !regexp.MustCompile(row).Match(file.Data) {
			t.Errorf("the CSV lacks %s: %v\n%s", row, err, file.Data)
		}
	}
	if v := askOf(t, req.YAML, page.Ask{"question": "vary"}); !strings.Contains(string(v.Result), "Printed rules") {
		t.Errorf("varied: %s", v.Answer)
	}
	if v := askOf(t, req.YAML, page.Ask{"printed": "no"}); strings.Contains(v.Answer, "printed") {
		t.Errorf("switched off: %s", v.Answer)
	}
}

func TestTargetsAndBandsArePercentagesOfAChance(t *testing.T) {
	for _, c := range []struct {
		ask   page.Ask
		key   string
		texts []string
		want  string
	}{
		{page.Ask{"question": "solve"}, "target", []string{"60", "60%", "0.6"}, " 60%"},
		{page.Ask{"question": "solve"}, "target", []string{"1", "100"}, " 100%"},
		{page.Ask{"question": "solve", "goal": "successes"}, "target", []string{"2"}, " 2"},
		{page.Ask{"question": "limits"}, "band", []string{"40-70", "40–70", "40 to 70"}, "40% to 70%"},
		{page.Ask{"question": "limits"}, "band", []string{"40%-70%", "0.4-0.7"}, "40% to 70%"},
		{page.Ask{"question": "limits", "goal": "successes"}, "band", []string{"-1-2", "−1 to 2"}, "1 to 2"},
	} {
		for _, text := range c.texts {
			c.ask[c.key] = text
			if v := askOf(t, lone, c.ask); v.Failed || !strings.Contains(v.Answer, c.want) {
				t.Errorf("%v: got %s", c.ask, v.Answer)
			}
		}
	}
}

var adviceButtons = regexp.MustCompile(`class="take" data-edit="([^"]*)" data-asks="([^"]*)".*?, giving ([\d.]+%?)`)

func TestAdviceGivesTheOddsThatItPromises(t *testing.T) {
	for _, c := range []struct {
		example string
		ask     page.Ask
	}{
		{"eight-hunters", page.Ask{"question": "best", "willpower": "2", "goal": "downed"}},
		{"sneak-past-sentries", page.Ask{"question": "solve", "target": "20"}},
		{"controlled-immolation", page.Ask{"question": "solve", "target": "50"}},
		{"participant-limits", page.Ask{"question": "limits", "band": "50-75"}},
		{"controlled-immolation", page.Ask{"question": "worth"}},
		{"participant-limits", page.Ask{"question": "sheet"}},
		{"nights-hunt", page.Ask{"question": "best", "willpower": "3", "plan": "burn"}},
		{"nights-hunt", page.Ask{"question": "sheet"}},
	} {
		v := askOf(t, exampleText(t, c.example), c.ask)
		buttons := adviceButtons.FindAllStringSubmatch(string(v.Result), -1)
		if len(buttons) == 0 {
			t.Errorf("%s, %v: there is no button for %s", c.example, c.ask, v.Answer)
		}
		for _, button := range buttons {
			var edit page.Edit
			decodeAttribute(t, button[1], &edit)
			ask := maps.Clone(c.ask)
			decodeAttribute(t, button[2], &ask)
			after := askOf(t, edit.Value, ask)
			if edit.Do != "yaml" || !strings.HasPrefix(after.Answer, button[3]) {
				t.Errorf("%s, %v: promised %s, and got %s", c.example, c.ask, button[3], after.Answer)
			}
		}
	}
}

func TestAdviceSaysWhatItRemoves(t *testing.T) {
	for _, c := range []struct {
		example string
		ask     page.Ask
		want    string
	}{
		{"participant-limits", page.Ask{"question": "solve", "target": "30"}, "This removes the sweep and 2 comments."},
		{"house-rules", page.Ask{"question": "solve", "target": "30"}, "The variants stay"},
		{"nights-hunt", page.Ask{"question": "sheet"}, "removes the mission's steps"},
		{"controlled-immolation", page.Ask{"question": "limits", "band": "50-70"}, "This removes Lee"},
		{"participant-limits", page.Ask{"question": "limits", "cells": "200", "band": "50-70"}, "participant limit 3"},
	} {
		if text := onScreen(askOf(t, exampleText(t, c.example), c.ask)); !strings.Contains(text, c.want) {
			t.Errorf("%s, %v: want %q in %s", c.example, c.ask, c.want, text)
		}
	}
	v := askOf(t, lone, page.Ask{"question": "solve", "for": "group.Jo.pool", "target": "51"})
	if v.Failed || strings.Contains(string(v.Result), "<button") {
		t.Errorf("there is a button that changes nothing, for %s", v.Answer)
	}
}

func TestDownloadsAreNamedAndKeepAccents(t *testing.T) {
	for title, want := range map[string]string{
		`"Zoë's ../raid: 50%?"`: "Zoës-raid-50",
		`"***"`:                 "teamodds",
	} {
		if got := askOf(t, lone+"title: "+title, nil).FileName; got != want {
			t.Errorf("%s is saved as %s, want %s", title, got, want)
		}
	}
	file, err := live.Download(t.Context(), page.Request{YAML: lone}, "csv")
	if err != nil || !bytes.HasPrefix(file.Data, []byte{0xef, 0xbb, 0xbf}) {
		t.Errorf("the CSV has no byte-order mark: %v", err)
	}
	req := page.Request{YAML: exampleText(t, "controlled-immolation"), Ask: page.Ask{"question": "worth"}}
	file, err = live.Download(t.Context(), req, "html")
	answer := askOf(t, req.YAML, req.Ask).Answer
	if text := html.UnescapeString(string(file.Data)); err != nil || !strings.Contains(text, answer) ||
		strings.Contains(text, "<button") {
		t.Errorf("the report has a button, or lacks %s: %v", answer, err)
	}
}

func TestErrorsAreMarked(t *testing.T) {
	v := askOf(t, "group: [{name: Jo, pool: x}]\naction: hunter.roll", nil)
	if !slices.Equal(v.Errors, []page.Mark{{Line: 1, Column: 26}}) {
		t.Errorf("got %v", v.Errors)
	}
}
