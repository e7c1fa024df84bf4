package study

import (
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/scenarios"
)

// limitsOfVariants answers for each variant as for a scenario of its own, but with one goal, band and range of sizes.
func (r *runner) limitsOfVariants(
	s *scenarios.Scenario, variants []scenarios.Variant, own LimitsOptions,
) (*Limits, error) {
	// The variants are the rows, so the extra ones come only if they are asked for.
	own.ownRowOnly = own.Helpers == nil && own.Opponents == nil && own.Effort == ""
	parts := make([]*Limits, len(variants))
	for i, v := range variants {
		part, err := r.planLimits(v.Scenario, own)
		if err != nil {
			return nil, fmt.Errorf("in the variant %s:\n%w", v.Name, err)
		}
		part.nameVariant(v.Name)
		parts[i] = part
	}
	if err := r.measureLimits(own, parts...); err != nil {
		return nil, err
	}
	all := *parts[0]
	all.Variant = ""
	all.Variants = parts
	all.Rows = nil
	for _, part := range parts {
		all.Rows = append(all.Rows, part.Rows...)
	}
	return &all, r.capVariants(s, parts)
}

// nameVariant says which variant the rows are of, in their results too.
func (l *Limits) nameVariant(name string) {
	l.Variant = name
	for i := range l.Rows {
		unnamed := l.Rows[i].job
		l.Rows[i].job = func(participants int) job {
			j := unnamed(participants)
			j.params = slices.Insert(j.params, 1, Param{scenarios.VariantPath, name})
			return j
		}
	}
}

// capVariants advises the scenario with each variant's cap written into that variant.
func (r *runner) capVariants(s *scenarios.Scenario, parts []*Limits) error {
	advised, err := s.With(scenarios.Put("", "sweep"))
	if err != nil {
		return err
	}
	for _, part := range parts {
		capped, err := r.capped(part)
		if err != nil {
			return err
		}
		if capped == nil {
			continue
		}
		r.report.advise(advised.WithVariant(scenarios.Variant{Name: part.Variant, Scenario: capped}))
		advised = r.report.Advised
		if advised == nil {
			break
		}
	}
	return nil
}
