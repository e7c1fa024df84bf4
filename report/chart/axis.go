package chart

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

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

// slack is the share of a step by which a float may miss a round number, and still count as it.
const slack = 1e-9

// magnitude is the power of ten of a positive number's first digit.
func magnitude(x float64) int { return int(math.Floor(math.Log10(x))) }

// widened gives a scale that holds only one value some length.
func (s Scale) widened() Scale {
	if s.Max <= s.Min {
		s.Max = s.Min + 1
	}
	return s
}

// step is the least of 1, 2 or 5 times a power of ten that crosses the scale in so many steps.
func (s Scale) step(steps int) float64 {
	least := (s.Max - s.Min) / float64(steps)
	step := math.Pow10(magnitude(least))
	for _, factor := range []float64{2, 2.5, 2} { // to 2, then 5, then 10
		if step < least*(1-slack) {
			step *= factor
		}
	}
	if s.Whole {
		return max(step, 1)
	}
	return step
}

// apply gives an axis the scale's range, and about so many ticks at round numbers.
func (s Scale) apply(axis *plot.Axis, ticks int) {
	s = s.widened()
	s.mark(axis, s.step(ticks))
}

// applyToTicks is apply, with the range stretched so that it ends at ticks.
func (s Scale) applyToTicks(axis *plot.Axis, ticks int) {
	s = s.widened()
	step := s.step(ticks)
	s.Min = math.Floor(s.Min/step+slack) * step
	s.Max = math.Ceil(s.Max/step-slack) * step
	s.mark(axis, step)
}

// mark gives an axis the scale's range, and a tick at each multiple of step.
func (s Scale) mark(axis *plot.Axis, step float64) {
	const mostTicks = 50
	var marks plot.ConstantTicks
	for i := math.Ceil(s.Min/step - slack); i*step <= s.Max+step*slack && len(marks) < mostTicks; i++ {
		marks = append(marks, plot.Tick{Value: min(max(i*step, s.Min), s.Max), Label: s.label(i * step)})
	}
	axis.Min, axis.Max = s.Min, s.Max
	axis.Tick.Marker = marks
}

func (s Scale) label(v float64) string {
	unit := ""
	if s.Percent {
		v *= 100
		unit = "%"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 10, 64), 64) // drops the floats' own error
	text := strconv.FormatFloat(math.Abs(rounded), 'f', -1, 64) + unit
	if rounded < 0 {
		return "−" + text
	}
	if s.Signed && rounded > 0 {
		return "+" + text
	}
	return text
}

// nameRoom is the least room that a name takes along an axis.
const nameRoom vg.Length = 11

// nameRows labels the whole-number places of an upright axis, from the top down.
func nameRows(axis *plot.Axis, names []string, room vg.Length) {
	var marks plot.ConstantTicks
	for i := 0; i < len(names); i += thinning(len(names), nameRoom, room) {
		marks = append(marks, plot.Tick{Value: float64(len(names) - 1 - i), Label: names[i]})
	}
	markPlaces(axis, len(names), marks)
}

// nameColumns labels the whole-number places of a level axis, from the left.
func nameColumns(axis *plot.Axis, names []string, room vg.Length) {
	const widest = 90
	need := nameRoom
	for _, name := range names {
		need = max(need, min(smallText.Width(name), widest)+6)
	}
	var marks plot.ConstantTicks
	for i := 0; i < len(names); i += thinning(len(names), need, room) {
		marks = append(marks, plot.Tick{Value: float64(i), Label: shorten(names[i], smallText, widest)})
	}
	markPlaces(axis, len(names), marks)
}

// thinning returns n such that every nth name can be shown without their colliding.
func thinning(names int, each, room vg.Length) int {
	needed := each * vg.Length(names)
	return max(int(math.Ceil(float64(needed/room))), 1)
}

func markPlaces(axis *plot.Axis, places int, marks plot.ConstantTicks) {
	axis.Min = -0.5
	axis.Max = float64(places) - 0.5
	axis.Tick.Marker = marks
}
