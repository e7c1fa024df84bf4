package report

import (
	"cmp"
	"image/color"
	"io"
	"slices"

	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Plot draws a document in one of [chart.Formats].
func Plot(w io.Writer, format string, opts Options, d *Document) error {
	c := d.drawing(opts)
	c.Title = clean(title(d.Report))
	c.Subtitle = d.Answer()
	return c.Write(w, format)
}

// Limits that keep a plot readable. The tables have the rest.
const (
	mostRows   = 30
	mostPanels = 12
)

// first keeps the first items, and says in the chart's footer if it drops any.
func first[T any](c *chart.Chart, items []T, most int) []T {
	if len(items) > most {
		c.Footer = "Showing " + count(most) + " of " + count(len(items)) + ". " + c.Footer
	}
	return items[:min(len(items), most)]
}

func figureBar(f *study.Figure, fill color.Color) []chart.Bar {
	if !f.Exists() {
		return nil
	}
	return []chart.Bar{{Value: f.Value, Low: f.Low, High: f.High, Text: brief(f), Color: fill}}
}

// goalScale is 0% to 100% for a chance, unless it is always small.
func goalScale(r *study.Report) chart.Scale {
	scale := chart.Scale{Percent: !r.Goal.Measure}
	for i := range r.Results {
		if f := r.Results[i].Figure(r.Goal.Name); f.Exists() {
			scale.Cover(f.Low, f.High)
		}
	}
	if scale.Percent && (scale.Max > 0.4 || scale.Max == 0) {
		scale.Max = 1
	}
	return scale
}

func goalAxis(g study.Goal) string {
	if g.Measure {
		return clean(g.Name) + " (mean)"
	}
	return "chance of " + clean(g.Name)
}

func drawCandidates(c *chart.Chart, r *study.Report) {
	c.Panels = append(c.Panels, candidateBars(c, r, chart.Good))
}

// candidateBars has a bar for each result. Those after the first have the colour of others.
func candidateBars(c *chart.Chart, r *study.Report, others color.Color) chart.Bars {
	panel := chart.Bars{Axis: goalAxis(r.Goal), Scale: goalScale(r)}
	for i := range first(c, r.Results, mostRows) {
		result := &r.Results[i]
		fill := others
		if i == 0 {
			fill = chart.Good
		}
		bars := figureBar(result.Figure(r.Goal.Name), fill)
		panel.Rows = append(panel.Rows, chart.Row{Name: clean(contender(result)), Bars: bars})
	}
	return panel
}

func drawOdds(c *chart.Chart, r *study.Report) {
	if len(r.Axes) > 0 {
		drawSweep(c, r)
		return
	}
	result := &r.Results[0]
	goal := result.Figure(r.Goal.Name)
	owners, lines := seriesOf(result)
	switch {
	case goal.Measure && goal.Exists() && (r.Goal.Chosen || !isMission(result)):
		c.Panels = append(c.Panels, histogram(goal))
		return
	case len(owners) > 0 && !r.Goal.Chosen:
		drawFans(c, owners, lines)
		return
	}
	shown := leading(result, r.AllSteps)
	if !isMission(result) {
		// Of each member's results, the first is the one that matters most.
		own := pick(result, func(f *study.Figure) bool { return f.Member != "" && !f.Measure })
		shown = append(shown, own.where(func(f *study.Figure) bool { return f.Key == own[0].Key })...)
	}
	if !slices.Contains(shown, goal) {
		shown = append(figures{goal}, shown...)
	}
	if chances := first(c, shown.where(isChance), mostRows); len(chances) > 0 {
		c.Panels = append(c.Panels, chanceBars(chances))
	}
	if isMission(result) {
		drawSteps(c, result)
	} else if i := slices.IndexFunc(shown, func(f *study.Figure) bool { return f.Measure && len(f.Distribution.Values) > 1 }); i >= 0 {
		c.Panels = append(c.Panels, histogram(shown[i]))
	}
}

func chanceBars(chances figures) chart.Bars {
	panel := chart.Bars{Scale: chart.Scale{Max: 1, Percent: true}}
	for _, f := range chances {
		fill, name := chart.Good, f.Name
		if f.Bad {
			fill = chart.Bad
		}
		if f.PartOf != "" {
			fill, name = chart.Tint(fill, 0.55), name+" (part of "+f.PartOf+")"
		}
		panel.Rows = append(panel.Rows, chart.Row{Name: clean(name), Bars: figureBar(f, fill)})
	}
	return panel
}

func histogram(f *study.Figure) chart.Histogram {
	h := chart.Histogram{Title: clean(capital(cmp.Or(f.Label, f.Name))) + ": mean " + value(f), Axis: clean(f.Name)}
	if f.Distribution.Missing > 0 {
		h.Axis += ", in the cases that have it"
	}
	for _, b := range binned(f.Distribution, 50, 0.0005) {
		h.Names, h.Shares = append(h.Names, count(b.low)), append(h.Shares, b.share)
	}
	return h
}

func drawSteps(c *chart.Chart, result *study.Result) {
	panel := chart.Bars{Title: "How often each step is reached (grey) and fails (orange)", Scale: chart.Scale{Max: 1, Percent: true}}
	for _, s := range first(c, stepsOf(result), mostRows) {
		panel.Rows = append(panel.Rows, chart.Row{Name: clean(s.name), Split: true, Bars: append(figureBar(s.reached, chart.Neutral), figureBar(s.failed, chart.Bad)...)})
	}
	c.Panels = append(c.Panels, panel)
}

func drawFans(c *chart.Chart, owners []string, lines []figures) {
	period, run := periodOf(lines[0][0])
	c.Legend = []chart.Key{
		{Name: "mean", Color: chart.Good},
		{Name: "half of all " + run + "s", Color: chart.Tint(chart.Good, 0.42)},
		{Name: "nine in ten", Color: chart.Tint(chart.Good, 0.18)},
	}
	c.Columns = columnsFor(len(owners))
	scale := chart.Scale{Whole: true}
	for _, line := range lines {
		for _, f := range line {
			scale.Cover(float64(f.Distribution.Quantile(0.95)))
		}
	}
	for i, owner := range first(c, owners, mostPanels) {
		series := []chart.Series{{Key: c.Legend[2], Ribbon: true}, {Key: c.Legend[1], Ribbon: true}, {Key: c.Legend[0]}}
		for _, f := range lines[i] {
			for k, tail := range []float64{0.05, 0.25} {
				series[k].Points = append(series[k].Points, chart.Point{X: float64(f.At), Y: f.Value,
					Low: float64(f.Distribution.Quantile(tail)), High: float64(f.Distribution.Quantile(1 - tail))})
			}
			series[2].Points = append(series[2].Points, chart.Point{X: float64(f.At), Y: f.Value, Low: f.Value, High: f.Value})
		}
		c.Panels = append(c.Panels, chart.Lines{Title: clean(owner), X: period + "s played", Y: lines[i][0].Series, Series: series, Scale: scale})
	}
}

func columnsFor(panels int) int {
	if panels == 4 {
		return 2
	}
	return min(panels, 3)
}
