package report_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// A bestCase is a scenario drawn from a seed, and how best is asked about it.
type bestCase struct {
	yaml string
	opts study.Options
	own  study.BestOptions
}

func anyOf(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

// drawBestCase takes the games and missions by turns. Limits, efforts and equal members are all likely.
func drawBestCase(seed uint64) bestCase {
	r := rand.New(rand.NewPCG(seed, 21))
	hunter := func() string {
		return fmt.Sprintf("{type: %s, opponent: {pool: %d}}", anyOf(r,
			"hunter.teamwork", "hunter.roll",
			"hunter.tactic, tactic: {name: T, contested: yes, roles: {push: {max: 1}}}",
			"hunter.tactic, tactic: {name: T, contested: yes, roles: {push: {max: 1}, pull: {max: 2}}}",
		), 1+r.IntN(6))
	}
	gurps := func() string {
		return anyOf(r, "gurps.stealth", "gurps.holdout", "{type: gurps.roll, skill: stealth, actor: B}",
			"{type: gurps.stealth, group_roll: everyone}")
	}
	legendaria := func() string {
		return anyOf(r, "{type: legendaria.attack, ac: 3}", "{type: legendaria.attack, ac: 0, actor: B, given: {A: 1}}")
	}
	// M-Force leaves no choice, and so is only a step between others.
	mforce := func() string { return "{type: mforce.trait, name: red_tape}" }
	games := []func() string{hunter, hunter, gurps, legendaria}
	var actions []string
	switch turn := int(seed % 6); turn {
	case 4:
		actions = []string{hunter(), hunter()}
	case 5:
		actions = []string{gurps(), mforce(), hunter(), legendaria()}
	default:
		actions = []string{games[turn]()}
	}
	has := func(game string) bool { return strings.Contains(strings.Join(actions, ""), game) }

	c := bestCase{yaml: "group:\n", own: study.BestOptions{Top: 1 + r.IntN(5)}}
	for i, name := range []string{"A", "B", "C", "D"}[:2+r.IntN(3)] {
		c.yaml += "- {name: " + name
		if has("hunter") {
			c.yaml += fmt.Sprintf(", pool: %d", 2*r.IntN(4))
		}
		if has("hunter") && i > 0 {
			c.yaml += anyOf(r, "", "", ", effort: spend", ", effort: risk", ", role: none")
		}
		if has("gurps") {
			c.yaml += fmt.Sprintf(", traits: {stealth: %d, holdout: %d}", 10+r.IntN(3), 10+r.IntN(3))
		}
		if has("legendaria") {
			c.yaml += fmt.Sprintf(", level: %d, thac0: %d", 3+r.IntN(8), 17+r.IntN(3))
		}
		c.yaml += "}\n"
	}
	if len(actions) == 1 {
		c.yaml += "action: " + actions[0] + "\n"
	} else {
		c.yaml += "steps:\n"
		for i, action := range actions {
			c.yaml += fmt.Sprintf("- {name: s%d, begin: scene, action: %s}\n", i, action)
		}
		c.own.Step = anyOf(r, "", "", "s0")
	}
	if has("mforce") {
		c.yaml += "office: {weaknesses: {red_tape: 9}}\n"
	}
	if has("hunter") {
		c.yaml += "rules: {max_participants: " + anyOf(r, "2", "3", "5") + "}\n"
		if r.IntN(2) == 0 && (c.own.Step == "" || strings.Contains(actions[0], "hunter")) {
			c.own.Willpower = new(r.IntN(3))
		}
	}
	c.opts = study.Options{Method: study.Exact, Lowest: r.IntN(8) == 0}
	if r.IntN(3) == 0 {
		c.opts.Method = study.Simulate
		c.opts.Trials = 4000
		c.opts.Seed = &seed
	}
	return c
}

func parseScenario(t *testing.T, yaml string) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Parse("test.yaml", []byte(yaml), "")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (c bestCase) ask(t *testing.T) *study.Ranking {
	t.Helper()
	ranking, err := study.Best(t.Context(), parseScenario(t, c.yaml), c.opts, c.own)
	if err != nil {
		t.Fatalf("%v in\n%s", err, c.yaml)
	}
	return ranking
}

func eachBestCase(t *testing.T, check func(t *testing.T, c bestCase, r *study.Ranking)) {
	for seed := range uint64(90) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			c := drawBestCase(seed)
			check(t, c, c.ask(t))
			if t.Failed() {
				t.Logf("%s%+v", c.yaml, c.own)
			}
		})
	}
}

