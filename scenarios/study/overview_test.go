package study_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// seededCell returns a group of hunters with every Attribute, some Skills, and a few wounds and efforts.
func seededCell(r *rand.Rand, hunters int) string {
	const attributes = "intelligence wits resolve strength dexterity stamina presence manipulation composure"
	const skills = "occult investigation science medicine athletics brawl firearms stealth survival weaponry " +
		"empathy expression intimidation persuasion socialize subterfuge"
	text := "group:\n"
	for i := range hunters {
		var traits []string
		for attribute := range strings.FieldsSeq(attributes) {
			traits = append(traits, fmt.Sprintf("%s: %d", attribute, 1+r.IntN(4)))
		}
		for skill := range strings.FieldsSeq(skills) {
			traits = append(traits, fmt.Sprintf("%s: %d", skill, r.IntN(2)*r.IntN(5)))
		}
		extra := []string{"damage: 5", "effort: spend", "effort: risk", "willpower: 0", "armor: 1", "armor: 0"}
		drawn := extra[r.IntN(len(extra))]
		text += fmt.Sprintf("- {name: H%d, %s, traits: {%s}}\n", i, drawn, strings.Join(traits, ", "))
	}
	return text
}

func sheetOf(t *testing.T, yaml string, opts study.Options) *study.Overview {
	t.Helper()
	s, err := scenarios.Parse("cell", []byte(yaml), "")
	if err != nil {
		t.Fatal(err)
	}
	sheet, err := study.Sheet(t.Context(), s, opts, study.OverviewOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func TestASheetHasWhatBestFindsForEachTactic(t *testing.T) {
	for seed := range uint64(4) {
		cell := seededCell(rand.New(rand.NewPCG(seed, 1)), 2+int(seed)) + "rules: {dramatic_failure_penalty: 3}\n"
		const action = "action: {type: hunter.tactic, modifier: -1, " +
			"opponent: {pool: 9, traits: {defense: 3}}, tactic: %s}"
		sheet := sheetOf(t, cell+fmt.Sprintf(action, "corral"), study.Options{})
		var tactics []string
		previous := 1.0
		for i, tried := range sheet.Tried {
			tactic := tried.Param("tactic")
			if tactic == "" {
				continue
			}
			tactics = append(tactics, tactic)
			s, err := scenarios.Parse("cell", []byte(cell+fmt.Sprintf(action, tactic)), "")
			if err != nil {
				t.Fatal(err)
			}
			best, err := study.Best(t.Context(), s, study.Options{}, study.BestOptions{})
			got := sheet.Results[i].Figure("success")
			if (err == nil) != got.Exists() {
				t.Fatalf("seed %d, %s: best says %v, and the sheet %q", seed, tactic, err, sheet.Results[i].NotPlayable)
			}
			if err != nil {
				previous = -1
				continue
			}
			if want := best.Results[0].Figure("success").Value; math.Abs(got.Value-want) > 1e-10 {
				t.Errorf("seed %d, %s: the sheet has %v, and best %v", seed, tactic, got.Value, want)
			}
			if got.Value > previous+1e-10 {
				t.Errorf("seed %d: %s is out of order", seed, tactic)
			}
			previous = got.Value
		}
		slices.Sort(tactics)
		if len(slices.Compact(tactics)) != 14 {
			t.Errorf("seed %d: the Tactics are %v", seed, tactics)
		}
	}
}

func TestASheetsFightGetsTheTrialsThatAreAskedFor(t *testing.T) {
	yaml := seededCell(rand.New(rand.NewPCG(1, 1)), 3) + "opponent: {pool: 8, health: 12}"
	sheet := sheetOf(t, yaml, study.Options{Method: study.Simulate, Trials: 3000})
	for i, result := range sheet.Results {
		if result.NotPlayable == "" && result.Trials != 3000 {
			t.Errorf("%s has %d trials", sheet.Tried[i].Label, result.Trials)
		}
	}
	if !slices.ContainsFunc(sheet.Results, func(r study.Result) bool { return r.Figure("win").Exists() }) {
		t.Error("there is no fight")
	}
}
