package study_test

import (
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// The odds are a half whatever the sides, but each value rolls other dice.
func TestSolveDoesNotAdviseAChangeThatOnlyLuckFavours(t *testing.T) {
	s := parse(t, `
mechanics:
  toss:
    inputs: {sides: {default: 9, range: 2..16}}
    play: won = (d(sides) + d2) % 2 == 0
    results: {won: it is won}
action: toss`)
	const seeds = 40
	kept := 0
	for seed := range uint64(seeds) {
		opts := study.Options{Method: study.Simulate, Trials: 20_000, Seed: &seed}
		own := study.SolveOptions{Path: "action.sides", Target: &scenarios.Number{Value: 0.9}}
		found, err := study.Solve(t.Context(), s, opts, own)
		if err != nil {
			t.Fatal(err)
		}
		if found.IsWritten {
			kept++
		}
	}
	if kept < seeds*9/10 {
		t.Errorf("it kept the scenario's own value for only %d of %d seeds", kept, seeds)
	}
}

func TestSolveStartsADerivedNumberFromWhatItComesTo(t *testing.T) {
	// Health is Stamina + 5. With no wounds it bears on no attack.
	s := parse(t, `
group: [{name: Ines, traits: {stamina: 2, strength: 3, brawl: 2}}]
action: {type: hunter.attack, opponent: {traits: {defense: 2}, health: 6}}`)
	own := study.SolveOptions{Path: "group.Ines.health", Target: &scenarios.Number{Value: 0.99}}
	found, err := study.Solve(t.Context(), s, study.Options{}, own)
	if err != nil {
		t.Fatal(err)
	}
	if found.Values[0] != "7" || !found.IsWritten {
		t.Errorf("it advises a Health of %s", found.Values[0])
	}
}
