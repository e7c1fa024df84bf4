package tree

import (
	"slices"

	"go.yaml.in/yaml/v4"
)

// YAML writes the node as a document, with the comments that it was read with.
func (n *Node) YAML() (string, error) {
	text, err := yaml.Dump(n.toYAML(), yaml.WithIndent(2), yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
	return string(text), err
}

func (n *Node) toYAML() *yaml.Node {
	out := &yaml.Node{Kind: yaml.ScalarNode, Value: n.Text, Style: n.style()}
	switch n.Shape {
	case List:
		out.Kind = yaml.SequenceNode
	case Mapping:
		out.Kind = yaml.MappingNode
	}
	if n.source != nil {
		out.HeadComment = n.source.HeadComment
		out.LineComment = n.source.LineComment
		out.FootComment = n.source.FootComment
	}
	for i, item := range n.Items {
		if n.Shape == Mapping {
			out.Content = append(out.Content, n.Keys[i].toYAML())
		}
		out.Content = append(out.Content, item.toYAML())
	}
	return out
}

func (n *Node) style() yaml.Style {
	switch {
	case n.Shape == Scalar && (isNull(n.Text) || n.Text == mergeKey || unquote(n.Text) != n.Text):
		// Without quotes, these would not be read back as the same text.
		return yaml.DoubleQuotedStyle
	case n.source != nil:
		return n.source.Style & yaml.FlowStyle
	case n.IsCollection() && !slices.ContainsFunc(n.Items, (*Node).IsCollection):
		return yaml.FlowStyle
	}
	return 0
}
