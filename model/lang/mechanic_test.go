package lang_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	. "github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

// lift is made by all who take part, and the leader's strength counts twice.
const lift = `inputs: {weight: {default: 10, range: 1..30}, lever: no, spare: 0}
member: {strength: 1}
play: |
  lifted = d10 + leader.strength + sum(group.strength) + modifier >= (lever ? weight // 2 : weight)  # a comment
results: {lifted: it is lifted}
`

func withLift(rest string) string {
	return "mechanics:\n  lift:\n    " + strings.ReplaceAll(lift, "\n", "\n    ") + "\n" + rest
}

const lifters = "group: [{name: Al}, {name: Bo, strength: 3}, {name: Cy, strength: -2}]\n"

func parse(t *testing.T, yaml, folder string) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Parse("test.yaml", []byte(yaml), folder)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestInputsAndRoles(t *testing.T) {
	Check(t, withLift(lifters+"action: lift"), Values{"lifted": 0.4})
	Check(t, withLift(lifters+"action: {type: lift, weight: 20, lever: yes, modifier: 1}"), Values{"lifted": 0.5})
	Check(t, withLift("group: [{name: Al}, {name: Bo, strength: 3, role: primary}, {name: Cy, role: none}]\n"+
		"action: lift"),
		Values{"lifted": 0.8})
	Check(t, withLift(lifters+"steps: [{name: a, group: [Bo], action: lift, repeat: 2, until: lifted}]"),
		Values{"a.failed": 0.09})
	Refuses(t, withLift(lifters+"action: {type: lift, weight: 31}"), "from 1 to 30")
	Refuses(t, withLift(lifters+"action: {type: lift, wieght: 3}"), `did you mean "weight"`)

	setup, err := parse(t, withLift(lifters+"action: {type: lift, spare: 1}"), "").Build()
	want := model.Unused{Path: "action.spare", Why: "lift never reads it"}
	if err != nil || !slices.Contains(setup.Unused, want) {
		t.Errorf("got %+v and %v, want %v among the unused", setup, err, want)
	}
}

func TestABareNameIsShownHowToWriteAMember(t *testing.T) {
	Refuses(t, withLift("group: [Ada]\naction: lift"), "like {name: Ada}")
}

