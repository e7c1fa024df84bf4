package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
)

// shortPath drops the part of a path that every input of its kind has.
func shortPath(path string) string {
	for _, prefix := range []string{"group.", "action.", "steps."} {
		if short, ok := strings.CutPrefix(path, prefix); ok {
			return strings.Replace(short, ".action.", ".", 1)
		}
	}
	return path
}

// settings says which cell of a sweep some params are, by their paths, for CSV and JUnit.
func settings(params []study.Param) string {
	parts := make([]string, len(params))
	for i, p := range params {
		parts[i] = shortPath(p.Path) + " = " + p.Value
	}
	return strings.Join(parts, ", ")
}

// cell writes a result's figure for the goal, or why there is none.
func (l *Layout) cell(r *study.Report, result *study.Result, write func(*study.Figure) string) string {
	switch {
	case result.NotPlayable != "":
		l.Note("Not playable (×): " + strings.TrimSuffix(result.NotPlayable, ".") + ".")
		return "×"
	case len(result.Figures) == 0:
		return "not run"
	}
	f := result.Figure(r.Goal.Name)
	if f != nil && f.Measure && f.Distribution.Missing > 0 {
		l.Note("The figures for " + f.Title() + " are over only the cases that have any.")
	}
	return write(f)
}

// extremes returns the results with the lowest and the highest goal, or nil.
func extremes(r *study.Report) (low, high *study.Result) {
	for i := range r.Results {
		result := &r.Results[i]
		if f := result.Figure(r.Goal.Name); f.Exists() {
			if low == nil || f.Value < low.Figure(f.Name).Value {
				low = result
			}
			if high == nil || f.Value > high.Figure(f.Name).Value {
				high = result
			}
		}
	}
	return low, high
}

// isFlat reports whether the goal is the same in all of a report's results.
func isFlat(r *study.Report) bool {
	low, high := extremes(r)
	return low != nil && study.Difference(low.Figure(r.Goal.Name), high.Figure(r.Goal.Name)).Value == 0
}

// goalBars draws a figure against 100%, or against the largest mean in the report.
func goalBars(r *study.Report) func(*study.Figure) string {
	full := 1.0
	if _, high := extremes(r); r.Goal.Measure && high != nil {
		full = high.Figure(r.Goal.Name).Value
	}
	return func(f *study.Figure) string {
		if !f.Exists() || full <= 0 {
			return ""
		}
		return bar(f.Value / full)
	}
}

func (l *Layout) sweep(r *study.Report) {
	l.Answer = sweepAnswer(r)
	switch {
	case len(r.Beside) > 0:
		l.shownColumns(r)
	case r.HasVariants() && len(r.Axes) == 1:
		l.variantRows(r)
	case r.HasVariants():
		l.variantColumns(r)
	case len(r.Axes) == 2:
		l.grid(r)
	default:
		l.cellRows(r)
	}
	notPlayed := func(result study.Result) bool { return len(result.Figures) == 0 }
	played := slices.DeleteFunc(slices.Clone(r.Results), notPlayed)
	if len(played) > 0 {
		variant := played[0].Variant()
		inOthers := func(result study.Result) bool { return result.Variant() != variant }
		inFirst := slices.DeleteFunc(slices.Clone(played), inOthers)
		middle := &inFirst[len(inFirst)/2]
		heading := "How the rolls are made at "
		if r.HasVariants() {
			heading = "How the rolls are made in "
		}
		l.workings(heading+r.ParamsLabel(middle.Params...), middle)
	}
	l.cellNotes(played)
}

// cellNotes adds the results' notes, saying which hold in only some of them.
func (l *Layout) cellNotes(results []study.Result) {
	var notes []string
	holdsIn := map[string]int{}
	for _, result := range results {
		for _, note := range result.Notes {
			if holdsIn[note] == 0 {
				notes = append(notes, note)
			}
			holdsIn[note]++
		}
	}
	// One result's notes may be there already, as if they held in all.
	l.Notes = slices.DeleteFunc(l.Notes, func(note string) bool { return holdsIn[note] > 0 })
	const mostPartial = 8
	partial := 0
	for _, note := range notes {
		switch {
		case holdsIn[note] == len(results):
			l.Note(note)
		case partial < mostPartial:
			where := count(holdsIn[note]) + " of the " + count(len(results))
			if variants := variantsWith(note, results); variants != nil && len(variants) <= mostListed {
				where = model.JoinWords(variants, "and")
			}
			l.Note("In " + where + ": " + note)
			partial++
		}
	}
}

