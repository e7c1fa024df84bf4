package mission_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

const d4 = "action: {type: dice, roll: 1d4}"

func TestOneStepEqualsTheBareAction(t *testing.T) {
	for _, e := range scenarios.Catalog() {
		s, err := scenarios.Load(e.Name)
		if err == nil && e.Type == "hunter.fight" {
			// A whole cell's fight is too large to solve.
			members, _ := s.Members()
			s, err = s.Without(members[1:]...)
		}
		if err != nil {
			t.Fatal(err)
		}
		if e.Type == "" {
			continue
		}
		bare, err := s.With(scenarios.Put("", "sweep"), scenarios.Put("", "expect"))
		if err != nil {
			t.Fatal(err)
		}
		mission, err := bare.With(scenarios.Put("", "action"), scenarios.Put("only", "steps", "#+", "name"),
			s.Written().Get("action").Copy("steps", "only", "action"))
		if err != nil {
			t.Fatal(err)
		}
		bareText, _ := bare.YAML()
		missionText, _ := mission.YAML()
		inMission := Exact(t, missionText)
		for name, want := range Exact(t, bareText) {
			if got, ok := inMission["only."+name]; !ok || math.Abs(got-want) > 1e-9 {
				t.Errorf("%s: %s is %v as a step, and %v alone", e.Name, name, got, want)
			}
		}
	}
}

func TestSkippedStep(t *testing.T) {
	Check(t, `steps:
  - {name: a, `+d4+`}
  - {name: b, if: a.total == 4, `+d4+`, outcomes: {low: total <= 2}}
outcomes:
  under: b.total < 3
  other: b.total != 1
  absent: b.total == nil
  doubled: b.total * 2
  filled: b.total ?? 10
  both: a.total + b.total
  counted: b.sum.total + b.times`,
		Values{"b.reached": 0.25, "b.low": 0.125, "b.total": 2.5, "under": 0.125, "other": 0.1875, "absent": 0.75,
			"doubled": 5, "filled": 7.5 + 0.625, "both": 6.5, "counted": 0.875})
}

func TestRepeats(t *testing.T) {
	// Up to three d4s, stopping at a 4: there are 1 + ¾ + 9/16 of them.
	times := 1 + 0.75 + 0.5625
	Check(t, "steps: [{name: a, "+d4+", repeat: 3, until: a.total == 4, outcomes: {failed: total < 4}}]",
		Values{"a.times": times, "a.sum.total": 2.5 * times, "a.failed": 0.421875, "a.total": 4 - 2*0.421875,
			"no_step_fails": 0.578125})
	// Without until, a step fails if any round does. A measure of one round does not linger into the next.
	Check(t, "office: {resources: 10}\nsteps: [{name: a, action: mforce.quality, repeat: 2}]\n"+
		"outcomes: {has: a.quality != nil}", Values{"a.failed": 0.75, "has": 0.5})
	Check(t, "steps: [{name: a, "+d4+", repeat: 3, adjust: [{if: a.times >= 1, modifier: 10}, {modifier: 1}]}]",
		Values{"a.sum.total": 7.5 + 23})
}

// A sweep of how many tries there are begins at one.
func TestUntilIsUnusedInAStepPlayedOnce(t *testing.T) {
	const yaml = "steps: [{name: a, " + d4 + ", repeat: 1, until: a.total == 4}]"
	Check(t, yaml, Values{"a.times": 1, "a.total": 2.5})
	s, err := scenarios.Parse("test.yaml", []byte(yaml), "")
	if err != nil {
		t.Fatal(err)
	}
	setup, err := s.Build()
	if err != nil {
		t.Fatal(err)
	}
	if len(setup.Unused) != 1 || setup.Unused[0].Path != "steps.a.until" {
		t.Errorf("unused: %v", setup.Unused)
	}
}

func TestAnAdjustmentIsDeniedInWords(t *testing.T) {
	for _, test := range []string{"not a.success", "'!a.success'"} {
		Says(t, "group: [{name: Jo, pool: 2}]\nsteps:\n- {name: a, action: hunter.roll}\n"+
			"- {name: b, action: hunter.roll, adjust: [{if: "+test+", modifier: -2}]}",
			"if the roll does not succeed (a)")
	}
}

func TestAdjustAndStepGroups(t *testing.T) {
	Check(t, `group: [{name: A, pool: 1}, {name: Helper, pool: 2, count: 2}]
steps:
  - {name: a, `+d4+`}
  - name: b
    group: [{name: Helper 2, modifier: 1}]
    adjust: [{if: a.total >= 3, modifier: 2}, {if: a.total == 4, modifier: -3}]
    action: hunter.roll`, Values{"b.failure": 0.5*miss(3) + 0.25*miss(5) + 0.25*miss(2)})
}

func TestGamesMix(t *testing.T) {
	const mixed = `office: {size: 1, manpower: 9}
rules: {success_on: 6, dn_ties_succeed: yes}
steps:
  - {name: a, action: {type: hunter.roll, roll: wits + brawl}}
  - {name: b, action: gurps.stealth}
  - {name: c, action: {type: legendaria.skill, chance: 10, points: 2}}
  - {name: d, action: {type: mforce.mission_support, dn: 9}}
`
	Check(t, mixed+"group: [{name: A, level: 4, traits: {wits: 1, brawl: 1, stealth: 10}}]",
		Values{"no_step_fails": 0.75 * 0.5 * 0.3 * 0.05})
	Refuses(t, mixed+"group: [{name: A, level: 4, traits: {wits: 1, brawll: 1}}]", `did you mean "brawl"`)
}