func TestBestChoosesWhoLeadsAndWhoStaysOut(t *testing.T) {
	ranking, err := study.Best(t.Context(), parse(t, withLift(lifters+"action: lift"), ""), study.Options{},
		study.BestOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if got := ranking.Results[0].Label; got != "Bo leads; Cy stays out" {
		t.Errorf("the best is %q", got)
	}
}

// There are too many line-ups to try, and the best leaves out far more than a few.
func TestBestOfALargeGroupLeavesOutAllWhoHinder(t *testing.T) {
	const rule = `
mechanics:
  haul:
    member: {pull: {default: 1, range: -3..3}}
    play: moved = d100 <= 40 + sum(group.pull)
    results: {moved: it moves}
action: haul
group:
`
	var group strings.Builder
	for i := range 40 {
		fmt.Fprintf(&group, "  - {name: M%d, pull: %d}\n", i+1, []int{-2, 1, -1, 2, -3}[i%5])
	}
	ranking, err := study.Best(t.Context(), parse(t, rule+group.String(), ""), study.Options{}, study.BestOptions{})
	if err != nil {
		t.Fatal(err)
	}
	// Eight pull 1 and eight pull 2.
	best := ranking.Results[0]
	got := best.Figure("moved").Value
	if math.Abs(got-0.64) > 1e-12 || !strings.HasPrefix(best.Label, "only M2, M4, M7,") {
		t.Errorf("the best is %q, at %v", best.Label, got)
	}
	if ranking.Complete {
		t.Errorf("it claims to have tried every line-up, with %d", ranking.Considered)
	}
}

// Half of two is one, so the best is the best two. No small change to the whole group leads towards that.
func TestBestOfALargeGroupAlsoStartsFromOneAlone(t *testing.T) {
	const rule = `
mechanics:
  ford:
    member: {skill: 3}
    play: |
      for m in group {
        m.up = d100 <= m.skill
      }
      across = 2 * sum(group.up) >= size(group)
    results: {across: they get across}
action: ford
group:
  - {name: Best, skill: 92}
  - {name: Next, skill: 90}
`
	var group strings.Builder
	for i := range 12 {
		fmt.Fprintf(&group, "  - {name: M%d, skill: %d}\n", i+1, 60+i)
	}
	for _, method := range []study.Method{study.Exact, study.Simulate} {
		s := parse(t, rule+group.String(), "")
		ranking, err := study.Best(t.Context(), s, study.Options{Method: method}, study.BestOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if got := ranking.Results[0].Label; got != "only Best and Next take part" {
			t.Errorf("%v: the best is %q", method, got)
		}
	}
}

func TestAMechanicHasNoWillpowerToPlace(t *testing.T) {
	s := parse(t, withLift(lifters+"action: lift"), "")
	_, err := study.Best(t.Context(), s, study.Options{}, study.BestOptions{Willpower: new(1)})
	if err == nil || !strings.Contains(err.Error(), "no Willpower") {
		t.Errorf("got %v", err)
	}
}

// More of one step's first input helps, and more of the other's hinders.
func TestSolveTurnsOneMechanicsInputInAMission(t *testing.T) {
	s := parse(t, `
mechanics:
  sneak: {inputs: {cover: 5}, play: ok = d10 <= cover, results: {ok: they pass}}
  crack: {inputs: {lock: 5}, play: ok = d10 > lock, results: {ok: it opens}}
steps: [{name: yard, action: sneak}, {name: safe, action: crack}]`, "")
	own := study.SolveOptions{Target: &scenarios.Number{Value: 0.4}}
	found, err := study.Solve(t.Context(), s, study.Options{}, own)
	if err != nil {
		t.Fatal(err)
	}
	if found.Path != "steps.yard.action.cover" || found.Values[0] != "8" {
		t.Errorf("got %s at %s", found.Path, found.Values[0])
	}
}

func TestAFaultInAMechanicIsNotBlamedOnItsStep(t *testing.T) {
	_, err := parse(t, `
mechanics:
  crack: {member: {tools: 2}, play: "open = d6 <= helpers[1].tools", results: {open: it opens}}
group: [{name: Ada}]
steps: [{name: safe, action: crack, repeat: 3, until: open}]
outcomes: {loot: not safe.failed}`, "").Build()
	problems, _ := errors.AsType[scenarios.Problems](err)
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "may be too short") {
		t.Errorf("got %v", err)
	}
}

func TestWorthSaysThatAChangeIsForEachOfSeveral(t *testing.T) {
	s := parse(t, withLift("group: [{name: Al}, {name: Hand, count: 2, strength: 2}]\naction: lift"), "")
	found, err := study.Worth(t.Context(), s, study.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Al's strength", "each Hand's strength"} {
		if !slices.ContainsFunc(found.Levers, func(l study.Lever) bool { return l.Label == want }) {
			t.Errorf("no row is called %q", want)
		}
	}
}

// Nine cards leave too many different piles for a table, though most rows on the way to them are common.
func TestALargeDealIsPlayedCardByCard(t *testing.T) {
	sheet := Sheet(t, `
mechanics:
  duel:
    play: |
      pile = deck(1..10, 4)
      ours = deal(9, pile)
      theirs = deal(7, without(pile, ours))
      won = sum(highest(ours, 3)) > sum(highest(theirs, 3))
      lead = sum(ours) * 10 // sum(theirs)
    results: {won: it is won, lead: the lead}
action: duel`)
	usual, err := montecarlo.Run(t.Context(), &sheet.Plan, montecarlo.Options{Trials: 2000})
	if err != nil {
		t.Fatal(err)
	}
	played, err := montecarlo.Run(t.Context(), &sheet.Plan, montecarlo.Options{Trials: 2000, DieByDie: true})
	if err != nil || !reflect.DeepEqual(usual, played) {
		t.Errorf("it was not played that way: %v", err)
	}
}

func TestLimitsDoesNotCountAMemberWhoStaysOut(t *testing.T) {
	const rule = `
mechanics:
  push:
    play: moved = d10 <= size(group)
    results: {moved: it moves}
group: [{name: Al}, {name: Bo}, {name: Cy, role: none}]
`
	for play, want := range map[string]int{
		"action: push": 2,
		"steps: [{name: a, group: [Al, Bo], action: push}, {name: b, action: push}]":                       2,
		"steps: [{name: a, action: push}, {name: b, group: [Al, {name: Cy, role: helper}], action: push}]": 3,
	} {
		found, err := study.FindLimits(t.Context(), parse(t, rule+play, ""), study.Options{}, study.LimitsOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if found.Size != want {
			t.Errorf("%s: %d take part, want %d", play, found.Size, want)
		}
		if got := found.Rows[0].Results[3].Figure("moved"); got != nil && math.Abs(got.Value-0.4) > 1e-12 {
			t.Errorf("%s: four have the chance %v", play, got.Value)
		}
	}
}

func TestMechanicInAFile(t *testing.T) {
	folder := t.TempDir()
	slip := strings.Replace(lift, "// 2", "// two", 1)
	for name, text := range map[string]string{"lift.yaml": lift, "slip.yaml": slip} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	standalone, err := parse(t, "mechanics: {lift: lift.yaml}\n"+lifters+"action: lift", folder).YAML()
	if err != nil {
		t.Fatal(err)
	}
	Check(t, standalone, Values{"lifted": 0.4})
	_, err = parse(t, "mechanics: {lift: slip.yaml}\n"+lifters+"action: lift", folder).Build()
	if err == nil || !strings.Contains(err.Error(), "slip.yaml:4:89: two is read before it is set") {
		t.Errorf("got the error %v", err)
	}
}

func TestRulesWorkedOutByHand(t *testing.T) {
	for play, mean := range map[string]float64{
		"going = true\nwhile going {\n  r = d6\n  going = r < 5\n}": 5.5,
		"if d2 == 1 { r = d4 }": 2.5,
		"if d2 == 1 { r = 1 }\nelse if d2 == 1 { r = 2 } else { r = 4 }":                           2,
		"r = 0\nfor i in 1..60 { r += d2 }":                                                        90,
		"r = [d4, 10, 2d6][d4]":                                                                    (2.5 + 10 + 7) / 4,
		"p = 2d6\nr = count(p == max(p))":                                                          7.0 / 6,
		"p = 3d6!\nr = size(p) + count(p == 6) - max(p) * 0":                                       3.6 + 0.6,
		"p = 2d10x>=9\nr = 10 * count(p == 9) + count(p == 1)":                                     2.5 + 0.25,
		"r = count(roll(4, d6 + d6 >= 7))":                                                         4 * 21.0 / 36,
		"r = sum(roll(d3, max(sets(2d2))))":                                                        3,
		"r = count(group, #.hp > 2) + (leader == group[1])":                                        2,
		"cards = deck(1..2, 2)\na = deal(1, cards)\nr = sum(a) == sum(deal(1, without(cards, a)))": 1.0 / 3,
	} {
		Check(t, playing(play), Values{"r": mean})
	}
}

// Equal rules share their work, so rules that differ in any one thing must be told apart.
func TestRulesThatAreNearlyEqual(t *testing.T) {
	// n is 2, which is not known before the roll. f is 1 in the first step and 4 in the second.
	means := map[string]float64{
		"(n)d4": 5, "(n)d6": 7, "(n + 1)d4": 7.5, "(n * 2)d4": 10, "(n)d4!": 20.0 / 3, "(n)d4x>=3": 10,
		"(n)d4kh1": 3.125, "(n)d4kl1": 1.875, "(n)d4kh2": 5, "2d4": 5, "2d6": 7,
		"count((n)d4 > 1)": 1.5, "count((n)d4 > 2)": 1, "count((n)d4 < 2)": 0.5, "sum(keep((n)d4 > 1))": 4.5,
		"sum(map((n)d4, # > 1))": 1.5, "min((n)d4, 3)": 47.0 / 16, "min((n)d4, 4)": 60.0 / 16,
	}
	both := func(first, second string) Values {
		const rule = `{results: {r: it}, play: "f = %d\nn = size(sets([f, d2 + 4]))\nr = n - 2 + %s"}`
		return Exact(t, fmt.Sprintf("mechanics: {a: "+rule+", b: "+rule+"}\n", 1, first, 4, second)+
			"steps: [{name: one, action: a}, {name: two, action: b}]")
	}
	check := func(first, second string, firstMean, secondMean float64) {
		if got := both(first, second); math.Abs(got["one.r"]-firstMean)+math.Abs(got["two.r"]-secondMean) > 1e-9 {
			t.Errorf("%s and then %s gave %v", first, second, got)
		}
	}
	for first, firstMean := range means {
		for second, secondMean := range means {
			check(first, second, firstMean, secondMean)
		}
	}
	check("(n)d[1, f, 4]", "(n)d[1, f, 4]", 4, 6)
	// A roll is followed only as far as it matters, which is all that differs in these two.
	check("min((n)d4 + size(sets([d2, 3])), 3)", "min((n)d4 + size(sets([d2, 3])), 7)", 3, 2+70.0/16)
}

func TestOnlyWhatCanBeToldApartIsKept(t *testing.T) {
	for play, mean := range map[string]float64{
		"r = min(d12 // 4, 2)":                   (4*1 + 5*2) / 12.0,
		"r = max((d12 - 9) // 3, -1)":            (8*-1 + 1) / 12.0,
		"r = min(max(3 * d6, 7), 14)":            (7 + 7 + 9 + 12 + 14 + 14) / 6.0,
		"r = 0 + ((d6 - 4) * 2 >= -3)":           4 / 6.0,
		"x = d6\nr = (x - 2 < 2) + (4 <= x + 3)": 0.5 + 1,
	} {
		Check(t, playing(play), Values{"r": mean})
	}
}

func TestPoolsThatAreKeptForLater(t *testing.T) {
	for play, mean := range map[string]float64{
		// Each round moves a bound of the pool.
		"p = 2d2\nr = 0\nwhile max(p) < 40 { p = map(p, # + 1)\nr += 1 }":          38.25,
		"p = 2d2\nr = 0\nwhile min(p) > -40 { p = map(p, # - 1)\nr += 1 }":         41.25,
		"p = d2\nwhile size(p) < 1000 { p = keep([p, p] > 0) }\nr = count(p == 2)": 512,
		// The two ways write the pool differently.
		"p = 9d2\nif d2 == 1 { p = 2d[100, 900] }\nr = count(p == 2) + count(p == 900)": (4.5 + 1) / 2,
		// Only the three dice are kept. All twenty would be too many to solve.
		"p = highest(20d10, 3)\nx = max(p)\nr = count(p > d2 - 2) + x - x": 3,
		// The loop is written out for only some of the dice.
		"r = 0\nfor die in 20d2 { for i in 1..50 { r += die } }": 1500,
		// A 1 is absent. The chance of two 2s or more is 11/16, and of just one 4/16.
		"r = size(highest([2 // (d2 - 1), 2 // (d2 - 1), 2 // (d2 - 1), 2 // (d2 - 1)], 2))": (2*11 + 4) / 16.0,
		"r = sum(lowest([d2 + 0, d2 + 1, d2 + 2, d2 + 5], 2))":                               4,
	} {
		Check(t, playing(play), Values{"r": mean})
	}
}

func TestPlayersAgreeWithTheSolver(t *testing.T) {
	for _, play := range []string{
		"p = 3d6!\nr = 10 * straight(p) + size(p) + min(p)",
		"p = 4d[1, 1, 1, 3000, 7000]\nr = max(sets(p)) + 10 * count(p > 1)",
		"p = (d4 - 2)d(d6)\nr = 10 * sum(p) + max(p)",
		"r = sum(lowest(map(4d6, # % 4), 2)) + 10 * wins(3d4, [2d4, 3])",
		"x = d6\nr = round(x / d4) + (x > 3 ? d2 ** 3 : 0) + floor(6 / (x - 1) * 1.5) + (x - 4) % d3",
	} {
		Agree(t, Sheet(t, playing(play)), 20_000, 200)
	}
}

// Both of its rolls have too many states for a table.
func TestPlayedRulesComeOutTheSameWithAnyWorkers(t *testing.T) {
	sheet := Sheet(t, playing("pile = deck(1..13, 4)\nr = wins(deal(9, without(pile, deal(9, pile))), 30d12)"))
	var means []float64
	for _, workers := range []int{1, 3} {
		results, err := montecarlo.Run(t.Context(), &sheet.Plan, montecarlo.Options{Trials: 50_000, Workers: workers})
		if err != nil {
			t.Fatal(err)
		}
		means = append(means, results.Of(sheet.Results[0].Var).Mean(0).Value)
	}
	if means[0] != means[1] {
		t.Errorf("the means are %v", means)
	}
}

func TestLargePools(t *testing.T) {
	for roll, want := range map[string]float64{
		"max(sets(80d12)) >= 12":  0.35845885,
		"sum(highest(60d12, 30))": 283.10792345,
		"wins(12d12, 12d12) >= 7": 0.31097375,
	} {
		sheet := Sheet(t, rolling(roll))
		if got := Means(t, sheet)[sheet.Headline]; math.Abs(got-want) > 1e-8 {
			t.Errorf("%s is %v, want %v", roll, got, want)
		}
	}
}

// The rule starts on line 5, in column 7.
func TestSlipsArePointedAt(t *testing.T) {
	for play, words := range map[string]string{
		"hits = d6\n\nr = 1 + hist":         `7:15: hist is read before it is set, and is no input; did you mean`,
		"r = 1\nspare = d6":                 "6:7: spare is set and never read",
		"r = x\nx = 1":                      "5:11: x is read here before it is set",
		"if d2 == 1 { x = 1 }\nr = x":       "6:11: x may not be set",
		"r = 1\nif false { r = leader.ph }": `6:22: members have no ph`,
		"r = hp":                            "write leader.hp, group.hp",
		"dice = 5d10\nr = dice >= 8":        "6:11: this could be about each die or about their total; write count",
		"r = 3 < 2d6":                       "or sum(…) > 3",
		"r = d6 +":                          "5:15: this ends too soon",
		"if r = 1 { r = 2 }":                "5:12: cannot read \"=\"; to compare, write ==",
		"r = 0\nwhile r < 3 {\n  r += 1":    "6:19: this { is never closed",
		"r = higest(3d6, 2)":                `did you mean "highest"`,
		"r = d6 / 2":                        "5:7: the result r is a whole number",
		"if d6 { r = 1 }":                   "5:10: a number stands where a yes or no is needed",
		"x = 1":                             "the rule never sets r",
		"r = 0\nwhile true { r += d6 }":     "6:7: this loop can never end",
		"r = 2000d6":                        "at most 1000 dice",
		"r = " + strings.Repeat("(", 200):   "nested over 100 deep",
		strings.Repeat("if true {", 13):     "nested over 12 deep",
		"r = 0\nfor a in 1..999 { for b in 1..999 { r += d6 } }":                  "at most 100000 rounds",
		"r = 0\nfor a in 1..50 { for b in 1..50 { for c in 1..50 { r += d6 } } }": "too large",
		"p = 2d6\n" + strings.Repeat("p = [p, p]\n", 40) + "r = p":                "at most 1000 items",
	} {
		Refuses(t, playing(play), words)
	}
}

func TestLoopThatMayNeverEnd(t *testing.T) {
	plan := &Sheet(t, playing("r = d6\nwhile r != 1 {\n  if r < 6 { r = d6 }\n}")).Plan
	if _, err := exact.Solve(t.Context(), plan, exact.Options{}); !errors.Is(err, sim.ErrEndless) {
		t.Errorf("solving gave %v", err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := montecarlo.Run(stopped, plan, montecarlo.Options{Trials: 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("a simulation that was stopped gave %v", err)
	}
}

func TestChainOfLetsIsNotWorkedOutTwice(t *testing.T) {
	for _, first := range []string{"d2", "d2 / 2"} {
		chain := "let x0 = " + first + "; "
		for i := range 100 {
			chain += fmt.Sprintf("let x%d = max(x%d, x%[2]d); ", i+1, i)
		}
		Check(t, rolling(chain+"x100 == x0"), Values{"success": 1})
	}
}

func TestManyLargeRulesAreRefusedTogether(t *testing.T) {
	rule, _, _ := strings.Cut(playing("r = 0\nfor a in 1..50 { for b in 1..40 { r += d6 } }"), "action: m")
	var steps []string
	for i := range 200 {
		steps = append(steps, fmt.Sprintf("{name: s%d, action: m}", i))
	}
	Refuses(t, rule+"steps: ["+strings.Join(steps, ", ")+"]", "too many very large rolls or rules")
}
