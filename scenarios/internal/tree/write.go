package tree

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// YAML writes the node as a document, with the comments that it was read with.
//
// The library can put a comment where it changes the meaning. So the text is read back, and
// if it is wrong, the comments go on lines of their own or, failing that, are left out.
func (n *Node) YAML() (string, error) {
	document := n.toYAML(false)
	for _, simplify := range []func(*yaml.Node){func(*yaml.Node) {}, liftComments, dropComments} {
		simplify(document)
		text, err := yaml.Dump(document, yaml.WithIndent(2), yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
		if err != nil {
			return "", err
		}
		if !hasComments(document) || n.isReadFrom(text) {
			return string(text), nil
		}
	}
	return "", errors.New("the text cannot be written as YAML")
}

func (n *Node) isReadFrom(text []byte) bool {
	read, _ := load(Position{}, text) // a limit that is passed is for the reader to report
	return n.Equal(read)
}

func (n *Node) toYAML(inFlow bool) *yaml.Node {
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
	if n.IsCollection() && (inFlow || len(n.Items) == 0) {
		out.Style = yaml.FlowStyle
	}
	for i, item := range n.Items {
		value := item.toYAML(out.Style == yaml.FlowStyle)
		if n.Shape == Mapping {
			key := n.Keys[i].toYAML(inFlow)
			placeComment(n.Keys[i].valueComment, key, value)
			out.Content = append(out.Content, key)
		} else if isBlock(value) {
			liftComment(value)
		}
		out.Content = append(out.Content, value)
	}
	return out
}

func isBlock(n *yaml.Node) bool { return n.Kind != yaml.ScalarNode && n.Style != yaml.FlowStyle }

// placeComment puts the comment of a key, of its value, or of the value that it once
// had, at the end of the key's line. A block starts on the next.
func placeComment(former string, key, value *yaml.Node) {
	comment := cmp.Or(key.LineComment, value.LineComment, former)
	key.LineComment = ""
	value.LineComment = ""
	if isBlock(value) {
		key.LineComment = comment
	} else {
		value.LineComment = comment
	}
}

func liftComment(n *yaml.Node) {
	n.HeadComment = strings.TrimSpace(n.HeadComment + "\n" + n.LineComment)
	n.LineComment = ""
}

// liftComments puts each comment above its key or its item, in blocks.
func liftComments(n *yaml.Node) {
	liftComment(n)
	if slices.ContainsFunc(n.Content, hasComments) {
		n.Style = 0
	}
	for i, inner := range n.Content {
		liftComments(inner)
		if n.Kind == yaml.MappingNode && i%2 == 1 {
			key := n.Content[i-1]
			key.HeadComment = strings.TrimSpace(key.HeadComment + "\n" + inner.HeadComment)
			inner.HeadComment = ""
		}
	}
}

func dropComments(n *yaml.Node) {
	n.HeadComment = ""
	n.LineComment = ""
	n.FootComment = ""
	for _, inner := range n.Content {
		dropComments(inner)
	}
}

func hasComments(n *yaml.Node) bool {
	own := n.HeadComment != "" || n.LineComment != "" || n.FootComment != ""
	return own || slices.ContainsFunc(n.Content, hasComments)
}

func (n *Node) style() yaml.Style {
	switch {
	case n.Shape == Scalar && (isNull(n.Text) || n.Text == mergeKey || unquote(n.Text) != n.Text):
		// Without quotes, these would not be read back as the same text.
		return yaml.DoubleQuotedStyle
	case slices.ContainsFunc(n.Items, (*Node).hasLines):
		// Between braces, a mechanic's rule would be one long line.
		return 0
	case n.source != nil:
		return n.source.Style & yaml.FlowStyle
	case n.IsCollection() && !slices.ContainsFunc(n.Items, (*Node).IsCollection):
		return yaml.FlowStyle
	}
	return 0
}

func (n *Node) hasLines() bool {
	return strings.Contains(n.Text, "\n") || slices.ContainsFunc(n.Items, (*Node).hasLines)
}
