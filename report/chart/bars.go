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
	// Heading is for a row with nothing else in it, which heads those below.
	Heading string
}

// A Bar is a value with its interval, and the text at its end.
type Bar struct {
	Value, Low, High float64
	Text             string
	Color            color.Color
}

// names returns the rows' names, wrapped, and the height that the tallest row needs.
func (b Bars) names(width vg.Length) (names []string, rowHeight vg.Length) {
	const mostLines = 4
	room := width * 0.46
	rowHeight = 19
	for _, row := range b.Rows {
		lines := wrap(row.Name, smallText, room)
		if len(lines) > mostLines {
			rest := strings.Join(lines[mostLines-1:], " ")
			lines = append(lines[:mostLines-1], shorten(rest, smallText, room))
		}
		names = append(names, strings.Join(lines, "\n"))
		rowHeight = max(rowHeight, 11*vg.Length(len(lines))+7)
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
	p.Add(verticalGrid(), painter(b.paint))
	b.Scale.applyToTicks(&p.X, int(width/85))
	// The text at a bar's end needs room beyond it.
	room := (p.X.Max - p.X.Min) * 85 / float64(width)
	p.X.Max = max(p.X.Max, b.Scale.Max+room)
	if b.Scale.Min < 0 {
		p.X.Min = min(p.X.Min, b.Scale.Min-room)
	}
	names, rowHeight := b.names(width)
	nameRows(&p.Y, names, rowHeight*vg.Length(len(names)))
	return p, nil
}

func (b Bars) paint(c draw.Canvas, at transform) {
	const thickness, splitThickness vg.Length = 13, 10
	for i, row := range b.Rows {
		middle := at(0, float64(len(b.Rows)-1-i)).Y
		for k, bar := range row.Bars {
			if row.Split {
				bar.paint(c, at, middle+splitThickness/2-splitThickness*vg.Length(k), splitThickness)
			} else {
				bar.paint(c, at, middle, thickness)
			}
		}
	}
	zero := at(0, 0).X
	c.StrokeLine2(draw.LineStyle{Color: grey, Width: 0.7}, zero, c.Min.Y, zero, c.Max.Y)
	for i, row := range b.Rows {
		if row.Heading != "" {
			paintHeading(c, row.Heading, at(0, float64(len(b.Rows)-1-i)).Y)
		}
	}
}

// paintHeading draws a band across the panel, at the height middle.
func paintHeading(c draw.Canvas, heading string, middle vg.Length) {
	const halfHeight = 7
	left := vg.Point{X: c.Min.X, Y: middle - halfHeight}
	c.FillPolygon(faint, corners(left, vg.Point{X: c.Max.X, Y: middle + halfHeight}))
	c.FillText(aligned(panelText, draw.XLeft, draw.YCenter), vg.Point{X: c.Min.X + 4, Y: middle}, heading)
}

// paint draws the bar at the height middle, with its interval if that is wide enough to see.
func (b Bar) paint(c draw.Canvas, at transform, middle, thickness vg.Length) {
	point := func(x float64, up vg.Length) vg.Point { return vg.Point{X: at(x, 0).X, Y: middle + up} }
	c.FillPolygon(b.Color, corners(point(0, -thickness/2), point(b.Value, thickness/2)))
	low, high := point(b.Low, 0), point(b.High, 0)
	if high.X-low.X > 2 {
		lowCap := []vg.Point{point(b.Low, -2.5), point(b.Low, 2.5)}
		highCap := []vg.Point{point(b.High, -2.5), point(b.High, 2.5)}
		c.StrokeLines(draw.LineStyle{Color: ink, Width: 0.8}, []vg.Point{low, high}, lowCap, highCap)
	}
	space := vg.Point{X: 4}
	if b.Value < 0 {
		c.FillText(aligned(smallText, draw.XRight, draw.YCenter), low.Sub(space), b.Text)
	} else {
		c.FillText(aligned(smallText, draw.XLeft, draw.YCenter), high.Add(space), b.Text)
	}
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
	p.Add(horizontalGrid(), painter(h.paint))
	scale.applyToTicks(&p.Y, 5)
	nameColumns(&p.X, h.Names, width-40)
	return p, nil
}

func (h Histogram) paint(c draw.Canvas, at transform) {
	const halfWidth = 0.42
	for i, share := range h.Shares {
		x := float64(i)
		c.FillPolygon(Good, corners(at(x-halfWidth, 0), at(x+halfWidth, share)))
	}
}
