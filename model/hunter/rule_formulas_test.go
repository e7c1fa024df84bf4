package hunter_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/teamodds/teamodds/model"
	. "github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

const printed = "bonus_dice: sum(successes) - 4 * dramatic_failures"

// The figures are from a separate convolution of the pools.
func TestFormulasInTeamwork(t *testing.T) {
	const cell = `group: [{name: Lead, pool: 6}, {name: Helper, pool: 4, count: 4}]
action: {type: hunter.teamwork, opponent: {pool: 8}}
rules:
  `
	for rule, success := range map[string]float64{
		printed:                            0.73956634508,
		"bonus_dice: max(successes)":       0.61431404835,
		"bonus_dice: count(successes > 0)": 0.64478499798,
		"bonus_dice: sum(successes) - count(successes == 0)": 0.69023809196,
		"bonus_dice: sum(highest(successes, 2))":             0.68994537654,
		"opponent_dice: participants - 3":                    0.63803500451,
	} {
		Check(t, cell+rule, Values{"success": success})
	}
	Says(t, cell+"bonus_dice: max(successes)", "from helpers are max(successes)")
	Says(t, cell+"opponent_dice: participants - 3", "house rule +2 = 10 dice")
}

func TestFormulasHoldOnEveryTurnOfEveryTactic(t *testing.T) {
	const cell = `group:
- {name: Lead, pool: 4}
- {name: Risker, pool: 2, effort: risk}
- {name: Weak, pool: 0}
- {name: Helper, pool: 2, count: 2}
action: {type: %s, opponent: {pool: 3, health: 7}}
rules: {%s}`
	const formula = `bonus_dice: "min(2 * sum(successes), 3) - dramatic_failures"`
	const houseRules = "dice_per_success: 2, max_bonus_dice: 3, dramatic_failure_penalty: 1"
	actions := []string{"hunter.teamwork", "hunter.teamwork, extended: {target: 6}, resisted_by: resolve"}
	for _, name := range scenarios.LibraryNames(&model.Field{Key: "tactic"}) {
		actions = append(actions, "hunter.tactic, turns: 3, tactic: "+name)
	}
	for _, action := range actions {
		got := Exact(t, fmt.Sprintf(cell, action, formula))
		for name, want := range Exact(t, fmt.Sprintf(cell, action, houseRules)) {
			if math.Abs(got[name]-want) > 1e-9 {
				t.Errorf("%s: %s is %v, want %v", action, name, got[name], want)
			}
		}
	}
}

func TestAFormulaHoldsOnLaterRolls(t *testing.T) {
	// One die, and one more for the helper's miss.
	const pair = "group: [{name: A, " + one + ", count: 2}]\nrules: {bonus_dice: count(successes == 0)}\naction: "
	misses := 0.3*miss(1) + 0.7*miss(2)
	Check(t, pair+"{type: hunter.teamwork, extended: {target: 1, rolls: 4}}", Values{"failure": math.Pow(misses, 4)})

	const corral = `group: [{name: A, pool: 3, count: 4}]
action: {type: hunter.tactic, tactic: controlled_immolation, opponent: {pool: %d, health: 9}}
rules: {%s}`
	Check(t, fmt.Sprintf(corral, 2, "opponent_dice: participants"), Exact(t, fmt.Sprintf(corral, 6, "")))
}

func TestAFormulaSeesHelpersWhoRisk(t *testing.T) {
	// The best of three single dice is 1 unless all miss, and a miss on a risk is dramatic.
	Check(t, `group:
- {name: A, pool: 1}
- {name: B, `+one+`, count: 2, effort: risk, benefits: [damage]}
- {name: C, `+one+`}
rules: {bonus_dice: max(successes) + size(successes) - dramatic_failures}
action: hunter.teamwork`, Values{"bonus_dice": 1 - miss(3) + 3 - 2*0.7})
}

func TestAFormulaReadsThePrimarysSkill(t *testing.T) {
	const cell = `group: [{name: A, %s}, {name: B, pool: 2}]
rules: {bonus_dice: 10 * skill + participants}
action: {type: hunter.teamwork, roll: wits + brawl or weaponry}`
	Check(t, fmt.Sprintf(cell, "traits: {wits: 4, brawl: 1, weaponry: 3}"), Values{"bonus_dice": 32})
	Check(t, fmt.Sprintf(cell, "pool: 5, traits: {brawl: 1}"), Values{"bonus_dice": 12})
	Refuses(t, fmt.Sprintf(cell, "pool: 5"), "has only a pool")
}

func TestFormulasThatAreRefusedOrHeldToALimit(t *testing.T) {
	const pair = "group: [{name: A, pool: 2, count: 2}]\naction: {type: hunter.teamwork, opponent: {pool: 2}}\nrules: "
	for _, replaced := range []string{
		"dice_per_success: 1", "helpers_add: successes", "dramatic_failure_penalty: 4", "max_bonus_dice: 3",
	} {
		Refuses(t, pair+"{bonus_dice: max(successes), "+replaced+"}", "takes the place of")
	}
	Refuses(t, pair+"{bonus_dice: max(sucesses)}", `3:25: nothing is called sucesses here; did you mean "successes"`)
	Refuses(t, pair+"{opponent_dice: max(successes)}", "nothing is called successes")
	Refuses(t, pair+"{opponent_dice: 1000}", "limit")
	Check(t, pair+"{bonus_dice: 0 - 100000}", Values{"bonus_dice": -600})
	Check(t, pair+"{bonus_dice: 1 // dramatic_failures}", Values{"bonus_dice": 0})
}

