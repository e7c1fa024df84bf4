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
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
)

func parse(t *testing.T, yaml string) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Parse("test.yaml", []byte(yaml), "")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// solved returns one result of a scenario, or false if it is refused.
func solved(t *testing.T, yaml, name string) (float64, bool) {
	t.Helper()
	setup, err := parse(t, yaml).Build()
	if err != nil {
		return 0, false
	}
	sheet := setup.Sheet.Only(name)
	results, err := exact.Solve(t.Context(), &sheet.Plan, exact.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return results.Of(sheet.Results[0].Var).Mean(0).Value, true
}

// everyLineUp writes out each way to give members roles and efforts, and returns
// the different values that they come to, highest first.
func everyLineUp(t *testing.T, members, roles []string, willpower, limit int, rest, goal string) (values []float64) {
	t.Helper()
	var try func(group string, i, leaders, taking, points int)
	try = func(group string, i, leaders, taking, points int) {
		if leaders > 1 || taking > limit || points > willpower {
			return
		}
		if i == len(members) {
			if leaders == 0 {
				return
			}
			if value, ok := solved(t, "group:\n"+group+rest, goal); ok {
				values = append(values, math.Round(value*1e9)/1e9)
			}
			return
		}
		for _, role := range append([]string{"none", "primary"}, roles...) {
			for _, effort := range []string{"none", "spend", "risk"} {
				if effort == "none" || role != "none" {
					try(group+fmt.Sprintf("- {%s, role: %s, effort: %s}\n", members[i], role, effort),
						i+1, leaders+sim.Bit(role == "primary"), taking+sim.Bit(role != "none"), points+sim.Bit(effort != "none"))
				}
			}
		}
	}
	try("", 0, 0, 0, 0)
	slices.Sort(values)
	slices.Reverse(values)
	return slices.Compact(values)
}

func TestBestAgainstBruteForce(t *testing.T) {
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 9))
		var members []string
		for i := range 4 + int(seed%2) {
			traits := fmt.Sprintf("{wits: %d, composure: %d, strength: %d, manipulation: %d, intimidation: %d, survival: %d, brawl: %d}",
				1+r.IntN(4), 1+r.IntN(3), 1+r.IntN(4), 1+r.IntN(3), r.IntN(4), r.IntN(3), r.IntN(3))
			members = append(members, fmt.Sprintf("name: H%d, again: %d, traits: %s", i, 10-r.IntN(5)/4, traits))
		}
		if seed >= 4 {
			members[1] = strings.Replace(members[0], "H0", "H1", 1) // two who are just alike
		}
		action, roles := "hunter.tactic, tactic: corral", []string{"keep_in_sight", "herd"}
		if seed%4 >= 2 {
			action, roles = "hunter.teamwork, roll: wits + survival or brawl", []string{"helping"}
		}
		limit, willpower, goal := 3+r.IntN(2), 2-int(seed%2), []string{"success", "exceptional", "successes"}[seed%3]
		rest := fmt.Sprintf("action: {type: %s, opponent: {pool: %d}}\nrules: {max_participants: %d}", action, 4+r.IntN(6), limit)
		want := everyLineUp(t, members, roles, willpower, limit, rest, goal)

		s := parse(t, "group:\n- {"+strings.Join(members, "}\n- {")+"}\n"+rest)
		report, err := study.Best(t.Context(), s, study.Options{Goal: goal}, study.BestOptions{Willpower: &willpower, Top: 4})
		if err != nil {
			t.Fatal(err)
		}
		var got []float64
		for _, result := range report.Results {
			got = append(got, math.Round(result.Figure(goal).Value*1e9)/1e9)
		}
		if got = slices.Compact(got); !slices.Equal(got, want[:len(got)]) {
			t.Errorf("seed %d: the best are %v, want %v", seed, got, want[:4])
		}
	}
}

func TestBestChoices(t *testing.T) {
	for yaml, want := range map[string]string{
		// A chance die costs more than it brings.
		"group: [{name: A, pool: 2}, {name: B, pool: 5}, {name: C, pool: 0}]\naction: hunter.teamwork":                                       "B leads; helping: A; out: C",
		"group: [{name: A, pool: 5, effort: spend}, {name: B, pool: 2}]\naction: {type: hunter.tactic, tactic: {name: T}}":                   "B leads; helping: A (spends)",
		"group: [{name: A}, {name: B, traits: {holdout: 12}}]\naction: gurps.holdout":                                                        "B takes point",
		"group: [{name: A, level: 12, thac0: 19}, {name: B, thac0: 17}, {name: C}]\naction: {type: legendaria.attack, ac: 0}":                "B gets the others' 5 points",
		"group: [{name: A, pool: 1}, {name: B, pool: 4}]\nsteps: [{name: d, action: {type: dice, roll: 1}}, {name: s, action: hunter.roll}]": "B leads",
	} {
		report, err := study.Best(t.Context(), parse(t, yaml), study.Options{}, study.BestOptions{})
		if err != nil || !strings.HasPrefix(report.Results[0].Label, want) {
			t.Errorf("got %v, %v, want %q", report, err, want)
		}
	}
}

// The luckiest of many equal candidates looks better than it is. Its reported
// figure must not: over many seeds it averages the truth.
func TestWinnerIsMeasuredAfresh(t *testing.T) {
	const seeds, trials = 60, 2000
	yaml := "action: gurps.stealth\ngroup: [{name: M, count: 20, traits: {stealth: 10}}]"
	total, unclear := 0.0, 0
	for seed := range uint64(seeds) {
		report, err := study.Best(t.Context(), parse(t, yaml), study.Options{Method: study.Simulate, Trials: trials, Seed: &seed}, study.BestOptions{Top: 2})
		if err != nil {
			t.Fatal(err)
		}
		total, unclear = total+report.Results[0].Figure("unnoticed").Value, unclear+sim.Bit(study.TooClose(report.Results[1].Difference))
	}
	if math.Abs(total/seeds-0.5) > 4*0.5/math.Sqrt(seeds*trials) || unclear < seeds*4/5 {
		t.Errorf("the winner averages %v, and %d of %d were too close to call", total/seeds, unclear, seeds)
	}
}
