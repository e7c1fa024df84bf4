package main

import (
	"context"
	"fmt"
	"runtime"
	"strings"

	"github.com/teamodds/teamodds/sim/montecarlo"
)

// equalStepsYAML writes a mission of one step many times over, each with some more inputs.
func equalStepsYAML(steps int, more string) string {
	var text strings.Builder
	text.WriteString("group: [{name: Lead, pool: 6}, {name: Helper, pool: 5, count: 4}]\nsteps:\n")
	for i := range steps {
		fmt.Fprintf(&text, "  - {name: s%d, action: {type: hunter.teamwork, opponent: {pool: 9}}, %s}\n", i, more)
	}
	return text.String()
}

// runMemory compares equal steps that are written out with one that is repeated.
func (b *bench) runMemory() error {
	const outcome = "outcomes: {rout: success && successes >= 5}"
	t := b.table("Memory that one worker holds after 100,000 trials", "Workload", "Memory")
	for _, w := range []struct{ name, yaml string }{
		{"100-equal-steps", equalStepsYAML(100, "")},
		{"repeat-100", equalStepsYAML(1, "repeat: 100")},
		{"100-equal-steps-with-an-outcome", equalStepsYAML(100, outcome)},
		{"repeat-100-with-an-outcome", equalStepsYAML(1, "repeat: 100, "+outcome)},
	} {
		name := "memory/" + w.name
		if !b.wants(name) {
			continue
		}
		bytes, err := b.memoryHeld(w.yaml)
		if err != nil {
			return err
		}
		b.note(name, 1, float64(bytes), "B/op")
		t.add(w.name, fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20)))
	}
	return nil
}

// memoryHeld returns how much more of the heap is live at the end of a simulation than before it.
func (b *bench) memoryHeld(yaml string) (int64, error) {
	setup, err := build(yaml)
	if err != nil {
		return 0, err
	}
	const trials = 100_000
	var counted, held int64
	before := liveHeap()
	opts := montecarlo.Options{Trials: trials, Seed: b.seed, Workers: 1, Progress: func(more int64) {
		counted += more
		if counted == trials {
			held = liveHeap() - before
		}
	}}
	_, err = montecarlo.Run(context.Background(), &setup.Sheet.Plan, opts)
	runtime.KeepAlive(setup)
	return held, err
}

func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // the first leaves what is in a sync.Pool
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
