package chart

import (
	"fmt"
	"image/color"
	"io"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Formats lists the file types that a chart can be written as.
var Formats = []string{"svg", "png", "pdf"}

// Write draws the chart in one of the Formats.
func (c *Chart) Write(w io.Writer, format string) error {
	l := c.layOut()
	switch format {
	case "svg":
		return l.writeSVG(w)
	case "png", "pdf":
		return l.writeOutlined(w, format)
	}
	return fmt.Errorf("a plot is a .svg, .png or .pdf file, not .%s", format)
}

func (l *layout) writeSVG(w io.Writer) error {
	canvas := vgsvg.New(l.width, l.height)
	measured := &measuring{Canvas: canvas}
	surface := draw.New(canvas)
	surface.Canvas = measured
	if err := l.draw(surface); err != nil {
		return err
	}
	var out strings.Builder
	if _, err := canvas.WriteTo(&out); err != nil {
		return err
	}
	// Arial has the same widths, and few machines have Liberation.
	const family = "font-family:Liberation Sans"
	svg := strings.ReplaceAll(out.String(), family, family+",Arial,Helvetica,sans-serif")
	_, err := io.WriteString(w, withTextLengths(svg, measured.widths))
	return err
}

// measuring notes the width of each text that is drawn.
type measuring struct {
	vg.Canvas
	widths    []vg.Length
	invisible bool
}

func (m *measuring) SetColor(c color.Color) {
	m.invisible = c == color.Transparent
	m.Canvas.SetColor(c)
}

// Stroke leaves out invisible lines, whose colour the SVG canvas would write as 0 divided by 0.
func (m *measuring) Stroke(path vg.Path) {
	if !m.invisible {
		m.Canvas.Stroke(path)
	}
}

func (m *measuring) FillString(face font.Face, at vg.Point, text string) {
	m.widths = append(m.widths, face.Width(text))
	m.Canvas.FillString(face, at, text)
}

// withTextLengths gives each text of an SVG the width that the layout left for it,
// so that a viewer which falls back on a wider font fits that into the same room.
func withTextLengths(svg string, widths []vg.Length) string {
	const tag = "<text " // a < within a text is escaped
	pieces := strings.Split(svg, tag)
	for i, width := range widths {
		pieces[i+1] = fmt.Sprintf(`textLength="%.2f" lengthAdjust="spacingAndGlyphs" %s`, width, pieces[i+1])
	}
	return strings.Join(pieces, tag)
}
