package report

import (
	"fmt"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// shownColumns adds a table with a row for each cell, and a column for each of several results.
// Variants with no sweep have their differences too.
func (l *Layout) shownColumns(r *study.Report) {
	t := Table{Columns: axisColumns(r, r.Axes), Frozen: len(r.Axes)}
	for _, result := range r.Results {
		t.Add(valueLabels(r, result.Params)...)
	}
	showsDifferences := r.HasVariants() && len(r.Axes) == 1
	for _, goal := range r.Shown() {
		about := r.About(goal)
		t.Columns = append(t.Columns, number(columnTitle(goal)))
		for i := range r.Results {
			cell := l.cell(about, &r.Results[i], value)
			d := study.Difference(r.Results[i].Figure(goal.Name), r.Results[0].Figure(goal.Name))
			if showsDifferences && i > 0 && d != nil {
				cell += " (" + change(d, goal.Measure) + ")"
			}
			t.Rows[i] = append(t.Rows[i], cell)
		}
	}
	l.Add(t)
	if showsDifferences {
		l.noteDifferences(r)
	}
	l.noteMargins(r)
}

func columnTitle(goal study.Goal) string {
	if goal.Measure {
		return "mean " + goal.Title()
	}
	return goal.Title()
}

// noteMargins gives the widest interval of each result that is shown.
func (l *Layout) noteMargins(r *study.Report) {
	var margins []string
	for _, goal := range r.Shown() {
		if _, widest := alike(goalFigures(r.About(goal))); widest.High > 0 {
			margins = append(margins, margin(&widest, goal.Measure)[1:]+points(goal)+" for "+goal.Title())
		}
	}
	if margins != nil {
		l.Note("Every 95% interval is within " + model.JoinWords(margins, "and") + ".")
	}
}

// besideAnswer gives the range of each of the first few results that are shown beside the goal.
func besideAnswer(r *study.Report) string {
	var answer string
	for _, goal := range r.Beside[:min(len(r.Beside), mostListed)] {
		low, high := extremes(r.About(goal))
		if low == nil {
			continue
		}
		least := value(low.Figure(goal.Name))
		most := value(high.Figure(goal.Name))
		name := model.Capital(subject(goal))
		if least == most {
			answer += fmt.Sprintf(" %s is %s.", name, least)
		} else {
			answer += fmt.Sprintf(" %s is from %s to %s.", name, least, most)
		}
	}
	return answer
}

// shownTable has a row for each of several results of one scenario.
func shownTable(r *study.Report) Table {
	t := Table{Columns: []Column{text("Shown"), number("Figure"), intervals()}}
	for _, goal := range r.Shown() {
		f := r.Results[0].Figure(goal.Name)
		t.Add(columnTitle(goal), value(f), interval(f))
	}
	return t
}

// drawShown draws several results of one scenario: the chances together, and each measure's distribution.
func drawShown(c *chart.Chart, r *study.Report) {
	var shown figures
	for _, goal := range r.Shown() {
		if f := r.Results[0].Figure(goal.Name); f.Exists() {
			shown = append(shown, f)
		}
	}
	drawChances(c, shown)
	for _, f := range shown.where(isMeasure) {
		c.Panels = append(c.Panels, histogram(f))
	}
}

// drawSweepOfEach draws a sweep once for each of several results.
func drawSweepOfEach(c *chart.Chart, r *study.Report) {
	for _, goal := range r.Shown() {
		part := &chart.Chart{}
		drawSweep(part, r.About(goal))
		c.Legend = part.Legend
		c.LegendTitle = part.LegendTitle
		c.Columns = part.Columns
		for _, panel := range part.Panels {
			if heat, ok := panel.(chart.Heat); ok {
				// Each has its own scale, which one legend cannot give.
				steps := heat.Scale.Steps()
				scale := "from " + steps[0].Name + " (light) to " + steps[len(steps)-1].Name + " (dark)"
				heat.Title = strings.TrimSuffix(goalAxis(goal)+" "+scale+", "+heat.Title, ", ")
				c.Columns = 1
				panel = heat
				c.Legend = nil
				c.LegendTitle = ""
			}
			c.Panels = append(c.Panels, panel)
		}
	}
	c.Panels = first(c, c.Panels, mostPanels)
	if _, isLines := c.Panels[0].(chart.Lines); isLines && len(c.Panels) == len(r.Shown()) {
		c.Columns = columnsFor(len(c.Panels))
	}
}
