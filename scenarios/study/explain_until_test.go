package study

import (
	"strings"
	"testing"
)

func TestUntilFindsTheFirstSeedWithAnyWorkers(t *testing.T) {
	s := scenarioOf(t, "action: {type: dice, roll: 1d20+1d20>=40}")
	seed := uint64(5)
	first := seed
	for ; ; first++ {
		story, err := Explain(t.Context(), s, Options{Seed: &first, Goal: "success"}, ExplainOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if story.Value == 1 {
			break
		}
	}
	if first-seed < fairSample {
		t.Fatalf("seed %d comes before the workers begin", first)
	}
	for _, workers := range []int{1, 5} {
		story, err := Explain(t.Context(), s, Options{Seed: &seed, Workers: workers}, ExplainOptions{Until: "success"})
		if err != nil {
			t.Fatal(err)
		}
		if story.Seed != first || story.Value != 1 || story.Tried != int(first-seed)+1 {
			t.Errorf("%d workers end at seed %d after %d trials, want seed %d", workers, story.Seed, story.Tried, first)
		}
	}
}

func TestUntilAsksTheSimulatorAboutWhatCannotBeSolved(t *testing.T) {
	s := scenarioOf(t, `
group: [{name: A, count: 8, pool: 1, health: 50}]
action: {type: hunter.fight, turns: 2, opponent: {pool: 1, health: 50}}`)
	_, err := Explain(t.Context(), s, Options{}, ExplainOptions{Until: "win"})
	if err == nil || !strings.Contains(err.Error(), "if it can happen at all") {
		t.Errorf("got %v", err)
	}
}
