package scenarios

import (
	"errors"
	"math"
	"strings"

	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// A span is a range of a sweep, like "0..100 by 10". It may run downwards.
type span struct {
	first, last Number
	// step is above 0.
	step float64
}

// expandRange returns the values of a range, or else the node itself.
func expandRange(n *tree.Node) ([]*tree.Node, error) {
	ends, step, hasStep := strings.Cut(strings.ToLower(n.Text), " by ")
	if !startsAsRange(ends) {
		return []*tree.Node{n}, nil
	}
	first, last, err := parseEnds(ends)
	if err != nil {
		return nil, err
	}
	s := span{first: first, last: last, step: 1}
	if hasStep {
		s.step, err = parseStep(step)
	} else if first.Percent || first.Value != math.Trunc(first.Value) || last.Value != math.Trunc(last.Value) {
		err = errors.New("needs a step")
	}
	if err != nil {
		return nil, err
	}
	return listOfTexts(s.values(), n.At).Items, nil
}

// startsAsRange tells a range from other text with two dots, such as ../party.yaml.
func startsAsRange(text string) bool {
	from, _, isRange := cutRange(text)
	_, err := ParseNumber(from)
	return isRange && err == nil
}

// parseEnds is [ParseRange] for a range that may run either way.
func parseEnds(text string) (first, last Number, err error) {
	first, last, err = ParseRange(text)
	if err != nil {
		from, to, _ := cutRange(text)
		last, first, err = ParseRange(to + ".." + from)
	}
	return first, last, err
}

func parseStep(text string) (float64, error) {
	step, err := ParseNumber(text)
	if err == nil && step.Value <= 0 {
		return 0, errors.New("needs a step above 0")
	}
	return step.Value, err
}

// values writes out the span. It stops once they are too many for a sweep.
func (s span) values() []string {
	// Steps like 0.1 do not add up exactly, so values are compared and written to nine decimals.
	const scale = 1e9
	length := math.Abs(s.last.Value - s.first.Value)
	step := math.Copysign(s.step, s.last.Value-s.first.Value)
	var values []string
	for i := 0.0; i <= MaxCells && i*s.step <= length+1/scale; i++ {
		value := s.first.Value + i*step
		unit := ""
		if s.first.Percent {
			value *= 100
			unit = "%"
		}
		// Adding 0 turns a negative zero into a plain one.
		rounded := math.Round(value*scale)/scale + 0
		values = append(values, formatDecimal(rounded)+unit)
	}
	return values
}