func TestFormulasThatDoNothingAreNamed(t *testing.T) {
	s, err := scenarios.Parse("test.yaml", []byte(`group: [{name: A, pool: 2}]
action: hunter.teamwork
rules: {bonus_dice: 3, opponent_dice: 2}`), "")
	if err != nil {
		t.Fatal(err)
	}
	setup, err := s.Build()
	if err != nil {
		t.Fatal(err)
	}
	want := []model.Unused{
		{Path: "rules.bonus_dice", Why: "nobody helps"}, {Path: "rules.opponent_dice", Why: "there is no contest"},
	}
	if fmt.Sprint(setup.Unused) != fmt.Sprint(want) {
		t.Errorf("unused: %v", setup.Unused)
	}
}

func TestRolesArePlacedWhereFewerDiceHelp(t *testing.T) {
	// In the role with one die the helper misses most.
	Check(t, `group: [{name: L, pool: 1}, {name: H, again: none, traits: {wits: 1, strength: 5}}]
rules: {bonus_dice: count(successes == 0)}
action: {type: hunter.tactic, tactic: {roles: {strong: {roll: strength}, weak: {roll: wits}}}}`,
		Values{"bonus_dice": 0.7})
}

func TestBestFindsLineUpsThatOnlyAFormulaFavours(t *testing.T) {
	for yaml, failure := range map[string]float64{
		// The weakest helper misses most.
		`group: [{name: A, pool: 6, again: none}, {name: B, pool: 5, again: none}, {name: C, pool: 4, again: none},
  {name: D, pool: 3, again: none}, {name: E, pool: 1, again: none}]
rules: {max_participants: 2, bonus_dice: count(successes == 0)}
action: hunter.teamwork`: 0.3*miss(6) + 0.7*miss(7),
		// The pools are equal, and B has the Skill.
		`group: [{name: A, traits: {wits: 3, brawl: 1}}, {name: B, traits: {wits: 1, brawl: 3}}]
rules: {bonus_dice: skill}
action: {type: hunter.teamwork, roll: wits + brawl}`: miss(7),
	} {
		s, err := scenarios.Parse("test.yaml", []byte(yaml), "")
		if err != nil {
			t.Fatal(err)
		}
		ranking, err := study.BestQuestion.Ask(t.Context(), s, study.Options{}, study.BestOptions{Top: 1})
		if err != nil {
			t.Fatal(err)
		}
		if got := ranking.Results[0].Figure("success").Value; math.Abs(got-(1-failure)) > 1e-9 {
			t.Errorf("the best has %v, want %v, in\n%s", got, 1-failure, yaml)
		}
	}
}

// The second formula gives the same dice, but reads the Skill, and so has every line-up solved.
func TestBestPassesOverNothingUnderAFormulaThatRewardsHelp(t *testing.T) {
	const text = `
group: [{name: A, traits: {wits: 3, brawl: 2}}, {name: B, traits: {wits: 1, brawl: 0}},
  {name: C, traits: {wits: 2, brawl: 1}, again: 8}, {name: D, traits: {wits: 2, brawl: 2}}]
rules: {max_participants: 3, bonus_dice: max(successes) - 2 * dramatic_failures%s}
action: {type: hunter.teamwork, roll: wits + brawl, opponent: {pool: 7}}`
	own := study.BestOptions{Top: 6, Willpower: new(1)}
	var found [2][]float64
	for i, more := range []string{"", " + 0 * skill"} {
		s, err := scenarios.Parse("test.yaml", fmt.Appendf(nil, text, more), "")
		if err != nil {
			t.Fatal(err)
		}
		ranking, err := study.BestQuestion.Ask(t.Context(), s, study.Options{}, own)
		if err != nil {
			t.Fatal(err)
		}
		for _, result := range ranking.Results {
			found[i] = append(found[i], math.Round(1e9*result.Figure("success").Value))
		}
	}
	if len(found[0]) < 6 || !slices.Equal(found[0], found[1]) {
		t.Errorf("got %v, want %v", found[0], found[1])
	}
}

// Nine dice and two have a higher best roll than six and six, though they are fewer in all.
func TestRolesArePlacedRollByRollUnderAFormula(t *testing.T) {
	const text = `
group: [{name: L, pool: 1}, {name: A, traits: {wits: 9, strength: 6}%s}, {name: B, traits: {wits: 6, strength: 2}}]
rules: {bonus_dice: max(successes)}
action: {type: hunter.tactic, tactic: {roles: {quick: {roll: wits, max: 1}, strong: {roll: strength, max: 1}}}}`
	success := func(role string) float64 { return Exact(t, fmt.Sprintf(text, role))["success"] }
	if free := success(""); free != success(", role: quick") || free <= success(", role: strong") {
		t.Errorf("left to themselves they get %v, and with A as the quick one %v", free, success(", role: quick"))
	}
}
