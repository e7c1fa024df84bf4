package chart

import (
	"image/color"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Bars is a panel of named rows, each with bars that start from 0.
type Bars struct {
	Title, Axis string
	Rows        []Row
	Scale       Scale
}

// A Row has its bars drawn one over another or, if Split, one under another.
type Row struct {
	Name  string
	Bars  []Bar
	Split bool
}

// A Bar is a value with its interval, and the text at its end.
type Bar struct {
	Value, Low, High float64
	Text             string
	Color            color.Color
}

func (b Bars) names(width vg.Length) (names []string, rowHeight vg.Length) {
	const mostLines = 4
	rowHeight, width = 19, width*0.46
	for _, row := range b.Rows {
		lines := wrap(row.Name, smallText, width)
		if len(lines) > mostLines {
			lines = append(lines[:mostLines-1], shorten(strings.Join(lines[mostLines-1:], " "), smallText, width))
		}
		names, rowHeight = append(names, strings.Join(lines, "\n")), max(rowHeight, 11*vg.Length(len(lines))+7)
		if row.Split {
			rowHeight = max(rowHeight, 26)
		}
	}
	return names, rowHeight
}

func (b Bars) height(width vg.Length) vg.Length {
	_, rowHeight := b.names(width)
	return rowHeight*vg.Length(len(b.Rows)) + 50
}

func (b Bars) plot(width vg.Length) (*plot.Plot, error) {
	p := newPlot(b.Title, b.Axis, "", width)
	for _, row := range b.Rows {
		for _, bar := range row.Bars {
			b.Scale.Cover(bar.Low, bar.High)
		}
	}
	p.Add(grid(false), painter(b.paint))
	b.Scale.apply(&p.X, int(width/85), true)
	// The text at a bar's end needs room beyond it.
	room := (p.X.Max - p.X.Min) * 85 / float64(width)
	p.X.Max = max(p.X.Max, b.Scale.Max+room)
	if b.Scale.Min < 0 {
		p.X.Min = min(p.X.Min, b.Scale.Min-room)
	}
	names, rowHeight := b.names(width)
	name(&p.Y, names, rowHeight*vg.Length(len(names)), false)
	return p, nil
}

func (b Bars) paint(c draw.Canvas, at func(x, y float64) vg.Point) {
	for i, row := range b.Rows {
		for k, bar := range row.Bars {
			y, half := float64(len(b.Rows)-1-i), vg.Length(6.5)
			middle := at(0, y).Y
			if row.Split {
				half, middle = 5, middle+5-10*vg.Length(k)
			}
			point := func(x float64, up vg.Length) vg.Point { return vg.Point{X: at(x, y).X, Y: middle + up} }
			c.FillPolygon(bar.Color, corners(point(0, -half), point(bar.Value, half)))
			if point(bar.High, 0).X-point(bar.Low, 0).X > 2 {
				c.StrokeLines(draw.LineStyle{Color: ink, Width: 0.8}, []vg.Point{point(bar.Low, 0), point(bar.High, 0)},
					[]vg.Point{point(bar.Low, -2.5), point(bar.Low, 2.5)}, []vg.Point{point(bar.High, -2.5), point(bar.High, 2.5)})
			}
			if bar.Value < 0 {
				c.FillText(aligned(smallText, draw.XRight, draw.YCenter), point(bar.Low, 0).Sub(vg.Point{X: 4}), bar.Text)
			} else {
				c.FillText(aligned(smallText, draw.XLeft, draw.YCenter), point(bar.High, 0).Add(vg.Point{X: 4}), bar.Text)
			}
		}
	}
	c.StrokeLine2(draw.LineStyle{Color: grey, Width: 0.7}, at(0, 0).X, c.Min.Y, at(0, 0).X, c.Max.Y)
}

// A Histogram is a panel of upright bars side by side.
type Histogram struct {
	Title, Axis string
	Names       []string
	Shares      []float64
}

func (h Histogram) height(width vg.Length) vg.Length { return 110 + width/8 }

func (h Histogram) plot(width vg.Length) (*plot.Plot, error) {
	p := newPlot(h.Title, h.Axis, "", width)
	scale := Scale{Percent: true}
	scale.Cover(h.Shares...)
	p.Add(grid(true), painter(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		for i, share := range h.Shares {
			c.FillPolygon(Good, corners(at(float64(i)-0.42, 0), at(float64(i)+0.42, share)))
		}
	}))
	scale.apply(&p.Y, 5, true)
	name(&p.X, h.Names, width-40, true)
	return p, nil
}
