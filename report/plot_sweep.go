package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// places returns where an axis's values stand, and their names if they are not all numbers.
func places(values []string) (xs []float64, names []string) {
	xs = make([]float64, len(values))
	allNumbers := true
	for i, v := range values {
		x, err := strconv.ParseFloat(study.Param{Value: v}.Plain(), 64)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			allNumbers = false
		}
		xs[i] = x
	}
	if allNumbers {
		return xs, nil
	}
	for i := range xs {
		xs[i] = float64(i)
	}
	return xs, cleaned(values)
}

func point(x float64, f *study.Figure) chart.Point {
	if !f.Exists() {
		return chart.Point{X: x, Y: math.NaN()}
	}
	return chart.Point{X: x, Y: f.Value, Low: f.Low, High: f.High}
}

// line returns the series of a figure over an axis, in the order of the numbers.
func line(key chart.Key, xs []float64, figure func(i int) *study.Figure) chart.Series {
	s := chart.Series{Key: key}
	for i, x := range xs {
		s.Points = append(s.Points, point(x, figure(i)))
	}
	slices.SortStableFunc(s.Points, func(a, b chart.Point) int { return cmp.Compare(a.X, b.X) })
	return s
}

// heatScale spans the figures there are, so that their differences show.
func heatScale(r *study.Report) chart.Scale {
	scale := goalScale(r)
	if low, high := extremes(r); low != nil {
		scale.Min = low.Figure(r.Goal.Name).Value
		scale.Max = high.Figure(r.Goal.Name).Value
	}
	if scale.Percent && scale.Max-scale.Min > 0.1 {
		// Out to the nearest 5%.
		scale.Min = math.Floor(scale.Min*20) / 20
		scale.Max = math.Ceil(scale.Max*20) / 20
	}
	return scale
}

func heatCell(result *study.Result, goal study.Goal) chart.Cell {
	f := result.Figure(goal.Name)
	if !f.Exists() {
		return chart.Cell{Value: math.NaN(), Text: "×"}
	}
	return chart.Cell{Value: f.Value, Text: rough(f)}
}

// A dimension is one path of a sweep. Its stride is how far apart in the results two of its values in a row are.
type dimension struct {
	study.Axis
	stride int
	// name and labels are its path and its values in players' words.
	name   string
	labels []string
}

// dimensionsOf returns a sweep's paths, from the one with the most values down. Any variants come
// second, so that each has a line.
func dimensionsOf(r *study.Report) []dimension {
	dimensions := make([]dimension, len(r.Axes))
	stride := 1
	for i, a := range slices.Backward(r.Axes) {
		dimensions[i] = dimension{Axis: a, stride: stride, name: clean(r.InputLabel(a.Path)), labels: r.ValueLabels(a)}
		stride *= len(a.Values)
	}
	slices.SortStableFunc(dimensions, func(a, b dimension) int { return len(b.Values) - len(a.Values) })
	if i := slices.IndexFunc(dimensions, dimension.IsVariants); i >= 0 && len(dimensions) > 1 {
		variants := dimensions[i]
		dimensions = slices.Insert(slices.Delete(dimensions, i, i+1), 1, variants)
	}
	return dimensions
}

// A facet is the part of a sweep that one panel shows, in which some paths are held still.
type facet struct {
	// start is the place of its first result.
	start int
	held  []study.Param
}

// facetsOf returns a facet for each combination of some dimensions' values.
func facetsOf(dimensions []dimension) []facet {
	facets := []facet{{}}
	for _, d := range dimensions {
		var more []facet
		for _, f := range facets {
			for i, v := range d.Values {
				held := append(slices.Clip(f.held), study.Param{Path: d.Path, Value: v})
				more = append(more, facet{f.start + i*d.stride, held})
			}
		}
		facets = more
	}
	return facets
}

// A sweepPlot is a sweep with two of its paths chosen for each panel to show.
type sweepPlot struct {
	*study.Report
	// down has no path and one value, if the sweep has only one path.
	across, down dimension
	facets       []facet
}

func (p sweepPlot) result(f facet, row, column int) *study.Result {
	return &p.Results[f.start+row*p.down.stride+column*p.across.stride]
}

// drawSweep puts the longest path across, the next as lines, and a panel for
// each combination of the rest. Too many lines become a heat map.
func drawSweep(c *chart.Chart, r *study.Report) {
	dimensions := dimensionsOf(r)
	if len(dimensions) == 1 {
		if _, names := places(dimensions[0].Values); names != nil || r.HasVariants() {
			drawCandidates(c, r) // words have no order for a line to follow
			return
		}
		dimensions = append(dimensions, dimension{Axis: study.Axis{Values: []string{""}}})
	}
	p := sweepPlot{Report: r, across: dimensions[0], down: dimensions[1]}
	p.facets = first(c, facetsOf(dimensions[2:]), mostPanels)
	if len(p.down.Values) > chart.MaxSeries {
		p.across, p.down = p.down, p.across // a label needs more width than height
		p.drawHeat(c)
	} else {
		p.drawLines(c)
	}
}

func (p sweepPlot) drawHeat(c *chart.Chart) {
	scale := heatScale(p.Report)
	c.Columns = min(len(p.facets), 2)
	c.LegendTitle = goalAxis(p.Goal)
	c.Legend = scale.Steps()
	for _, f := range p.facets {
		panel := chart.Heat{
			Title:   clean(p.ParamsLabel(f.held...)),
			X:       p.across.name,
			Y:       p.down.name,
			Rows:    cleaned(p.down.labels),
			Columns: cleaned(p.across.labels),
			Scale:   scale,
		}
		for row := range p.down.Values {
			for column := range p.across.Values {
				panel.Cells = append(panel.Cells, heatCell(p.result(f, row, column), p.Goal))
			}
		}
		c.Panels = append(c.Panels, panel)
	}
}

func (p sweepPlot) drawLines(c *chart.Chart) {
	c.Columns = columnsFor(len(p.facets))
	if p.down.Path != "" {
		c.LegendTitle = p.down.name
		for i, v := range p.down.labels {
			c.Legend = append(c.Legend, chart.SeriesKey(clean(v), i))
		}
	}
	xs, names := places(p.across.labels)
	blank := chart.Lines{X: p.across.name, Y: goalAxis(p.Goal), Names: names, Scale: goalScale(p.Report)}
	for _, f := range p.facets {
		panel := blank
		panel.Title = clean(p.ParamsLabel(f.held...))
		for row := range p.down.Values {
			goalAt := func(column int) *study.Figure { return p.result(f, row, column).Figure(p.Goal.Name) }
			panel.Series = append(panel.Series, line(chart.SeriesKey("", row), xs, goalAt))
		}
		c.Panels = append(c.Panels, panel)
	}
}
