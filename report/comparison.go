package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/scenarios/study"
)

func contender(result *study.Result) string {
	if result.Label != "" {
		return result.Label
	}
	return where(result)
}

func (v *view) comparison(r *study.Report) {
	first := &r.Results[0]
	v.Answer = comparisonAnswer(r)
	t, goalBar := table{Columns: []column{text(""), text("Scenario"), number(r.Goal.Name), number("Difference from A"), bars("")}}, goalBars(r)
	all := table{Heading: "Every result, with its difference from A", Columns: []column{text("")}, Frozen: 2}
	for i := range r.Results {
		result := &r.Results[i]
		t.add(letter(i), contender(result), v.cell(r, result, value), behind(result, r.Goal)+margin(result.Difference, r.Goal.Measure), goalBar(result.Figure(r.Goal.Name)))
		all.Columns = append(all.Columns, number(letter(i)))
	}
	v.add(t)
	shared := append(leading(first, false), pick(first, func(f *study.Figure) bool {
		return f.Role == study.Left || f.Member != "" && f.Step == "" && f.Series == ""
	})...)
	for _, f := range shared {
		row := []string{f.Name, value(f)}
		for i := range r.Results[1:] {
			other := r.Results[i+1].Figure(f.Name)
			cell := value(other)
			if d := study.Difference(other, f); d != nil {
				cell += " (" + change(d, f.Measure) + margin(d, f.Measure) + ")"
			}
			row = append(row, cell)
		}
		all.add(row...)
	}
	v.add(all)
	v.cellNotes(r.Results)
}

func letter(i int) string { return strings.Repeat(string(rune('A'+i%26)), 1+i/26) }

func comparisonAnswer(r *study.Report) string {
	ranked := slices.DeleteFunc(slices.Clone(r.Results), func(result study.Result) bool { return !result.Figure(r.Goal.Name).Exists() })
	slices.SortStableFunc(ranked, func(a, b study.Result) int {
		return cmp.Compare(r.Goal.Merit(study.Difference(b.Figure(r.Goal.Name), a.Figure(r.Goal.Name)).Value), 0)
	})
	best, next := ranked[0].Figure(r.Goal.Name), ranked[1].Figure(r.Goal.Name)
	a, b := contender(&ranked[0]), contender(&ranked[1])
	switch d := study.Difference(best, next); {
	case study.TooClose(d):
		return fmt.Sprintf("It is %s between %s (%s %s) and %s (%s).", tooClose, a, value(best), r.Goal.Name, b, value(next))
	case d.Value == 0:
		return fmt.Sprintf("There is nothing between %s and %s: %s is %s in both.", a, b, r.Goal.Name, value(best))
	case r.Goal.Lowest:
		return fmt.Sprintf("The lowest %s is %s, in %s, against %s in %s.", r.Goal.Name, value(best), a, value(next), b)
	}
	return fmt.Sprintf("The highest %s is %s, in %s, against %s in %s.", r.Goal.Name, value(best), a, value(next), b)
}
