package report

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
)

const (
	unusedOpening   = "Unused, so it changes nothing here: "
	mostUnusedShown = 12
)

// named returns some unused inputs under the names that a report's messages have for them.
func named(r *study.Report, unused []model.Unused) []model.Unused {
	unused = slices.Clone(unused)
	for i := range unused {
		unused[i].Path = r.InputName(unused[i].Path)
	}
	return unused
}

// unusedLine is the one line on some unused inputs, or "" if there are none.
func unusedLine(unused []model.Unused) string {
	if len(unused) == 0 {
		return ""
	}
	shown := min(len(unused), mostUnusedShown)
	return unusedOpening + unusedList(unused[:shown]) + andMore(len(unused)-shown) + "."
}

// unusedIn is unusedLine for a report. If its variants differ in what is unused, it says in which.
func unusedIn(r *study.Report) string {
	everywhere := r.Unused()
	isEverywhere := func(u model.Unused) bool {
		return slices.ContainsFunc(everywhere, func(other model.Unused) bool { return other.Path == u.Path })
	}
	var variants []unusedOf
	differ := false
	for _, name := range r.VariantNames() {
		unused := slices.DeleteFunc(r.OfVariant(name).Unused(), isEverywhere)
		variants = append(variants, unusedOf{name, named(r, unused)})
		differ = differ || len(unused) > 0
	}
	if !differ {
		return unusedLine(named(r, everywhere))
	}
	return unusedByName(append(variants, unusedOf{"every variant", named(r, everywhere)}))
}

// unusedByScenario is unusedLine for scenarios that stand side by side.
func unusedByScenario(r *study.Comparison) string {
	all := make([]unusedOf, len(r.Results))
	for i := range r.Results {
		all[i] = unusedOf{contender(r.Report, &r.Results[i]), r.Results[i].Unused}
	}
	return unusedByName(all)
}

// unusedOf is the unused inputs of one scenario or variant.
type unusedOf struct {
	name   string
	unused []model.Unused
}

// unusedByName names together those with the same unused inputs.
func unusedByName(all []unusedOf) string {
	type group struct {
		names  []string
		unused []model.Unused
	}
	var groups []group
	for _, one := range all {
		if len(one.unused) == 0 {
			continue
		}
		at := slices.IndexFunc(groups, func(g group) bool { return slices.Equal(g.unused, one.unused) })
		if at < 0 {
			at = len(groups)
			groups = append(groups, group{unused: one.unused})
		}
		groups[at].names = append(groups[at].names, one.name)
	}
	if len(groups) == 0 {
		return ""
	}
	var parts []string
	room := mostUnusedShown
	left := 0
	for _, g := range groups {
		shown := min(len(g.unused), room)
		room -= shown
		left += len(g.unused) - shown
		names := model.JoinWords(g.names, "and")
		if len(g.names) == len(all) {
			names = "every scenario"
		}
		if shown > 0 {
			parts = append(parts, "in "+names+", "+unusedList(g.unused[:shown]))
		}
	}
	return unusedOpening + strings.Join(parts, "; ") + andMore(left) + "."
}

// unusedList names inputs, with those that have the same reason together before it.
func unusedList(unused []model.Unused) string {
	var reasons []string
	paths := map[string][]string{}
	for _, u := range unused {
		if paths[u.Why] == nil && u.Why != "" {
			reasons = append(reasons, u.Why)
		}
		name := shortPath(u.Path)
		if u.Partly {
			name = "part of " + name
		}
		paths[u.Why] = append(paths[u.Why], name)
	}
	var parts []string
	for _, why := range reasons {
		parts = append(parts, model.JoinWords(paths[why], "and")+" ("+why+")")
	}
	// Those with no reason come last, so that none seems to share another's.
	return strings.Join(append(parts, paths[""]...), ", ")
}

func andMore(n int) string {
	if n == 0 {
		return ""
	}
	return ", and " + count(n) + " more"
}
