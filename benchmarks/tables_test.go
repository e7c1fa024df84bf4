package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/benchmarks/internal/draw"
)

func TestTablesPutTheSlowestFirst(t *testing.T) {
	const output = `goos: linux
BenchmarkGoal/best-8/command-2   	       1	 90000000 ns/op	 0.12 cpu-s	 1.000 goal-s	 41.2 peak-MB
BenchmarkGoal/best-8/command-2   	       1	 20000000 ns/op	 0.12 cpu-s	 1.000 goal-s	 41.2 peak-MB
BenchmarkGoal/best-8/command-2   	       1	 65000000 ns/op	 0.12 cpu-s	 1.000 goal-s	 41.2 peak-MB
BenchmarkGoal/best-8/page-2      	       1	  5000000 ns/op	 1.000 refused
--- BENCH: BenchmarkGoal/best-8/page-2
    product_test.go:1: refused: too large
BenchmarkGoal/best-50/command-2  	       1	10000000000 ns/op	 1.000 overdue
PASS
`
	want := [][]string{
		{"best-50", "over 10.0 s", "", "", "", "", "", ""},
		{"best-8", "65 ms", "0.12 s", "41 MB", "", "refused, 5.00 ms", "", "1 s"},
	}
	lists := tables(parseResults(output, 2))
	if len(lists) != 1 || !slices.EqualFunc(lists[0].rows, want, slices.Equal) {
		t.Errorf("got %q, want one table of %q", lists, want)
	}
}

func TestQuestionsAreAskedWithTheOptionsThatApply(t *testing.T) {
	asked := func(yaml string) []string {
		var commands []string
		for _, w := range questionsAbout(t, draw.Scenario{YAML: yaml}) {
			commands = append(commands, strings.Join(w.args(), " "))
		}
		return commands
	}
	tactic := asked(reference.yaml("type: hunter.tactic, tactic: corral", ""))
	for _, want := range []string{
		"run", "sheet", "limits", "limits --all-tactics=true", "best", "best --willpower=3", "solve --target=65",
		"worth", "compare --variant=action.modifier=1", "explain", "check",
	} {
		if !slices.Contains(tactic, want) {
			t.Errorf("%q is not among %q", want, tactic)
		}
	}
	if dice := asked("action: {type: dice, roll: 3d6}\n"); slices.Contains(dice, "best --willpower=3") {
		t.Errorf("Willpower is placed on a roll of dice: %q", dice)
	}
}
