package scenarios

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/teamodds/teamodds/model"
)

// YAML writes the scenario back, with its comments. What it takes from other
// files is written in, so the text stands on its own.
func (s *Scenario) YAML() (string, error) { return dump(s.inlined(s.root, "")) }

func dump(root *node) (string, error) {
	out, err := yaml.Dump(root.yaml(), yaml.WithIndent(2), yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
	return string(out), err
}

func (s *Scenario) inlined(n *node, path string) *node {
	if input := s.fileInput(n, path); input != nil {
		if loaded, problems := s.library.load(n, input); problems == nil {
			return loaded
		}
	}
	whole := *n
	whole.items = make([]*node, len(n.items))
	for i, item := range n.items {
		inner := path
		if n.shape == mapping {
			inner = join(strings.TrimPrefix(path, "sweep"), n.keys[i].folded)
		} else if path == "group" && item.is(mapping) {
			inner = "group.member"
		}
		whole.items[i] = s.inlined(item, inner)
	}
	return &whole
}

// fileInput returns the input at path if n gives it as a file, and otherwise nil.
func (s *Scenario) fileInput(n *node, path string) *model.Field {
	switch key := lastKey(path); {
	case !n.is(scalar):
		return nil
	case path == "group":
		return partyInput
	case strings.HasSuffix(path, "action."+key) && namesFile(n):
		return s.format.libraries[key]
	}
	return nil
}