func TestEveryFigureOfBestIsWhatRunGives(t *testing.T) {
	eachBestCase(t, func(t *testing.T, c bestCase, r *study.Ranking) {
		check := func(what string, s *scenarios.Scenario, trials int64, want *study.Figure) {
			opts := study.Options{Method: c.opts.Method, Seed: c.opts.Seed, Trials: trials}
			ran, err := study.Run(t.Context(), s, opts)
			if err != nil {
				t.Fatalf("%s: %v", what, err)
			}
			if got := ran.Results[0].Figure(want.Name).Value; math.Abs(got-want.Value) > 1e-10 {
				t.Errorf("%s: run gives %v for %s, and best %v", what, got, want.Name, want.Value)
			}
		}
		written := parseScenario(t, c.yaml)
		check("as written", written, c.opts.Trials, r.AsWritten)
		file, err := r.Advised.YAML()
		if err != nil {
			t.Fatal(err)
		}
		check("the advised file", parseScenario(t, file), c.opts.Trials, r.Results[0].Figure(r.Goal.Name))
		for i, plans := range r.Rows {
			for _, plan := range plans[:min(len(plans), 3)] {
				var edits []scenarios.Edit
				for _, p := range plan.Params {
					edits = append(edits, scenarios.Put(p.Value, scenarios.SplitPath(p.Path)...))
				}
				s, err := written.With(edits...)
				if err != nil {
					t.Fatal(err)
				}
				check(plan.Label, s, r.Results[i].Trials, r.Results[i].Figure(r.Goal.Name))
			}
		}
	})
}

var percentage = regexp.MustCompile(`(\d+(?:\.(\d+))?)%`)

// checkPercentages holds the percentages in a headline to some figures, as far as they have digits.
func checkPercentages(t *testing.T, headline string, figures ...*study.Figure) {
	t.Helper()
	found := percentage.FindAllStringSubmatch(headline, -1)
	if len(found) != len(figures) {
		t.Fatalf("%q should give %d figures", headline, len(figures))
	}
	for i, match := range found {
		shown, _ := strconv.ParseFloat(match[1], 64)
		slack := math.Pow10(-len(match[2]))
		if strings.ContainsAny(headline, "<>") {
			slack = 0.5 // a figure near 0 or 100 is given as a bound
		}
		if math.Abs(shown-100*figures[i].Value) > slack {
			t.Errorf("%q gives %s for %v", headline, match[0], figures[i].Value)
		}
	}
}

func TestEveryClaimOfBestFollowsFromItsFigures(t *testing.T) {
	claims := map[string]int{"already": 0, " within ": 0, "found": 0, "too close": 0}
	eachBestCase(t, func(t *testing.T, c bestCase, r *study.Ranking) {
		var l report.Layout
		report.Ranking.LayOut(&l, r)
		says := func(words string) bool { return strings.Contains(l.Answer, words) }
		require := func(holds bool, why string) {
			if !holds {
				t.Errorf("%q, but %s", l.Answer, why)
			}
		}
		for claim := range claims {
			if says(claim) {
				claims[claim]++
			}
		}
		// lead is how surely the best is ahead of a figure: 1 or −1, or 0 within the noise.
		goal := r.Results[0].Figure(r.Goal.Name)
		lead := func(other *study.Figure) int {
			d := study.Difference(goal, other)
			switch {
			case d.Low <= 0 && d.High >= 0:
				return 0
			case r.Goal.Merit(d.Value) > 0:
				return 1
			}
			return -1
		}
		doubtful := false
		for i := range r.Results[1:] {
			ahead := lead(r.Results[i+1].Figure(r.Goal.Name))
			require(ahead >= 0, "a later row is better")
			require(ahead > 0 || r.Method == study.Simulate, "a later row has the same odds")
			doubtful = doubtful || ahead == 0
		}
		require(len(r.Results) <= c.own.Top, "there are more rows than were asked for")

		advised, _ := r.Advised.YAML()
		unchanged := advised == r.Source
		require(unchanged == (says("already") || says("clearly beats")), "the file says otherwise")
		if unchanged {
			checkPercentages(t, l.Answer, r.AsWritten)
			require(!c.isOverALimit(), "it is over a limit")
			require(!says("already") || r.Complete && !doubtful, "that is not known")
			return
		}
		checkPercentages(t, l.Answer, goal, r.AsWritten)
		require(says("found") != r.Complete, "not every plan was tried, or every one was")
		require(says(" Another ") == doubtful, "the table says otherwise")
		require(!c.isOverALimit() || says(" within "), "the written one is over a limit")
		if !says(" within ") {
			require(r.Goal.Merit(goal.Value) > r.Goal.Merit(r.AsWritten.Value), "it gains nothing")
			require(says("which is too close") == (lead(r.AsWritten) == 0), "the gain says otherwise")
		}
	})
	for claim, times := range claims {
		if times == 0 {
			t.Errorf("no headline says %q", claim)
		}
	}
}

