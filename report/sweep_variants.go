package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// mostVariantsNamed is the most variants to which a headline gives a short clause each.
const mostVariantsNamed = 6

// byVariant splits a sweep's results into each variant's, whose cells are in the same order.
func byVariant(r *study.Report) [][]study.Result {
	return slices.Collect(slices.Chunk(r.Results, len(r.Results)/len(r.Axes[0].Values)))
}

// variantRows adds a table with a row for each variant of a scenario that has no sweep.
func (l *Layout) variantRows(r *study.Report) {
	t := Table{Columns: []Column{
		text("Variant"), number(r.Goal.Title()), intervals(), number("Difference"), bars(""),
	}}
	goalBar := goalBars(r)
	for i := range r.Results {
		result := &r.Results[i]
		f := result.Figure(r.Goal.Name)
		difference := change(result.Difference, r.Goal.Measure)
		t.Add(result.Variant(), l.cell(r, result, value), interval(f), difference, goalBar(f))
	}
	l.Add(t)
	l.noteDifferences(r)
}

func (l *Layout) noteDifferences(r *study.Report) {
	if slices.ContainsFunc(r.Results, func(result study.Result) bool { return result.Difference != nil }) {
		l.Note("Each difference is from " + r.Results[0].Variant() + ".")
	}
}

// variantColumns adds a table of the goal, with a row for each cell of the sweep and a column for each variant.
func (l *Layout) variantColumns(r *study.Report) {
	t := Table{Heading: model.Capital(r.Goal.Noun()) + " in each variant", Frozen: len(r.Axes) - 1}
	t.Columns = axisColumns(r, r.Axes[1:])
	for _, name := range r.Axes[0].Values {
		t.Columns = append(t.Columns, number(name))
	}
	write := l.alikeInAll(r)
	variants := byVariant(r)
	for cell, result := range variants[0] {
		row := valueLabels(r, result.Params[1:])
		for _, results := range variants {
			row = append(row, l.cell(r, &results[cell], write))
		}
		t.Add(row...)
	}
	l.Add(t)
}

// variantsAnswer gives the first variant's figures, and what the others change.
func variantsAnswer(r *study.Report) string {
	variants := byVariant(r)
	hasGoal := func(result study.Result) bool { return result.Figure(r.Goal.Name).Exists() }
	switch {
	case !slices.ContainsFunc(r.Results, hasGoal):
		return "No variant has a figure for " + r.Goal.Noun() + "."
	case len(r.Axes) == 1 && len(variants) <= mostVariantsNamed:
		return eachVariant(r)
	case len(r.Axes) == 1 || !slices.ContainsFunc(variants[0], hasGoal):
		return rangeAnswer(r)
	}
	first := r.Axes[0].Values[0]
	answer := "In " + first + ", " + lowerFirst(rangeAnswer(r.OfVariant(first)))
	others := variants[1:]
	if len(others) == 0 {
		return answer
	}
	if len(others) > mostListed {
		effect := effectOf(slices.Concat(others...), r.Goal)
		return fmt.Sprintf("%s Against that, each of the other %d variants %s.", answer, len(others), effect)
	}
	var clauses []string
	for _, results := range others {
		clauses = append(clauses, results[0].Variant()+" "+effectOf(results, r.Goal))
	}
	return answer + " Against that, " + strings.Join(clauses, "; ") + "."
}

// lowerFirst undoes the capital of one of our own sentences.
func lowerFirst(sentence string) string { return strings.ToLower(sentence[:1]) + sentence[1:] }

// eachVariant lists the figures of a few variants with no sweep, with their differences from the first.
func eachVariant(r *study.Report) string {
	var parts, lacking []string
	for i := range r.Results {
		result := &r.Results[i]
		f := result.Figure(r.Goal.Name)
		part := value(f) + " in " + result.Variant()
		switch d := result.Difference; {
		case result.NotPlayable != "":
			lacking = append(lacking, " "+result.Variant()+" is not playable.")
			continue
		case !f.Exists():
			lacking = append(lacking, " "+result.Variant()+" has no figure.")
			continue
		case d == nil:
		case study.TooClose(d):
			part += " (" + tooClose + ")"
		case d.Value == 0:
			part += " (no change)"
		default:
			part += " (" + change(d, r.Goal.Measure) + points(r.Goal) + ")"
		}
		parts = append(parts, part)
	}
	return model.Capital(subject(r.Goal)) + " is " + model.JoinWords(parts, "and") + "." + strings.Join(lacking, "")
}

// effectOf says how some cells differ from the first variant's, in words that follow a variant's name.
func effectOf(results []study.Result, goal study.Goal) string {
	var differences []*stats.Estimate
	for _, result := range results {
		if result.Difference != nil {
			differences = append(differences, result.Difference)
		}
	}
	where := ""
	if len(differences) < len(results) {
		where = " where both have a figure"
	}
	isClear := func(d *stats.Estimate) bool { return !study.TooClose(d) }
	switch {
	case !slices.ContainsFunc(results, isPlayable):
		return "is never playable"
	case len(differences) == 0:
		return "has no figure to compare"
	case !slices.ContainsFunc(differences, isClear):
		return "is " + tooClose + where
	case changesText(differences, goal) == "0":
		return "makes no difference" + where
	}
	changes := changesText(differences, goal)
	// A range that ends at nothing reads better from there.
	if loss, nothing, _ := strings.Cut(changes, " to "); nothing == "0" || nothing == "≈0" {
		changes = nothing + " to " + loss
	}
	return "changes it by " + changes + points(goal) + where
}

// variantsWith names the variants that have a note, if each has it in all its results or in none.
func variantsWith(note string, results []study.Result) []string {
	var with, without []string
	for i := range results {
		name := results[i].Variant()
		switch {
		case name == "":
			return nil
		case !slices.Contains(results[i].Notes, note):
			without = append(without, name)
		case !slices.Contains(with, name):
			with = append(with, name)
		}
	}
	if slices.ContainsFunc(without, func(name string) bool { return slices.Contains(with, name) }) {
		return nil
	}
	return with
}
