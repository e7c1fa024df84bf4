package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Heat is a panel of labelled cells, darker for higher values. plotter.HeatMap
// cannot draw a grid that is constant or has gaps.
type Heat struct {
	Title, X, Y   string
	Rows, Columns []string
	// Cells is by row and then column.
	Cells []Cell
	Scale Scale
}

// A Cell with a NaN value is a gap.
type Cell struct {
	Value float64
	Text  string
}

func (h Heat) height(width vg.Length) vg.Length {
	return min(20*vg.Length(len(h.Rows)), max(width*0.85, 290)) + 55
}

// Shade returns the colour of a share of a heat map's scale.
func Shade(share float64) color.NRGBA { return Tint(rgb(0x004a7c), 0.06+0.94*share) }

// Steps returns a legend for a heat map's scale.
func (s Scale) Steps() []Key {
	var keys []Key
	// The keys are rounded to the second digit of the scale's span.
	unit := math.Pow10(magnitude(max(s.Max-s.Min, 1e-9)) - 1)
	for i := range 6 {
		v := s.Min + (s.Max-s.Min)*float64(i)/5
		keys = append(keys, Key{Name: s.label(math.Round(v/unit) * unit), Color: Shade(float64(i) / 5)})
	}
	return keys
}

func (h Heat) plot(width vg.Length) (*plot.Plot, error) {
	p := newPlot(h.Title, h.X, h.Y, width)
	p.Add(painter(h.paint))
	rows := make([]string, len(h.Rows))
	for i, row := range h.Rows {
		rows[i] = shorten(row, smallText, width/3)
	}
	nameColumns(&p.X, h.Columns, width-80)
	nameRows(&p.Y, rows, h.height(width)-55)
	return p, nil
}

// share says how far along the scale a value is, from 0 to 1.
func (s Scale) share(v float64) float64 {
	span := max(s.Max-s.Min, 1e-12)
	return min(max((v-s.Min)/span, 0), 1)
}

func (h Heat) paint(c draw.Canvas, at transform) {
	const darkShare = 0.6
	size := at(1, 1).Sub(at(0, 0))
	label := aligned(faintText, draw.XCenter, draw.YCenter)
	figuresFit := size.Y >= 9 && size.X >= label.Width(">99%")+2
	inset := vg.Point{X: min(0.5, size.X/20), Y: min(0.5, size.Y/20)}
	for i, cell := range h.Cells {
		x := float64(i % len(h.Columns))
		y := float64(len(h.Rows) - 1 - i/len(h.Columns))
		label.Color = ink
		labelled := figuresFit
		if math.IsNaN(cell.Value) {
			labelled = size.Y >= 5 // the mark of a gap needs less room than a figure
		} else {
			share := h.Scale.share(cell.Value)
			c.FillPolygon(Shade(share), corners(at(x-0.5, y-0.5).Add(inset), at(x+0.5, y+0.5).Sub(inset)))
			if share > darkShare {
				label.Color = color.White
			}
		}
		if labelled && label.Width(cell.Text) <= size.X {
			c.FillText(label, at(x, y), cell.Text)
		}
	}
}
