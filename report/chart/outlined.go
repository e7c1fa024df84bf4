//go:build !minimal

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
)

const dpi = 192

// writeOutlined draws a png or a pdf, with the text as outlines.
func (l *layout) writeOutlined(w io.Writer, format string) error {
	var canvas vg.CanvasWriterTo
	if format == "png" {
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(l.width, l.height), vgimg.UseDPI(dpi))}
	} else {
		canvas = vgpdf.New(l.width, l.height)
	}
	letters := &lettering{Canvas: canvas}
	surface := draw.New(canvas)
	surface.Canvas = letters
	if err := l.draw(surface); err != nil {
		return err
	}
	if letters.missing != 0 {
		return fmt.Errorf("the font of .%s plots has no %q; write the plot as .svg, which uses your own fonts",
			format, letters.missing)
	}
	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		return err
	}
	_, err := out.WriteTo(w)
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
		if len(segments) > 0 {
			l.Fill(outline(segments, at, scale))
		}
		at.X += face.Width(string(r))
	}
}

// outline turns a letter's segments, whose y runs downwards, into a path at a point.
func outline(segments sfnt.Segments, at vg.Point, scale vg.Length) vg.Path {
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
			// As the same curve in cubic form, which every canvas draws alike.
			from := path[len(path)-1].Pos
			control, to := point(0), point(1)
			path.CubeTo(twoThirds(from, control), twoThirds(to, control), to)
		case sfnt.SegmentOpCubeTo:
			path.CubeTo(point(0), point(1), point(2))
		}
	}
	return path
}

// twoThirds returns the point that far along the way from a to b.
func twoThirds(a, b vg.Point) vg.Point { return a.Add(b.Sub(a).Scale(2.0 / 3)) }
