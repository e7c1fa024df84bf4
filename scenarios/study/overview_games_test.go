package study_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

const (
	sheetSquad = `group:
- {name: Vic, traits: {dx: 13, stealth: 15, observation: 13}}
- {name: Ada, traits: {iq: 14, stealth: 12, communications: 15}, luck: yes}
- {name: Bo, communicator: none}
`
	sheetOffice = "office: {size: 2, manpower: 9, resources: 12, gimmicks: {friends: 12}}\n"
	sheetTeam   = `group:
- {name: Aldo, level: 9, thac0: 13, saves: {spells: 12}}
- {name: Bree, level: 8, thac0: 17}
- {name: Dara, level: 4}
team: {base: no}
`
)

func sheetFor(t *testing.T, yaml string) *study.Overview {
	t.Helper()
	sheet, err := study.Sheet(t.Context(), parse(t, yaml), study.Options{Method: study.Exact}, study.OverviewOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

// sheetLines returns a sheet's headline, rows and key, with the cells of a row joined by bars.
func sheetLines(t *testing.T, yaml string) []string {
	t.Helper()
	percent := func(f *study.Figure) string { return fmt.Sprintf("%.0f%%", 100*f.Value) }
	words, _ := sheetFor(t, yaml).Words(percent, percent)
	lines := append([]string{words.Headline}, words.Key...)
	for _, table := range words.Tables {
		for _, row := range table.Rows {
			lines = append(lines, strings.Join(row, "|"))
		}
	}
	return lines
}

// askAlone asks run, or best, about the action that a result's params describe.
func askAlone(t *testing.T, party string, params []study.Param, best bool) (*study.Report, error) {
	t.Helper()
	var edits []scenarios.Edit
	for _, p := range params[1:] {
		edits = append(edits, scenarios.Put(p.Value, scenarios.SplitPath("action."+p.Path)...))
	}
	s, err := parse(t, party+"action: {type: "+params[0].Value+"}").With(edits...)
	if err != nil {
		t.Fatal(err)
	}
	exactly := study.Options{Method: study.Exact}
	if !best {
		return study.Run(t.Context(), s, exactly)
	}
	ranking, err := study.Best(t.Context(), s, exactly, study.BestOptions{})
	if err != nil {
		return nil, err
	}
	return ranking.Report, nil
}

func TestEachGamesSheetHasTheFiguresOfRunOrBest(t *testing.T) {
	for _, party := range []string{sheetSquad, sheetOffice, sheetTeam} {
		sheet := sheetFor(t, party)
		for _, result := range sheet.Results {
			chosen := slices.Contains(result.Params, study.Param{Path: "group_roll", Value: "actor"})
			alone, err := askAlone(t, party, result.Params, chosen)
			if (err != nil) != (result.NotPlayable != "") {
				t.Errorf("%v: alone it gives %v, and on the sheet %q", result.Params, err, result.NotPlayable)
			}
			if err != nil {
				continue
			}
			for _, want := range alone.Results[0].Figures {
				if got := result.Figure(want.Name); want.Exists() && !near(got.Value, want.Value) {
					t.Errorf("%v: %s is %v, and alone %v", result.Params, want.Name, got.Value, want.Value)
				}
			}
		}
	}
}

func TestEachGamesSheetReadsAsWorkedByHand(t *testing.T) {
	for yaml, starts := range map[string][]string{
		// Stealth 14 against a guard of 14 wins 45% of Quick Contests, and 15 wins 55%.
		sheetSquad + "action: {type: gurps.stealth, bad: -4, use_luck: no}": {
			"At BAD −4 the squad sneaks past a guard 45% of the time, and Vic alone on point 55%.",
			"sneak, with no guard|91|84|74|62|50|",
			"spot a lurker|79|72|64|55|45|",
			"radio a message|Ada|Communications 15",
			"keep the net up|nobody|Bo carries no communicator",
			"Vic|15|*6|*11|13|*5|",
		},
		sheetSquad: {"scout past a guard|Ada|Stealth 12", "… from BAD −1|Vic|Stealth 15"},
		// Eleven rolls in 20 succeed, for 36 people in all, and 0.45 ÷ 0.55 hours are lost before 30 − 6 minutes.
		sheetOffice: {
			"Backup is found at the first call 55% of the time, and on average 3.3 people come after 73 minutes.",
			"Backup|Manpower 9, Size +2 = 11|55%|80%|73|3.3|6.9",
			"An item|Resources 12|60%|50%|40%|",
			"Gimmick|Friends 12|60% to take effect",
			"The office has no Reputation given",
		},
		sheetOffice + "action: {type: mforce.backup, base_minutes: 60}":   {"A team takes a base time of 60 minutes"},
		sheetOffice + "action: {type: mforce.resource, base_minutes: 60}": {"A team takes a base time of 30 minutes"},
		sheetTeam: {
			"The team is Unsteady (Unsupported), with 4 of its 5 benefits and 5 Teamwork Points. " +
				"With every point behind it, Aldo's chance to hit AC 5 is 90%, against 65% with none.",
			"+1 hireling morale|no: the team is Unsupported",
			"Aldo: save against spells|45%|55%|65%|75%|85%|95%",
			"No attack is shown for Dara",
		},
		"group: [{name: A, level: 2}]\nteam: {leader: no, intervals_together: 1}": {
			"The team is Unsteady (Leaderless), with 0 of its 5 benefits and no Teamwork Points.",
			"+2 against fear|after 2 more Intervals together",
		},
	} {
		lines := sheetLines(t, yaml)
		for _, start := range starts {
			if !slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, start) }) {
				t.Errorf("no line starts with %q in\n%s", start, strings.Join(lines, "\n"))
			}
		}
	}
}

func TestASheetTellsASquadFromACell(t *testing.T) {
	for traits, want := range map[string]string{"stealth: 3": "hunter", "stealth: 12": "gurps"} {
		if got := sheetFor(t, "group: [{name: A, traits: {"+traits+"}}]").Game.Name; got != want {
			t.Errorf("%s is taken for %s, want %s", traits, got, want)
		}
	}
}
