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
	decimal   = regexp.MustCompile(`^[+-]?(?:\d+\.?(\d*)|\.(\d+))(?:[eE]([+-]?\d{1,3}))?$`)
	grouped   = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}((,\d{3}){2,}(\.\d+)?|,\d{3}\.\d+|([ ']\d{3})+(\.\d+)?)$`)
	withComma = regexp.MustCompile(`^[+-]?\d+,\d+$`)
	thousands = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)

	errNotNumber = errors.New("is not a number")
	errAmbiguous = errors.New("could be thousands or a decimal; write it without the separator")
)

// ParseNumber reads +2, −2, 1/2, 30%, 1e6, 1_000_000 and 010 as a person means them.
func ParseNumber(text string) (Number, error) {
	text = strings.TrimSpace(model.Signs.Replace(strings.ReplaceAll(norm.NFKC.String(text), "⁄", "/")))
	text, percent := strings.CutSuffix(text, "%")
	top, bottom, fraction := strings.Cut(text, "/")
	n, err := parseDecimal(top)
	if err == nil && fraction {
		var under Number
		if under, err = parseDecimal(bottom); err == nil && under.Value == 0 {
			err = errNotNumber
		}
		n = Number{Value: n.Value / under.Value}
	}
	if percent {
		n = Number{n.Value / 100, n.Unit / 100, true}
	}
	return n, err
}

func parseDecimal(text string) (Number, error) {
	text = strings.ReplaceAll(strings.TrimSpace(text), "_", "")
	switch {
	case grouped.MatchString(text):
		text = strings.NewReplacer(",", "", " ", "", "'", "").Replace(text)
	case withComma.MatchString(text) && thousands.MatchString(text):
		return Number{}, errAmbiguous
	case withComma.MatchString(text):
		text = strings.Replace(text, ",", ".", 1)
	}
	m := decimal.FindStringSubmatch(text)
	value, err := strconv.ParseFloat(text, 64)
	if m == nil || err != nil {
		return Number{}, errNotNumber
	}
	exponent, _ := strconv.Atoi(m[3]) // none is 0
	return Number{Value: value, Unit: math.Pow10(exponent - len(m[1]+m[2]))}, nil
}

// ParseWhole reads a whole number.
func ParseWhole(text string) (int, error) {
	if n, err := strconv.Atoi(text); err == nil {
		return n, nil
	}
	// No whole number is written with three decimals after a comma.
	if thousands.MatchString(text) && strings.Contains(text, ",") {
		return strconv.Atoi(strings.Replace(text, ",", "", 1))
	}
	n, err := ParseNumber(text)
	switch {
	case thousands.MatchString(text):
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
	if low, err = ParseNumber(from); err != nil {
		return low, high, err
	}
	if high, err = ParseNumber(to); high.Percent && !low.Percent {
		if low.Value > 0 && low.Value < 1 {
			return low, high, errors.New("has a percent sign at only one end")
		}
		low = Number{low.Value / 100, low.Unit / 100, true} // as in 50..80%
	}
	if err == nil && low.Value > high.Value {
		err = errors.New("runs backwards")
	}
	return low, high, err
}

func cutRange(text string) (from, to string, isRange bool) {
	return strings.Cut(strings.NewReplacer("…", "..", "...", "..").Replace(text), "..")
}

func parseFlag(text string) (yes, ok bool) {
	word, ok := model.Spell(model.Fold(text), []string{"yes|true|y|on|1", "no|false|n|off|0"})
	return word == "yes", ok
}
