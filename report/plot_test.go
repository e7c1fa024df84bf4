package report_test

import (
	"compress/zlib"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/report/chart"
)

// pixelsPerPoint is a PNG's 192 pixels to the inch, over 72 points.
const pixelsPerPoint = 192.0 / 72

func picture(t *testing.T, d *report.Document) image.Image {
	t.Helper()
	decoded, err := png.Decode(strings.NewReader(written(t, d, "png")))
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func countPixels(picture image.Image, counts func(color.NRGBA) bool) int {
	n := 0
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if counts(color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)) {
				n++
			}
		}
	}
	return n
}

// numbersIn returns the numbers that a pattern's groups find first in a text.
func numbersIn(t *testing.T, text, pattern string) []float64 {
	t.Helper()
	groups := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if groups == nil {
		t.Fatalf("nothing matches %s", pattern)
	}
	var numbers []float64
	for _, group := range groups[1:] {
		x, err := strconv.ParseFloat(group, 64)
		if err != nil {
			t.Fatal(err)
		}
		numbers = append(numbers, x)
	}
	return numbers
}

func TestPNGAndPDFAreTheSizeOfTheSVG(t *testing.T) {
	for _, name := range []string{"run", "sweep", "heat", "explain"} {
		d := goldenAnswer(t, name)
		want := numbersIn(t, written(t, d, "svg"), `<svg width="([\d.]+)pt" height="([\d.]+)pt"`)
		pixels := picture(t, d).Bounds().Size()
		for format, got := range map[string][]float64{
			"png": {float64(pixels.X) / pixelsPerPoint, float64(pixels.Y) / pixelsPerPoint},
			"pdf": numbersIn(t, written(t, d, "pdf"), `/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]`),
		} {
			if math.Abs(got[0]-want[0]) > 0.5 || math.Abs(got[1]-want[1]) > 0.5 {
				t.Errorf("%s as %s is %v points, want %v", name, format, got, want)
			}
		}
	}
}

// pdfDrawing returns the commands that draw a PDF's page, which are its first stream.
func pdfDrawing(t *testing.T, pdf string) string {
	t.Helper()
	_, stream, _ := strings.Cut(pdf, "stream\n")
	reader, err := zlib.NewReader(strings.NewReader(stream))
	if err != nil {
		t.Fatal(err)
	}
	commands, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return string(commands)
}

// The one orange thing in this plot is the bar for failure.
func TestPNGAndPDFHaveTheBarOfTheSVG(t *testing.T) {
	d := goldenAnswer(t, "run")
	const x = `([\d.]+)`
	corners := numbersIn(t, written(t, d, "svg"), `M`+x+`,`+x+`L`+x+`,[\d.]+L[\d.]+,`+x+`L[^"]*" style="fill:#D55E00`)
	length := corners[2] - corners[0]
	thickness := corners[3] - corners[1]

	want := length * thickness * pixelsPerPoint * pixelsPerPoint
	got := countPixels(picture(t, d), func(c color.NRGBA) bool { return c == chart.Bad })
	// The pixels along the edges are blended with the background.
	if math.Abs(float64(got)-want) > 0.07*want {
		t.Errorf("the PNG's bar has %d pixels, want about %.0f", got, want)
	}

	ends := numbersIn(t, pdfDrawing(t, written(t, d, "pdf")), `(?s)0\.835 0\.369 0\.000 rg.*?`+x+` \S+ m\s+`+x+` \S+ l`)
	if got := ends[1] - ends[0]; math.Abs(got-length) > 0.1 {
		t.Errorf("the PDF's bar is %v long, want %v", got, length)
	}
}

func TestAwkwardPlots(t *testing.T) {
	isBlue := func(c color.NRGBA) bool { return int(c.B) > int(c.R)+5 && c.B > 0x70 }
	for _, sweep := range []string{
		"{action.modifier: 0}",
		"{group.Jo.integrity: 0..9, group.Jo.touchstones: 0..9}",
		"{group.Jo.count: [0, 1, 0, 1], rules.ties: [hunters, opponent]}",
		"{action.modifier: 0..2, group.Jo.pool: 1..2, group.Jo.rote: [yes, no], group.Jo.integrity: 1..9}",
		"{action.modifier: -100..100}",
	} {
		d := odds(t, "title: Zoë and Ωmega\n"+lone+"sweep: "+sweep)
		if blue := countPixels(picture(t, d), isBlue); blue < 100 {
			t.Errorf("the plot of %s has %d pixels of data", sweep, blue)
		}
		if !strings.HasPrefix(written(t, d, "pdf"), "%PDF") {
			t.Errorf("the plot of %s is no PDF", sweep)
		}
	}
}

func TestALetterThatTheFontLacksIsNotDropped(t *testing.T) {
	d := odds(t, "title: 李\n"+lone)
	if err := report.Plot(io.Discard, "png", report.Options{}, d); err == nil {
		t.Error("the PNG is no error")
	}
	if !strings.Contains(written(t, d, "svg"), "李") {
		t.Error("the SVG lacks it")
	}
}

func TestSevenLinesAreDrawnAndEightAreAHeatMap(t *testing.T) {
	for pools, wantHeat := range map[string]bool{"1..7": false, "1..8": true} {
		svg := written(t, odds(t, lone+"sweep: {modifier: 0..8, Jo.pool: "+pools+"}"), "svg")
		// Only a heat map writes its figures, such as the 51% of two dice.
		if isHeat := strings.Contains(svg, ">51%<"); isHeat != wantHeat {
			t.Errorf("pools of %s: a heat map is %v, want %v", pools, isHeat, wantHeat)
		}
	}
}
