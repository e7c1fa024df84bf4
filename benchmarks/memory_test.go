package main

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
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

// BenchmarkMemory compares equal steps that are written out with one that is repeated.
func BenchmarkMemory(b *testing.B) {
	begin(b)
	const outcome = "outcomes: {rout: success && successes >= 5}"
	for _, w := range []struct{ name, yaml string }{
		{"100-equal-steps", equalStepsYAML(100, "")},
		{"repeat-100", equalStepsYAML(1, "repeat: 100")},
		{"100-equal-steps-with-an-outcome", equalStepsYAML(100, outcome)},
		{"repeat-100-with-an-outcome", equalStepsYAML(1, "repeat: 100, "+outcome)},
	} {
		run(b, w.name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(memoryHeld(b, build(b, w.yaml)))/(1<<20), "held-MB")
			}
		})
	}
}

// memoryHeld returns how much more of the heap is live at the end of a simulation than before it.
func memoryHeld(b *testing.B, sheet *model.Sheet) int64 {
	const trials = 100_000
	var counted, held int64
	before := liveHeap()
	opts := montecarlo.Options{Trials: trials, Seed: *seed, Workers: 1, Progress: func(more int64) {
		counted += more
		if counted == trials {
			held = liveHeap() - before
		}
	}}
	_, err := montecarlo.Run(b.Context(), &sheet.Plan, opts)
	must(b, err)
	runtime.KeepAlive(sheet)
	return held
}

func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // the first leaves what is in a sync.Pool
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
