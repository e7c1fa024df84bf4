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

// A bruteForce tries every way to give some members roles and efforts.
type bruteForce struct {
	// members holds each one's inputs, and rest the scenario without its group, as YAML.
	members []string
	rest    string
	// roles lists the helpers' roles.
	roles            []string
	willpower, limit int
	goal             string
}

// A lineUp is the YAML of the members who have been placed so far, and what they use up.
type lineUp struct {
	group                            string
	placed, leaders, taking, efforts int
}

func (l lineUp) with(member, role, effort string) lineUp {
	l.group += fmt.Sprintf("- {%s, role: %s, effort: %s}\n", member, role, effort)
	l.placed++
	if role == "primary" {
		l.leaders++
	}
	if role != "none" {
		l.taking++
	}
	if effort != "none" {
		l.efforts++
	}
	return l
}

// values returns the goal for each playable way to finish a line-up.
func (b bruteForce) values(t *testing.T, l lineUp) []float64 {
	t.Helper()
	if l.leaders > 1 || l.taking > b.limit || l.efforts > b.willpower {
		return nil
	}
	if l.placed == len(b.members) {
		if l.leaders == 0 {
			return nil
		}
		if value, ok := solved(t, "group:\n"+l.group+b.rest, b.goal); ok {
			return []float64{value}
		}
		return nil
	}
	member := b.members[l.placed]
	values := b.values(t, l.with(member, "none", "none"))
	for _, role := range append([]string{"primary"}, b.roles...) {
		for _, effort := range []string{"none", "spend", "risk"} {
			values = append(values, b.values(t, l.with(member, role, effort))...)
		}
	}
	return values
}

// distinct rounds off the floats' own error, and drops values that repeat the one before.
func distinct(values []float64) []float64 {
	for i, value := range values {
		values[i] = math.Round(value*1e9) / 1e9
	}
	return slices.Compact(values)
}

// drawSearch makes a group at random. The seed also takes the action, goal and Willpower through their cases.
func drawSearch(seed uint64) bruteForce {
	r := rand.New(rand.NewPCG(seed, 9))
	b := bruteForce{willpower: 2 - int(seed%2), goal: []string{"success", "exceptional", "successes"}[seed%3]}
	for i := range 4 + int(seed%2) {
		attributes := fmt.Sprintf("wits: %d, composure: %d, strength: %d, manipulation: %d",
			1+r.IntN(4), 1+r.IntN(3), 1+r.IntN(4), 1+r.IntN(3))
		skills := fmt.Sprintf("intimidation: %d, survival: %d, brawl: %d", r.IntN(4), r.IntN(3), r.IntN(3))
		again := 10
		if r.IntN(5) == 4 {
			again = 9
		}
		member := fmt.Sprintf("name: H%d, again: %d, traits: {%s, %s}", i, again, attributes, skills)
		b.members = append(b.members, member)
	}
	if seed >= 4 {
		b.members[1] = strings.Replace(b.members[0], "H0", "H1", 1) // two who are just alike
	}
	action := "hunter.tactic, tactic: corral"
	b.roles = []string{"keep_in_sight", "herd"}
	if seed%4 >= 2 {
		action = "hunter.teamwork, roll: wits + survival or brawl"
		b.roles = []string{"helping"}
	}
	b.limit = 3 + r.IntN(2)
	b.rest = fmt.Sprintf("action: {type: %s, opponent: {pool: %d}}\nrules: {max_participants: %d}",
		action, 4+r.IntN(6), b.limit)
	return b
}

func TestBestAgainstBruteForce(t *testing.T) {
	for seed := range uint64(8) {
		b := drawSearch(seed)
		want := b.values(t, lineUp{})
		slices.Sort(want)
		slices.Reverse(want)
		want = distinct(want)

		s := parse(t, "group:\n- {"+strings.Join(b.members, "}\n- {")+"}\n"+b.rest)
		own := study.BestOptions{Willpower: &b.willpower, Top: 4}
		report, err := study.Best(t.Context(), s, study.Options{Goal: b.goal}, own)
		if err != nil {
			t.Fatal(err)
		}
		var got []float64
		for _, result := range report.Results {
			got = append(got, result.Figure(b.goal).Value)
		}
		if len(got) != own.Top || !slices.Equal(distinct(got), want[:own.Top]) {
			t.Errorf("seed %d: the best are %v, want %v", seed, got, want[:4])
		}
	}
}

