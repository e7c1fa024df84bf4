package tree

import (
	"cmp"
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
		value := item.toYAML()
		if n.Shape == Mapping {
			out.Content = append(out.Content, n.Keys[i].toYAML())
			keepComment(n.Keys[i].valueComment, out.Content[len(out.Content)-1], value)
		}
		out.Content = append(out.Content, value)
	}
	return out
}

// keepComment puts a comment at the end of a key's line. A block starts on the next.
func keepComment(comment string, key, value *yaml.Node) {
	last := value
	if value.Kind != yaml.ScalarNode && value.Style != yaml.FlowStyle {
		last = key
	}
	last.LineComment = cmp.Or(last.LineComment, comment)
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
