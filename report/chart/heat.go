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
	unit := math.Pow10(int(math.Floor(math.Log10(max(s.Max-s.Min, 1e-9)))) - 1)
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
	name(&p.X, h.Columns, width-80, true)
	name(&p.Y, rows, h.height(width)-55, false)
	return p, nil
}

func (h Heat) paint(c draw.Canvas, at func(x, y float64) vg.Point) {
	size, label := at(1, 1).Sub(at(0, 0)), aligned(faintText, draw.XCenter, draw.YCenter)
	fits := size.Y >= 9 && size.X >= label.Width(">99%")+2
	inset := vg.Point{X: min(0.5, size.X/20), Y: min(0.5, size.Y/20)}
	for i, cell := range h.Cells {
		x, y := float64(i%len(h.Columns)), float64(len(h.Rows)-1-i/len(h.Columns))
		label.Color = ink
		if !math.IsNaN(cell.Value) {
			share := min(max((cell.Value-h.Scale.Min)/max(h.Scale.Max-h.Scale.Min, 1e-12), 0), 1)
			c.FillPolygon(Shade(share), corners(at(x-0.5, y-0.5).Add(inset), at(x+0.5, y+0.5).Sub(inset)))
			if share > 0.6 {
				label.Color = color.White
			}
		}
		if (fits || math.IsNaN(cell.Value) && size.Y >= 5) && label.Width(cell.Text) <= size.X {
			c.FillText(label, at(x, y), cell.Text)
		}
	}
}
