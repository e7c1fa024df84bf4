package chart

import (
	"image/color"

	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// The colours are Okabe and Ito's, which most colour-blind readers can tell apart.
var (
	Good    = rgb(0x0072b2)
	Bad     = rgb(0xd55e00)
	Neutral = rgb(0xb4bcc6)

	palette = []color.NRGBA{Good, Bad, rgb(0x009e73), rgb(0xcc79a7), rgb(0xe69f00), rgb(0x56b4e9), rgb(0x222222)}
	// Shapes tell series apart in black and white too.
	shapes = []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{},
		draw.SquareGlyph{}, draw.TriangleGlyph{}, draw.CrossGlyph{},
	}

	ink   = rgb(0x1b2129)
	grey  = rgb(0x566170)
	faint = rgb(0xe3e6ea)

	titleText = textStyle(14, ink, stdfont.WeightBold)
	panelText = textStyle(10, ink, stdfont.WeightBold)
	bodyText  = textStyle(10.5, grey, stdfont.WeightNormal)
	smallText = textStyle(9.5, ink, stdfont.WeightNormal)
	faintText = textStyle(8, grey, stdfont.WeightNormal)
)

// MaxSeries is how many lines can be told apart.
const MaxSeries = 7

const (
	lineWidth    = 1.6
	markerRadius = 2.6
)

// SeriesKey returns the look of the ith line.
func SeriesKey(name string, i int) Key { return Key{name, palette[i%MaxSeries], shapes[i%MaxSeries]} }

// Tint mixes a colour with white. A strength of 1 leaves it as it is.
func Tint(c color.NRGBA, strength float64) color.NRGBA {
	mix := func(channel uint8) uint8 { return uint8(255 - strength*float64(255-channel)) }
	return color.NRGBA{mix(c.R), mix(c.G), mix(c.B), 0xff}
}

// Translucent lets what lies under a colour show through. An opacity of 1 hides it.
func Translucent(c color.Color, opacity float64) color.NRGBA {
	seeThrough := color.NRGBAModel.Convert(c).(color.NRGBA)
	seeThrough.A = uint8(255 * opacity)
	return seeThrough
}

func textStyle(size vg.Length, c color.Color, weight stdfont.Weight) draw.TextStyle {
	return draw.TextStyle{
		Color:   c,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Weight: weight, Size: size},
		Handler: plot.DefaultTextHandler,
	}
}

func aligned(style draw.TextStyle, x draw.XAlignment, y draw.YAlignment) draw.TextStyle {
	style.XAlign, style.YAlign = x, y
	return style
}

func newPlot(title, x, y string, width vg.Length) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.Text = shorten(title, panelText, width)
	p.Title.Padding = 5
	p.Title.TextStyle = aligned(panelText, draw.XCenter, draw.YTop)
	styleAxis(&p.X, shorten(x, smallText, width))
	styleAxis(&p.Y, shorten(y, smallText, 170))
	return p
}

// styleAxis gives an axis its label, and hides its line and ticks: the grid stands for them.
func styleAxis(axis *plot.Axis, label string) {
	axis.Color = color.Transparent
	axis.Padding = 0
	axis.Label.Text = label
	axis.Label.TextStyle.Font = smallText.Font
	axis.Label.TextStyle.Color = grey
	axis.Label.Padding = 4
	axis.Tick.Label.Font = smallText.Font
	axis.Tick.Label.Color = ink
	axis.Tick.Length = 3
	axis.Tick.Color = color.Transparent
}

var gridLine = draw.LineStyle{Color: faint, Width: 0.7}

func horizontalGrid() *plotter.Grid { return &plotter.Grid{Horizontal: gridLine} }
func verticalGrid() *plotter.Grid   { return &plotter.Grid{Vertical: gridLine} }

// A transform says where on the canvas a point of the data is.
type transform func(x, y float64) vg.Point

// A painter draws straight onto a plot, in the data's coordinates.
type painter func(c draw.Canvas, at transform)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	paint(c, func(dx, dy float64) vg.Point { return vg.Point{X: x(dx), Y: y(dy)} })
}