// isOverALimit reports, from the text alone, whether a planned Teamwork has too many participants or efforts.
func (c bestCase) isOverALimit() bool {
	if !strings.Contains(c.yaml, "hunter.teamwork") || c.own.Step != "" {
		return false
	}
	participants := strings.Count(c.yaml, ", pool:") - strings.Count(c.yaml, "role: none")
	for limit := range participants {
		if strings.Contains(c.yaml, fmt.Sprint("max_participants: ", limit)) {
			return true
		}
	}
	return c.own.Willpower != nil && strings.Count(c.yaml, "effort:") > *c.own.Willpower
}

func TestBestSaysWhichLimitCostsOdds(t *testing.T) {
	const three = "group: [{name: A, pool: 3}, {name: B, pool: 3, effort: spend}, {name: C, pool: 3}]\n"
	for _, c := range []struct {
		rest      string
		willpower *int
		want      string
	}{
		{"action: hunter.teamwork\nrules: {max_participants: 2}", nil, "within the participant limit of 2:"},
		{"action: hunter.teamwork", new(0), "within the budget of 0 Willpower:"},
		{
			"action: {type: hunter.tactic, tactic: {name: T, roles: {push: {max: 1}}}}", nil,
			"within the maximum of 1 in the role push:",
		},
	} {
		var l report.Layout
		report.Ranking.LayOut(&l, bestCase{yaml: three + c.rest, own: study.BestOptions{Willpower: c.willpower}}.ask(t))
		if !strings.Contains(l.Answer, c.want) {
			t.Errorf("%q does not say %q", l.Answer, c.want)
		}
	}
}

func TestBestDoesNotVouchForPlansThatItDidNotTry(t *testing.T) {
	const yaml = "group: [{name: A, pool: 6}, {name: H, count: 4, pool: 3}]\n" +
		"steps: [{name: a, action: hunter.teamwork}, {name: b, action: hunter.teamwork}]"
	var l report.Layout
	report.Ranking.LayOut(&l, bestCase{yaml: yaml}.ask(t))
	admits := func(note string) bool { return strings.HasPrefix(note, "Not every plan was tried") }
	if !strings.HasPrefix(l.Answer, "No plan tried clearly beats") || !slices.ContainsFunc(l.Notes, admits) {
		t.Errorf("it says %q, with the notes %q", l.Answer, l.Notes)
	}
}

func TestEqualLineUpsShareARow(t *testing.T) {
	// Only the leader rolls, so there are three different odds.
	const yaml = "action: gurps.holdout\ngroup: [{name: A, traits: {holdout: 9}}, {name: Z, traits: {holdout: 8}}, " +
		"{name: B, count: 2, traits: {holdout: 12}}]"
	for _, method := range []study.Method{study.Exact, study.Simulate} {
		opts := study.Options{Method: method, Trials: 20_000}
		r := bestCase{yaml: yaml, opts: opts, own: study.BestOptions{Top: 3}}.ask(t)
		var sizes []int
		for _, plans := range r.Rows {
			sizes = append(sizes, len(plans))
		}
		// The scenario as it is written has A roll.
		if want := []int{2, 2, 1}; !slices.Equal(sizes, want) {
			t.Errorf("%s: the rows hold %v line-ups, want %v", method, sizes, want)
		}
	}
}
