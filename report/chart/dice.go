package chart

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Dice is a panel of rolls, each a row of faces.
type Dice struct{ Rolls []Roll }

// A Roll is who rolled what, and what it came to.
type Roll struct {
	Who, Outcome string
	Faces        []Face
}

// A Face is one die. Again marks a die that was rolled once more.
type Face struct {
	Text  string
	Again bool
}

func (d Dice) height(vg.Length) vg.Length { return 20*vg.Length(len(d.Rolls)) + 10 }

func (d Dice) plot(width vg.Length) (*plot.Plot, error) {
	p := newPlot("", "", "", width)
	names := make([]string, len(d.Rolls))
	for i, roll := range d.Rolls {
		names[i] = shorten(roll.Who, smallText, width/3)
	}
	p.Add(painter(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		for i, roll := range d.Rolls {
			next := vg.Point{X: c.Min.X + 10, Y: at(0, float64(len(d.Rolls)-1-i)).Y}
			for k, face := range roll.Faces {
				if next.X > c.Max.X-90 && k < len(roll.Faces)-1 {
					roll.Outcome = "… " + roll.Outcome
					break
				}
				fill := map[bool]color.NRGBA{false: Tint(Good, 0.2), true: Tint(Bad, 0.3)}[face.Again]
				c.FillPolygon(fill, corners(next.Sub(vg.Point{X: 8, Y: 8}), next.Add(vg.Point{X: 8, Y: 8})))
				c.FillText(aligned(smallText, draw.XCenter, draw.YCenter), next, face.Text)
				next.X += 18
			}
			c.FillText(aligned(smallText, draw.XLeft, draw.YCenter), next.Sub(vg.Point{X: 4}), roll.Outcome)
		}
	}))
	p.HideX()
	p.X.Min, p.X.Max = 0, 1
	name(&p.Y, names, d.height(width), false)
	return p, nil
}
