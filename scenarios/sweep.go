package scenarios

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// MaxCells is the most cells in a sweep.
const MaxCells = 10_000

// A Sweep is the grid of a scenario's variants and swept inputs. With no axes, it has one cell.
type Sweep struct {
	// Axes starts with the variants, if the scenario has any.
	Axes []Axis
	base *Scenario
	// lost lists the axes that do nothing.
	lost []model.Unused
}

// Sweep reads the scenario's variants and sweep. The error is [Problems].
func (s *Scenario) Sweep() (*Sweep, error) {
	base := *s
	base.root = s.root.Without("sweep").Without(variantsKey)
	sweep := &Sweep{base: &base}
	var problems Problems
	if variants := s.root.Get(variantsKey); variants.Given() {
		var axis Axis
		axis, problems = s.readVariants(variants)
		sweep.Axes = append(sweep.Axes, axis)
	}
	var axes []writtenAxis
	if n := s.root.Get("sweep"); n.Is(tree.Mapping) {
		axes = writtenAxes(n, "")
	} else if n.Given() {
		return nil, problemAt(n.At, "sweep takes paths, each with a list or a range, like group.Helper.count: 0..6")
	}
	for i, written := range axes {
		if stray := strayNumbers(axes[i+1:]); len(stray) > 0 && written.values.Is(tree.Scalar) {
			return nil, unclearList(written.values.At, append([]string{written.values.Text}, stray...), ",")
		}
		axis, found := s.readAxis(written.key, written.values)
		problems = append(problems, found...)
		sweep.Axes = append(sweep.Axes, axis)
		if sweep.Cells() > MaxCells {
			return nil, problemAt(written.key.At, "the sweep has over %d cells, which is the limit", MaxCells)
		}
	}
	if len(problems) == 0 {
		problems = append(sweep.blameVariants(sweep.tryValues()), sweep.overlaps()...)
		sweep.lost = sweep.lostInputs()
		if sweep.HasVariants() {
			return sweep, problems.asError() // the file is only ever read with one of them
		}
	}
	if len(problems) > 0 {
		// The rest of the file's errors come too, but for inputs that the sweep may give.
		others := slices.DeleteFunc(base.readProblems(), func(p Problem) bool { return p.missing })
		problems = append(problems, others...)
	}
	return sweep, problems.asError()
}

// HasVariants reports whether the first axis is the scenario's variants.
func (s *Sweep) HasVariants() bool { return len(s.Axes) > 0 && s.Axes[0].Path == VariantPath }

// Inputs returns the axes but for the variants.
func (s *Sweep) Inputs() []Axis {
	if s.HasVariants() {
		return s.Axes[1:]
	}
	return s.Axes
}

// tryValues reads a cell for each value, so that a slip is found before a long run and not during it.
func (s *Sweep) tryValues() Problems {
	var problems Problems
	stride := s.Cells()
	for _, axis := range s.Axes {
		stride /= len(axis.Values)
		for _, i := range axis.telling() {
			problems = append(problems, s.cellProblems(i*stride)...)
		}
	}
	// A cell that the rules forbid is only not playable.
	return slices.DeleteFunc(problems, func(p Problem) bool { return p.Forbidden })
}

// telling returns the places of the values that speak for the rest. Those of a range are all alike.
func (a Axis) telling() []int {
	first := MaxVariants
	if a.Path != VariantPath && isRising(a.Values) {
		first = 3
	}
	var places []int
	for i := range a.Values {
		if i < first || i == len(a.Values)-1 {
			places = append(places, i)
		}
	}
	return places
}

// isRising reports whether some values are whole numbers, each above the one before.
func isRising(values []string) bool {
	before := math.MinInt
	for _, value := range values {
		n, err := strconv.Atoi(value)
		if err != nil || n <= before {
			return false
		}
		before = n
	}
	return true
}

func (s *Sweep) cellProblems(cell int) Problems {
	scenario, err := s.Cell(cell)
	if err != nil {
		problems, _ := errors.AsType[Problems](err)
		return problems
	}
	return scenario.readProblems().sorted()
}

// overlaps finds an axis whose value a later one replaces: two names for one input.
func (s *Sweep) overlaps() Problems {
	inputs := s.Inputs()
	if len(inputs) == 0 {
		return nil
	}
	cell, err := s.Cell(0)
	if err != nil {
		return nil //nolint:nilerr // tryValues reports it
	}
	var problems Problems
	if s.HasVariants() {
		problems = s.variantsSwept()
	}
	for i, axis := range inputs {
		e := axis.first()
		// A later axis of another depth may rightly write out what this one only names.
		sameDepth := func(later Axis) bool { return len(later.first().Path) == len(e.Path) }
		replaced := e.value.Is(tree.Scalar) && !cell.root.Contains(e.value)
		if replaced && slices.ContainsFunc(inputs[i+1:], sameDepth) {
			problems = append(problems, problemAt(e.at, "%s is swept twice, under two names", axis.Path)...)
		}
	}
	return problems
}

// lostInputs lists what a flag sets or an axis varies, and a later axis then sets as part of a whole.
func (s *Sweep) lostInputs() []model.Unused {
	var lost []model.Unused
	earlier := slices.Clone(s.base.finals)
	for _, axis := range s.Inputs() {
		var kept [][]string
		for _, path := range earlier {
			if s.base.covers(axis.first().Path, path) {
				why := "the sweep goes on to replace " + axis.Path
				lost = append(lost, model.Unused{Path: JoinPath(path), Why: why})
			} else {
				kept = append(kept, path)
			}
		}
		earlier = slices.Concat(kept, [][]string{axis.first().Path})
	}
	return lost
}

// Cells is the size of the grid.
func (s *Sweep) Cells() int {
	cells := 1
	for _, axis := range s.Axes {
		cells *= max(len(axis.Values), 1)
	}
	return cells
}

// Places gives a cell's place on each axis. The last axis varies fastest.
func (s *Sweep) Places(cell int) []int {
	places := make([]int, len(s.Axes))
	for i, axis := range slices.Backward(s.Axes) {
		places[i] = cell % len(axis.Values)
		cell /= len(axis.Values)
	}
	return places
}

// Cell returns the scenario of one cell.
func (s *Sweep) Cell(cell int) (*Scenario, error) {
	var edits []Edit
	var replaced []model.Unused
	for i, place := range s.Places(cell) {
		edits = append(edits, s.Axes[i].edits[place]...)
		replaced = append(replaced, s.base.replacedEdits(s.Axes[i].edits[place])...)
	}
	scenario, err := s.base.With(edits...)
	if err != nil {
		return nil, err
	}
	scenario.replaced = slices.Concat(scenario.replaced, replaced, s.lost)
	return scenario, nil
}

// Base returns the scenario without its variants and its sweep.
func (s *Sweep) Base() *Scenario { return s.base }
