package study

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/scenarios"
)

// InputLabel names the input at a Param's or an Axis's path: "Helpers", "Mara's Stamina".
func (r *Report) InputLabel(path string) string { return r.scenario.Label(path).Text }

// ValueLabel writes a param's value: "Adrenaline Rush", "yes".
func (r *Report) ValueLabel(p Param) string { return r.scenario.Label(p.Path).Value(p.Value) }

// ValueLabels writes each value of an axis.
func (r *Report) ValueLabels(a Axis) []string {
	label := r.scenario.Label(a.Path)
	labels := make([]string, len(a.Values))
	for i, value := range a.Values {
		labels[i] = label.Value(value)
	}
	return labels
}

// ParamsLabel says what some inputs are set to: "Helpers = 3, Tactic = Corral". A variant goes by its name.
func (r *Report) ParamsLabel(params ...Param) string {
	parts := make([]string, len(params))
	for i, p := range params {
		label := r.scenario.Label(p.Path)
		parts[i] = label.Text + " = " + label.Value(p.Value)
		if p.IsVariant() {
			parts[i] = p.Value
		}
	}
	return strings.Join(parts, ", ")
}

// Ordered reports whether the values are all numbers, so that a change from one to the next means something.
func (a Axis) Ordered() bool {
	return !a.IsVariants() && !slices.ContainsFunc(a.Values, func(value string) bool {
		_, err := scenarios.ParseNumber(value)
		return err != nil
	})
}

// InputName is how a message names an input: by its path, but on the page by its label.
func (r *Report) InputName(path string) string { return r.Terms.Either(path, r.InputLabel(path)) }
