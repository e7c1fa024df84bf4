package scenarios

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// VariantPath is the path of the [Axis] whose values are the names of a scenario's variants.
const VariantPath = "variant"

const variantsKey = "variants"

// Limits on a scenario's variants.
const (
	MaxVariants      = 50
	maxVariantName   = 60
	maxVariantInputs = 100
)

// A Variant is a scenario with some inputs set, under a name.
type Variant struct {
	Name string
	// Scenario has no variants of its own. It keeps the sweep, if there is one.
	Scenario *Scenario
}

// Variants returns the scenario's variants in the order written, or nil if it has none. The error is [Problems].
func (s *Scenario) Variants() ([]Variant, error) {
	if !s.Has(variantsKey) {
		return nil, nil
	}
	sweep, err := s.Sweep()
	if err != nil {
		return nil, err
	}
	axis := sweep.Axes[0]
	variants := make([]Variant, len(axis.Values))
	for i, name := range axis.Values {
		applied, err := sweep.base.With(axis.edits[i]...)
		if err != nil {
			return nil, err
		}
		applied.root = applied.root.With(tree.NewKey("sweep", s.root.At), s.root.Get("sweep"))
		applied.replaced = slices.Concat(applied.replaced, s.replacedEdits(axis.edits[i]))
		applied.isVariant = true
		variants[i] = Variant{Name: name, Scenario: applied}
	}
	return variants, nil
}

// readVariants reads the variants as an axis.
func (s *Scenario) readVariants(n *tree.Node) (Axis, Problems) {
	const example = "{Printed: {}, Harder: {action.modifier: -2}}"
	axis := Axis{Path: VariantPath}
	if !n.Is(tree.Mapping) || len(n.Keys) == 0 {
		return axis, problemAt(n.At, "variants takes names, each with the inputs that it sets, like %s", example)
	}
	if len(n.Keys) > MaxVariants {
		const format = "there are %d variants; the limit is %d"
		return axis, problemAt(n.Keys[MaxVariants].At, format, len(n.Keys), MaxVariants)
	}
	var problems Problems
	for i, name := range n.Keys {
		edits, found := s.readVariant(name, n.Items[i])
		problems = append(problems, found...)
		axis.Values = append(axis.Values, name.Text)
		axis.edits = append(axis.edits, edits)
	}
	return axis, problems
}

func (s *Scenario) readVariant(name, n *tree.Node) ([]Edit, Problems) {
	switch {
	case strings.TrimSpace(name.Text) == "":
		return nil, problemAt(name.At, "a variant needs a name")
	case utf8.RuneCountInString(name.Text) > maxVariantName:
		return nil, problemAt(name.At, "a variant's name may have %d characters at most", maxVariantName)
	case !n.Given():
		return nil, nil
	case !n.Is(tree.Mapping):
		const format = "the variant %s takes paths, each with a value, like {action.modifier: -2}, not %s"
		return nil, problemAt(n.At, format, name.Describe(), n.Describe())
	}
	inputs := s.variantInputs(n)
	if len(inputs) > maxVariantInputs {
		const format = "the variant %s sets %d inputs; the limit is %d"
		return nil, problemAt(name.At, format, name.Describe(), len(inputs), maxVariantInputs)
	}
	roots := append([]string{"action", "steps", "outcomes", mechanicsKey}, s.format.topKeys...)
	var edits []Edit
	var problems Problems
	for _, input := range inputs {
		key := input.key
		path := s.FullPath(SplitPath(key.Text))
		switch {
		case !input.value.Given() && strings.ContainsAny(key.Text, ":="):
			problems = append(problems, problemAt(key.At, "write %s as a path, a colon, a space and a value",
				key.Describe())...)
		case !input.value.Given() && strings.Count(key.Text, ")") > strings.Count(key.Text, "("):
			const format = "inside braces, a comma ends a value; put quotes around the formula that ends in %s"
			problems = append(problems, problemAt(key.At, format, key.Describe())...)
		case !slices.Contains(roots, model.Fold(path[0])) && s.inEveryStep(path) == nil:
			problems = append(problems, problemAt(key.At, "a path in a variant cannot start with %q%s",
				path[0], model.Suggest(path[0], roots))...)
		}
		value := input.value
		if value.Is(tree.List) && len(value.Items) == 1 && value.Items[0].Is(tree.Mapping) && !isListKey(path) {
			value = value.Items[0]
		}
		edits = append(edits, Edit{Path: path, value: value, at: key.At})
	}
	return edits, problems
}

// isListKey reports whether a path is that of the group or the steps.
func isListKey(path []string) bool {
	last := model.Fold(path[len(path)-1])
	return last == "group" || last == "steps"
}

