package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/scenarios/study"
)

// Comparison shows scenarios side by side.
var Comparison = View[study.CompareOptions, *study.Comparison]{
	Question: study.CompareQuestion,
	LayOut:   (*Layout).comparison,
	JSON:     comparisonJSON,
}

func contender(result *study.Result) string {
	if result.Label != "" {
		return result.Label
	}
	return where(result)
}

func (v *Layout) comparison(r *study.Comparison) {
	first := &r.Results[0]
	v.Answer = comparisonAnswer(r)
	v.Unused = unusedByScenario(r)
	t, goalBar := Table{Columns: []Column{text(""), text("Scenario"), number(r.Goal.Name), number("Difference from A"), bars("")}}, goalBars(r.Report)
	all := Table{Heading: "Every result, with its difference from A", Columns: []Column{text("")}, Frozen: 2}
	for i := range r.Results {
		result := &r.Results[i]
		t.Add(letter(i), contender(result), v.cell(r.Report, result, value), behind(result, r.Goal)+margin(result.Difference, r.Goal.Measure), goalBar(result.Figure(r.Goal.Name)))
		all.Columns = append(all.Columns, number(letter(i)))
	}
	v.Add(t)
	for _, f := range compared(first) {
		row := []string{f.Name, value(f)}
		for i := range r.Results[1:] {
			other := r.Results[i+1].Figure(f.Name)
			cell := value(other)
			if d := study.Difference(other, f); d != nil {
				cell += " (" + change(d, f.Measure) + margin(d, f.Measure) + ")"
			}
			row = append(row, cell)
		}
		all.Add(row...)
	}
	v.Add(all)
	v.cellNotes(r.Results)
}

// compared returns those of the first scenario's figures that the others are set against.
func compared(first *study.Result) figures {
	return append(leading(first, false), pick(first, func(f *study.Figure) bool {
		return f.Role == study.Left || f.Member != "" && f.Step == "" && f.Series == ""
	})...)
}

func letter(i int) string { return strings.Repeat(string(rune('A'+i%26)), 1+i/26) }

func comparisonAnswer(r *study.Comparison) string {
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

// comparisonJSON gives, for each result, every scenario's difference from the first.
func comparisonJSON(r *study.Comparison) ([]byte, error) {
	var findings struct {
		Differences object[[]*jsonDifference] `json:"differences"`
	}
	for _, f := range compared(&r.Results[0]) {
		differences := make([]*jsonDifference, len(r.Results))
		for i := 1; i < len(r.Results); i++ {
			differences[i] = differenceJSON(study.Difference(r.Results[i].Figure(f.Name), f))
		}
		findings.Differences = append(findings.Differences, member[[]*jsonDifference]{f.Name, differences})
	}
	return json.Marshal(findings)
}
