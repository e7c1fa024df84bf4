package study

import (
	"slices"

	"github.com/teamodds/teamodds/scenarios"
)

const rulesKey = "rules"

// The names of the variants that [RunOptions.Printed] makes.
const (
	PrintedRules = "Printed rules"
	HouseRules   = "House rules"
)

// besidePrinted returns a scenario with a variant that has none of its house rules, or else why there can be none.
func besidePrinted(s *scenarios.Scenario) (both *scenarios.Scenario, why string) {
	written := s.Written()
	isRule := func(path string) bool { return s.FullPath(scenarios.SplitPath(path))[0] == rulesKey }
	switch {
	case len(written.Get(rulesKey).Keys()) == 0:
		return nil, "the scenario has no house rules"
	case slices.ContainsFunc(written.Get("sweep").Keys(), isRule):
		return nil, "the sweep sets a house rule"
	case written.Get("variants").Has(PrintedRules):
		return nil, "a variant has that name already"
	}
	edits := []scenarios.Edit{scenarios.Blank("variants", PrintedRules, rulesKey)}
	if !s.Has("variants") {
		edits = append(edits, scenarios.Blank("variants", HouseRules))
	}
	both, err := s.With(edits...)
	if err == nil {
		_, err = both.Sweep()
	}
	if err != nil {
		return nil, "the scenario does not stand without its house rules"
	}
	return both, ""
}

// fitPrinted shows the printed rules unasked, wherever there are house rules to set them beside.
func fitPrinted(c *Controls) {
	if c.Subject.Readable() {
		if both, _ := besidePrinted(c.Subject.whole); both != nil {
			c.restart("printed", "", "yes")
			return
		}
	}
	c.Drop("printed")
}
