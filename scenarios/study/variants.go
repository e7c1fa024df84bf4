package study

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/scenarios"
)

// Variant returns the name of the scenario's variant that the result is of, or "".
func (r *Result) Variant() string {
	if i := slices.IndexFunc(r.Params, Param.IsVariant); i >= 0 {
		return r.Params[i].Value
	}
	return ""
}

// VariantNames lists the variants that the results are of, in order.
func (r *Report) VariantNames() []string {
	var names []string
	for i := range r.Results {
		if name := r.Results[i].Variant(); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// OfVariant returns the report with just one variant's results, as if the scenario had no others.
func (r *Report) OfVariant(name string) *Report {
	part := *r
	part.Axes = slices.DeleteFunc(slices.Clone(r.Axes), Axis.IsVariants)
	part.Results = nil
	for _, result := range r.Results {
		if result.Variant() == name {
			result.Params = slices.DeleteFunc(slices.Clone(result.Params), Param.IsVariant)
			part.Results = append(part.Results, result)
		}
	}
	return &part
}

// IsVariants reports whether the values are the names of the scenario's variants.
func (a Axis) IsVariants() bool { return a.Path == scenarios.VariantPath }

// HasVariants reports whether the first axis is the scenario's variants.
func (r *Report) HasVariants() bool { return len(r.Axes) > 0 && r.Axes[0].IsVariants() }

// compareVariants gives each later variant's results their Difference from the same cell of the first.
func (r *Report) compareVariants() {
	if !r.HasVariants() {
		return
	}
	cells := len(r.Results) / len(r.Axes[0].Values)
	for i := cells; i < len(r.Results); i++ {
		r.Results[i].Difference = Difference(r.Goal.of(&r.Results[i]), r.Goal.of(&r.Results[i%cells]))
	}
}

// single returns the one scenario that a question is about: without its variants or, if it cannot
// stand without, the first of them that can. Then [runner.unswept] takes its sweep off.
func (r *runner) single(s *scenarios.Scenario) (*scenarios.Scenario, error) {
	variants, err := s.Variants()
	if err != nil {
		return nil, err
	}
	if variants == nil {
		return r.unswept(s)
	}
	plain := s.WithoutVariants()
	if !standsAlone(plain) {
		for _, v := range variants {
			if standsAlone(v.Scenario) {
				if r.NeedsAdvice {
					return nil, NoAdviceError(adviceForVariant(v.Name))
				}
				r.note("The scenario is taken in its variant " + v.Name + ", and any others are left aside.")
				r.report.takenVariant = v.Name
				return r.unswept(v.Scenario)
			}
		}
	}
	r.note("The scenario's variants are left aside: this is for the scenario as it is without them.")
	return r.unswept(plain)
}

// standsAlone reports whether a scenario with no variants is playable, as it is or in some cell of its sweep.
func standsAlone(s *scenarios.Scenario) bool {
	base, err := (&runner{report: &Report{}}).unswept(s)
	if err == nil {
		_, err = base.Build()
	}
	return err == nil
}

// A NoAdviceError says why there is no scenario with an answer's advice taken.
type NoAdviceError string

func (e NoAdviceError) Error() string { return string(e) }

func adviceForVariant(name string) string {
	return "the advice is for the variant " + name + " alone, and would change the others"
}

// keepVariants gives the advised scenario the variants that its question left aside, so that writing it loses none.
func (r *Report) keepVariants() {
	if r.Advised == nil || r.scenario == nil || !r.scenario.Has("variants") || r.Advised.Has("variants") {
		return
	}
	if r.takenVariant != "" {
		r.advise(nil, nil)
		r.Withheld = adviceForVariant(r.takenVariant)
		return
	}
	r.advise(r.Advised.WithVariantsOf(r.scenario))
}

// advise sets the advised scenario, unless there is an error in its variants.
func (r *Report) advise(s *scenarios.Scenario, err error) {
	r.Advised = s
	if err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		r.Advised = nil
		r.Withheld = "the scenario's variants would not fit it with the advice taken (" + first + ")"
	}
}
