package chart

import (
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
	p.Add(painter(d.paint))
	p.HideX()
	p.X.Min, p.X.Max = 0, 1
	nameRows(&p.Y, names, d.height(width))
	return p, nil
}

func (d Dice) paint(c draw.Canvas, at transform) {
	for i, roll := range d.Rolls {
		roll.paint(c, at(0, float64(len(d.Rolls)-1-i)).Y)
	}
}

// paint draws as many faces as leave room for the outcome, at the height y.
func (r Roll) paint(c draw.Canvas, y vg.Length) {
	const outcomeRoom = 90
	halfDie := vg.Point{X: 8, Y: 8}
	next := vg.Point{X: c.Min.X + 10, Y: y}
	outcome := r.Outcome
	for k, face := range r.Faces {
		if next.X > c.Max.X-outcomeRoom && k < len(r.Faces)-1 {
			outcome = "… " + outcome
			break
		}
		fill := Tint(Good, 0.2)
		if face.Again {
			fill = Tint(Bad, 0.3)
		}
		c.FillPolygon(fill, corners(next.Sub(halfDie), next.Add(halfDie)))
		c.FillText(aligned(smallText, draw.XCenter, draw.YCenter), next, face.Text)
		next.X += 18
	}
	c.FillText(aligned(smallText, draw.XLeft, draw.YCenter), next.Sub(vg.Point{X: 4}), outcome)
}
