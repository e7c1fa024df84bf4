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

func (l Lines) height(width vg.Length) vg.Length { return 185 + width/5 }

func (l Lines) plot(width vg.Length) (*plot.Plot, error) {
	p := newPlot(l.Title, l.X, l.Y, width)
	p.Add(painter(l.paintBands), grid(true))
	across := Scale{Min: math.Inf(1), Max: math.Inf(-1), Whole: true}
	for _, s := range l.Series {
		for _, point := range s.Points {
			if across.Cover(point.X); !math.IsNaN(point.Y) {
				l.Scale.Cover(point.Low, point.High)
			}
			across.Whole = across.Whole && point.X == math.Trunc(point.X)
		}
		for run := range runs(s.Points) {
			plotters, err := s.plotters(run, l.Names == nil)
			if err != nil {
				return nil, err
			}
			p.Add(plotters...)
		}
	}
	for _, g := range l.Guides {
		if !g.Upright {
			l.Scale.Cover(g.From, g.To)
		}
	}
	p.Add(painter(l.paintMarks))
	l.Scale.apply(&p.Y, 6, true)
	if l.Names != nil {
		name(&p.X, l.Names, width-50, true)
		return p, nil
	}
	across.apply(&p.X, max(int(width/48), 8), false)
	margin := (p.X.Max - p.X.Min) * 0.03
	p.X.Min, p.X.Max = p.X.Min-margin, p.X.Max+margin
	return p, nil
}

// runs yields the stretches of points between gaps.
func runs(points []Point) func(func([]Point) bool) {
	return func(yield func([]Point) bool) {
		for len(points) > 0 {
			end := slices.IndexFunc(points, func(p Point) bool { return math.IsNaN(p.Y) })
			if end < 0 {
				end = len(points)
			}
			if end > 0 && !yield(points[:end]) {
				return
			}
			points = points[min(end+1, len(points)):]
		}
	}
}

func (s Series) plotters(run []Point, joined bool) ([]plot.Plotter, error) {
	var middle, outline plotter.XYs
	var errors plotter.YErrors
	for _, p := range run {
		middle, outline = append(middle, plotter.XY{X: p.X, Y: p.Y}), append(outline, plotter.XY{X: p.X, Y: p.High})
		errors = append(errors, struct{ Low, High float64 }{p.Y - p.Low, p.High - p.Y})
	}
	if s.Ribbon {
		for _, p := range slices.Backward(run) {
			outline = append(outline, plotter.XY{X: p.X, Y: p.Low})
		}
		ribbon, err := plotter.NewPolygon(outline)
		if err != nil {
			return nil, err
		}
		ribbon.Color, ribbon.LineStyle = s.Color, draw.LineStyle{Color: color.Transparent}
		return []plot.Plotter{ribbon}, nil
	}
	var all []plot.Plotter
	if joined {
		all = append(all, &plotter.Line{XYs: middle, LineStyle: draw.LineStyle{Color: s.Color, Width: lineWidth}})
	}
	if slices.ContainsFunc(run, func(p Point) bool { return p.Low < p.High }) {
		all = append(all, &plotter.YErrorBars{XYs: middle, YErrors: errors, LineStyle: draw.LineStyle{Color: s.Color, Width: 0.8}, CapWidth: 7})
	}
	const mostMarkers = 40
	if s.Shape != nil && (len(s.Points) <= mostMarkers || len(run) == 1 || !joined) {
		all = append(all, &plotter.Scatter{XYs: middle, GlyphStyle: draw.GlyphStyle{Color: s.Color, Radius: markerRadius, Shape: s.Shape}})
	}
	return all, nil
}

func (l Lines) paintBands(c draw.Canvas, at func(x, y float64) vg.Point) {
	for _, g := range l.Guides {
		if !g.Upright && g.From < g.To {
			c.FillPolygon(Tint(palette[2], 0.1), corners(vg.Point{X: c.Min.X, Y: at(0, g.From).Y}, vg.Point{X: c.Max.X, Y: at(0, g.To).Y}))
		}
	}
}

func (l Lines) paintMarks(c draw.Canvas, at func(x, y float64) vg.Point) {
	dashed := draw.LineStyle{Color: grey, Width: 0.7, Dashes: []vg.Length{3, 3}}
	for _, g := range l.Guides {
		x, y := at(g.From, 0).X, at(0, g.To).Y
		switch {
		case g.Upright && c.ContainsX(x):
			c.StrokeLine2(dashed, x, c.Min.Y, x, c.Max.Y)
			c.FillText(aligned(faintText, draw.XLeft, draw.YBottom), vg.Point{X: x + 3, Y: c.Min.Y + 2}, g.Name)
		case g.Upright:
		default:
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
