// Package chart draws figures with gonum/plot, in one colour-blind-safe theme.
// It knows numbers and labels, and nothing of scenarios.
package chart

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Chart is a titled grid of panels.
type Chart struct {
	// Title and Subtitle head it, and Footer says how it was made. Any may be empty.
	Title, Subtitle, Footer string
	Legend                  []Key
	// LegendTitle says what the keys are values of.
	LegendTitle string
	Panels      []Panel
	// Columns is how many panels stand side by side: 1 if 0.
	Columns int
	// Narrow draws it for a phone, with one panel under another.
	Narrow bool
}

// A Key is one entry of a legend.
type Key struct {
	Name  string
	Color color.Color
	// Shape is the series' marker, or nil for a swatch.
	Shape draw.GlyphDrawer
}

func (k Key) marker() draw.GlyphStyle {
	return draw.GlyphStyle{Color: k.Color, Radius: markerRadius, Shape: k.Shape}
}

// A Panel is one plot of a chart.
type Panel interface {
	plot(width vg.Length) (*plot.Plot, error)
	height(width vg.Length) vg.Length
}

// Sizes, in points.
const (
	fullWidth   vg.Length = 560
	narrowWidth vg.Length = 330
	edge        vg.Length = 16
	gap         vg.Length = 14
	titleLine   vg.Length = 18
	textLine    vg.Length = 14
)

// A layout is a chart with its text broken into lines and its parts measured.
type layout struct {
	*Chart
	title, subtitle []string
	// keys holds each legend entry's offset from the legend's top left.
	keys                      []vg.Point
	legendHeight              vg.Length
	rowHeights                []vg.Length
	columns                   int
	width, height, panelWidth vg.Length
}

func (c *Chart) layOut() *layout {
	l := &layout{Chart: c, width: fullWidth, columns: max(c.Columns, 1)}
	if c.Narrow {
		l.width = narrowWidth
		l.columns = 1
	}
	inner := l.width - 2*edge
	l.title = wrap(c.Title, titleText, inner)
	l.subtitle = wrap(c.Subtitle, bodyText, inner)
	l.placeKeys(inner)
	l.panelWidth = (inner - gap*vg.Length(l.columns-1)) / vg.Length(l.columns)
	l.height = 2*edge + titleLine*vg.Length(len(l.title)) + textLine*vg.Length(len(l.subtitle)) + l.legendHeight
	for row := range slices.Chunk(c.Panels, l.columns) {
		var tallest vg.Length
		for _, panel := range row {
			tallest = max(tallest, panel.height(l.panelWidth))
		}
		l.rowHeights = append(l.rowHeights, tallest)
		l.height += tallest + gap
	}
	return l
}

// placeKeys sets the legend's entries side by side, on as many lines as they need.
func (l *layout) placeKeys(room vg.Length) {
	var at vg.Point
	if l.LegendTitle != "" {
		at.X = smallText.Width(l.LegendTitle) + 8
	}
	for _, key := range l.Legend {
		width := 30 + smallText.Width(key.Name)
		if at.X > 0 && at.X+width > room {
			at = vg.Point{Y: at.Y + textLine}
		}
		l.keys = append(l.keys, at)
		l.legendHeight = at.Y + 20
		at.X += width
	}
}

func (l *layout) draw(c draw.Canvas) error {
	c.FillPolygon(color.White, corners(c.Min, c.Max))
	at := vg.Point{X: edge, Y: l.height - edge}
	for _, line := range l.title {
		c.FillText(aligned(titleText, draw.XLeft, draw.YTop), at, line)
		at.Y -= titleLine
	}
	for _, line := range l.subtitle {
		c.FillText(aligned(bodyText, draw.XLeft, draw.YTop), at, line)
		at.Y -= textLine
	}
	l.drawLegend(c, vg.Point{X: edge, Y: at.Y - 13})
	at.Y -= l.legendHeight + gap/2
	if err := l.drawPanels(c, at.Y); err != nil {
		return err
	}
	c.FillText(aligned(faintText, draw.XRight, draw.YBottom), vg.Point{X: l.width - edge, Y: edge / 2}, l.Footer)
	return nil
}

func (l *layout) drawPanels(c draw.Canvas, top vg.Length) error {
	for i, panel := range l.Panels {
		p, err := panel.plot(l.panelWidth)
		if err != nil {
			return err
		}
		row, column := i/l.columns, i%l.columns
		left := edge + vg.Length(column)*(l.panelWidth+gap)
		box := vg.Rectangle{
			Min: vg.Point{X: left, Y: top - l.rowHeights[row]},
			Max: vg.Point{X: left + l.panelWidth, Y: top},
		}
		p.Draw(draw.Canvas{Canvas: c.Canvas, Rectangle: box})
		if column == l.columns-1 {
			top -= l.rowHeights[row] + gap
		}
	}
	return nil
}

func (l *layout) drawLegend(c draw.Canvas, origin vg.Point) {
	label := aligned(smallText, draw.XLeft, draw.YCenter)
	if len(l.Legend) > 0 {
		c.FillText(label, origin, l.LegendTitle)
	}
	for i, key := range l.Legend {
		at := vg.Point{X: origin.X + l.keys[i].X, Y: origin.Y - l.keys[i].Y}
		if key.Shape == nil {
			c.FillPolygon(key.Color, corners(at.Add(vg.Point{X: 4, Y: -4}), at.Add(vg.Point{X: 14, Y: 4})))
		} else {
			c.StrokeLine2(draw.LineStyle{Color: key.Color, Width: lineWidth}, at.X, at.Y, at.X+14, at.Y)
			c.DrawGlyph(key.marker(), at.Add(vg.Point{X: 7}))
		}
		c.FillText(label, at.Add(vg.Point{X: 18}), key.Name)
	}
}

// corners returns the rectangle that has two opposite corners.
func corners(a, b vg.Point) []vg.Point {
	return []vg.Point{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}}
}

// wrap breaks text into lines that fit a width.
func wrap(s string, style draw.TextStyle, width vg.Length) []string {
	var lines []string
	for word := range strings.FieldsSeq(s) {
		if last := len(lines) - 1; last >= 0 && style.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, shorten(word, style, width))
		}
	}
	return lines
}

// shorten cuts text to a width, with an ellipsis.
func shorten(s string, style draw.TextStyle, width vg.Length) string {
	runes := []rune(s)
	for style.Width(s) > width && len(runes) > 1 {
		// Guess from the proportion how many letters fit, but always drop one.
		fit := int(math.Ceil(float64(len(runes)) * float64(width/style.Width(s))))
		runes = runes[:min(fit, len(runes)-1)]
		s = string(runes) + "…"
	}
	return s
}
