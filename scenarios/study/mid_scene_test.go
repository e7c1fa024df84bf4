package study_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios/study"
)

func TestBestLeavesRollsOnTheTable(t *testing.T) {
	const (
		rolled = "- {name: B, pool: 9, rolled: 3, role: herd, effort: spend}\n" +
			"- {name: C, pool: 8, rolled: dramatic, role: herd}\n"
		rest = "action: {type: hunter.tactic, tactic: corral, opponent: {pool: 5}}"
	)
	// Only the others are placed, and the one point is theirs.
	b := bruteForce{
		members: []string{
			"name: A, pool: 6, damage: 6", "name: D, pool: 5", "name: E, pool: 7, risked: yes",
			"name: F, pool: 9, damage: 7",
		},
		rest: rolled + rest, roles: []string{"keep_in_sight", "herd"}, willpower: 1, limit: 3, goal: "success",
	}
	want := b.values(t, lineUp{})
	slices.Sort(want)
	slices.Reverse(want)
	want = distinct(want)[:4]

	s := parse(t, "group:\n- {"+strings.Join(b.members, "}\n- {")+"}\n"+b.rest)
	report, err := study.Best(t.Context(), s, study.Options{}, study.BestOptions{Willpower: &b.willpower, Top: 4})
	if err != nil {
		t.Fatal(err)
	}
	var got []float64
	for _, result := range report.Results {
		got = append(got, result.Figure("success").Value)
	}
	if !slices.Equal(distinct(got), want) {
		t.Errorf("the best are %v, want %v", got, want)
	}
}

func TestBestIsFreeAfterTheStepThatWasRolledFor(t *testing.T) {
	s := parse(t, `
group: [{name: A, pool: 1, again: none}, {name: B, pool: 4, again: none, rolled: 0}]
steps: [{name: now, action: hunter.teamwork}, {name: later, action: hunter.roll}]`)
	report, err := study.Best(t.Context(), s, study.Options{}, study.BestOptions{Top: 1})
	if err != nil {
		t.Fatal(err)
	}
	// A must lead with one die, and then B can roll four.
	if got, want := report.Results[0].Figure("no_step_fails").Value, 0.3*(1-0.2401); !near(got, want) {
		t.Errorf("the best is %v, want %v", got, want)
	}
}

func TestWorthOffersNothingForARollThatIsMade(t *testing.T) {
	const scenario = "group: [{name: A, pool: 3}, {name: B, pool: 3, rolled: 1}]\n" +
		"action: {type: hunter.tactic, tactic: {sustained: yes}, turns: 2}"
	for goal, want := range map[string]bool{"success": false, "lasts": true} {
		report, err := study.Worth(t.Context(), parse(t, scenario), study.Options{Goal: goal})
		if err != nil {
			t.Fatal(err)
		}
		gains := func(l study.Lever) bool { return l.Path == "group.B.pool" && study.Moves(l.More) }
		if got := slices.ContainsFunc(report.Levers, gains); got != want {
			t.Errorf("B's dice count towards %s: %v, want %v", goal, got, want)
		}
	}
}

func TestCopiesHaveYetToRoll(t *testing.T) {
	const scenario = "group: [{name: A, pool: 1}, {name: B, pool: 2, count: 2, rolled: 3}%s]\naction: hunter.teamwork"
	larger, err := parse(t, fmt.Sprintf(scenario, "")).WithCopies("B 1")
	if err != nil {
		t.Fatal(err)
	}
	text, err := larger.YAML()
	if err != nil {
		t.Fatal(err)
	}
	got, _ := solved(t, text, "success")
	if want, _ := solved(t, fmt.Sprintf(scenario, ", {name: C, pool: 2}"), "success"); got == 0 || !near(got, want) {
		t.Errorf("with a copy the chance is %v, want %v", got, want)
	}
}
