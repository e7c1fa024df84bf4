package study

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// assign returns the scenario with each "path=value" set.
func assign(s *scenarios.Scenario, assignments []string) (*scenarios.Scenario, error) {
	return assignBy("--set", s, assignments)
}

// assignBy is assign for the values of any flag.
func assignBy(flag string, s *scenarios.Scenario, assignments []string) (*scenarios.Scenario, error) {
	for _, assignment := range assignments {
		edit, err := scenarios.ParseFlag(flag, assignment)
		if err != nil {
			return nil, err
		}
		s, err = s.With(edit)
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

// overridden is a scenario with those of some assignments that apply to it.
type overridden struct {
	scenario    *scenarios.Scenario
	assignments []string
	// whyNot holds the reason for each assignment that does not apply.
	whyNot map[string]error
}

// skipped lists the assignments that do not apply.
func (o overridden) skipped() []string {
	return slices.DeleteFunc(slices.Clone(o.assignments), func(a string) bool { return o.whyNot[a] == nil })
}

func (o overridden) applied() []string {
	return slices.DeleteFunc(slices.Clone(o.assignments), func(a string) bool { return o.whyNot[a] != nil })
}

// assignKnown is assign for one of many unlike scenarios. It skips an assignment to an input that the scenario lacks.
func assignKnown(s *scenarios.Scenario, assignments []string) (overridden, error) {
	o := overridden{scenario: s, assignments: assignments, whyNot: map[string]error{}}
	if len(assignments) == 0 {
		return o, nil
	}
	// One assignment may need another, so they are tried singly only if they fail together.
	if unknownInput(s, assignments) != nil {
		var kept []string
		for _, assignment := range assignments {
			o.whyNot[assignment] = unknownInput(s, append(kept, assignment))
			if o.whyNot[assignment] == nil {
				kept = append(kept, assignment)
			}
		}
	}
	var err error
	o.scenario, err = assign(s, o.applied())
	return o, err
}

// override is assignKnown, and also skips an assignment that no action looks at. A bad value is an error.
func override(s *scenarios.Scenario, assignments []string) (overridden, error) {
	o, err := assignKnown(s, assignments)
	if err != nil || len(assignments) == 0 {
		return o, err
	}
	edited := o.scenario
	sweep, err := edited.Sweep()
	if err != nil {
		return o, err
	}
	if err := badValues(sweep); err != nil {
		return o, err
	}
	for _, assignment := range o.applied() {
		written, _, _ := strings.Cut(assignment, "=")
		path := fullPath(edited, written)
		if neverRead(sweep, path) {
			o.whyNot[assignment] = fmt.Errorf("no action in %s looks at %s", s.Name, path)
		}
	}
	o.scenario, err = assign(s, o.applied())
	return o, err
}

// appliedSomewhere returns an error for each assignment that all the scenarios skipped.
func appliedSomewhere(assignments []string, all []overridden, among string) error {
	var errs []error
	for _, assignment := range assignments {
		if !slices.ContainsFunc(all, func(o overridden) bool { return o.whyNot[assignment] == nil }) {
			const format = "--set %s applies to %s; for one:\n%w"
			errs = append(errs, fmt.Errorf(format, assignment, among, likeliestSlip(assignment, all)))
		}
	}
	return errors.Join(errs...)
}

// likeliestSlip prefers a reason that has a spelling to suggest.
func likeliestSlip(assignment string, all []overridden) error {
	i := slices.IndexFunc(all, func(o overridden) bool {
		return strings.Contains(o.whyNot[assignment].Error(), "did you mean")
	})
	return all[max(i, 0)].whyNot[assignment]
}

// unknownInput returns the problems of a scenario that, after some assignments,
// has an input that its actions do not.
func unknownInput(s *scenarios.Scenario, assignments []string) error {
	err := firstCellProblems(s, assignments)
	problems, _ := errors.AsType[scenarios.Problems](err)
	if slices.ContainsFunc(problems, func(p scenarios.Problem) bool { return p.Unknown }) {
		return err
	}
	return nil
}

func firstCellProblems(s *scenarios.Scenario, assignments []string) error {
	edited, err := assign(s, assignments)
	if err != nil {
		return err
	}
	sweep, err := edited.Sweep()
	if err != nil {
		return err
	}
	return readFirstCell(sweep)
}

func readFirstCell(sweep *scenarios.Sweep) error {
	cell, err := sweep.Cell(0)
	if err != nil {
		return err
	}
	_, err = cell.Plays()
	return err
}

// badValues finds assigned values that are out of their inputs' bounds. In a
// sweep they would otherwise only make every cell unplayable.
func badValues(sweep *scenarios.Sweep) error {
	problems, _ := errors.AsType[scenarios.Problems](readFirstCell(sweep))
	inTheFile := func(p scenarios.Problem) bool { return !strings.HasPrefix(p.File, "--set ") }
	problems = slices.DeleteFunc(problems, inTheFile)
	if len(problems) == 0 {
		return nil
	}
	return problems
}

// neverRead reports whether no action looks at an input, in any playable cell.
func neverRead(sweep *scenarios.Sweep, path string) bool {
	covers := func(u model.Unused) bool {
		return u.Why == "" && strings.HasPrefix(model.FoldPath(path)+".", model.FoldPath(u.Path)+".")
	}
	playable := false
	for _, j := range cells(sweep) {
		setup, err := j.build()
		if isForbidden(err) {
			continue
		}
		if err != nil || !slices.ContainsFunc(setup.Unused, covers) {
			return false
		}
		playable = true
	}
	return playable
}
