package report

import (
	"image/color"
	"slices"

	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// drawLimits has a panel for each opponent, with a line for each kind of helper.
func drawLimits(c *chart.Chart, r *study.Limits) {
	if r.Cells != nil {
		drawCells(c, r)
		return
	}
	if r.Variants != nil {
		drawVariantLimits(c, r)
		return
	}
	if r.SideBySide != "" {
		drawSideBySide(c, r)
		return
	}
	blank := chart.Lines{X: "participants", Y: goalAxis(r.Goal), Scale: goalScale(r.Report), Guides: limitsGuides(r)}
	xs, _ := places(groupSizes(r))
	opponents := opponentsTried(r)
	panels := make([]chart.Lines, len(opponents))
	for i, opponent := range opponents {
		panels[i] = blank
		switch opponent {
		case "":
		case r.Rows[r.Typical].Opponent:
			panels[i].Title = "against " + opponent + ", as written"
		default:
			panels[i].Title = "against " + opponent
		}
	}
	keys := helperKeys(r)
	// The scenario's own line is drawn last, since stand-ins may have the very same odds.
	for _, row := range slices.Backward(r.Rows) {
		key := keys[slices.IndexFunc(keys, func(key chart.Key) bool { return key.Name == row.Helpers })]
		goalAt := func(i int) *study.Figure { return row.Results[i].Figure(r.Goal.Name) }
		panel := &panels[slices.Index(opponents, row.Opponent)]
		panel.Series = append(panel.Series, line(key, xs, goalAt))
	}
	if len(r.Rows) > 1 {
		c.Legend = keys
	}
	c.Columns = columnsFor(len(panels))
	for _, panel := range first(c, panels, mostPanels) {
		c.Panels = append(c.Panels, panel)
	}
}

// opponentsTried lists the rows' opponents in their order. The scenario's own is first only if no other row has it.
func opponentsTried(r *study.Limits) []string {
	var opponents []string
	for _, row := range r.Rows[1:] {
		if !slices.Contains(opponents, row.Opponent) {
			opponents = append(opponents, row.Opponent)
		}
	}
	if own := r.Rows[0].Opponent; !slices.Contains(opponents, own) {
		return slices.Insert(opponents, 0, own)
	}
	return opponents
}

// helperKeys has a key for each kind of helper. Among others, the scenario's own are black.
func helperKeys(r *study.Limits) []chart.Key {
	var keys []chart.Key
	for _, row := range r.Rows {
		if !slices.ContainsFunc(keys, func(key chart.Key) bool { return key.Name == row.Helpers }) {
			keys = append(keys, chart.SeriesKey(row.Helpers, len(keys)))
		}
	}
	if len(keys) > 1 {
		keys[0].Color = color.Black
	}
	return keys
}

func limitsGuides(r *study.Limits) []chart.Guide {
	var guides []chart.Guide
	if r.Band != nil {
		guides = append(guides, chart.Guide{Name: "band", From: r.Band.Low.Value, To: r.Band.High.Value})
	}
	if sharedLimit(r) > 0 {
		guides = append(guides, chart.Guide{Name: "limit", From: float64(r.Limit), Upright: true})
	}
	return guides
}

// drawSideBySide draws a heat map with a row for each action.
func drawSideBySide(c *chart.Chart, r *study.Limits) {
	panel := chart.Heat{X: "participants", Columns: groupSizes(r), Scale: heatScale(r.Report)}
	panel.Title = clean(r.Variant)
	for place, row := range r.Rows {
		panel.Rows = append(panel.Rows, clean(rowName(r, place)))
		for i := range row.Results {
			panel.Cells = append(panel.Cells, heatCell(&row.Results[i], r.Goal))
		}
	}
	c.LegendTitle = goalAxis(r.Goal)
	c.Legend = panel.Scale.Steps()
	c.Panels = append(c.Panels, panel)
}
