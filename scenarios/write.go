package scenarios

import (
	"strings"

	"go.yaml.in/yaml/v4"
)

// YAML writes the scenario back, with its comments. What it takes from party and
// Tactic files is written in, so the text stands on its own.
func (s *Scenario) YAML() (string, error) {
	out, err := yaml.Dump(s.inlined(s.root, "").yaml(), yaml.WithIndent(2), yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
	return string(out), err
}

func (s *Scenario) inlined(n *node, path string) *node {
	isTactic := strings.HasSuffix(path, "action.tactic")
	if n.is(scalar) && (path == "group" || isTactic && namesFile(n)) {
		if loaded, problems := s.library.load(n, lastKey(path)); problems == nil {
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
