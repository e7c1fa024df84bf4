package scenarios

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// An Expectation is what check holds one result to.
type Expectation struct {
	// Name is a chance's, or a measure's followed by ".mean", or "not_playable".
	Name string
	// Text is the value or range as it was written.
	Text      string
	Low, High Number
	IsRange   bool
	At        Position
}

// Absolute reports whether, for a chance, it means impossible or certain: 0%, 100%,
// 0 or 1 with no decimals to give it a tolerance.
func (e Expectation) Absolute() bool {
	if e.Low.Value != e.High.Value || e.Low.Value != 0 && e.Low.Value != 1 {
		return false
	}
	whole := 1.0
	if e.Low.Percent {
		whole = 0.01
	}
	isFraction := e.Low.Unit == 0
	return e.IsRange || isFraction || e.Low.Unit >= whole
}

// Bounds gives the values that pass. A single value has one unit of its last
// digit to either side and, for a chance, one percentage point at most. A chance
// that is [Expectation.Absolute] has no room at all.
func (e Expectation) Bounds(chance bool) (low, high float64) {
	const rounding = 1e-11
	slack := e.Low.Unit
	switch {
	case chance && e.Absolute():
		return e.Low.Value, e.High.Value
	case e.IsRange:
		slack = 0
	case chance:
		slack = min(slack, 0.01)
	}
	return e.Low.Value - slack - rounding, e.High.Value + slack + rounding
}

// Expectations reads the scenario's expect block, even if the rules forbid the
// scenario. The error is [Problems].
func (s *Scenario) Expectations() ([]Expectation, error) {
	r := &reader{scenario: s}
	all := r.expectations(s.root.Get("expect"))
	return all, r.problems.asError()
}

func (r *reader) expectations(n *tree.Node) []Expectation {
	if !n.Given() {
		return nil
	}
	n = r.mapping(n, &model.Field{}, "expect")
	if n == nil {
		return nil
	}
	var all []Expectation
	for i, key := range n.Keys {
		value := n.Items[i]
		low, high, err := ParseRange(value.Text)
		if err != nil {
			const hint = "expect a value like 0.65 or 65%, or a range like 50%..80%"
			r.fail(value, "expect", "%s %v; %s", value.Describe(), err, hint)
		}
		_, _, isRange := cutRange(value.Text)
		all = append(all, Expectation{key.Text, value.Text, low, high, isRange, Position(key.At)})
	}
	return all
}