func TestExpressions(t *testing.T) {
	for expression, f := range map[string]func(a, b, c int) int{
		"a.total + 2 * b.total - c.total": func(a, b, c int) int {
			return a + 2*b - c
		},
		"A.Total * b.total % 3": func(a, b, _ int) int {
			return a * b % 3
		},
		"floor(a.total / b.total) + abs(-c.total)": func(a, b, c int) int {
			return a/b + c
		},
		"max(a.total, b.total, 2) − min([b.total, c.total])": func(a, b, c int) int {
			return max(a, b, 2) - min(b, c)
		},
		"a.total > 2 ? b.total : c.total * 1000": func(a, b, c int) int {
			if a > 2 {
				return b
			}
			return c * 1000
		},
		"a.total in 2..3 AND not (b.total in [1, 4]) or c.total == 1": func(a, b, c int) int {
			return sim.Bit(a >= 2 && a <= 3 && b != 1 && b != 4 || c == 1)
		},
		"count([a.total, b.total, c.total], # >= 3)": func(a, b, c int) int {
			return sim.Bit(a >= 3) + sim.Bit(b >= 3) + sim.Bit(c >= 3)
		},
		"none([a.total, b.total], # == 1) && one([c.total], # > 1)": func(a, b, c int) int {
			return sim.Bit(a != 1 && b != 1 && c > 1)
		},
		"let x = a.total * b.total; x > c.total && x < 3 * c.total": func(a, b, c int) int {
			return sim.Bit(a*b > c && a*b < 3*c)
		},
		"(a.total * b.total + c.total * a.total) * (b.total - a.total * c.total)": func(a, b, c int) int {
			return (a*b + c*a) * (b - a*c)
		},
	} {
		want := 0.0
		for code := range 64 {
			want += float64(f(1+code%4, 1+code/4%4, 1+code/16)) / 64
		}
		Check(t, "steps: [{name: a, "+d4+"}, {name: b, "+d4+"}, {name: c, "+d4+"}]\noutcomes: {x: '"+expression+"'}",
			Values{"x": want})
	}
}

// To YAML, an unquoted "!" starts a tag. It must still mean "not".
func TestUnquotedNot(t *testing.T) {
	for _, not := range []string{"!a.high", "! a.high", "not a.high"} {
		Check(t, "steps:\n- {name: a, "+d4+", outcomes: {high: total == 4}}\n- name: b\n  if: "+not+"\n  "+d4,
			Values{"b.reached": 0.75})
	}
}

func TestLongMissions(t *testing.T) {
	var steps, all, totals []string
	for i := range 40 {
		const step = "{name: s%d, action: {type: dice, roll: 1d100}, outcomes: {ok: total > 1}}"
		steps = append(steps, fmt.Sprintf(step, i))
		all = append(all, fmt.Sprintf("s%d.ok", i))
		totals = append(totals, fmt.Sprintf("s%d.total", i))
	}
	mission := "steps: [" + strings.Join(steps, ", ") + "]\noutcomes: {x: '"
	// Steps that do not interact do not multiply each other's states.
	Check(t, mission+strings.Join(all, " && ")+"'}", Values{"x": math.Pow(0.99, 40)})

	// This one's 10⁸ cases are too many to solve, and it still simulates. Its mean is 50.5⁴.
	sheet := Sheet(t, mission+strings.Join(totals[:4], " * ")+"'}").Only("x")
	if _, err := exact.Solve(t.Context(), &sheet.Plan, exact.Options{}); !errors.Is(err, exact.ErrTooLarge) {
		t.Errorf("solving gave %v", err)
	}
	results, err := montecarlo.Run(t.Context(), &sheet.Plan, montecarlo.Options{Trials: 30_000})
	if err != nil {
		t.Fatal(err)
	}
	mean := results.Of(sheet.Results[0].Var).Mean(1 - 1e-6)
	if want := math.Pow(50.5, 4); mean.Low > want || mean.High < want {
		t.Errorf("the mean is %v, want %v", mean, want)
	}
}

func TestRefusals(t *testing.T) {
	const a = "steps:\n- {name: sneak, " + d4 + "}\n"
	for yaml, words := range map[string]string{
		a + "outcomes: {x: sneak.totl > 2}":                    `3:15: nothing is called sneak.totl here; did you mean`,
		a + "outcomes: {x: sneak.total / 2}":                   "floor()",
		a + "outcomes: {x: sneak.total = 2}":                   "write ==",
		a + "outcomes: {x: 'sneak.total && true'}":             "a yes or no is needed",
		a + `outcomes: {x: 'len([1])'}`:                        "the functions are",
		a + "outcomes: {x: 1..1000000000}":                     "cannot be used here",
		a + "- {name: b, if: b.total > 1, " + d4 + "}":         "not known yet",
		a + "- {name: b, if: sneak.total, " + d4 + "}":         "a yes or no is needed",
		a + "- {name: Sneak, " + d4 + "}":                      "already",
		a + "- {name: b, " + d4 + ", outcomes: {total: true}}": "already",
		a + "- {name: b, repeat: 1001, " + d4 + "}":            "from 1 to 1000",
		a + d4: "not both",
		"group: [{name: A, pool: 2, effort: risk}]\nsteps: [{name: a, action: hunter.roll}]": "another name",
		"group: [{name: A, pool: 2}]\nsteps: [{name: a, group: [Z], action: hunter.roll}]":   "nobody in the group",
		"group: [{name: A, pool: 2, count: 9}]\nsteps: [{name: a, repeat: 999, action: {type: hunter.chronicle, " +
			"sessions: 99, events: {level: low}}}]": "too long",
	} {
		Refuses(t, yaml, words)
	}
}
