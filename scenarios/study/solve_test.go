package study_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

const calledShot = `group: [{name: Lead, pool: 6}, {name: Helper, pool: 4, count: 2}]
action: {type: hunter.tactic, tactic: called_shot, opponent: {traits: {wits: 3, dexterity: 3, athletics: 2}}}`

// changesOf writes params like "wits=2 athletics=3", each with its step if it has one.
func changesOf(params []study.Param) string {
	shorten := strings.NewReplacer("steps.", "", "action.", "", "opponent.", "", "traits.", "", "watchers.", "")
	var parts []string
	for _, p := range params {
		parts = append(parts, shorten.Replace(p.Path)+"="+p.Value)
	}
	return strings.Join(parts, " ")
}

func TestSolveMovesADerivedDefense(t *testing.T) {
	aim := study.SolveOptions{Target: &scenarios.Number{Value: 0.6}}
	found, err := study.Solve(t.Context(), parse(t, calledShot), study.Options{}, aim)
	if err != nil {
		t.Fatal(err)
	}
	answer := found.Results[0]
	if changesOf(answer.Params) != "athletics=3" || math.Abs(answer.Figure("success").Value-0.5628) > 5e-5 {
		t.Errorf("got %v, for %v", answer.Params, answer.Figure("success").Value)
	}
}

func TestAdviceKeepsTheSpellingOfATrait(t *testing.T) {
	s := parse(t, "group: [{name: A, pool: 2}]\n"+
		"action: {type: hunter.roll, resisted_by: dex, opponent: {traits: {Dex: 2}}}")
	// Two dice less one succeed 30% of the time.
	aim := study.SolveOptions{Target: &scenarios.Number{Value: 0.3}}
	found, err := study.Solve(t.Context(), s, study.Options{}, aim)
	if err != nil {
		t.Fatal(err)
	}
	if file, err := found.Advised.YAML(); err != nil || !strings.Contains(file, "traits: {Dex: 1}") {
		t.Errorf("got %s, %v", file, err)
	}
}

func TestTheOppositionMovesAsAWhole(t *testing.T) {
	const (
		contest = "group: [{name: A, pool: 5}]\naction: {type: hunter.roll, opponent: {roll: %s, traits: {%s}}}"
		resists = "group: [{name: A, pool: 9}]\n" +
			"action: {type: hunter.roll, resisted_by: defense, opponent: {traits: {%s}}}"
		watched = "group: [{name: A}]\naction: {type: gurps.stealth, " +
			"watchers: [{hearing: 9, vision: 11}, {hearing: 12, count: 2}, {hearing: 14, count: 0}]}"
		mission = `group: [{name: A, pool: 5, thac0: 15}]
steps:
  - {name: a, action: {type: hunter.roll, opponent: {pool: 2}}}
  - {name: b, action: hunter.roll}
  - {name: c, action: {type: hunter.roll, opponent: {roll: wits + brawl, traits: {wits: 4, brawl: 3}}}}
  - {name: d, action: {type: legendaria.attack, ac: 5}}`
	)
	rolling := func(roll, traits string) string { return fmt.Sprintf(contest, roll, traits) }
	for _, c := range []struct{ yaml, step, span, want string }{
		{rolling("wits + brawl + potency", "wits: 4, brawl: 2, potency: 1"), "", "+3..+3", "brawl=5"},
		{rolling("wits + brawl + potency", "wits: 1, brawl: 1, potency: 3"), "", "1..1", "brawl=0 potency=1"},
		// Losing the last dot of a Skill costs two dice, and the first dot of a Mental one gives four.
		{rolling("wits + brawl", "wits: 1, brawl: 1"), "", "-1..-1", "wits=2 brawl=0"},
		{rolling("wits + occult", "wits: 4"), "", "+1..+1", "wits=5"},
		{rolling("wits + occult", "wits: 4"), "", "+4..+4", "occult=1"},
		{rolling("wits + brawl or drive", "wits: 1, brawl: 3, drive: 3"), "", "-1..-1", "brawl=2 drive=2"},
		{fmt.Sprintf(resists, "wits: 2, dex: 2, athletics: 5"), "", "+1..+1", "wits=3 dexterity=3"},
		{fmt.Sprintf(resists, "wits: 4, dex: 2"), "", "-1..-1", "dexterity=1"},
		{fmt.Sprintf(resists, "wits: 2, dex: 2, defense: 5"), "", "7..7", "defense=7"},
		{watched, "", "+2..+2", "1.hearing=11 1.vision=13 2.hearing=14"},
		{watched, "", "10..10", "1.hearing=7 1.vision=9 2.hearing=10"},
		{mission, "", "+1..+1", "a.pool=3 c.brawl=4 d.ac=4"},
		{mission, "", "-3..-3", "a.pool=0 c.wits=2 c.brawl=2 d.ac=8"},
		{mission, "C", "+1..+1", "c.brawl=4"},
		{mission, "a", "4..4", "a.pool=4"},
		{mission, "b", "2..2", "b.modifier=2"},
	} {
		aim := study.SolveOptions{Target: &scenarios.Number{Value: 0.5}, Step: c.step, Range: c.span}
		found, err := study.Solve(t.Context(), parse(t, c.yaml), study.Options{}, aim)
		if err != nil {
			t.Errorf("%s at %s: %v", c.yaml, c.span, err)
		} else if got := changesOf(found.Results[0].Params); got != c.want {
			t.Errorf("%s at %s: got %s, want %s", c.yaml, c.span, got, c.want)
		}
	}
}

