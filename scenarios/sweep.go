package scenarios

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// MaxCells is the most cells in a sweep.
const MaxCells = 10_000

// An Axis is one input that a sweep varies.
type Axis struct {
	Path string
	// Values holds each value as text.
	Values []string
	edits  []Edit
}

// A Sweep is the grid of a scenario's variants. With no axes, it has one cell.
type Sweep struct {
	Axes []Axis
	base *Scenario
}

// Sweep reads the scenario's sweep. The error is [Problems].
func (s *Scenario) Sweep() (*Sweep, error) {
	base := *s
	base.root = s.root.with(newKey("sweep", s.root.at), nil)
	sweep, n := &Sweep{base: &base}, s.root.get("sweep")
	if !n.given() {
		return sweep, nil
	}
	if !n.is(mapping) {
		return nil, problem(n.at, "sweep takes paths, each with a list or a range, like group.Helper.count: 0..6")
	}
	var problems Problems
	axes := flatten(n, nil)
	for i, axis := range axes {
		if stray := strayValues(axes[i+1:]); len(stray) > 0 && axis.values.is(scalar) {
			return nil, bareList(axis.values.at, append([]string{axis.values.text}, stray...))
		}
		a, err := s.readAxis(axis.key, axis.values)
		problems = append(problems, err...)
		if sweep.Axes = append(sweep.Axes, a); sweep.Cells() > MaxCells {
			return nil, problem(axis.key.at, "the sweep has over %d cells, which is the limit", MaxCells)
		}
	}
	if problems == nil {
		problems = sweep.check()
	}
	if problems != nil {
		// The rest of the file's errors come too, but for inputs that the sweep may give.
		_, r := base.read(nil)
		problems = append(problems, slices.DeleteFunc(r.problems, func(p Problem) bool { return p.missing })...)
	}
	return sweep, problems.tidy()
}

type writtenAxis struct {
	// key holds the whole path, and written the last key of it.
	key, values *node
	written     string
}

// flatten lets a path be written as nested keys too.
func flatten(n, prefix *node) []writtenAxis {
	var axes []writtenAxis
	for i, key := range n.keys {
		if prefix != nil {
			key = newKey(prefix.text+"."+key.text, key.at)
		}
		if n.items[i].is(mapping) {
			axes = append(axes, flatten(n.items[i], key)...)
		} else {
			axes = append(axes, writtenAxis{key, n.items[i], n.keys[i].text})
		}
	}
	return axes
}

// without returns a sweep without any axis for the input at path.
func (s *Scenario) without(sweep *node, path []string) *node {
	rest := &node{shape: mapping, at: sweep.at, source: sweep.source}
	axes := flatten(sweep, nil)
	for _, axis := range axes {
		if model.FoldPath(JoinPath(s.FullPath(SplitPath(axis.key.text)))) != model.FoldPath(JoinPath(path)) {
			rest.keys, rest.items = append(rest.keys, axis.key), append(rest.items, axis.values)
		}
	}
	if len(rest.keys) == len(axes) {
		return sweep
	}
	return rest
}

func (s *Scenario) readAxis(key, values *node) (Axis, Problems) {
	a, path := Axis{Path: key.text}, s.FullPath(SplitPath(key.text))
	if roots := append([]string{"action", "steps"}, s.format.topKeys...); !slices.Contains(roots, model.Fold(path[0])) {
		return a, problem(key.at, "a path to sweep cannot start with %q%s", path[0], model.Suggest(path[0], roots))
	}
	if values.is(scalar) && commaNumbers.MatchString(values.text) {
		return a, bareList(values.at, strings.Split(values.text, ","))
	}
	for _, item := range values.listed() {
		steps, err := spanned(item)
		if err != nil {
			return a, problem(item.at, "the range %s %v; write one like 0..6, or 0..100 by 10", item.describe(), err)
		}
		for _, value := range steps {
			a.Values, a.edits = append(a.Values, value.String()), append(a.edits, Edit{path, value, key.at})
		}
		if len(a.Values) > MaxCells {
			break
		}
	}
	if len(a.Values) == 0 {
		return a, problem(key.at, "%s has no values to sweep", key.text)
	}
	return a, nil
}

var commaNumbers = regexp.MustCompile(`^[^\pL,.]*\d[\d.% ]*(,[^\pL,.]*\d[\d%]*(\.\d+%?)?)+$`)