// A variantInput is a value that a variant sets, with a key that holds its whole path.
type variantInput struct{ key, value *tree.Node }

func (s *Scenario) variantInputs(variant *tree.Node) []variantInput {
	var inputs []variantInput
	for i, key := range variant.Keys {
		if value := variant.Items[i]; s.holdsPaths(key, value) {
			inputs = append(inputs, nestedInputs(key, value)...)
		} else {
			inputs = append(inputs, variantInput{key, value})
		}
	}
	return inputs
}

// nestedInputs lists the values under nested keys. Unlike in a sweep, {} is a value.
func nestedInputs(key, value *tree.Node) []variantInput {
	if !value.Is(tree.Mapping) || len(value.Keys) == 0 {
		return []variantInput{{key, value}}
	}
	var inputs []variantInput
	for i, inner := range value.Keys {
		inputs = append(inputs, nestedInputs(tree.NewKey(join(key.Text, inner.Text), inner.At), value.Items[i])...)
	}
	return inputs
}

// holdsPaths tells nested keys, as in "rules: {ties: opponent}", from a value that is set as a whole.
// An action with a type is another action, and a group with a name or a file is a member.
func (s *Scenario) holdsPaths(key, value *tree.Node) bool {
	if !value.Is(tree.Mapping) || len(value.Keys) == 0 {
		return false
	}
	switch key.Folded {
	case "action":
		return !value.Get("type").Given()
	case "group", "steps":
		return !value.Get("name").Given() && !value.Get(fileKey).Is(tree.Scalar)
	}
	isIt := func(item *tree.Node) bool { return model.SameName(nameOf(item), key.Text) }
	isMemberOrStep := slices.ContainsFunc(slices.Concat(s.groupEntries(), s.root.Get("steps").Listed()), isIt)
	return isMemberOrStep || slices.Contains(s.format.topKeys, key.Folded)
}

// within reports whether a path is another, or lies inside it.
func within(path, outer []string) bool {
	return strings.HasPrefix(model.FoldPath(JoinPath(path))+".", model.FoldPath(JoinPath(outer))+".")
}

// replacedEdits lists those of a variant's inputs that a later one sets again.
func (s *Scenario) replacedEdits(edits []Edit) []model.Unused {
	var replaced []model.Unused
	for i, e := range edits {
		covers := func(later Edit) bool { return s.covers(later.Path, e.Path) }
		if slices.ContainsFunc(edits[i+1:], covers) {
			replaced = append(replaced, model.Unused{Path: JoinPath(e.Path), Why: "the variant goes on to replace it"})
		}
	}
	return replaced
}

// blameVariants says which variants have each problem, unless all do. Its position may well be outside them.
func (s *Sweep) blameVariants(problems Problems) Problems {
	if !s.HasVariants() || len(problems) == 0 {
		return problems
	}
	names := s.Axes[0].Values
	having := map[Problem][]string{}
	for i, name := range names {
		for _, p := range s.cellProblems(i * s.Cells() / len(names)) {
			having[p] = append(having[p], strconv.Quote(name))
		}
	}
	for i, p := range problems {
		if blamed := having[p]; len(blamed) > 0 && len(blamed) < len(names) {
			problems[i].Message = "in the variant " + model.JoinWords(blamed, "or") + ": " + p.Message
		}
	}
	return problems
}

// variantsSwept finds the inputs that both a variant and the sweep set.
func (s *Sweep) variantsSwept() Problems {
	var problems Problems
	variants := s.Axes[0]
	for i, edits := range variants.edits {
		unswept, err := s.base.With(edits...)
		if err != nil {
			continue // tryValues reports it
		}
		for _, axis := range s.Axes[1:] {
			for _, e := range edits {
				if axis.first().overwrites(e, unswept) {
					const format = "the variant %q sets %s, and the sweep varies %s; leave one of them out"
					problems = append(problems,
						newProblem(e.at, "", format, variants.Values[i], JoinPath(e.Path), axis.Path))
				}
			}
		}
	}
	return problems
}

// overwrites reports whether an edit undoes any of an earlier one, which has been made in s.
func (e Edit) overwrites(earlier Edit, s *Scenario) bool {
	if within(earlier.Path, e.Path) {
		return true
	}
	if len(e.Path) > len(earlier.Path) {
		if !within(e.Path, earlier.Path) {
			return false
		}
		n := earlier.value
		for _, key := range e.Path[len(earlier.Path):] {
			n = n.Get(model.Fold(key))
		}
		return n.Given()
	}
	// They may be two names for one input.
	after, err := s.With(e)
	return err == nil && s.root.Contains(earlier.value) && !after.root.Contains(earlier.value)
}
