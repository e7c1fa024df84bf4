package report

import (
	"cmp"
	"image/color"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Plot draws a document in one of [chart.Formats].
func Plot(w io.Writer, format string, opts Options, d *Document) error {
	c := d.drawing(opts)
	c.Title = clean(title(d.Report))
	c.Subtitle = d.Answer()
	return c.Write(w, format)
}

// CanPlot reports, before there is an answer, whether a format has the letters for a scenario's title.
func CanPlot(format string, s *scenarios.Scenario) error {
	c := chart.Chart{Title: clean(cmp.Or(s.Header().Title, s.Name))}
	if !strings.ContainsFunc(c.Title, func(r rune) bool { return r > unicode.MaxASCII }) {
		return nil
	}
	return c.Write(io.Discard, format)
}

// Limits that keep a plot readable. The tables have the rest.
const (
	mostRows   = 30
	mostPanels = 12
)

// wholeChance is the scale from 0% to 100%.
var wholeChance = chart.Scale{Max: 1, Percent: true}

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
		return clean(g.Title()) + " (mean)"
	}
	return clean(g.Title()) + " (chance)"
}

func drawCandidates(c *chart.Chart, r *study.Report) {
	c.Panels = append(c.Panels, candidateBars(c, r, chart.Good))
}

// candidateBars has a bar for each result. Those after the first are in the colour rest.
func candidateBars(c *chart.Chart, r *study.Report, rest color.Color) chart.Bars {
	panel := chart.Bars{Axis: goalAxis(r.Goal), Scale: goalScale(r)}
	for i := range first(c, r.Results, mostRows) {
		result := &r.Results[i]
		fill := rest
		if i == 0 {
			fill = chart.Good
		}
		bars := figureBar(result.Figure(r.Goal.Name), fill)
		panel.Rows = append(panel.Rows, chart.Row{Name: clean(contender(r, result)), Bars: bars})
	}
	return panel
}

func drawOdds(c *chart.Chart, r *study.Report) {
	switch {
	case len(r.Axes) > 0 && len(r.Beside) > 0:
		drawSweepOfEach(c, r)
	case len(r.Axes) > 0:
		drawSweep(c, r)
	case len(r.Beside) > 0:
		drawShown(c, r)
	default:
		drawResult(c, r)
	}
}

// drawResult draws a scenario that has no sweep.
func drawResult(c *chart.Chart, r *study.Report) {
	result := &r.Results[0]
	goal := result.Figure(r.Goal.Name)
	owners, lines := seriesOf(result)
	switch {
	case goal.Measure && goal.Exists() && (r.Goal.Chosen || !isMission(result)):
		c.Panels = append(c.Panels, histogram(goal))
	case len(owners) > 0 && !r.Goal.Chosen:
		drawFans(c, owners, lines)
	case isMission(result):
		drawChances(c, withGoal(goal, leading(result, r.AllSteps)))
		drawSteps(c, result)
	default:
		shown := withGoal(goal, append(leading(result, r.AllSteps), membersMainChances(result)...))
		drawChances(c, shown)
		varies := func(f *study.Figure) bool { return f.Measure && len(f.Distribution.Values) > 1 }
		if measures := shown.where(varies); len(measures) > 0 {
			c.Panels = append(c.Panels, histogram(measures[0]))
		}
	}
}

// membersMainChances returns each member's first chance, which is the one that matters most.
func membersMainChances(result *study.Result) figures {
	own := pick(result, func(f *study.Figure) bool { return f.Member != "" && !f.Measure })
	return own.where(func(f *study.Figure) bool { return f.Key == own[0].Key })
}

// withGoal puts the goal before some figures, unless it is among them.
func withGoal(goal *study.Figure, shown figures) figures {
	if slices.Contains(shown, goal) {
		return shown
	}
	return slices.Insert(shown, 0, goal)
}

