package chart

import (
	"bytes"
	"fmt"
	"io"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Formats lists the file types that a chart can be written as.
var Formats = []string{"svg", "png", "pdf"}

const dpi = 192

// Write draws the chart in one of the Formats.
func (c *Chart) Write(w io.Writer, format string) error {
	l := c.layOut()
	var canvas vg.CanvasWriterTo
	switch format {
	case "svg":
		canvas = vgsvg.New(l.width, l.total)
	case "png":
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(l.width, l.total), vgimg.UseDPI(dpi))}
	case "pdf":
		canvas = vgpdf.New(l.width, l.total)
	default:
		return fmt.Errorf("a plot is a .svg, .png or .pdf file, not .%s", format)
	}
	surface, letters := draw.New(canvas), &lettering{Canvas: canvas}
	if format != "svg" {
		surface.Canvas = letters
	}
	if err := l.draw(surface); err != nil {
		return err
	}
	if letters.missing != 0 {
		return fmt.Errorf("the font of .%s plots has no %q; write the plot as .svg, which uses your own fonts", format, letters.missing)
	}
	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		return err
	}
	data := out.Bytes()
	if format == "svg" {
		// Arial has the same widths, and few machines have Liberation.
		data = bytes.ReplaceAll(data, []byte("font-family:Liberation Sans"), []byte("font-family:Liberation Sans,Arial,Helvetica,sans-serif"))
	}
	_, err := w.Write(data)
	return err
}

// lettering draws text as outlines. The PDF canvas would garble anything past
// ASCII, and the PNG canvas would silently drop what the font lacks.
type lettering struct {
	vg.Canvas
	buffer  sfnt.Buffer
	missing rune
}

func (l *lettering) FillString(face font.Face, at vg.Point, text string) {
	em := fixed.Int26_6(face.Face.UnitsPerEm())
	scale := face.Font.Size / vg.Length(em)
	for _, r := range text {
		index, _ := face.Face.GlyphIndex(&l.buffer, r) // an error gives 0, as for a missing letter
		segments, err := face.Face.LoadGlyph(&l.buffer, index, em, nil)
		if index == 0 || err != nil {
			l.missing = r
			continue
		}
		var path vg.Path
		for _, s := range segments {
			point := func(i int) vg.Point {
				return vg.Point{X: at.X + vg.Length(s.Args[i].X)*scale, Y: at.Y - vg.Length(s.Args[i].Y)*scale}
			}
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(point(0))
			case sfnt.SegmentOpLineTo:
				path.Line(point(0))
			case sfnt.SegmentOpQuadTo:
				// As a cubic, which every canvas draws alike.
				from := path[len(path)-1].Pos
				path.CubeTo(from.Add(point(0).Sub(from).Scale(2.0/3)), point(1).Add(point(0).Sub(point(1)).Scale(2.0/3)), point(1))
			case sfnt.SegmentOpCubeTo:
				path.CubeTo(point(0), point(1), point(2))
			}
		}
		if len(path) > 0 {
			l.Fill(path)
		}
		at.X += face.Width(string(r))
	}
}
