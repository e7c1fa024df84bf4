package report

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// drawCells draws each mean inside the spread between cells.
func drawCells(c *chart.Chart, r *study.Limits) {
	if r.SideBySide != "" {
		drawCellsByAction(c, r)
		return
	}
	mean := chart.SeriesKey("mean, with its 95% interval", 0)
	c.Legend = []chart.Key{mean, spreadKey(mean)}
	sets := first(c, r.Cells.Sets, mostPanels)
	c.Columns = columnsFor(len(sets))
	for i := range sets {
		set := &sets[i]
		panel := cellsPanel(r, setName(set), set.Limit)
		spread, line := cellsCurve(r, set.Rows[0], mean)
		panel.Series = []chart.Series{spread, line}
		if best := set.Advice.Cap; best > 0 {
			panel.Ring = &line.Points[best-1]
		}
		c.Panels = append(c.Panels, panel)
	}
	if slices.ContainsFunc(sets, func(set study.CellSet) bool { return set.Advice.Cap > 0 }) {
		c.Footer = "The ring marks the best cap. " + c.Footer
	}
}

// drawCellsByAction has a small panel for each action, with a curve for each variant.
func drawCellsByAction(c *chart.Chart, r *study.Limits) {
	const mostCurves = 4
	sets := first(c, r.Cells.Sets, mostCurves)
	limit := sets[0].Limit
	var actions []string
	for i := range sets {
		name := "mean " + r.Goal.Noun()
		if len(sets) > 1 {
			name = setName(&sets[i])
		}
		c.Legend = append(c.Legend, chart.SeriesKey(clean(name), i))
		if sets[i].Limit != limit {
			limit = 0
		}
		for _, row := range sets[i].Rows {
			if !slices.Contains(actions, row.Action) {
				actions = append(actions, row.Action)
			}
		}
	}
	for _, action := range actions {
		panel := cellsPanel(r, action, limit)
		panel.Y = ""
		panel.Small = true
		var lines []chart.Series
		for i, set := range sets {
			if at := slices.IndexFunc(set.Rows, func(row study.CellRow) bool { return row.Action == action }); at >= 0 {
				spread, line := cellsCurve(r, set.Rows[at], c.Legend[i])
				panel.Series = append(panel.Series, spread)
				lines = append(lines, line)
			}
		}
		panel.Series = append(panel.Series, lines...)
		c.Panels = append(c.Panels, panel)
	}
	c.Legend = append(c.Legend, spreadKey(c.Legend[0]))
	c.Columns = 3
}

// cellsPanel returns a panel with no curves yet. A limit of 0 is not marked.
func cellsPanel(r *study.Limits, title string, limit int) chart.Lines {
	return chart.Lines{
		Title:  clean(title),
		X:      "participants",
		Y:      goalAxis(r.Goal),
		Scale:  wholeChance,
		Guides: limitsGuides(&study.Limits{Band: r.Band, Limit: limit}),
	}
}

func spreadKey(mean chart.Key) chart.Key {
	return chart.Key{Name: "tenth to ninetieth percentile of cells", Color: chart.Translucent(mean.Color, 0.22)}
}

// cellsCurve returns a row's spread, and the line of its mean.
func cellsCurve(r *study.Limits, row study.CellRow, key chart.Key) (spread, mean chart.Series) {
	spread = chart.Series{Key: spreadKey(key), Ribbon: true}
	mean = chart.Series{Key: key}
	for i := range row.Results {
		result := &row.Results[i]
		at := point(float64(i+1), result.Figure(r.Goal.Name))
		mean.Points = append(mean.Points, at)
		if !math.IsNaN(at.Y) {
			at.Low = result.Spread.P10
			at.High = result.Spread.P90
		}
		spread.Points = append(spread.Points, at)
	}
	return spread, mean
}
