package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lines is a panel of series over one axis.
type Lines struct {
	Title, X, Y string
	// Names labels the places 0, 1, 2… of an axis that is not numbers. Its points are not joined.
	Names  []string
	Series []Series
	Scale  Scale
	Guides []Guide
	// Ring marks one point.
	Ring *Point
	// Small makes it lower, for one of many panels.
	Small bool
}

// A Series is one line. A point that is NaN breaks it.
type Series struct {
	Key
	Points []Point
	// Ribbon draws only the stretch from Low to High, as a fan chart does.
	Ribbon bool
}

// A Point is a value with its interval.
type Point struct{ X, Y, Low, High float64 }

// A Guide is a labelled stretch of the values or, if Upright, of the other axis. It may be a line.
type Guide struct {
	Name     string
	From, To float64
	Upright  bool
}

func (l Lines) height(width vg.Length) vg.Length {
	if l.Small {
		return 110 + width/5
	}
	return 185 + width/5
}

func (l Lines) plot(width vg.Length) (*plot.Plot, error) {
	p := newPlot(l.Title, l.X, l.Y, width)
	p.Add(painter(l.paintBands), horizontalGrid())
	for _, s := range l.Series {
		for _, run := range runs(s.Points) {
			plotters, err := s.plotters(run, l.Names == nil)
			if err != nil {
				return nil, err
			}
			p.Add(plotters...)
		}
	}
	p.Add(painter(l.paintMarks))
	across, up := l.scales()
	up.applyToTicks(&p.Y, 6)
	if l.Names != nil {
		nameColumns(&p.X, l.Names, width-50)
		return p, nil
	}
	across.apply(&p.X, max(int(width/48), 8))
	margin := (p.X.Max - p.X.Min) * 0.03
	p.X.Min -= margin
	p.X.Max += margin
	return p, nil
}

// scales returns the ranges that hold all the points and guides.
func (l Lines) scales() (across, up Scale) {
	across = Scale{Min: math.Inf(1), Max: math.Inf(-1), Whole: true}
	up = l.Scale
	for _, s := range l.Series {
		for _, point := range s.Points {
			across.Cover(point.X)
			if point.X != math.Trunc(point.X) {
				across.Whole = false
			}
			if !math.IsNaN(point.Y) {
				up.Cover(point.Low, point.High)
			}
		}
	}
	for _, g := range l.Guides {
		if !g.Upright {
			up.Cover(g.From, g.To)
		}
	}
	return across, up
}

// runs returns the stretches of points between gaps.
func runs(points []Point) [][]Point {
	var all [][]Point
	afterGap := true
	for _, p := range points {
		switch {
		case math.IsNaN(p.Y):
			afterGap = true
		case afterGap:
			all = append(all, []Point{p})
			afterGap = false
		default:
			last := len(all) - 1
			all[last] = append(all[last], p)
		}
	}
	return all
}

// plotters returns what draws one run of the series: a ribbon, or else a line, error bars and markers.
func (s Series) plotters(run []Point, joined bool) ([]plot.Plotter, error) {
	const mostMarkers = 40
	if s.Ribbon {
		return s.ribbon(run)
	}
	var middle plotter.XYs
	var errors plotter.YErrors
	for _, p := range run {
		middle = append(middle, plotter.XY{X: p.X, Y: p.Y})
		errors = append(errors, struct{ Low, High float64 }{p.Y - p.Low, p.High - p.Y})
	}
	var all []plot.Plotter
	if joined {
		all = append(all, &plotter.Line{XYs: middle, LineStyle: draw.LineStyle{Color: s.Color, Width: lineWidth}})
	}
	if slices.ContainsFunc(run, func(p Point) bool { return p.Low < p.High }) {
		thin := draw.LineStyle{Color: s.Color, Width: 0.8}
		all = append(all, &plotter.YErrorBars{XYs: middle, YErrors: errors, LineStyle: thin, CapWidth: 7})
	}
	// Many markers crowd a line, but a point with no line needs its own.
	if s.Shape != nil && (len(s.Points) <= mostMarkers || len(run) == 1 || !joined) {
		all = append(all, &plotter.Scatter{XYs: middle, GlyphStyle: s.marker()})
	}
	return all, nil
}

// ribbon fills the outline that goes out along the highs and back along the lows.
func (s Series) ribbon(run []Point) ([]plot.Plotter, error) {
	var outline plotter.XYs
	for _, p := range run {
		outline = append(outline, plotter.XY{X: p.X, Y: p.High})
	}
	for _, p := range slices.Backward(run) {
		outline = append(outline, plotter.XY{X: p.X, Y: p.Low})
	}
	polygon, err := plotter.NewPolygon(outline)
	if err != nil {
		return nil, err
	}
	polygon.Color = s.Color
	polygon.LineStyle = draw.LineStyle{Color: color.Transparent}
	return []plot.Plotter{polygon}, nil
}

// paintBands shades the guides that are stretches of the values. They lie under the lines.
func (l Lines) paintBands(c draw.Canvas, at transform) {
	for _, g := range l.Guides {
		if !g.Upright && g.From < g.To {
			bottomLeft := vg.Point{X: c.Min.X, Y: at(0, g.From).Y}
			topRight := vg.Point{X: c.Max.X, Y: at(0, g.To).Y}
			c.FillPolygon(Tint(palette[2], 0.1), corners(bottomLeft, topRight))
		}
	}
}

// paintMarks draws what lies over the lines: dashed guides, the guides' names and the ring.
func (l Lines) paintMarks(c draw.Canvas, at transform) {
	dashed := draw.LineStyle{Color: grey, Width: 0.7, Dashes: []vg.Length{3, 3}}
	for _, g := range l.Guides {
		x, y := at(g.From, 0).X, at(0, g.To).Y
		switch {
		case g.Upright && c.ContainsX(x):
			c.StrokeLine2(dashed, x, c.Min.Y, x, c.Max.Y)
			c.FillText(aligned(faintText, draw.XLeft, draw.YBottom), vg.Point{X: x + 3, Y: c.Min.Y + 2}, g.Name)
		case !g.Upright:
			if g.From == g.To {
				c.StrokeLine2(dashed, c.Min.X, y, c.Max.X, y)
			}
			c.FillText(aligned(faintText, draw.XLeft, draw.YTop), vg.Point{X: c.Min.X + 2, Y: y - 2}, g.Name)
		}
	}
	if l.Ring != nil {
		draw.RingGlyph{}.DrawGlyph(&c, draw.GlyphStyle{Color: Bad, Radius: 7}, at(l.Ring.X, l.Ring.Y))
	}
}
