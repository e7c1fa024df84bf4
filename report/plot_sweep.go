package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// places returns where an axis's values stand, and their names if they are not all numbers.
func places(values []string) (xs []float64, names []string) {
	for _, v := range values {
		x, err := strconv.ParseFloat(study.Param{Value: v}.Plain(), 64)
		if xs = append(xs, x); err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			xs = xs[:0]
			for i, v := range values {
				xs, names = append(xs, float64(i)), append(names, clean(v))
			}
			break
		}
	}
	return xs, names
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
		scale.Min, scale.Max = low.Figure(r.Goal.Name).Value, high.Figure(r.Goal.Name).Value
	}
	if scale.Percent && scale.Max-scale.Min > 0.1 {
		scale.Min, scale.Max = math.Floor(scale.Min*20)/20, math.Ceil(scale.Max*20)/20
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

// drawSweep puts the longest path across, the next as lines, and a panel for
// each combination of the rest. Too many lines become a heat map.
func drawSweep(c *chart.Chart, r *study.Report) {
	type dimension struct {
		study.Axis
		stride int
	}
	dimensions, stride := make([]dimension, len(r.Axes)), 1
	for i, a := range slices.Backward(r.Axes) {
		dimensions[i], stride = dimension{a, stride}, stride*len(a.Values)
	}
	slices.SortStableFunc(dimensions, func(a, b dimension) int { return len(b.Values) - len(a.Values) })
	across, down := dimensions[0], dimension{Axis: study.Axis{Values: []string{""}}}
	if len(dimensions) > 1 {
		down = dimensions[1]
	}
	heat := len(down.Values) > chart.MaxSeries
	if heat {
		across, down = down, across // a label needs more width than height
	}
	// A facet is the first cell of a panel, and its title.
	type facet struct {
		cell  int
		title []string
	}
	facets := []facet{{}}
	for _, d := range dimensions[min(2, len(dimensions)):] {
		var more []facet
		for _, f := range facets {
			for i, v := range d.Values {
				more = append(more, facet{f.cell + i*d.stride, append(slices.Clip(f.title), shortPath(d.Path)+" = "+v)})
			}
		}
		facets = more
	}
	facets = first(c, facets, mostPanels)
	xs, names := places(across.Values)
	if names != nil && len(dimensions) == 1 {
		drawCandidates(c, r) // words have no order for a line to follow
		return
	}
	scale := goalScale(r)
	c.Columns, c.LegendTitle = columnsFor(len(facets)), clean(shortPath(down.Path))
	for i := 0; i < len(down.Values) && down.Path != ""; i++ {
		c.Legend = append(c.Legend, chart.SeriesKey(clean(down.Values[i]), i))
	}
	if heat {
		scale = heatScale(r)
		c.Columns, c.LegendTitle, c.Legend = min(c.Columns, 2), goalAxis(r.Goal), scale.Steps()
	}
	for _, f := range facets {
		at := func(row, i int) *study.Result { return &r.Results[f.cell+row*down.stride+i*across.stride] }
		title, x := clean(strings.Join(f.title, ", ")), clean(shortPath(across.Path))
		if heat {
			cells := chart.Heat{Title: title, X: x, Y: clean(shortPath(down.Path)), Rows: cleaned(down.Values), Columns: cleaned(across.Values), Scale: scale}
			for row := range down.Values {
				for i := range across.Values {
					cells.Cells = append(cells.Cells, heatCell(at(row, i), r.Goal))
				}
			}
			c.Panels = append(c.Panels, cells)
			continue
		}
		lines := chart.Lines{Title: title, X: x, Y: goalAxis(r.Goal), Names: names, Scale: scale}
		for row := range down.Values {
			lines.Series = append(lines.Series, line(chart.SeriesKey("", row), xs, func(i int) *study.Figure { return at(row, i).Figure(r.Goal.Name) }))
		}
		c.Panels = append(c.Panels, lines)
	}
}

func cleaned(texts []string) []string {
	all := make([]string, len(texts))
	for i, s := range texts {
		all[i] = clean(s)
	}
	return all
}
