package scenarios_test

import (
	"slices"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// twoDoctors is a roll of 3 dice, by the first of two like members.
const twoDoctors = `group: [{name: Dr. Jo, traits: {dexterity: 2, brawl: 1}, count: 2}]
action: {type: hunter.roll, roll: dex + brawl}
`

func TestSweepsAndEdits(t *testing.T) {
	for _, c := range []struct {
		more string
		sets []string
		want []int
	}{
		{"sweep: {action.modifier: [0, 10], group.dr. jo.traits.Dex: 1..3}", nil, []int{2, 3, 4, 12, 13, 14}},
		{"sweep: {action: {modifier: 4..0 by 2}}", nil, []int{7, 5, 3}},
		{"rules: {success_on: 80}\nsweep: {rules.success_on: 8}", nil, []int{3}},
		{"sweep: {group.1.count: 0..1}", nil, []int{-1, 3}},
		{"sweep: {action.modifier: 100..101}", []string{"group.1.pool=1"}, []int{101, -1}},
		{"sweep: {action.modifier: 0..5}", []string{"action.modifier=+1"}, []int{4}},
		{"", []string{"group.Dr. Jo 2.role=primary", "group.Dr. Jo 2.effort=spend"}, []int{6}},
		{"trials: 100,000\nsweep: {modifier: 0..5}", []string{"Dr. Jo.pool=5", "action.modifier=2"}, []int{7}},
		{"", []string{"group=[{name: B, pool: 9}]", "action.resisted_by=2"}, []int{7}},
	} {
		if got := pools(t, parse(twoDoctors+c.more, c.sets...)); !slices.Equal(got, c.want) {
			t.Errorf("%s %v: got %v, want %v", c.more, c.sets, got, c.want)
		}
	}
}

func TestWrongSweeps(t *testing.T) {
	for more, words := range map[string]string{
		"sweep: {action.modifer: 0..1}":                         `3:9: unknown key "modifer"`,
		"sweep: {group.Dr Jo.pool: 0..1}":                       `did you mean "Dr. Jo"`,
		"sweep: {rules.ties: [hunters, oponent]}":               `3:31: ties cannot be "oponent"`,
		"sweep: {action.modifier: 0..1e12}":                     "over 10000 cells",
		"sweep: {action.modifier: 0..100, group.1.pool: 0..99}": "over 10000 cells",
		"sweep: {action.modifier: []}":                          "no values",
		"sweep: {action.resisted_by: 1..2, Resisted By: 3}":     "swept twice",
		"trials: x\nsweep: {group.Z.pool: 1}":                   "is not a number\ntest.yaml:4:9: there is no",
		"sweep: {seed: 1..2}":                                   "cannot start with",
		"sweep: {action.modifier: 200..201}":                    "from −100 to 100",
	} {
		_, err := study.Run(t.Context(), parse(twoDoctors+more), study.Options{Method: study.Exact})
		wantError(t, err, words)
	}
}

func TestNumbersWithoutBracketsInASweep(t *testing.T) {
	const call = "office: {size: 2, manpower: 9}\naction: mforce.backup\nsweep:"
	for sweep, words := range map[string]string{
		"\n  deadline_minutes: 90,120":      "write [90, 120], and for one write 90120",
		"\n  deadline_minutes: 90 120":      "write [90, 120], and for one write 90120",
		" {deadline_minutes: 90,120}":       "write [90, 120], and for one write 90120",
		"\n  deadline_minutes: 100,200,300": "write [100, 200, 300], and for one write 100200300",
		"\n  modifier: -1, 0, +1":           "write [-1, 0, +1]",
		"\n  modifier: 1,5":                 "write [1, 5], and for one write 1.5",
	} {
		_, err := parse(call + sweep).Sweep()
		wantError(t, err, words)
	}
	for sweep, cells := range map[string]int{
		" {deadline_minutes: [90,120]}":            2,
		"\n  deadline_minutes: 1000..3000 by 1000": 3,
		"\n  deadline_minutes:\n  - 1,000":         1,
	} {
		if got := must(parse(call + sweep).Sweep()).Cells(); got != cells {
			t.Errorf("%s has %d cells, want %d", sweep, got, cells)
		}
	}
}

func TestPathsThroughNamesWithDots(t *testing.T) {
	const cell = "group: [{name: J, pool: 1}, {name: J.R., pool: 1, role: primary}]\naction: hunter.roll"
	const team = "group: [{name: Al}, {name: J.R.}]\naction: {type: legendaria.skill, chance: 10}"
	for _, c := range []struct {
		text, assignment string
		success          float64
	}{
		{cell, "group.J.R..pool=2", 0.51},
		{cell, "J.R..pool=2", 0.51},
		{cell, "j.r.pool=2", 0.51},
		{cell, "J.pool=2", 0.3},
		{team, "given.J.R.=1", 0.2},
	} {
		modeltest.Check(t, must(parse(c.text, c.assignment).YAML()), modeltest.Values{"success": c.success})
	}
}

func TestAnAxisInsideALaterOneIsNamedAsUnused(t *testing.T) {
	const roll = justJo + "action: {type: hunter.roll, opponent: {pool: 2}}\nsweep: "
	for sweep, want := range map[string][]model.Unused{
		"{opponent.pool: 1..2, Opponent: [{pool: 5}]}": {
			{Path: "action.opponent.pool", Why: "the sweep goes on to replace Opponent"},
		},
		"{Opponent: [{pool: 5}], opponent.pool: 1..2}": nil,
	} {
		if got := must(lastCell(parse(roll + sweep)).Build()).Unused; !slices.Equal(got, want) {
			t.Errorf("with %s, unused are %v, want %v", sweep, got, want)
		}
	}
}

// twoBouts has one opponent in both of its steps.
const twoBouts = justJo + `steps:
- {name: a, action: {type: hunter.roll, opponent: {name: ghoul, pool: 2}}}
- {name: b, action: {type: hunter.roll, opponent: {name: ghoul, pool: 2}}}
`

func TestAFlagInsideAnAxisIsNamedAsUnused(t *testing.T) {
	const roll = justJo + "action: {type: hunter.roll, opponent: {pool: 2}}\nsweep: {opponent: [{pool: 5}]}"
	for want, s := range map[model.Unused]*scenarios.Scenario{
		{Path: "action.opponent.pool", Why: "the sweep goes on to replace opponent"}: parse(roll, "opponent.pool=3"),
		{Path: "steps.b.action.opponent.pool", Why: "the sweep goes on to replace ghoul.pool"}: parse(
			twoBouts+"sweep: {ghoul.pool: 4..5}", "b.opponent.pool=3"),
	} {
		if got := must(lastCell(s).Build()).Unused; len(got) != 1 || got[0] != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
