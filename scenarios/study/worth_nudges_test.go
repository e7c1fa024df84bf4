package study_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/stats"
)

// crowdOf writes a group of fourteen, each with the inputs for their number.
func crowdOf(inputs func(i int) string) string {
	var group strings.Builder
	group.WriteString("group:\n")
	for i := range 14 {
		fmt.Fprintf(&group, "- {name: M%d, %s}\n", i, inputs(i))
	}
	return group.String()
}

// Changes share their plans and their rules by keys. Each is held to the scenario with that change, solved alone.
func TestEachChangeHasTheOddsThatItHasAlone(t *testing.T) {
	const pair = `rules: {success_on: 7, repeat_penalty: 1}
group:
- {name: A, pool: 2, again: none, health: 3, willpower: 1, effort: risk, traits: {resolve: 1, composure: 1}}
- {name: B, pool: 1, again: none, health: 3, integrity: 4, traits: {resolve: 1, composure: 2}}
`
	const foe = "opponent: {pool: 2, again: none, health: 4}"
	driver := func(i int) string { return fmt.Sprintf("again: none, traits: {wits: 1, drive: %d}", i%2) }
	for name, yaml := range map[string]string{
		"a crowd": crowdOf(driver) +
			"action: {type: hunter.teamwork, roll: wits + drive, opponent: {pool: 4, again: none}}",
		"the best of a squad": crowdOf(func(i int) string { return fmt.Sprintf("traits: {stealth: %d}", 3+i) }) +
			"action: gurps.stealth",
		"a whole squad": crowdOf(func(i int) string { return fmt.Sprintf("luck: %d, traits: {dx: %d}", i%2, 13+i%3) }) +
			"action: {type: gurps.roll, skill: dx, group_roll: everyone}",
		"wounds": pair + `steps:
- {name: brawl, action: {type: hunter.fight, turns: 1, targets: weakest, ` + foe + `}}
- {name: dig, begin: day, action: {type: hunter.teamwork, extended: {target: 2, rolls: 2}}}
outcomes: {all: dig.success && !brawl.anyone_down}`,
		"fire": pair + `steps:
- {name: burn, action: {type: hunter.tactic, turns: 2, tactic: {effect: immolation}, ` + foe + `}}
- {name: blow, action: {type: hunter.attack, ` + foe + `}}
outcomes: {down: blow.downed}`,
		"the Code": pair + `steps:
- {name: shock, action: {type: hunter.breaking_point, level: 4}}
- {name: year, action: {type: hunter.chronicle, sessions: 2, events: [{level: low, chance: 0.5}]}}
outcomes: {left: A.integrity + B.integrity}`,
		"a mechanic": `group: [{name: A, dice: 1}, {name: B, dice: 2}]
mechanics:
  relay:
    member: {dice: 1}
    inputs: {hit: 4, needed: 2}
    play: |
      hits = 0
      for m in group {
        hits = count((hits + m.dice)d6 >= hit) + (d4 > m.dice ? 1 : 0)
      }
      won = hits >= needed
    results: {won: the relay is won}
action: relay`,
	} {
		t.Run(name, func(t *testing.T) {
			s := parse(t, yaml)
			found, err := study.Worth(t.Context(), s, study.Options{Method: study.Exact})
			if err != nil {
				t.Fatal(err)
			}
			moved := 0
			for _, result := range found.Results[1:] {
				if result.NotPlayable != "" {
					continue
				}
				want := solvedAlone(t, s, result.Params[0], found.Goal.Name)
				if got := result.Figures[0].Value; !near(got, want) {
					t.Errorf("%v: got %v, want %v", result.Params, got, want)
				}
				if study.Moves(&result) {
					moved++
				}
			}
			if moved < 4 {
				t.Errorf("only %d changes move the goal", moved)
			}
		})
	}
}

func solvedAlone(t *testing.T, s *scenarios.Scenario, p study.Param, goal string) float64 {
	t.Helper()
	changed, err := s.With(scenarios.Put(p.Value, scenarios.SplitPath(p.Path)...))
	if err != nil {
		t.Fatal(err)
	}
	setup, err := changed.Build()
	if err != nil {
		t.Fatal(err)
	}
	sheet := setup.Sheet.Only(goal)
	found, err := exact.Solve(t.Context(), &sheet.Plan, exact.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return found.Of(sheet.Results[0].Var).Mean(stats.Confidence).Value
}
