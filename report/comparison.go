package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Comparison shows scenarios side by side.
var Comparison = View[study.CompareOptions, *study.Comparison]{
	Question: study.CompareQuestion,
	LayOut:   (*Layout).comparison,
	JSON:     comparisonJSON,
}

// contender names a result by what it changes, or its label, or else its cell of a sweep.
func contender(r *study.Report, result *study.Result) string {
	return cmp.Or(r.ParamsLabel(result.Changes...), result.Label, r.ParamsLabel(result.Params...))
}

func (l *Layout) comparison(r *study.Comparison) {
	l.Answer = comparisonAnswer(r)
	l.Unused = unusedByScenario(r)
	t := Table{Columns: []Column{
		text(""), text("Scenario"), number(r.Goal.Title()), number("Difference from A"), bars(""),
	}}
	goalBar := goalBars(r.Report)
	for i := range r.Results {
		result := &r.Results[i]
		goal := l.cell(r.Report, result, value)
		difference := behind(result, r.Goal) + margin(result.Difference, r.Goal.Measure)
		t.Add(letter(i), contender(r.Report, result), goal, difference, goalBar(result.Figure(r.Goal.Name)))
	}
	l.Add(t)
	l.Add(differencesTable(r))
	l.cellNotes(r.Results)
}

// differencesTable has a row for each figure and a column for each scenario.
func differencesTable(r *study.Comparison) Table {
	t := Table{Heading: "Every result, with its difference from A", Columns: []Column{text("")}, Frozen: 2}
	for i := range r.Results {
		t.Columns = append(t.Columns, number(letter(i)))
	}
	for _, f := range compared(&r.Results[0]) {
		row := []string{f.Title(), value(f)}
		for _, result := range r.Results[1:] {
			other := result.Figure(f.Name)
			cell := value(other)
			if d := study.Difference(other, f); d != nil {
				cell += " (" + change(d, f.Measure) + margin(d, f.Measure) + ")"
			}
			row = append(row, cell)
		}
		t.Add(row...)
	}
	return t
}

// compared returns those of the first scenario's figures that the others are set against.
func compared(base *study.Result) figures {
	others := pick(base, func(f *study.Figure) bool { return f.Role == study.Left || isMembersOwn(f) })
	return append(leading(base, false), others...)
}

// letter names the ith scenario: A to Z, and then AA to ZZ.
func letter(i int) string { return strings.Repeat(string(rune('A'+i%26)), 1+i/26) }

// bestFirst returns the results that have the goal, in order. Those that are equal but for rounding keep theirs.
func bestFirst(r *study.Comparison) []study.Result {
	lacksGoal := func(result study.Result) bool { return !result.Figure(r.Goal.Name).Exists() }
	ranked := slices.DeleteFunc(slices.Clone(r.Results), lacksGoal)
	slices.SortStableFunc(ranked, func(a, b study.Result) int {
		lead := study.Difference(b.Figure(r.Goal.Name), a.Figure(r.Goal.Name))
		return cmp.Compare(r.Goal.Merit(lead.Value), 0)
	})
	return ranked
}

// inSentence is contender, with quotes around a title: it may be a sentence itself.
func inSentence(r *study.Comparison, result *study.Result) string {
	name := contender(r.Report, result)
	isTitle := result.Label != "" && result.Label != result.Variant() &&
		!strings.HasPrefix(result.Label, result.Params[0].Value)
	if isTitle {
		return `"` + name + `"`
	}
	return name
}

func comparisonAnswer(r *study.Comparison) string {
	ranked := bestFirst(r)
	best, next := ranked[0].Figure(r.Goal.Name), ranked[1].Figure(r.Goal.Name)
	a := inSentence(r, &ranked[0])
	b := inSentence(r, &ranked[1])
	goal := subject(r.Goal)
	lead := study.Difference(best, next)
	switch {
	case study.TooClose(lead) || lead.Value == 0 && r.Method != study.Exact:
		return fmt.Sprintf("It is %s: %s is %s for %s, and %s for %s.", tooClose, goal, value(best), a, value(next), b)
	case lead.Value == 0:
		return fmt.Sprintf("There is nothing between %s and %s: %s is %s in both.", a, b, goal, value(best))
	case value(best) == value(next):
		return fmt.Sprintf("To the digits shown, %s is %s for both %s and %s.", goal, value(best), a, b)
	}
	extreme := "highest"
	if r.Goal.Lowest {
		extreme = "lowest"
	}
	return fmt.Sprintf("%s is %s for %s: %s, against %s for %s.",
		model.Capital(goal), extreme, a, value(best), value(next), b)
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
