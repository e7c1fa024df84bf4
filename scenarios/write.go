package scenarios

import (
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// YAML writes the scenario back, with its comments. What it takes from other
// files is written in, so the text stands on its own.
func (s *Scenario) YAML() (string, error) { return s.inlined(s.root, "").YAML() }

// inlined returns n with each file that it names replaced by what the file holds.
// The items of a list have the list's own path.
func (s *Scenario) inlined(n *tree.Node, path string) *tree.Node {
	if input := s.inputGivenAsFile(n, path); input != nil {
		if loaded, problems := s.library.load(n, input); problems == nil {
			return loaded
		}
	}
	items := make([]*tree.Node, len(n.Items))
	for i, item := range n.Items {
		inner := path
		if n.Is(tree.Mapping) {
			inner = s.pathUnder(path, n.Keys[i])
		}
		items[i] = s.inlined(item, inner)
	}
	return n.WithItems(items)
}

// pathUnder returns the path of what stands under a key. A sweep's keys are paths from the top.
func (s *Scenario) pathUnder(path string, key *tree.Node) string {
	if path == "sweep" {
		return model.Fold(JoinPath(s.FullPath(SplitPath(key.Text))))
	}
	return join(path, key.Folded)
}

// inputGivenAsFile returns the input at path if n gives it as a file, and otherwise nil.
func (s *Scenario) inputGivenAsFile(n *tree.Node, path string) *model.Field {
	key := lastKey(path)
	switch {
	case !n.Is(tree.Scalar):
		return nil
	case path == "group":
		return partyInput
	case strings.HasSuffix(path, "action."+key) && namesFile(n):
		return s.format.libraries[key]
	}
	return nil
}
