package study

import (
	"strings"
	"testing"
)

func TestUntilFindsTheFirstSeedWithAnyWorkers(t *testing.T) {
	s := scenarioOf(t, "action: {type: dice, roll: 1d12+1d12>=24}")
	// Each search begins just after the seed that the one before it found.
	var from uint64
	long := 0
	for seed := range uint64(2000) {
		told, err := Explain(t.Context(), s, Options{Seed: &seed, Goal: "success"}, ExplainOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if told.Value != 1 {
			continue
		}
		for _, workers := range []int{1, 5} {
			opts := Options{Seed: &from, Workers: workers}
			got, err := Explain(t.Context(), s, opts, ExplainOptions{Until: "success"})
			if err != nil {
				t.Fatal(err)
			}
			if got.Seed != seed || got.Value != 1 || got.Tried != int(seed-from)+1 {
				t.Errorf("%d workers end at seed %d after %d trials, want seed %d", workers, got.Seed, got.Tried, seed)
			}
		}
		if seed-from > fairSample {
			long++
		}
		from = seed + 1
	}
	if long == 0 {
		t.Error("no search was long enough for the workers")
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
