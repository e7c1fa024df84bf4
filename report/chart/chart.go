// Package chart draws figures with gonum/plot, in one colour-blind-safe theme.
// It knows numbers and labels, and nothing of scenarios.
package chart

import (
	"image/color"
	"math"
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
)

// A layout is a chart with its text broken into lines and its parts measured.
type layout struct {
	*Chart
	title, subtitle []string
	// keys holds each legend entry's offset from the legend's top left.
	keys                     []vg.Point
	legend                   vg.Length
	rows                     []vg.Length
	columns                  int
	width, total, panelWidth vg.Length
}

func (c *Chart) layOut() *layout {
	width, columns := fullWidth, max(c.Columns, 1)
	if c.Narrow {
		width, columns = narrowWidth, 1
	}
	inner := width - 2*edge
	l := &layout{Chart: c, width: width, columns: columns, title: wrap(c.Title, titleText, inner), subtitle: wrap(c.Subtitle, bodyText, inner)}
	at := vg.Point{}
	if c.LegendTitle != "" {
		at.X = smallText.Width(c.LegendTitle) + 8
	}
	for _, key := range c.Legend {
		width := 30 + smallText.Width(key.Name)
		if at.X > 0 && at.X+width > inner {
			at = vg.Point{Y: at.Y + 14}
		}
		l.keys, l.legend = append(l.keys, at), at.Y+20
		at.X += width
	}
	l.panelWidth = (inner - gap*vg.Length(columns-1)) / vg.Length(columns)
	l.total = 2*edge + 18*vg.Length(len(l.title)) + 14*vg.Length(len(l.subtitle)) + l.legend
	for i, p := range c.Panels {
		if i%columns == 0 {
			l.rows = append(l.rows, 0)
		}
		l.rows[i/columns] = max(l.rows[i/columns], p.height(l.panelWidth))
	}
	for _, height := range l.rows {
		l.total += height + gap
	}
	return l
}

func (l *layout) draw(c draw.Canvas) error {
	c.FillPolygon(color.White, corners(c.Min, c.Max))
	at := vg.Point{X: edge, Y: l.total - edge}
	for _, line := range l.title {
		c.FillText(aligned(titleText, draw.XLeft, draw.YTop), at, line)
		at.Y -= 18
	}
	for _, line := range l.subtitle {
		c.FillText(aligned(bodyText, draw.XLeft, draw.YTop), at, line)
		at.Y -= 14
	}
	l.drawLegend(c, vg.Point{X: edge, Y: at.Y - 13})
	at.Y -= l.legend + gap/2
	columns := l.columns
	for i, panel := range l.Panels {
		p, err := panel.plot(l.panelWidth)
		if err != nil {
			return err
		}
		left, height := edge+vg.Length(i%columns)*(l.panelWidth+gap), l.rows[i/columns]
		p.Draw(draw.Canvas{Canvas: c.Canvas, Rectangle: vg.Rectangle{Min: vg.Point{X: left, Y: at.Y - height}, Max: vg.Point{X: left + l.panelWidth, Y: at.Y}}})
		if i%columns == columns-1 {
			at.Y -= height + gap
		}
	}
	c.FillText(aligned(faintText, draw.XRight, draw.YBottom), vg.Point{X: l.width - edge, Y: edge / 2}, l.Footer)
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
			c.DrawGlyph(draw.GlyphStyle{Color: key.Color, Radius: markerRadius, Shape: key.Shape}, at.Add(vg.Point{X: 7}))
		}
		c.FillText(label, at.Add(vg.Point{X: 18}), key.Name)
	}
}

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
		runes = runes[:min(len(runes)-1, int(math.Ceil(float64(len(runes))*float64(width/style.Width(s)))))]
		s = string(runes) + "…"
	}
	return s
}
