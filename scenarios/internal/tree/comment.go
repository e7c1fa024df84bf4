package tree

import (
	"strings"

	"go.yaml.in/yaml/v4"
)

// restyled returns a copy of the node whose comments and style may be changed.
func (n *Node) restyled() *Node {
	edited := *n
	edited.source = &yaml.Node{Style: n.style()}
	if n.source != nil {
		*edited.source = *n.source
	}
	return &edited
}

// AsBlock returns a copy of a collection that is written with an item a line.
func (n *Node) AsBlock() *Node {
	edited := n.restyled()
	edited.source.Style = 0
	return edited
}

// WithCommentAbove returns a copy of the node with more lines of comment, each with its #, above it.
func (n *Node) WithCommentAbove(comment string) *Node {
	edited := n.restyled()
	edited.source.HeadComment = strings.TrimSpace(edited.source.HeadComment + "\n" + comment)
	return edited
}

// WithCommentsOf returns the node with the comments of another, which may be nil, all above it.
func (n *Node) WithCommentsOf(other *Node) *Node {
	if other == nil || other.source == nil {
		return n
	}
	return n.WithCommentAbove(strings.TrimSpace(other.source.HeadComment + "\n" + other.source.LineComment))
}

// CommentAbove returns the lines of comment above the node, each with its #.
func (n *Node) CommentAbove() string {
	var comment string
	if n.source != nil {
		comment = n.source.HeadComment
	}
	if comment == "" && len(n.Keys) > 0 {
		return n.Keys[0].CommentAbove()
	}
	return comment
}

// InPlaceOf returns the node with the comment that stood beside the one that it replaces.
func (n *Node) InPlaceOf(old *Node) *Node {
	if old.source == nil || old.source.LineComment == "" {
		return n
	}
	edited := n.restyled()
	edited.source.LineComment = old.source.LineComment
	return edited
}
