package study_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// twoBlows has a ghoul attacked twice, with a sheet for each step.
const twoBlows = `group: [{name: Mara, pool: 3, weapon: firearm}]
steps:
- {name: a, action: {type: hunter.attack, opponent: %s}}
- {name: b, action: {type: hunter.attack, opponent: %s}}
outcomes: {dead: b.downed or a.downed}
`

func ghoulOf(health int) string {
	sheet := fmt.Sprintf("{name: the ghoul, health: %d}", health)
	return fmt.Sprintf(twoBlows, sheet, sheet)
}

func chanceOf(t *testing.T, yaml, name string) float64 {
	t.Helper()
	report, err := study.Run(t.Context(), parse(t, yaml), study.Options{Method: study.Exact})
	if err != nil {
		t.Fatal(err)
	}
	return report.Results[0].Figure(name).Value
}

func TestAnOpponentsNameSetsEveryStep(t *testing.T) {
	swept := parse(t, ghoulOf(5)+"sweep: {The Ghoul.health: [1, 3]}")
	report, err := study.Run(t.Context(), swept, study.Options{Method: study.Exact})
	if err != nil {
		t.Fatal(err)
	}
	// With one box, any success on six dice will do.
	for i, want := range []float64{1 - math.Pow(0.7, 6), chanceOf(t, ghoulOf(3), "dead")} {
		if got := report.Results[i].Figure("dead").Value; math.Abs(got-want) > 1e-9 {
			t.Errorf("cell %d: got %v, want %v", i, got, want)
		}
	}
	if label := report.InputLabel("The Ghoul.health"); label != "the ghoul's Health" {
		t.Errorf("the label is %q", label)
	}
}

func TestSolveMovesHealthInEveryStep(t *testing.T) {
	for _, path := range []string{"b.opponent.health", "the ghoul.health"} {
		aim := study.SolveOptions{Path: path, Target: &scenarios.Number{Value: chanceOf(t, ghoulOf(2), "dead")}}
		found, err := study.Solve(t.Context(), parse(t, ghoulOf(5)), study.Options{}, aim)
		if err != nil {
			t.Fatal(err)
		}
		if got := changesOf(found.Results[0].Params); got != "the ghoul.health=2" {
			t.Errorf("%s: got %s", path, got)
		}
	}
}

func TestSolveLeavesARecurringOpponentOneSheet(t *testing.T) {
	const twoContests = `group: [{name: A, pool: 6}]
steps:
- {name: a, action: {type: hunter.roll, resisted_by: strength, opponent: &it %s}}
- {name: b, action: {type: hunter.roll, resisted_by: wits + strength, opponent: *it}}
outcomes: {both: a.success and b.success}`
	const sheet = "{name: it, traits: {strength: %d, wits: %d}}"
	with := func(strength, wits int) string { return fmt.Sprintf(twoContests, fmt.Sprintf(sheet, strength, wits)) }
	// Strength 3 and Wits 2 leave three dice, and then one.
	want := (1 - 0.7*0.7*0.7) * 0.3
	aim := study.SolveOptions{Target: &scenarios.Number{Value: want}}
	found, err := study.Solve(t.Context(), parse(t, with(2, 1)), study.Options{}, aim)
	if err != nil {
		t.Fatal(err)
	}
	answer := found.Results[0]
	if got := changesOf(answer.Params); got != "it.strength=3 it.wits=2" || !found.Whole.Shifts[0].Overlaps {
		t.Errorf("got %s, as %+v", got, found.Whole.Shifts[0])
	}
	if got := answer.Figure("both").Value; math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWorthPricesARecurringOpponentOnce(t *testing.T) {
	const named, other = "{name: the ghoul, health: 3, armor: 1}", "{name: the ghoul, health: 3, armor: 2}"
	for _, c := range []struct{ first, second, want string }{
		{named, named, "the ghoul.armor the ghoul.health"},
		{named, other, "a.armor b.armor the ghoul.health"},
		{named, "{name: the wight, health: 3, armor: 1}", "a.armor a.health b.armor b.health"},
		// Like numbers do not make two nameless opponents one.
		{"{armor: 1}", "{armor: 1}", "a.armor b.armor"},
	} {
		found, err := study.Worth(t.Context(), parse(t, fmt.Sprintf(twoBlows, c.first, c.second)), study.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, lever := range found.Levers {
			if strings.HasSuffix(lever.Path, ".armor") || strings.HasSuffix(lever.Path, ".health") {
				if lever.Group == study.OfOpposition {
					got = append(got, strings.TrimSuffix(changesOf([]study.Param{{Path: lever.Path}}), "="))
				}
			}
		}
		slices.Sort(got)
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s and %s: got %v, want %s", c.first, c.second, got, c.want)
		}
	}
}
