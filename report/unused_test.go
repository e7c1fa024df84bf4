package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

const idleGroup = "group: [{name: Jo}]\naction: {type: dice, roll: 1d6}\nexpect: {total.mean: 3.5}\n"

// firstNote returns the first note of a report's Markdown, which does not wrap its lines.
func firstNote(t *testing.T, r *report.Document) string {
	t.Helper()
	_, notes, _ := strings.Cut(written(t, r, "markdown"), "\n- ")
	note, _, _ := strings.Cut(notes, "\n")
	return note
}

// afresh returns a document that shows the changes made to another's report since it was written.
func afresh(d *report.Document) *report.Document { return report.Odds.Of(d.Report) }

func TestEveryQuestionNamesUnusedInputs(t *testing.T) {
	reports := everyQuestion(t, parse(t, idleGroup), study.Options{})
	for _, r := range reports {
		note := firstNote(t, r)
		if !strings.HasPrefix(note, "Unused, so it changes nothing here: ") || !strings.Contains(note, "group") {
			t.Errorf("the first note is %q", note)
		}
		for _, format := range []string{"table", "html"} {
			if text := written(t, r, format); strings.Count(text, "Unused, so") != 1 {
				t.Errorf("want one line in\n%s", text)
			}
		}
		if text := written(t, r, "json"); strings.Count(text, `"unused":["group"]`) != len(r.Results) {
			t.Errorf("want it in each result of %s", text)
		}
		if text := written(t, r, "csv"); !strings.Contains(text, "changes nothing here: group") {
			t.Errorf("want it in the notes of %s", text)
		}
	}
}

func TestUnusedLine(t *testing.T) {
	r := odds(t, "action: {type: dice, roll: 1d6}\nsweep: {modifier: 0..1}")
	if text := written(t, r, "json"); strings.Count(text, `"unused":[]`) != 2 {
		t.Errorf("want an empty list in each result of %s", text)
	}
	for i := range 100 {
		r.Notes = append(r.Notes, fmt.Sprint("Note ", i))
	}
	both := []model.Unused{
		{Path: "rules.ties"}, {Path: "group.Ann.benefits", Why: "nobody risks"},
		{Path: "action.cover", Why: "nobody watches"}, {Path: "group.Bo.benefits", Why: "nobody risks"},
	}
	r.Results[0].Unused = append([]model.Unused{{Path: "action.turns"}}, both...)
	r.Results[1].Unused = both
	want := "Unused, so it changes nothing here: " +
		"Ann.benefits and Bo.benefits (nobody risks), cover (nobody watches), rules.ties."
	if got := firstNote(t, afresh(r)); got != want {
		t.Errorf("got %q", got)
	}

	r.Results[0].Unused = nil
	for _, path := range strings.Split("abcdefghijklmno", "") {
		r.Results[0].Unused = append(r.Results[0].Unused, model.Unused{Path: path})
	}
	r.Results[1] = study.Result{Params: r.Results[1].Params, NotPlayable: "it is forbidden"}
	if got := firstNote(t, afresh(r)); !strings.HasSuffix(got, ": a, b, c, d, e, f, g, h, i, j, k, l, and 3 more.") {
		t.Errorf("got %q", got)
	}
}

func TestAnInputThatStillCountsIsUnusedOnlyInPart(t *testing.T) {
	const opponent = "{pool: 4, roll: wits + brawl, traits: {resolve: 3, wits: 2, brawl: 1}}"
	cases := map[string]struct{ member, action, want string }{
		"one benefit of two": {
			", effort: risk, benefits: [dice, damage]", "",
			"part of Ann.benefits (damage counts for nothing in these results).",
		},
		"traits that resist": {
			"", ", resisted_by: resolve, opponent: " + opponent,
			"part of opponent.traits (the opponent rolls a pool).",
		},
		"traits that do nothing": {
			"", ", opponent: " + opponent,
			"opponent.traits (the opponent rolls a pool), opponent.roll (a pool is rolled in its place).",
		},
	}
	for name, c := range cases {
		r := odds(t, "group: [{name: Ann, pool: 6"+c.member+"}]\naction: {type: hunter.roll"+c.action+"}")
		if got := firstNote(t, r); got != "Unused, so it changes nothing here: "+c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestCompareSaysWhereAnInputIsUnused(t *testing.T) {
	plain := parse(t, "action: {type: dice, roll: 1d6}")
	plain.Name = "plain"
	idle := parse(t, idleGroup)
	idle.Name = "idle"
	r, err := study.Compare(t.Context(), []*scenarios.Scenario{plain, idle}, study.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got := firstNote(t, report.Comparison.Of(r)); !strings.Contains(got, "nothing here: in idle, group") {
		t.Errorf("got %q", got)
	}
}