// bareList refuses numbers with commas between them, which could be several values or one.
func bareList(at Position, parts []string) Problems {
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	written := strings.Join(parts, ",")
	advice := fmt.Sprintf("for several values write [%s]", strings.Join(parts, ", "))
	if n, err := ParseWhole(written); err == nil {
		advice += fmt.Sprintf(", and for one write %d", n)
	} else if _, err := ParseNumber(written); err == nil {
		advice += ", and for one write " + strings.Join(parts, ".")
	}
	return problem(at, "%s is unclear in a sweep: %s", written, advice)
}

// strayValues returns the numbers at the start of axes. Inside braces, YAML takes
// what follows a comma for keys with no values.
func strayValues(axes []writtenAxis) []string {
	var numbers []string
	for _, axis := range axes {
		if _, err := ParseNumber(axis.written); err != nil || axis.values.given() {
			break
		}
		numbers = append(numbers, axis.written)
	}
	return numbers
}

// spanned returns the values of a range, or else the node itself.
func spanned(n *node) ([]*node, error) {
	span, by, stepped := strings.Cut(strings.ToLower(n.text), " by ")
	from, to, isRange := cutRange(span)
	if _, err := ParseNumber(from); !isRange || err != nil {
		return []*node{n}, nil //nolint:nilerr // it is a path like ../party.yaml, and no range
	}
	low, high, err := ParseRange(span)
	direction, step := 1.0, Number{Value: 1}
	if err != nil {
		low, high, err = ParseRange(to + ".." + from)
		low, high, direction = high, low, -1
	}
	if err == nil && stepped {
		step, err = ParseNumber(by)
	} else if err == nil && (low.Percent || low.Value != math.Trunc(low.Value) || high.Value != math.Trunc(high.Value)) {
		err = errors.New("needs a step")
	}
	if err == nil && step.Value <= 0 {
		err = errors.New("needs a step above 0")
	}
	var values []*node
	for i := 0.0; err == nil && i <= MaxCells && i*step.Value <= math.Abs(high.Value-low.Value)+1e-9; i++ {
		value, unit := low.Value+direction*i*step.Value, ""
		if low.Percent {
			value, unit = value*100, "%"
		}
		values = append(values, newScalar(strconv.FormatFloat(math.Round(value*1e9)/1e9+0, 'f', -1, 64)+unit, n.at))
	}
	return values, err
}

// check tries every value once, so that a slip is found before a long run and not during it.
func (s *Sweep) check() Problems {
	const mostTried = 30 // a longer axis is a range, whose values are all alike
	var problems Problems
	stride := s.Cells()
	for _, a := range s.Axes {
		stride /= len(a.Values)
		for i := range min(len(a.Values), mostTried) {
			cell, err := s.Cell(i * stride)
			if err == nil {
				_, r := cell.read(nil)
				err = r.problems.tidy()
			}
			found, _ := errors.AsType[Problems](err)
			problems = append(problems, slices.DeleteFunc(found, func(p Problem) bool { return p.Forbidden })...)
		}
	}
	return append(problems, s.overlaps()...)
}

// overlaps finds a path whose value a later one replaces: two names for one input.
func (s *Sweep) overlaps() (problems Problems) {
	cell, err := s.Cell(0)
	for i, a := range s.Axes {
		e := a.edits[0]
		isLast := !slices.ContainsFunc(s.Axes[i+1:], func(later Axis) bool { return len(later.edits[0].Path) == len(e.Path) })
		if err == nil && !isLast && e.value.is(scalar) && !cell.root.holds(e.value) {
			problems = append(problems, problem(e.at, "%s is swept twice, under two names", a.Path)...)
		}
	}
	return problems
}

// Cells is the size of the grid.
func (s *Sweep) Cells() int {
	cells := 1
	for _, a := range s.Axes {
		cells *= max(len(a.Values), 1)
	}
	return cells
}

// Places gives a cell's place on each axis. The last axis varies fastest.
func (s *Sweep) Places(cell int) []int {
	places := make([]int, len(s.Axes))
	for i, a := range slices.Backward(s.Axes) {
		places[i], cell = cell%len(a.Values), cell/len(a.Values)
	}
	return places
}

// Cell returns the scenario of one cell.
func (s *Sweep) Cell(cell int) (*Scenario, error) {
	var edits []Edit
	for i, place := range s.Places(cell) {
		edits = append(edits, s.Axes[i].edits[place])
	}
	return s.base.With(edits...)
}

// Base returns the scenario without its sweep.
func (s *Sweep) Base() *Scenario { return s.base }
