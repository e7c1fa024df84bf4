package chart

import (
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

func TestHeatLegendHasRoundNumbers(t *testing.T) {
	var got []string
	for _, key := range (Scale{Min: 0, Max: 1.234}).Steps() {
		got = append(got, key.Name)
	}
	if want := []string{"0", "0.2", "0.5", "0.7", "1", "1.2"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyTextThatIsTooWideIsShortened(t *testing.T) {
	const name = "Controlled Immolation"
	width := smallText.Width(name)
	if got := shorten(name, smallText, width); got != name {
		t.Errorf("text that just fits became %q", got)
	}
	got := shorten(name, smallText, width/2)
	if !strings.HasPrefix(got, "Control") || !strings.HasSuffix(got, "…") || smallText.Width(got) > width/2 {
		t.Errorf("text at half its width became %q", got)
	}
}

// A capital of Liberation Sans is 0.69 of the font's size tall.
func TestOutlinedLettersStandOnTheirLine(t *testing.T) {
	canvas := &recorder.Canvas{}
	letters := &lettering{Canvas: canvas}
	letters.FillString(font.DefaultCache.Lookup(smallText.Font, 100), vg.Point{}, "L")
	var heights []vg.Length
	for _, part := range canvas.Actions[0].(*recorder.Fill).Path {
		heights = append(heights, part.Pos.Y)
	}
	bottom, top := slices.Min(heights), slices.Max(heights)
	if bottom != 0 || top < 65 || top > 75 {
		t.Errorf("an L runs from %v up to %v", bottom, top)
	}
}
