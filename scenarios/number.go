package scenarios

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/teamodds/teamodds/model"
)

// A Number is a number as a person wrote it.
type Number struct {
	Value float64
	// Unit is the worth of its last written digit, or 0 for a fraction.
	Unit    float64
	Percent bool
}

var (
	// decimal captures the digits after the point, in one of two groups, and then the exponent.
	decimal = regexp.MustCompile(`^[+-]?(?:\d+\.?(\d*)|\.(\d+))(?:[eE]([+-]?\d{1,3}))?$`)
	// grouped has separators that can only be between thousands: 1,000,000 or 1,000.5 or 1 000.
	grouped = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}((,\d{3}){2,}(\.\d+)?|,\d{3}\.\d+|([ ']\d{3})+(\.\d+)?)$`)
	// withComma has one comma, which may be a decimal point.
	withComma = regexp.MustCompile(`^[+-]?\d+,\d+$`)
	// ambiguous is a number like 5.000 or 5,000.
	ambiguous = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)

	separators = strings.NewReplacer(",", "", " ", "", "'", "")
	ellipses   = strings.NewReplacer("…", "..", "...", "..")
	flagWords  = []string{"yes|true|y|on|1", "no|false|n|off|0"}

	errNotNumber = errors.New("is not a number")
	errAmbiguous = errors.New("could be thousands or a decimal; write it without the separator")
)

// AsPercent returns the number as if it had a percent sign after it.
func (n Number) AsPercent() Number {
	return Number{Value: n.Value / 100, Unit: n.Unit / 100, Percent: true}
}

// ParseNumber reads +2, −2, 1/2, 30%, 1e6, 1_000_000 and 010 as a person means them.
func ParseNumber(text string) (Number, error) {
	// Normalising turns wide digits into plain ones, and "½" into digits around a fraction slash.
	text = strings.ReplaceAll(norm.NFKC.String(text), "⁄", "/")
	text = strings.TrimSpace(model.Signs.Replace(text))
	text, percent := strings.CutSuffix(text, "%")
	n, err := parseFraction(text)
	if percent {
		n = n.AsPercent()
	}
	return n, err
}

// parseFraction reads a decimal, or one decimal over another.
func parseFraction(text string) (Number, error) {
	top, bottom, isFraction := strings.Cut(text, "/")
	numerator, err := parseDecimal(top)
	if err != nil || !isFraction {
		return numerator, err
	}
	denominator, err := parseDecimal(bottom)
	if err != nil {
		return Number{}, err
	}
	if denominator.Value == 0 {
		return Number{}, errNotNumber
	}
	return Number{Value: numerator.Value / denominator.Value}, nil
}

func parseDecimal(text string) (Number, error) {
	text = strings.ReplaceAll(strings.TrimSpace(text), "_", "")
	switch {
	case grouped.MatchString(text):
		text = separators.Replace(text)
	case withComma.MatchString(text) && ambiguous.MatchString(text):
		return Number{}, errAmbiguous
	case withComma.MatchString(text):
		text = strings.Replace(text, ",", ".", 1)
	}
	match := decimal.FindStringSubmatch(text)
	value, err := strconv.ParseFloat(text, 64)
	if match == nil || err != nil {
		return Number{}, errNotNumber
	}
	exponent, _ := strconv.Atoi(match[3]) // none is 0
	decimals := len(match[1]) + len(match[2])
	return Number{Value: value, Unit: math.Pow10(exponent - decimals)}, nil
}

// ParseWhole reads a whole number.
func ParseWhole(text string) (int, error) {
	if n, err := strconv.Atoi(text); err == nil {
		return n, nil
	}
	// No whole number is written with three decimals after a comma.
	if ambiguous.MatchString(text) && strings.Contains(text, ",") {
		return strconv.Atoi(strings.Replace(text, ",", "", 1))
	}
	n, err := ParseNumber(text)
	switch {
	case ambiguous.MatchString(text):
		return 0, errAmbiguous
	case err != nil:
		return 0, err
	case n.Percent || n.Value != math.Trunc(n.Value):
		return 0, errors.New("is not a whole number")
	case math.Abs(n.Value) > 1<<53:
		return 0, errors.New("is too large")
	}
	return int(n.Value), nil
}

// ParseRange reads "a..b", or one number as a range of itself.
func ParseRange(text string) (low, high Number, err error) {
	from, to, isRange := cutRange(text)
	if !isRange {
		to = from
	}
	low, err = ParseNumber(from)
	if err != nil {
		return low, high, err
	}
	high, err = ParseNumber(to)
	if err != nil {
		return low, high, err
	}
	// In 50..80% the sign holds for both ends. In 0.5..80% it may or may not.
	if high.Percent && !low.Percent {
		if low.Value > 0 && low.Value < 1 {
			return low, high, errors.New("has a percent sign at only one end")
		}
		low = low.AsPercent()
	}
	if low.Value > high.Value {
		return low, high, errors.New("runs backwards")
	}
	return low, high, nil
}

func cutRange(text string) (from, to string, isRange bool) {
	return strings.Cut(ellipses.Replace(text), "..")
}

func parseFlag(text string) (yes, ok bool) {
	word, ok := model.Spell(model.Fold(text), flagWords)
	return word == "yes", ok
}
