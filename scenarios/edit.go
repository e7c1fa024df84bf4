package scenarios

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// An Edit changes one input of a scenario.
type Edit struct {
	// Path holds keys, members' and steps' names, and places in lists counted
	// from 1. "#2" is the second item, whatever the items are called, and "#+" a new last one.
	Path []string
	// value is nil to leave the input out.
	value *tree.Node
	// at is where a problem with the edit is reported.
	at tree.Position
	// final is set if it wins over the scenario's variants.
	final bool
	// text is the node that [Put] made, which holds nothing but its text and the edit's position.
	text *tree.Node
}

// pathPosition is the position of an edit that comes from no file.
func pathPosition(path []string) tree.Position { return tree.Position{File: JoinPath(path)} }

// Put returns the edit that gives an input some text, which is not read as
// YAML. Empty text leaves the input out.
func Put(text string, path ...string) Edit {
	e := Edit{Path: path, at: pathPosition(path)}
	if text != "" {
		e.value = tree.NewScalar(text, e.at)
		e.text = e.value
	}
	return e
}

// PutList is [Put] for a list of texts.
func PutList(texts []string, path ...string) Edit {
	at := pathPosition(path)
	return Edit{Path: path, value: listOfTexts(texts, at), at: at}
}

// Blank returns the edit that keeps a key, or adds an item, with nothing in it.
func Blank(path ...string) Edit {
	at := pathPosition(path)
	return Edit{Path: path, value: &tree.Node{At: at}, at: at}
}

// ParseEdit returns the edit for "path=value", with the value in YAML. Unlike
// other edits, it holds even in a variant that sets the same input.
func ParseEdit(assignment string) (Edit, error) { return ParseFlag("--set", assignment) }

// ParseFlag is [ParseEdit] for an assignment whose problems are reported at another flag.
func ParseFlag(flag, assignment string) (Edit, error) {
	at := tree.Position{File: flag + " " + assignment}
	path, text, ok := strings.Cut(assignment, "=")
	if !ok {
		return Edit{}, problemAt(at, "write a path, = and a value, like action.modifier=2")
	}
	value, problems := parse(at.File, []byte(text))
	if problems != nil {
		return Edit{}, problems
	}
	if !value.IsCollection() {
		// A line and a column would say nothing of a single value in a flag.
		value = value.MovedTo(at)
	}
	return Edit{Path: SplitPath(path), value: value, at: at, final: true}, nil
}

// With returns the scenario with the edits made. An input that is set is no
// longer swept.
func (s *Scenario) With(edits ...Edit) (*Scenario, error) {
	edited := *s
	for _, e := range s.spreadOverSteps(edits) {
		if len(e.Path) == 0 || len(e.Path) > tree.MaxNesting || slices.Contains(e.Path, "") {
			return nil, problemAt(e.at, "this is not a path; write one like group.Mara.pool")
		}
		e.Path = edited.FullPath(e.Path)
		root := edited.root
		// What is for every step has no place of its own, but still replaces a sweep of it.
		if edited.inEveryStep(e.Path) == nil {
			var err error
			root, err = (&editor{scenario: &edited, Edit: e}).put(root, "", e.Path)
			if err != nil {
				return nil, err
			}
		}
		if sweep := root.Get("sweep"); sweep.Is(tree.Mapping) {
			root = root.With(tree.NewKey("sweep", e.at), edited.withoutAxis(sweep, e.Path))
		}
		edited.root = root
		if s.isVariant {
			edited.history = append(slices.Clip(edited.history), e)
		}
		if e.final {
			edited.finals = append(slices.Clip(edited.finals), e.Path)
			edited.setInVariants(e)
		}
	}
	return &edited, nil
}