func TestSolveLooksFurtherForATargetThatIsFarOff(t *testing.T) {
	// Between equals, a Quick Contest is won (1 − 4332/46656) ÷ 2 of the time.
	aim := study.SolveOptions{Target: &scenarios.Number{Value: 0.4536}}
	for quarry, want := range map[string]string{
		"vision: 10, observation: 9": "quarry.vision=45 quarry.observation=44",
		"vision: 10":                 "quarry.vision=45",
		"vision: 36":                 "quarry.vision=45",
	} {
		s := parse(t, "group: [{name: A, traits: {shadowing: 45}}]\n"+
			"action: {type: gurps.tailing, quarry: {"+quarry+"}}")
		found, err := study.Solve(t.Context(), s, study.Options{}, aim)
		if err != nil {
			t.Fatal(err)
		}
		if got := changesOf(found.Results[0].Params); got != want {
			t.Errorf("from %s, got %s, want %s", quarry, got, want)
		}
	}
}

func TestSolveRefusesAStepThatIsNotThere(t *testing.T) {
	for yaml, want := range map[string]string{
		lone: "--step is for a mission",
		"steps: [{name: burn, action: {type: dice, roll: 1d6}}]": `did you mean "burn"`,
	} {
		aim := study.SolveOptions{Target: &scenarios.Number{Value: 0.5}, Step: "brun"}
		_, err := study.Solve(t.Context(), parse(t, yaml), study.Options{}, aim)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestVaryStartsFromADerivedValue(t *testing.T) {
	for path, want := range map[string]string{
		"":                        "action.opponent.traits.athletics 0",
		"opponent.traits.defense": "action.opponent.traits.defense 1",
		"opponent.pool":           "action.opponent.pool 1",
	} {
		varied, err := study.Vary(parse(t, calledShot), path)
		if err != nil {
			t.Fatal(err)
		}
		sweep, err := varied.Sweep()
		if err != nil {
			t.Fatal(err)
		}
		if got := sweep.Axes[0].Path + " " + sweep.Axes[0].Values[0]; got != want {
			t.Errorf("%q starts at %s, want %s", path, got, want)
		}
	}
}

func TestSolveKeepsAnInputThatChangesNothing(t *testing.T) {
	const text = "mechanics: {coin: {play: 'heads = d4 > 1', results: {heads: heads}}}\naction: coin\n"
	aim := study.SolveOptions{Target: &scenarios.Number{Value: 0.5}}
	// Each value would have trials of its own, and one of them would come nearest by luck.
	found, err := study.Solve(t.Context(), parse(t, text), study.Options{Method: study.Simulate, Trials: 10_000}, aim)
	if err != nil {
		t.Fatal(err)
	}
	got := found.Results[0].Figure("heads").Value
	if !found.IsWritten || !found.OutOfReach || math.Abs(got-0.75) > 0.02 {
		t.Errorf("got %v at %s", got, found.Values[0])
	}
}
