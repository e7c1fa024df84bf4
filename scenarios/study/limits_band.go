package study

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/teamodds/teamodds/scenarios"
)

// A Band is a range of a goal.
type Band struct{ Low, High scenarios.Number }

// UnmarshalText reads a band like "50%..80%", "50-80" or "50 to 80".
func (b *Band) UnmarshalText(text []byte) error {
	low, high, err := scenarios.ParseRange(withDots(string(text)))
	if err != nil {
		return fmt.Errorf("the band %q %w; write one like 50%%..80%%", text, err)
	}
	*b = Band{low, high}
	return nil
}

// betweenEnds finds a dash or a "to" that follows a number. A dash anywhere else is a minus sign.
var betweenEnds = regexp.MustCompile(`(?i)^(.*?[\d%])\s*(?:[-–—−]|to)\s*(.+)$`)

// withDots writes a range with two dots between its ends, however it was typed.
func withDots(text string) string {
	if strings.Contains(text, "..") {
		return text
	}
	return betweenEnds.ReplaceAllString(text, "$1..$2")
}

// MarshalText writes the band's ends, with no percent signs.
func (b *Band) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%g..%g", b.Low.Value, b.High.Value), nil
}

// bandFor returns the band that was given, or else the usual one for a chance.
func bandFor(goal Goal, given *Band) (*Band, error) {
	switch {
	case given != nil:
		ends, err := goal.read(given.Low, given.High)
		if err != nil {
			return nil, fmt.Errorf("the band: %w", err)
		}
		return &Band{ends[0], ends[1]}, nil
	case !goal.Measure:
		return &Band{scenarios.Number{Value: 0.5}, scenarios.Number{Value: 0.8}}, nil
	}
	return given, nil
}

// A Side is where a figure lies, as seen from a [Band].
type Side int

// The sides of a band.
const (
	NoSide Side = iota // there is no figure, or no band
	Below
	Inside
	Above
	OnEdge // a simulated figure's interval holds an end of the band
)

// betterSide is the side of a band on which the goal is better than it should be.
func (g Goal) betterSide() Side {
	if g.Lowest {
		return Below
	}
	return Above
}

// Side says where a figure lies, with all of its interval.
func (b *Band) Side(f *Figure) Side {
	if b == nil || !f.Exists() {
		return NoSide
	}
	low := b.Low.Value - rounding
	high := b.High.Value + rounding
	switch {
	case f.High < low:
		return Below
	case f.Low > high:
		return Above
	case f.Low >= low && f.High <= high:
		return Inside
	}
	return OnEdge
}
