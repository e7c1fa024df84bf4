package report_test

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

var (
	// nameOrPath matches dramatic_failure and Helper.count, but not 2.5 or the end of a sentence.
	nameOrPath = regexp.MustCompile(`\S*(_|[\pL\d]\.\pL)\S*`)
	svgText    = regexp.MustCompile(`>([^<]*)</text>`)
	// toType matches where people are told what to type: the unused line, and a flag with its value.
	toType = regexp.MustCompile(`(?m)^.*Unused, so it changes nothing.*$|--[a-z-]+[ =]\S+`)
)

// readByPeople returns the text of a document's tables, notes and plot.
func readByPeople(t *testing.T, d *report.Document) string {
	t.Helper()
	// Markdown has each note on one line, and a backslash before each mark.
	text := strings.ReplaceAll(written(t, d, "markdown"), `\`, "")
	for _, match := range svgText.FindAllStringSubmatch(written(t, d, "svg"), -1) {
		text += "\n" + match[1]
	}
	return toType.ReplaceAllString(text, "")
}

func TestPeopleReadNoNamesOrPaths(t *testing.T) {
	type asked struct {
		question report.Question
		values   string
	}
	var answered sync.Map // by the question's name
	t.Cleanup(func() {
		for _, q := range report.Questions() {
			if _, ok := answered.Load(q.Describe().Name); !ok {
				t.Errorf("%s answered for no example", q.Describe().Name)
			}
		}
	})
	for _, name := range scenarios.Examples() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, err := scenarios.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			opts := study.Options{Method: study.Auto, Trials: 2000, Hurry: true}
			settings := s.Settings()
			last := settings[len(settings)-1]
			for _, a := range []asked{
				{report.Odds, "all=true"},
				{report.Varied, ""},
				{report.Rolls, ""},
				{report.Story, "seed=1"},
				{report.Story, "seed=2"},
				{report.Comparison, "variant=" + last.Path + "=" + last.Value},
				{report.Verification, ""},
				{report.Overview, ""},
				{report.Limits, "max=4"},
				{report.Solution, "target=0.5"},
				{report.Sensitivity, ""},
				{report.Ranking, "top=3 willpower=1"},
				{report.Ranking, "top=3"},
			} {
				d, err := ask(t.Context(), a.question, s, opts, strings.Fields(a.values)...)
				if err != nil {
					continue // other tests hold which questions apply
				}
				answered.Store(a.question.Describe().Name, true)
				text := readByPeople(t, d)
				if a.question.CanFail() {
					// A check shows each expectation as it was typed.
					for _, expected := range s.Written().Get("expect").Keys() {
						text = strings.ReplaceAll(text, expected, "")
					}
				}
				if found := nameOrPath.FindAllString(text, 3); found != nil {
					t.Errorf("%s shows %q", a.question.Describe().Name, found)
				}
			}
		})
	}
}

func TestASweepOverTacticsIsAboutThemAll(t *testing.T) {
	d := odds(t, `group: [{name: Lead, pool: 6}, {name: Helper, pool: 4, count: 2}]
action: {type: hunter.tactic, tactic: corral, opponent: {pool: 8}}
sweep: {action.tactic: [adrenaline_rush, called_shot, corral]}`)
	want := regexp.MustCompile(`^By Tactic, the chance of success is \S+ for Adrenaline Rush, \S+ for Called Shot and`)
	if !want.MatchString(d.Answer()) {
		t.Errorf("the headline is %q", d.Answer())
	}
	if table := written(t, d, "table"); strings.Contains(table, "Change") {
		t.Errorf("rows with no order have a change:\n%s", table)
	}
}

func TestAStoryHasHeadingsAndSentences(t *testing.T) {
	// Thirty dice all but never fail, and 200 successes are out of one die's reach.
	const cell = "group: [{name: Jo, pool: 30}, {name: Al, pool: 30}]\n"
	for yaml, want := range map[string][]string{
		cell + "action: {type: hunter.tactic, turns: 3, tactic: {name: Pin, primary: strength + brawl," +
			" sustained: yes, contested: no, roles: {hold: {roll: strength + brawl}}}}": {
			"— turn 1", "Pin ", "— turn 2", "The cell wins the turn", "— turn 3", "It is kept up for all 3 turns.",
		},
		"group: [{name: Jo, pool: 1}]\naction: {type: hunter.roll, extended: {target: 200, rolls: 3}}": {
			"In this trial, the roll does not succeed.", "— roll 1", "— roll 2", "— roll 3", "The roll fails.",
		},
		"steps: [{name: first_try, action: {type: dice, roll: 1d1}, repeat: 2}]\n" +
			"outcomes: {big_win: first_try.total > 1}": {
			"— first try, 1 of at most 2", "Total: 1.", "— first try, 2 of", "— in the end", "“big win” does not come",
		},
	} {
		d, err := ask(t.Context(), report.Story, parse(t, yaml), study.Options{})
		if err != nil {
			t.Fatal(err)
		}
		story := readByPeople(t, d)
		rest := story
		for _, part := range want {
			var found bool
			if _, rest, found = strings.Cut(rest, part); !found {
				t.Fatalf("%q is missing, or out of order:\n%s", part, story)
			}
		}
	}
}

func TestAnAdjustmentsConditionIsInWords(t *testing.T) {
	d := odds(t, `group: [{name: Jo, pool: 2}]
steps:
  - {name: look_round, action: hunter.roll}
  - name: run
    adjust: [{if: "!look_round.success || look_round.successes >= 3", modifier: 2}]
    action: hunter.roll`)
	const want = "modifier +2 if the roll does not succeed (look round) or successes (look round) ≥ 3"
	if text := readByPeople(t, d); !strings.Contains(text, want) {
		t.Errorf("%q is missing from:\n%s", want, text)
	}
}

func TestEachTextOfAnSVGKeepsToItsRoomInAnyFont(t *testing.T) {
	svg := written(t, goldenAnswer(t, "run"), "svg")
	fitted := regexp.MustCompile(`<text textLength="([\d.]+)" lengthAdjust="spacingAndGlyphs"[^>]*>([^<]*)<`)
	texts := fitted.FindAllStringSubmatch(svg, -1)
	if len(texts) != strings.Count(svg, "<text") {
		t.Errorf("only %d of %d texts have a length", len(texts), strings.Count(svg, "<text"))
	}
	// In Arial's metrics a digit is 0.556 of the size and a percent sign 0.889, here of 9.5 points.
	if !slices.ContainsFunc(texts, func(text []string) bool { return text[2] == "0%" && text[1] == "13.73" }) {
		t.Errorf("0%% is not 13.73 points wide: %q", texts)
	}
}
