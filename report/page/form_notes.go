package page

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// annotations is what the form says of a control.
type annotations struct {
	problems, notes []string
	// spots holds where the problems are in its text.
	spots []Mark
	// needed is set if it is empty and must be filled in, and unused if it does nothing.
	needed, unused bool
	// overrides is set if it takes the place of a number that would be worked out.
	overrides bool
	// swept is set if the sweep gives it its values.
	swept bool
}

// find returns the first control that passes a test, among it and all that it holds.
func (c *control) find(test func(*control) bool) *control {
	if test(c) {
		return c
	}
	for _, controls := range [][]*control{c.children, c.rare} {
		for _, inner := range controls {
			if found := inner.find(test); found != nil {
				return found
			}
		}
	}
	return nil
}

// troubled reports whether it or anything in it must be mended or filled in.
func (c *control) troubled() bool {
	return c.find(func(c *control) bool { return c.needed || len(c.problems) > 0 }) != nil
}

// annotate puts what is wrong or unused beside its input. A question may find problems that the review did not.
func (f *form) annotate(problem error) {
	problems, _ := errors.AsType[scenarios.Problems](problem)
	if len(f.review.Problems) > 0 {
		problems = f.review.Problems
	}
	onlyNeeds := true
	for _, p := range problems {
		c := f.root.find(func(c *control) bool { return c.row != nil && c.row.Holds(p) })
		isItself := false
		if c == nil {
			c, isItself = f.nearest(p.Path)
		}
		if p.Needed && isItself && c.kind <= number {
			if !c.needed {
				f.needs = append(f.needs, c.fullLabel())
			}
			c.needed = true
			continue
		}
		if isItself && c.Name == "group" && len(c.children) == 0 && len(c.problems) == 0 {
			f.needs = append(f.needs, "the group's first member")
			continue
		}
		onlyNeeds = false
		c.addProblem(p, isItself)
	}
	if !onlyNeeds {
		f.needs = nil
	}
	for _, u := range f.review.Unused {
		if c, isItself := f.nearest(u.Path); isItself {
			c.markUnused(u)
		}
	}
}

// nearest returns the control at a path, or else the nearest that holds it.
func (f *form) nearest(path string) (c *control, isItself bool) {
	path = model.FoldPath(path)
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
		if c, ok := f.named[path[:end]]; ok {
			return c, end == len(path)
		}
	}
	return f.root, false
}

func (c *control) addProblem(p scenarios.Problem, isItself bool) {
	message := p.Message
	if line, column, ok := p.Within(c.value); ok && isItself {
		c.spots = append(c.spots, Mark{line, column})
		message = fmt.Sprintf("Column %d: %s", column, p.Message)
		if c.kind == code {
			message = fmt.Sprintf("Line %d, column %d: %s", line, column, p.Message)
		}
	}
	if !slices.Contains(c.problems, message) {
		c.problems = append(c.problems, message)
	}
}

func (c *control) markUnused(u model.Unused) {
	c.unused = true
	if c.kind == remark {
		return // which says so already
	}
	note := c.label + ": not used"
	if u.Partly {
		note = c.label + ": overridden"
	}
	if u.Why != "" {
		note += ", since " + u.Why
	}
	c.notes = append(c.notes, note+".")
}

// maxNeedsNamed keeps what is needed to one line or two.
const maxNeedsNamed = 6

// needed says in one sentence what must be filled in, if nothing else stands in the way of the odds.
func (f *form) needed() (string, bool) {
	needs := slices.Compact(f.needs)
	if len(needs) > maxNeedsNamed {
		more := fmt.Sprint(len(needs)-maxNeedsNamed+1, " more")
		needs = append(slices.Clone(needs[:maxNeedsNamed-1]), more)
	}
	return "For the odds, fill in " + model.JoinWords(needs, "and") + ".", len(needs) > 0
}
