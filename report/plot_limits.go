package report

import (
	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// drawLimits has a panel for each opponent, with a line for each kind of helper.
func drawLimits(c *chart.Chart, r *study.Limits) {
	if r.SideBySide != "" {
		drawSideBySide(c, r)
		return
	}
	blank := chart.Lines{X: "participants", Y: goalAxis(r.Goal), Scale: goalScale(r.Report), Guides: limitsGuides(r)}
	xs, _ := places(groupSizes(r))
	var panels []chart.Lines
	for i, row := range r.Rows {
		if i == 0 || row.Opponent != r.Rows[i-1].Opponent {
			panels = append(panels, blank)
		}
		panel := &panels[len(panels)-1]
		if row.Opponent != "" {
			panel.Title = "against " + row.Opponent
		}
		key := chart.SeriesKey(row.Helpers, len(panel.Series))
		if len(panels) == 1 && row.Helpers != "" {
			c.LegendTitle = "helpers of"
			c.Legend = append(c.Legend, key)
		}
		goalAt := func(i int) *study.Figure { return row.Results[i].Figure(r.Goal.Name) }
		panel.Series = append(panel.Series, line(key, xs, goalAt))
	}
	c.Columns = columnsFor(len(panels))
	for _, panel := range first(c, panels, mostPanels) {
		c.Panels = append(c.Panels, panel)
	}
}

func limitsGuides(r *study.Limits) []chart.Guide {
	var guides []chart.Guide
	if r.Band != nil {
		guides = append(guides, chart.Guide{Name: "band", From: r.Band.Low.Value, To: r.Band.High.Value})
	}
	if r.Limit > 0 {
		guides = append(guides, chart.Guide{Name: "limit", From: float64(r.Limit), Upright: true})
	}
	return guides
}

// drawSideBySide draws a heat map with a row for each action.
func drawSideBySide(c *chart.Chart, r *study.Limits) {
	panel := chart.Heat{X: "participants", Columns: groupSizes(r), Scale: heatScale(r.Report)}
	for _, row := range r.Rows {
		panel.Rows = append(panel.Rows, row.Name())
		for i := range row.Results {
			panel.Cells = append(panel.Cells, heatCell(&row.Results[i], r.Goal))
		}
	}
	c.LegendTitle = goalAxis(r.Goal)
	c.Legend = panel.Scale.Steps()
	c.Panels = append(c.Panels, panel)
}
