package report

import (
	"math"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

const (
	// exactDecimals is the usual for an exact percentage, and nearlyCertainDecimals the most for one near 0 or 100.
	exactDecimals         = 2
	nearlyCertainDecimals = 4
	// tinyChangeDecimals is how far a difference is followed to find its first digit.
	tinyChangeDecimals = 6
	// maxDecimals is the most for a simulated figure.
	maxDecimals = 12
)

// halfWidth is the longer side of an estimate's interval.
func halfWidth(e stats.Estimate) float64 { return max(e.High-e.Value, e.Value-e.Low) }

// firstPlace is the decimal place of a positive number's first digit: 2 for 0.03, and −1 for 40.
func firstPlace(x float64) int { return -int(math.Floor(math.Log10(x))) }

// decimals is how many an estimate's interval needs, once multiplied by scale: as far as the first
// place whose unit is at most half its width. Rounding both ends outwards then at most doubles it.
func decimals(e stats.Estimate, scale float64) int {
	half := (e.High - e.Low) / 2 * scale
	if half <= 0 {
		return exactDecimals
	}
	return min(max(firstPlace(half), 0), maxDecimals)
}

// fixed rounds to some decimals, with a true minus sign.
func fixed(x float64, places int) string {
	unit := math.Pow10(-places)
	// The nudge makes an exact half, which floats may miss by a hair, round up.
	x = math.Round(x/unit*(1+1e-12)) * unit
	if x == 0 {
		x = 0 // not −0
	}
	return trueMinus(strconv.FormatFloat(x, 'f', places, 64))
}

func roundUp(x float64, places int) float64 {
	return math.Ceil(x*math.Pow10(places)-1e-9) / math.Pow10(places)
}

func roundDown(x float64, places int) float64 { return -roundUp(-x, places) }

// chancePlaces is the decimals of a percentage. An exact one that is near 0 or
// 100 gets enough to show how near.
func chancePlaces(e stats.Estimate) int {
	if e.Low < e.High {
		return decimals(e, 100)
	}
	if tail := 100 * min(e.Value, 1-e.Value); tail > 0 && tail < 0.1 {
		return min(firstPlace(tail)+1, nearlyCertainDecimals)
	}
	return exactDecimals
}

// percent writes a chance. It says 0% or 100% only of what is certain.
func percent(e stats.Estimate) string { return percentTo(e, chancePlaces(e)) }

// percentTo writes a chance to some decimals. One that would round to 0% or 100% is written as a bound.
func percentTo(e stats.Estimate, places int) string {
	half := math.Pow10(-places) / 2
	exact := e.Low == e.High
	switch {
	case e.High == 0:
		return "0%"
	case e.Low == 1:
		return "100%"
	case 100*e.Value < half:
		return "<" + fixed(upperBound(100*e.High, exact)) + "%"
	case 100*(1-e.Value) <= half*(1+1e-9):
		short, boundPlaces := upperBound(100*(1-e.Low), exact)
		return ">" + fixed(100-short, boundPlaces) + "%"
	}
	return fixed(100*e.Value, places) + "%"
}

// upperBound rounds a small percentage up to one significant digit, and says how many decimals that takes.
func upperBound(x float64, exact bool) (bound float64, places int) {
	most := maxDecimals
	if exact {
		most = nearlyCertainDecimals
	}
	places = max(min(firstPlace(x), most), 0)
	return max(roundUp(x, places), math.Pow10(-places)), places
}

// value writes a figure's chance or mean.
func value(f *study.Figure) string {
	switch {
	case !f.Exists():
		return "–"
	case !f.Measure:
		return percent(f.Estimate)
	case len(f.Distribution.Values) == 1:
		return fixed(f.Value, 0)
	}
	return fixed(f.Value, meanPlaces(f.Estimate))
}

func meanPlaces(e stats.Estimate) int {
	if e.Low == e.High && math.Abs(e.Value) < 100 {
		return exactDecimals + 1
	}
	return decimals(e, 1)
}

// brief is value with fewer decimals, for a grid or a plot.
func brief(f *study.Figure) string {
	switch {
	case !f.Exists():
		return value(f)
	case f.Measure:
		return fixed(f.Value, min(meanPlaces(f.Estimate), 2))
	}
	return percentTo(f.Estimate, min(chancePlaces(f.Estimate), 1))
}

// rough is a whole percentage, so that eight groups fit across a screen.
func rough(f *study.Figure) string {
	if !f.Exists() || f.Measure {
		return brief(f)
	}
	whole := percentTo(f.Estimate, 0)
	switch whole[0] {
	case '<':
		return "<1%"
	case '>':
		return ">99%"
	}
	return whole
}

// alike returns a way to write all of some figures to the same decimals: those
// that the least precise of them supports. It also returns their widest interval.
func alike(fs []*study.Figure) (write func(*study.Figure) string, widest stats.Estimate) {
	for _, f := range fs {
		if f.Exists() {
			widest.High = max(widest.High, halfWidth(f.Estimate))
		}
	}
	widest.Low = -widest.High
	return func(f *study.Figure) string {
		switch {
		case !f.Exists() || widest.High == 0:
			return brief(f)
		case f.Measure:
			return fixed(f.Value, min(decimals(widest, 1), 2))
		}
		return percentTo(f.Estimate, min(decimals(widest, 100), 1))
	}, widest
}

// interval writes a simulated figure's interval, rounded outwards.
func interval(f *study.Figure) string {
	switch {
	case !f.Exists() || f.Low == f.High:
		return ""
	case f.Measure:
		return span(f.Estimate, 1, meanPlaces(f.Estimate))
	case f.Value == 0:
		return "never seen"
	case f.Value == 1:
		return "in every trial"
	}
	return span(f.Estimate, 100, chancePlaces(f.Estimate)) + "%"
}

// span writes an interval, multiplied by scale and rounded outwards.
func span(e stats.Estimate, scale float64, places int) string {
	var low, high float64
	for {
		low = roundDown(e.Low*scale, places)
		high = roundUp(e.High*scale, places)
		// Rounding outwards must not make a chance look impossible or certain.
		misleads := scale == 100 && (low == 0 && e.Low > 0 || high == 100 && e.High < 1)
		if !misleads || places >= maxDecimals {
			break
		}
		places++
	}
	if low < 0 {
		return fixed(low, places) + " to " + fixed(high, places)
	}
	return fixed(low, places) + "–" + fixed(high, places)
}

// scaleOf is 100 for a chance, whose differences are in percentage points.
func scaleOf(measure bool) float64 {
	if measure {
		return 1
	}
	return 100
}

// change writes a difference with its sign. One that is within the noise, or too small to write, is "≈0".
func change(d *stats.Estimate, measure bool) string {
	switch {
	case d == nil:
		return ""
	case study.TooClose(d):
		return "≈0"
	case d.Value == 0:
		return "0"
	}
	scale := scaleOf(measure)
	places := decimals(*d, scale)
	if measure && d.Low == d.High {
		places = meanPlaces(*d)
	}
	size := fixed(math.Abs(d.Value)*scale, places)
	if strings.Trim(size, "0.") == "" {
		places = firstPlace(math.Abs(d.Value) * scale)
		if places > tinyChangeDecimals {
			return "≈0"
		}
		size = fixed(math.Abs(d.Value)*scale, places)
	}
	if d.Value < 0 {
		return "−" + size
	}
	return "+" + size
}

// margin writes a simulated difference's half-width, as " ±0.1".
func margin(d *stats.Estimate, measure bool) string {
	if d == nil || d.Low == d.High {
		return ""
	}
	scale := scaleOf(measure)
	half := halfWidth(*d) * scale
	places := decimals(*d, scale)
	return " ±" + fixed(roundUp(half, places), places)
}

// amount writes a target or a band's edge, which was given and not measured.
func amount(x float64, measure bool) string {
	rounded := math.Round(x*scaleOf(measure)*1e6) / 1e6
	if measure {
		return trueMinus(decimal(rounded))
	}
	return trueMinus(decimal(rounded)) + "%"
}

// trueMinus puts a minus sign in place of a number's hyphen.
func trueMinus(number string) string { return strings.Replace(number, "-", "−", 1) }

// count writes a whole number with commas between its thousands.
func count[N int | int64](n N) string { return model.Grouped(int64(n)) }