// cellRows adds a table with a row for each cell. With one path of numbers, it also shows each change.
func (l *Layout) cellRows(r *study.Report) {
	t := Table{Columns: axisColumns(r, r.Axes)}
	goalBar := goalBars(r)
	t.Columns = append(t.Columns, number(r.Goal.Title()), intervals(), number("Change"), bars(""))
	showsChange := len(r.Axes) == 1 && r.Axes[0].Ordered()
	var before *study.Figure
	for i := range r.Results {
		result := &r.Results[i]
		row := valueLabels(r, result.Params)
		f := result.Figure(r.Goal.Name)
		var step, drawn string
		if len(r.Axes) == 1 {
			drawn = goalBar(f)
		}
		if showsChange {
			step = change(study.Difference(f, before), r.Goal.Measure)
		}
		t.Add(append(row, l.cell(r, result, value), interval(f), step, drawn)...)
		before = f
	}
	l.Add(t)
}

// axisColumn is the column for an axis's values: numbers to the right, and words to the left.
func axisColumn(name string, a study.Axis) Column { return Column{Name: name, Number: a.Ordered()} }

func axisColumns(r *study.Report, axes []study.Axis) []Column {
	var columns []Column
	for _, a := range axes {
		columns = append(columns, axisColumn(r.InputLabel(a.Path), a))
	}
	return columns
}

func valueLabels(r *study.Report, params []study.Param) []string {
	var labels []string
	for _, p := range params {
		labels = append(labels, r.ValueLabel(p))
	}
	return labels
}

// goalFigures lists the goal's figure in each result.
func goalFigures(r *study.Report) []*study.Figure {
	var all []*study.Figure
	for i := range r.Results {
		all = append(all, r.Results[i].Figure(r.Goal.Name))
	}
	return all
}

// alikeInAll returns a way to write the goal to the same decimals in every cell, and notes the widest interval.
func (l *Layout) alikeInAll(r *study.Report) func(*study.Figure) string {
	write, widest := alike(goalFigures(r))
	if widest.High > 0 {
		l.Note("Every 95% interval is within" + margin(&widest, r.Goal.Measure) + points(r.Goal) + ".")
	}
	return write
}

// grid adds a table of the goal over two paths.
func (l *Layout) grid(r *study.Report) {
	down, across := r.Axes[0], r.Axes[1]
	t := Table{
		Heading: fmt.Sprintf("%s by %s (down) and %s (across)",
			model.Capital(r.Goal.Noun()), r.InputLabel(down.Path), r.InputLabel(across.Path)),
		Columns: []Column{axisColumn("", down)},
		Frozen:  1,
	}
	for _, name := range r.ValueLabels(across) {
		t.Columns = append(t.Columns, number(name))
	}
	write := l.alikeInAll(r)
	for i, name := range r.ValueLabels(down) {
		row := []string{name}
		for j := range across.Values {
			row = append(row, l.cell(r, &r.Results[i*len(across.Values)+j], write))
		}
		t.Add(row...)
	}
	l.Add(t)
}

func sweepJSON(r *study.Report) ([]byte, error) {
	type axis struct {
		Path   string            `json:"path"`
		Values []json.RawMessage `json:"values"`
	}
	var findings struct {
		Sweep []axis   `json:"sweep,omitempty"`
		Shown []string `json:"shown,omitempty"`
	}
	if len(r.Beside) > 0 {
		for _, goal := range r.Shown() {
			findings.Shown = append(findings.Shown, goal.Name)
		}
	}
	for _, a := range r.Axes {
		out := axis{Path: a.Path}
		for _, value := range a.Values {
			out.Values = append(out.Values, paramJSON(study.Param{Path: a.Path, Value: value}))
		}
		findings.Sweep = append(findings.Sweep, out)
	}
	return json.Marshal(findings)
}