// drawChances adds a bar for each of the figures that is a chance.
func drawChances(c *chart.Chart, shown figures) {
	panel := chart.Bars{Scale: wholeChance}
	for _, f := range first(c, shown.where(isChance), mostRows) {
		name := f.Title()
		fill := chart.Good
		if f.Bad {
			fill = chart.Bad
		}
		if f.PartOf != "" {
			if wholes := shown.where(func(whole *study.Figure) bool { return partOf(f, whole) }); len(wholes) > 0 {
				name += " (part of " + wholes[0].OwnTitle() + ")"
			}
			fill = chart.Tint(fill, 0.55)
		}
		panel.Rows = append(panel.Rows, chart.Row{Name: clean(name), Bars: figureBar(f, fill)})
	}
	if len(panel.Rows) > 0 {
		c.Panels = append(c.Panels, panel)
	}
}

func histogram(f *study.Figure) chart.Histogram {
	const mostBins = 50
	name := model.Capital(measureName(f.Result))
	h := chart.Histogram{Title: clean(name) + ": mean " + value(f), Axis: clean(f.Title())}
	if f.Distribution.Missing > 0 {
		h.Axis += ", in the cases that have it"
	}
	for _, b := range binned(f.Distribution, mostBins, rareTail) {
		h.Names = append(h.Names, count(b.low))
		h.Shares = append(h.Shares, b.share)
	}
	return h
}

func drawSteps(c *chart.Chart, result *study.Result) {
	panel := chart.Bars{Title: "How often each step is reached (grey) and fails (orange)", Scale: wholeChance}
	for _, s := range first(c, stepsOf(result), mostRows) {
		pair := append(figureBar(s.reached, chart.Neutral), figureBar(s.failed, chart.Bad)...)
		panel.Rows = append(panel.Rows, chart.Row{Name: clean(s.name), Split: true, Bars: pair})
	}
	c.Panels = append(c.Panels, panel)
}

// drawFans has a panel for each owner: a measure's mean over time, inside the ranges that it usually keeps to.
func drawFans(c *chart.Chart, owners []string, lines []figures) {
	period, run := periodOf(lines[0][0])
	mean := chart.Key{Name: "mean", Color: chart.Good}
	half := chart.Key{Name: "half of all " + run + "s", Color: chart.Tint(chart.Good, 0.42)}
	most := chart.Key{Name: "nine in ten", Color: chart.Tint(chart.Good, 0.18)}
	c.Legend = []chart.Key{mean, half, most}
	c.Columns = columnsFor(len(owners))
	scale := chart.Scale{Whole: true}
	for _, f := range slices.Concat(lines...) {
		_, high := usualRange(f)
		scale.Cover(float64(high))
	}
	for i, owner := range first(c, owners, mostPanels) {
		series := []chart.Series{ribbon(most, lines[i], 0.05), ribbon(half, lines[i], 0.25), meanLine(mean, lines[i])}
		c.Panels = append(c.Panels, chart.Lines{
			Title:  clean(owner),
			X:      period + "s played",
			Y:      lines[i][0].Series,
			Series: series,
			Scale:  scale,
		})
	}
}

// ribbon is the range of a measure over time, without a share of tail at each end.
func ribbon(key chart.Key, overTime figures, tail float64) chart.Series {
	s := chart.Series{Key: key, Ribbon: true}
	for _, f := range overTime {
		low, high := f.Distribution.Quantile(tail), f.Distribution.Quantile(1-tail)
		s.Points = append(s.Points, chart.Point{X: float64(f.At), Y: f.Value, Low: float64(low), High: float64(high)})
	}
	return s
}

func meanLine(key chart.Key, overTime figures) chart.Series {
	s := chart.Series{Key: key}
	for _, f := range overTime {
		s.Points = append(s.Points, chart.Point{X: float64(f.At), Y: f.Value, Low: f.Value, High: f.Value})
	}
	return s
}

// columnsFor is how many panels stand side by side: three, but for four, which make a square.
func columnsFor(panels int) int {
	if panels == 4 {
		return 2
	}
	return min(panels, 3)
}