func TestALargeGroupsBestAgainstBruteForce(t *testing.T) {
	for seed := range uint64(2) {
		r := rand.New(rand.NewPCG(seed, 10))
		b := bruteForce{roles: []string{"helping"}, limit: 3, goal: "success"}
		for i := range 11 {
			const member = "name: H%d, pool: %d, again: %d, rote: %t"
			b.members = append(b.members, fmt.Sprintf(member, i, r.IntN(6), 10-r.IntN(5)/3, r.IntN(4) == 0))
		}
		b.rest = "action: {type: hunter.teamwork, opponent: {pool: 9}}\nrules: {max_participants: 3}"
		want := b.values(t, lineUp{})
		slices.Sort(want)
		slices.Reverse(want)
		want = distinct(want)

		s := parse(t, "group:\n- {"+strings.Join(b.members, "}\n- {")+"}\n"+b.rest)
		for _, top := range []int{1, 4, 25} {
			report, err := study.Best(t.Context(), s, study.Options{}, study.BestOptions{Top: top})
			if err != nil {
				t.Fatal(err)
			}
			var got []float64
			for _, result := range report.Results {
				got = append(got, result.Figure(b.goal).Value)
			}
			if !report.Complete || !slices.Equal(distinct(got), want[:top]) {
				t.Errorf("seed %d: the best are %v, want %v", seed, got, want[:top])
			}
		}
	}
}

func TestBestChoices(t *testing.T) {
	for _, c := range []struct{ group, rest, want string }{
		{
			// A chance die costs more than it brings.
			"[{name: A, pool: 2}, {name: B, pool: 5}, {name: C, pool: 0}]",
			"action: hunter.teamwork",
			"B leads; helping: A; out: C",
		},
		{
			"[{name: A, pool: 5, effort: spend}, {name: B, pool: 2}]",
			"action: {type: hunter.tactic, tactic: {name: T}}",
			"B leads; helping: A (spends)",
		},
		{
			"[{name: A}, {name: B, traits: {holdout: 12}}]",
			"action: gurps.holdout",
			"B takes point and rolls alone",
		},
		{
			"[{name: A, level: 12, thac0: 19}, {name: B, thac0: 17}, {name: C}]",
			"action: {type: legendaria.attack, ac: 0}",
			"B gets the others' 5 points",
		},
		{
			"[{name: A, pool: 1}, {name: B, pool: 4}]",
			"steps: [{name: d, action: {type: dice, roll: 1}}, {name: s, action: hunter.roll}]",
			"B leads",
		},
	} {
		s := parse(t, "group: "+c.group+"\n"+c.rest)
		report, err := study.Best(t.Context(), s, study.Options{}, study.BestOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if got := report.Results[0].Label; got != c.want {
			t.Errorf("%s: the best is %q, want %q", c.rest, got, c.want)
		}
	}
}

// The luckiest of many equal candidates looks better than it is. Its reported
// figure must not: over many seeds it averages the truth.
func TestWinnerIsMeasuredAfresh(t *testing.T) {
	const seeds, trials = 60, 2000
	s := parse(t, "action: {type: gurps.stealth, group_roll: everyone}\n"+
		"group: [{name: M, count: 20, traits: {stealth: 10}}]")
	total := 0.0
	for seed := range uint64(seeds) {
		opts := study.Options{Method: study.Simulate, Trials: trials, Seed: &seed}
		report, err := study.Best(t.Context(), s, opts, study.BestOptions{Top: 2})
		if err != nil {
			t.Fatal(err)
		}
		total += report.Results[0].Figure("unnoticed").Value
	}
	standardError := 0.5 / math.Sqrt(seeds*trials)
	if math.Abs(total/seeds-0.5) > 4*standardError {
		t.Errorf("the winner averages %v, want 0.5", total/seeds)
	}
}

func TestBestChoosesForTheStepThatIsNamed(t *testing.T) {
	s := parse(t, "group: [{name: A, pool: 1}, {name: B, pool: 3}]\n"+
		"steps: [{name: climb, action: hunter.roll}, {name: jump, action: hunter.roll}]")
	for named, want := range map[string]string{"": "climb jump", "climb": "climb", "Jump": "jump"} {
		report, err := study.Best(t.Context(), s, study.Options{}, study.BestOptions{Step: named})
		if err != nil {
			t.Fatal(err)
		}
		if strings.Join(report.Steps, " ") != want {
			t.Errorf("asked for %q, it chose for %s", named, report.Steps)
		}
	}
}
