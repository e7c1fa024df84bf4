package chart

import (
	"image/color"
	"math"
	"strconv"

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
	shapes = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{}, draw.CrossGlyph{}}

	ink, grey, faint = rgb(0x1b2129), rgb(0x566170), rgb(0xe3e6ea)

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

func textStyle(size vg.Length, c color.Color, weight stdfont.Weight) draw.TextStyle {
	return draw.TextStyle{Color: c, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Weight: weight, Size: size}, Handler: plot.DefaultTextHandler}
}

func aligned(style draw.TextStyle, x draw.XAlignment, y draw.YAlignment) draw.TextStyle {
	style.XAlign, style.YAlign = x, y
	return style
}

func newPlot(title, x, y string, width vg.Length) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.Text, p.Title.Padding = shorten(title, panelText, width), 5
	p.Title.TextStyle = aligned(panelText, draw.XCenter, draw.YTop)
	p.X.Label.Text, p.Y.Label.Text = shorten(x, smallText, width), shorten(y, smallText, 170)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color, axis.Label.Padding = smallText.Font, grey, 4
		axis.Tick.Label.Font, axis.Tick.Label.Color = smallText.Font, ink
		axis.Tick.Length, axis.Tick.Color, axis.Color, axis.Padding = 3, color.Transparent, color.Transparent, 0
	}
	return p
}

func grid(horizontal bool) *plotter.Grid {
	g, line := &plotter.Grid{}, draw.LineStyle{Color: faint, Width: 0.7}
	if horizontal {
		g.Horizontal = line
	} else {
		g.Vertical = line
	}
	return g
}

// A Scale is the range of an axis of values.
type Scale struct {
	Min, Max float64
	// Percent writes 0.25 as 25%, Signed writes a plus, and Whole has no ticks between whole numbers.
	Percent, Signed, Whole bool
}

// Cover widens the scale to hold some values.
func (s *Scale) Cover(values ...float64) {
	for _, v := range values {
		s.Min, s.Max = min(s.Min, v), max(s.Max, v)
	}
}

// apply gives an axis about so many ticks, at round numbers. If outwards is set,
// the axis ends at ticks.
func (s Scale) apply(axis *plot.Axis, ticks int, outwards bool) {
	if s.Max <= s.Min {
		s.Max = s.Min + 1
	}
	rough := (s.Max - s.Min) / float64(ticks)
	step := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, multiple := range []float64{2, 2.5, 2} {
		if step < rough*(1-1e-9) {
			step *= multiple
		}
	}
	if s.Whole {
		step = max(step, 1)
	}
	if outwards {
		s.Min, s.Max = math.Floor(s.Min/step+1e-9)*step, math.Ceil(s.Max/step-1e-9)*step
	}
	var marks plot.ConstantTicks
	for i := math.Ceil(s.Min/step - 1e-9); i*step <= s.Max+step*1e-9 && len(marks) < 50; i++ {
		marks = append(marks, plot.Tick{Value: min(max(i*step, s.Min), s.Max), Label: s.label(i * step)})
	}
	axis.Min, axis.Max, axis.Tick.Marker = s.Min, s.Max, marks
}

func (s Scale) label(v float64) string {
	unit := ""
	if s.Percent {
		v, unit = v*100, "%"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 10, 64), 64) // drops the floats' own error
	text := strconv.FormatFloat(math.Abs(rounded), 'f', -1, 64) + unit
	if rounded < 0 {
		return "−" + text
	} else if s.Signed && rounded > 0 {
		return "+" + text
	}
	return text
}

// name labels the whole-number places of an axis, leaving out some if they would collide.
func name(axis *plot.Axis, names []string, room vg.Length, across bool) {
	need := vg.Length(11)
	for _, n := range names {
		if across {
			need = max(need, min(smallText.Width(n), 90)+6)
		}
	}
	every := max(int(math.Ceil(float64(need*vg.Length(len(names))/room))), 1)
	var marks plot.ConstantTicks
	for i := 0; i < len(names); i += every {
		if across {
			marks = append(marks, plot.Tick{Value: float64(i), Label: shorten(names[i], smallText, 90)})
		} else {
			marks = append(marks, plot.Tick{Value: float64(len(names) - 1 - i), Label: names[i]})
		}
	}
	axis.Min, axis.Max, axis.Tick.Marker = -0.5, float64(len(names))-0.5, marks
}

// A painter draws straight onto a plot, in the data's coordinates.
type painter func(c draw.Canvas, at func(x, y float64) vg.Point)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	paint(c, func(dx, dy float64) vg.Point { return vg.Point{X: x(dx), Y: y(dy)} })
}
