package scenarios

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// A Review is what a form can say of a scenario's inputs without working out any odds.
type Review struct {
	Problems Problems
	// Unused lists the inputs that do nothing in any variant, or in any cell of a sweep.
	Unused []model.Unused
	// Derived holds, by path, what numbers come to when they are left out. One that
	// differs from step to step has each of its values.
	Derived map[string][]int
	// Results lists the names that an outcome can read, as far as the scenario could be built.
	Results []string
	// wanted holds the inputs that may mend a problem, if there is one.
	wanted Problems
}

// maxReviewedCells keeps a review quick. No input of a larger sweep is called unused.
const maxReviewedCells = 64

// Review checks the scenario with its variants and sweep.
func (s *Scenario) Review() Review {
	r := s.newReader()
	review := Review{Derived: map[string][]int{}}
	r.review = &review
	setup, err := r.build()
	if s.Has("sweep") || s.Has(variantsKey) {
		review.Unused, err = s.unusedInEveryCell()
	} else if err == nil {
		review.Unused = setup.Unused
	}
	review.Problems, _ = errors.AsType[Problems](err)
	if err != nil {
		review.Problems = append(review.Problems, review.wanted...)
	}
	return review
}

func (s *Scenario) unusedInEveryCell() ([]model.Unused, error) {
	sweep, err := s.Sweep()
	if err != nil {
		return nil, err
	}
	var always []model.Unused
	for i := range sweep.Cells() {
		cell, err := sweep.Cell(i)
		if err != nil || i == maxReviewedCells {
			return nil, err
		}
		setup, err := cell.Build()
		if problems, failed := errors.AsType[Problems](err); failed {
			if _, forbidden := problems.Forbidden(); forbidden {
				return nil, nil // which costs the sweep only this cell
			}
			return nil, err
		}
		if i == 0 {
			always = setup.Unused
		}
		always = slices.DeleteFunc(always, func(u model.Unused) bool { return !slices.Contains(setup.Unused, u) })
		if len(always) == 0 {
			break
		}
	}
	return always, nil
}

// noteDerived records the numbers that the section v, just read, works out for itself.
func (r *reader) noteDerived(v reflect.Value, path string) {
	if r.review == nil {
		return
	}
	if section, ok := v.Addr().Interface().(model.Deriver); ok {
		for key, value := range section.Derived() {
			r.addDerived(join(path, key), value)
		}
	}
}

// reviewSheet records the actions' results, and the numbers that they worked out.
func (r *reader) reviewSheet(sheet *model.Sheet) {
	if r.review == nil {
		return
	}
	for _, result := range sheet.Results {
		r.review.Results = append(r.review.Results, result.Name)
	}
	for _, fault := range sheet.Wanted {
		r.review.wanted = append(r.review.wanted, r.locate(fault))
	}
	for _, d := range sheet.Derived {
		path := r.locate(model.Fault{Step: d.Step, Path: join(d.Path, d.Key)}).Path
		r.addDerived(path, d.Value)
		if d.Step > 0 && strings.HasPrefix(path, "group.") {
			step := r.scenario.root.Get("steps").Listed()[d.Step-1]
			r.addDerived("steps."+nameOf(step)+"."+path, d.Value)
		}
	}
}

func (r *reader) addDerived(path string, value int) {
	if known := r.review.Derived[path]; !slices.Contains(known, value) {
		r.review.Derived[path] = append(known, value)
	}
}

// Within returns where the problem is in the text of its input, if it is at some one place there.
func (p Problem) Within(text string) (line, column int, ok bool) {
	if p.offset == 0 {
		return 0, 0, false
	}
	lines := strings.Split(text[:min(p.offset-1, len(text))], "\n")
	return len(lines), utf8.RuneCountInString(lines[len(lines)-1]) + 1, true
}

// A WrittenPath is one input that a sweep or a variant sets, as it is written.
type WrittenPath struct {
	// Keys leads to Value. There are several where the path is written as nested keys.
	Keys  []string
	Value Written
	key   *tree.Node
}

// Holds reports whether a problem is in the path or in one of its values.
func (w WrittenPath) Holds(p Problem) bool {
	isAt := func(n *tree.Node) bool { return Position(n.At) == p.Position }
	return isAt(w.key) || isAt(w.Value.n) || slices.ContainsFunc(w.Value.n.Items, isAt)
}

// Paths lists what a sweep or one variant sets. Keys with a type or a name among them are one value.
func (w Written) Paths() []WrittenPath {
	var paths []WrittenPath
	for i, key := range w.Keys() {
		value := Written{w.n.Items[i]}
		if len(value.Keys()) == 0 || value.Has("type") || value.Has("name") {
			paths = append(paths, WrittenPath{Keys: []string{key}, Value: value, key: w.n.Keys[i]})
			continue
		}
		for _, inner := range value.Paths() {
			inner.Keys = append([]string{key}, inner.Keys...)
			paths = append(paths, inner)
		}
	}
	return paths
}
