package scenarios

import (
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// YAML writes the scenario back, with its comments. What it takes from other
// files is written in, so the text stands on its own.
func (s *Scenario) YAML() (string, error) { return s.inlined(s.root, "").YAML() }

// YAMLFor writes the scenario back for a file in a folder, with its comments. It
// still names the files that no edit has changed, by their paths from that folder.
func (s *Scenario) YAMLFor(folder string) (string, error) {
	moved := func(n *tree.Node, input *model.Field) *tree.Node {
		if input == partyInput {
			return s.library.movedGroup(folder, n)
		}
		return s.library.pathFrom(folder, n)
	}
	return s.withFiles(s.root, "", moved).YAML()
}

// inlined returns n with each file that it names replaced by what the file holds.
func (s *Scenario) inlined(n *tree.Node, path string) *tree.Node {
	return s.withFiles(n, path, func(name *tree.Node, input *model.Field) *tree.Node {
		if input == partyInput {
			return s.library.inlinedGroup(name)
		}
		loaded, problems := s.library.load(name, input)
		if input.Key == mechanicFile.Key {
			loaded, problems = s.library.mechanic(name, input.Label)
		}
		if problems == nil {
			return loaded
		}
		return name
	})
}

// A replacer returns what is to stand in place of an input that is, or may hold, the name of a file.
type replacer func(n *tree.Node, input *model.Field) *tree.Node

// withFiles returns n with something in place of each file's name, and of each group.
// The items of a list have the list's own path.
func (s *Scenario) withFiles(n *tree.Node, path string, replace replacer) *tree.Node {
	if input := s.inputGivenAsFile(n, path); input != nil {
		return replace(n, input)
	}
	items := make([]*tree.Node, len(n.Items))
	for i, item := range n.Items {
		inner := path
		if n.Is(tree.Mapping) {
			inner = s.pathUnder(path, n.Keys[i])
		}
		if path == "sweep" && inner == "group" && item.Is(tree.List) {
			// Each item is a whole group.
			items[i] = s.withFilesInEach(item, inner, replace)
			continue
		}
		items[i] = s.withFiles(item, inner, replace)
		if path == inVariant && n.Is(tree.Mapping) && item.Is(tree.Scalar) && s.holdsPaths(n.Keys[i], items[i]) {
			// The file is set as a whole, so its keys must not be read as paths.
			items[i] = tree.NewList([]*tree.Node{items[i]}, item.At)
		}
	}
	return n.WithItems(items)
}

func (s *Scenario) withFilesInEach(list *tree.Node, path string, replace replacer) *tree.Node {
	items := make([]*tree.Node, len(list.Items))
	for i, item := range list.Items {
		items[i] = s.withFiles(item, path, replace)
	}
	return list.WithItems(items)
}

// inVariant stands for the path of any one variant.
const inVariant = variantsKey + ".*"

// pathUnder returns the path of what stands under a key. A sweep's and a variant's keys are paths from the top.
func (s *Scenario) pathUnder(path string, key *tree.Node) string {
	if path == variantsKey {
		return inVariant
	}
	if path == "sweep" || path == inVariant {
		return model.Fold(JoinPath(s.FullPath(SplitPath(key.Text))))
	}
	return join(path, key.Folded)
}

// inputGivenAsFile returns the input at path if n gives it as a file or is a group, and otherwise nil.
func (s *Scenario) inputGivenAsFile(n *tree.Node, path string) *model.Field {
	key := lastKey(path)
	switch {
	case n.Given() && (path == "group" || path == "steps.group" && !s.Has("group")):
		return partyInput
	case !n.Is(tree.Scalar):
		return nil
	case path == join(mechanicsKey, key):
		return &model.Field{Key: mechanicFile.Key, Label: key}
	case (path == key || strings.HasSuffix(path, "action."+key)) && namesFile(n):
		return s.format.sharable[key]
	}
	return nil
}
