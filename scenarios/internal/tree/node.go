// Package tree holds a YAML or JSON document as it was written: every value is
// still text, and knows its place in its file. It knows nothing of scenarios.
//
// [Parse] reads a document, the methods of [Node] look into it and make edited
// copies, and [Node.YAML] writes it back with its comments.
package tree

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/teamodds/teamodds/model"
)

// A Position is a place in a file. Line is 0 for a source with no lines, such as a flag.
type Position struct {
	File         string
	Line, Column int
}

// A Shape says what kind of value a node is.
type Shape int

// The shapes of a node.
const (
	Blank   Shape = iota // nothing is written
	Scalar               // one value
	List                 // several values in order
	Mapping              // keys, each with a value
)

// A Node is one value of a document. It never changes once it is made, so an edited
// document shares most of its nodes with the original. A nil Node is a value that
// is left out, and may be asked what it is and holds.
type Node struct {
	Shape Shape
	// Text is a scalar's value.
	Text string
	// Items holds a list's items, or a mapping's values.
	Items []*Node
	// Keys holds a mapping's keys, in the order of its Items.
	Keys []*Node
	// Folded is a key's text as [model.Fold] gives it. Keys are looked up by it.
	Folded string
	At     Position
	// Overrides is set in a key that an edit put there, and that so wins over
	// another spelling of itself.
	Overrides bool
	// source keeps the comments and the style, for writing the node back.
	source *yaml.Node
	// file is the whole text that the node was read from, if it was.
	file *string
	// valueComment is, in a key, the comment that stood beside a value which was replaced.
	valueComment string
}

// NewScalar returns a scalar or, if text is empty, a blank.
func NewScalar(text string, at Position) *Node {
	if text == "" {
		return &Node{At: at}
	}
	return &Node{Shape: Scalar, Text: text, At: at}
}

// NewKey returns a key for an edit to put into a mapping.
func NewKey(text string, at Position) *Node {
	return &Node{Shape: Scalar, Text: text, Folded: model.Fold(text), At: at, Overrides: true}
}

// NewList returns a list of the items.
func NewList(items []*Node, at Position) *Node { return &Node{Shape: List, Items: items, At: at} }

// NewMapping returns a mapping with no keys.
func NewMapping(at Position) *Node { return &Node{Shape: Mapping, At: at} }

// Is reports whether the node is there and has the shape.
func (n *Node) Is(shape Shape) bool { return n != nil && n.Shape == shape }

// IsCollection reports whether the node is a list or a mapping.
func (n *Node) IsCollection() bool { return n.Is(List) || n.Is(Mapping) }

// Given is false for a value that is left out or left blank.
func (n *Node) Given() bool { return n != nil && n.Shape != Blank }

// Index returns the place of a folded key in a mapping, or −1.
func (n *Node) Index(folded string) int {
	if !n.Is(Mapping) {
		return -1
	}
	return slices.IndexFunc(n.Keys, func(key *Node) bool { return key.Folded == folded })
}

// Get returns the value under a folded key, or nil.
func (n *Node) Get(folded string) *Node {
	if i := n.Index(folded); i >= 0 {
		return n.Items[i]
	}
	return nil
}

// TextOf returns the text under a folded key, or "".
func (n *Node) TextOf(folded string) string {
	if value := n.Get(folded); value != nil {
		return value.Text
	}
	return ""
}

// Listed returns a list's items. One item may be written without its list.
func (n *Node) Listed() []*Node {
	switch {
	case n.Is(List):
		return n.Items
	case n.Given():
		return []*Node{n}
	}
	return nil
}

// Contains reports whether that very node is n or stands anywhere inside it.
func (n *Node) Contains(inner *Node) bool {
	return n == inner || slices.ContainsFunc(n.Items, func(item *Node) bool { return item.Contains(inner) })
}

// HasAnchor reports whether n or anything inside it is marked for an alias to repeat.
func (n *Node) HasAnchor() bool {
	if n.source != nil && n.source.Anchor != "" {
		return true
	}
	return slices.ContainsFunc(n.Items, (*Node).HasAnchor)
}

// String writes the node on one line.
func (n *Node) String() string {
	parts := make([]string, len(n.Items))
	for i, item := range n.Items {
		parts[i] = item.String()
		if n.Shape == Mapping {
			parts[i] = n.Keys[i].Text + ": " + parts[i]
		}
	}
	switch n.Shape {
	case List:
		return "[" + strings.Join(parts, ", ") + "]"
	case Mapping:
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return n.Text
}

// Describe says in a few words what the node is, for an error message.
func (n *Node) Describe() string {
	switch n.Shape {
	case Blank:
		return "nothing"
	case List:
		return "a list"
	case Mapping:
		return "a set of keys"
	}
	const longest = 40
	if letters := []rune(n.Text); len(letters) > longest {
		return `"` + string(letters[:longest]) + `…"`
	}
	return `"` + n.Text + `"`
}

// Equal reports whether two nodes say the same, whatever their comments, styles and positions.
func (n *Node) Equal(other *Node) bool {
	if n == nil || other == nil {
		return n == other
	}
	return n.Shape == other.Shape && strings.TrimSpace(n.Text) == strings.TrimSpace(other.Text) &&
		slices.EqualFunc(n.Keys, other.Keys, (*Node).Equal) && slices.EqualFunc(n.Items, other.Items, (*Node).Equal)
}
