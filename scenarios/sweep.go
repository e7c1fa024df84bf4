package scenarios

import (
	"errors"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// MaxCells is the most cells in a sweep.
const MaxCells = 10_000

// A Sweep is the grid of a scenario's variants. With no axes, it has one cell.
type Sweep struct {
	Axes []Axis
	base *Scenario
	// lost lists the axes that do nothing.
	lost []model.Unused
}

// Sweep reads the scenario's sweep. The error is [Problems].
func (s *Scenario) Sweep() (*Sweep, error) {
	base := *s
	base.root = s.root.Without("sweep")
	sweep := &Sweep{base: &base}
	n := s.root.Get("sweep")
	if !n.Given() {
		return sweep, nil
	}
	if !n.Is(tree.Mapping) {
		return nil, problemAt(n.At, "sweep takes paths, each with a list or a range, like group.Helper.count: 0..6")
	}
	var problems Problems
	axes := writtenAxes(n, "")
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
		problems = append(sweep.tryValues(), sweep.overlaps()...)
		sweep.lost = sweep.lostAxes()
	}
	if len(problems) > 0 {
		// The rest of the file's errors come too, but for inputs that the sweep may give.
		others := slices.DeleteFunc(base.readProblems(), func(p Problem) bool { return p.missing })
		problems = append(problems, others...)
	}
	return sweep, problems.asError()
}

// tryValues reads a cell for each value, so that a slip is found before a long run and not during it.
func (s *Sweep) tryValues() Problems {
	const mostTried = 30 // a longer axis is a range, whose values are all alike
	var problems Problems
	stride := s.Cells()
	for _, axis := range s.Axes {
		stride /= len(axis.Values)
		for i := range min(len(axis.Values), mostTried) {
			problems = append(problems, s.cellProblems(i*stride)...)
		}
	}
	// A cell that the rules forbid is only not playable.
	return slices.DeleteFunc(problems, func(p Problem) bool { return p.Forbidden })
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
	cell, err := s.Cell(0)
	if err != nil {
		return nil //nolint:nilerr // tryValues reports it
	}
	var problems Problems
	for i, axis := range s.Axes {
		e := axis.edits[0]
		// A later axis of another depth may rightly write out what this one only names.
		sameDepth := func(later Axis) bool { return len(later.edits[0].Path) == len(e.Path) }
		replaced := e.value.Is(tree.Scalar) && !cell.root.Contains(e.value)
		if replaced && slices.ContainsFunc(s.Axes[i+1:], sameDepth) {
			problems = append(problems, problemAt(e.at, "%s is swept twice, under two names", axis.Path)...)
		}
	}
	return problems
}

// lostAxes lists the axes that vary a part of something that a later axis sets as a whole.
func (s *Sweep) lostAxes() []model.Unused {
	var lost []model.Unused
	for i, axis := range s.Axes {
		path := JoinPath(axis.edits[0].Path)
		for _, later := range s.Axes[i+1:] {
			whole := JoinPath(later.edits[0].Path)
			if strings.HasPrefix(model.FoldPath(path), model.FoldPath(whole)+".") {
				lost = append(lost, model.Unused{Path: path, Why: "the sweep goes on to replace " + later.Path})
				break
			}
		}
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
	for i, place := range s.Places(cell) {
		edits = append(edits, s.Axes[i].edits[place])
	}
	scenario, err := s.base.With(edits...)
	if err != nil {
		return nil, err
	}
	scenario.lostAxes = s.lost
	return scenario, nil
}

// Base returns the scenario without its sweep.
func (s *Sweep) Base() *Scenario { return s.base }
