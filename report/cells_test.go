package report_test

import (
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios/study"
)

func TestCellsInEveryFormat(t *testing.T) {
	const (
		tactic   = "action: {type: hunter.tactic, tactic: corral, opponent: {pool: 8}}\n"
		variants = "variants: {Printed: {}, Crowded: {rules.max_participants: 3, rules.crowd_penalty: 2}}"
	)
	for _, c := range []struct{ yaml, values, want string }{
		{tactic, "cells=1", "One cell is too few to judge the limit of 5 by"},
		{tactic, "cells=10 max=4", "The limit of 5 was not tried."},
		{tactic, "cells=10 band=0%..1%", "No cap helps"},
		// Every cell is inside once it can field the Tactic, and only large ones are near certain.
		{tactic, "cells=10 band=0%..100%", "The limit of 5 holds"},
		{tactic, "cells=30 band=88%..100%", "The limit of 5 is too low"},
		{tactic, "cells=30 band=30%..68%", "The limit of 5 is too high"},
		{tactic, "cells=10 opponents=5,11 goal=dramatic_failure", "Against 11 dice: "},
		{tactic, "cells=3 max=6 method=simulate trials=300", "The limit of 5"},
		{tactic + "variants: {A: {}, B: {action.tactic: lure}}", "cells=3", "where the chance of success is"},
		{tactic + variants, "cells=3 max=4 all-tactics=true band=0%..100%", "Crowded: 3 holds (100%)"},
	} {
		d, err := ask(t.Context(), report.Limits, parse(t, c.yaml), study.Options{}, strings.Fields(c.values)...)
		if err != nil {
			t.Fatalf("%s: %v", c.values, err)
		}
		checkWellFormed(t, d)
		if !strings.Contains(d.Answer(), c.want) {
			t.Errorf("%s gives %q, want %q in it", c.values, d.Answer(), c.want)
		}
	}
}
