package scenarios

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// An Axis is one input that a sweep varies or, if its path is [VariantPath], the scenario's variants.
type Axis struct {
	Path string
	// Values holds each value as text.
	Values []string
	// edits holds the edits that set each value. An input's values have one each.
	edits [][]Edit
}

// first returns the edit that sets an input's first value.
func (a Axis) first() Edit { return a.edits[0][0] }

// A writtenAxis is one path of a sweep as it is written, with its list or its range.
type writtenAxis struct {
	// key holds the whole path, and ownKey only the key that the values stand under.
	key    *tree.Node
	ownKey string
	values *tree.Node
}

// writtenAxes lists the axes in a mapping, since a path may be written as nested keys too.
func writtenAxes(n *tree.Node, prefix string) []writtenAxis {
	var axes []writtenAxis
	for i, own := range n.Keys {
		key := own
		if prefix != "" {
			key = tree.NewKey(prefix+"."+own.Text, own.At)
		}
		if values := n.Items[i]; values.Is(tree.Mapping) {
			axes = append(axes, writtenAxes(values, key.Text)...)
		} else {
			axes = append(axes, writtenAxis{key: key, ownKey: own.Text, values: values})
		}
	}
	return axes
}

// withoutAxis returns a sweep without any axis for the input at a full path.
func (s *Scenario) withoutAxis(sweep *tree.Node, path []string) *tree.Node {
	unwanted := model.FoldPath(JoinPath(path))
	rest := sweep.Emptied()
	axes := writtenAxes(sweep, "")
	for _, axis := range axes {
		full := s.FullPath(SplitPath(axis.key.Text))
		if model.FoldPath(JoinPath(full)) != unwanted {
			rest.Add(axis.key, axis.values)
		}
	}
	if len(rest.Keys) == len(axes) {
		return sweep
	}
	return rest
}

func (s *Scenario) readAxis(key, values *tree.Node) (Axis, Problems) {
	axis := Axis{Path: key.Text}
	path := s.FullPath(SplitPath(key.Text))
	if axis.Path == VariantPath {
		axis.Path = JoinPath(path) // a mechanic may have an input of that name
	}
	roots := append([]string{"action", "steps"}, s.format.topKeys...)
	if !slices.Contains(roots, model.Fold(path[0])) && s.inEveryStep(path) == nil {
		return axis, problemAt(key.At, "a path to sweep cannot start with %q%s", path[0], model.Suggest(path[0], roots))
	}
	if numbersWithCommas.MatchString(values.Text) {
		return axis, unclearList(values.At, strings.Split(values.Text, ","), ",")
	}
	if numbersWithSpaces.MatchString(values.Text) {
		return axis, unclearList(values.At, strings.Fields(values.Text), " ")
	}
	for _, item := range values.Listed() {
		expanded, err := expandRange(item)
		if err != nil {
			return axis, problemAt(item.At,
				"the range %s %v; write one like 0..6, or 0..100 by 10", item.Describe(), err)
		}
		for _, value := range expanded {
			axis.Values = append(axis.Values, value.String())
			axis.edits = append(axis.edits, []Edit{{Path: path, value: value, at: key.At}})
		}
		if len(axis.Values) > MaxCells {
			break
		}
	}
	if len(axis.Values) == 0 {
		return axis, problemAt(key.At, "%s has no values to sweep", key.Text)
	}
	return axis, nil
}

// These match text like "90,120" and "90 120", which could be several values or one.
var (
	numbersWithCommas = regexp.MustCompile(`^[^\pL,.]*\d[\d.% ]*(,[^\pL,.]*\d[\d%]*(\.\d+%?)?)+$`)
	numbersWithSpaces = regexp.MustCompile(`^[+-]?\d+( \d{3})+$`)
)

// unclearList refuses numbers with a separator between them and no brackets around them.
func unclearList(at tree.Position, parts []string, separator string) Problems {
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	written := strings.Join(parts, separator)
	advice := fmt.Sprintf("for several values write [%s]", strings.Join(parts, ", "))
	if n, err := ParseWhole(written); err == nil {
		advice += fmt.Sprintf(", and for one write %d", n)
	} else if _, err := ParseNumber(written); err == nil {
		advice += ", and for one write " + strings.Join(parts, ".")
	}
	return problemAt(at, "%s is unclear in a sweep: %s", written, advice)
}

// strayNumbers returns the keys at the start of axes that are numbers with no values.
// Inside braces, that is what YAML makes of the rest of a list without brackets.
func strayNumbers(axes []writtenAxis) []string {
	var numbers []string
	for _, axis := range axes {
		if _, err := ParseNumber(axis.ownKey); err != nil || axis.values.Given() {
			break
		}
		numbers = append(numbers, axis.ownKey)
	}
	return numbers
}
