package tree

import (
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/teamodds/teamodds/model"
)

// With returns a copy of a mapping with a value under key, or without the key if
// value is nil. Any other node counts as an empty mapping.
func (n *Node) With(key, value *Node) *Node {
	edited := NewMapping(key.At)
	if n.Is(Mapping) {
		edited.At = n.At
		edited.source = n.source
		edited.Keys = slices.Clone(n.Keys)
		edited.Items = slices.Clone(n.Items)
	}
	i := edited.Index(key.Folded)
	switch {
	case i < 0 && value != nil:
		edited.Add(key, value)
	case value != nil:
		edited.Keys[i] = edited.Keys[i].keepingCommentOf(edited.Items[i])
		edited.Items[i] = value
	case i >= 0:
		edited.Keys = slices.Delete(edited.Keys, i, i+1)
		edited.Items = slices.Delete(edited.Items, i, i+1)
	}
	return edited
}

// keepingCommentOf returns a key that remembers the comment beside its old value.
func (n *Node) keepingCommentOf(old *Node) *Node {
	if old.source == nil || old.source.LineComment == "" {
		return n
	}
	key := *n
	key.valueComment = old.source.LineComment
	return &key
}

// Without returns a copy of a mapping without a key.
func (n *Node) Without(key string) *Node { return n.With(NewKey(key, n.At), nil) }

// WithText returns a copy of a mapping with some text under a key.
func (n *Node) WithText(key, text string) *Node {
	return n.With(NewKey(key, n.At), NewScalar(text, n.At))
}

// WithItems returns a copy of the node, comments and all, with other items or values.
func (n *Node) WithItems(items []*Node) *Node {
	edited := *n
	edited.Items = items
	return &edited
}

// Emptied returns a copy of the node, comments and all, with nothing in it.
func (n *Node) Emptied() *Node { return &Node{Shape: n.Shape, At: n.At, source: n.source} }

// Add appends an entry. It is only for a mapping that is still being made.
func (n *Node) Add(key, value *Node) {
	n.Keys = append(n.Keys, key)
	n.Items = append(n.Items, value)
}

// Under returns a mapping with n as its one value.
func (n *Node) Under(key string) *Node {
	mapping := NewMapping(n.At)
	mapping.Add(NewKey(key, n.At), n)
	return mapping
}

// Overlaid returns a mapping with another's entries put over its own. Where both
// have a mapping under a key, those two are overlaid in turn.
func (n *Node) Overlaid(over *Node) *Node {
	for i, key := range over.Keys {
		value := over.Items[i]
		if under := n.Get(key.Folded); under.Is(Mapping) && value.Is(Mapping) {
			value = under.Overlaid(value)
		}
		// With alone would keep the old key, and so its position.
		winner := *key
		winner.Overrides = true
		n = n.With(key, nil).With(&winner, value)
	}
	return n
}

// MovedTo returns a copy of the node with another position, and without its comments.
// What is inside it stays where it was.
func (n *Node) MovedTo(at Position) *Node {
	return &Node{Shape: n.Shape, Text: n.Text, Items: n.Items, Keys: n.Keys, At: at}
}

// Reworded returns a copy of a scalar or a key, comments and all, with other text.
func (n *Node) Reworded(text string) *Node {
	edited := *n
	edited.Text = text
	edited.Folded = model.Fold(text)
	return &edited
}

// WithKeyAt returns a copy of a mapping in which the key at an index has other text.
func (n *Node) WithKeyAt(i int, text string) *Node {
	edited := *n
	edited.Keys = slices.Clone(n.Keys)
	edited.Keys[i] = n.Keys[i].Reworded(text)
	return &edited
}

// Numbered returns a copy in which every node has a position of its own, even those that an alias
// repeats. Edits keep positions, so a key or an item can be found again wherever they have moved it.
// The lines count on from *last.
func (n *Node) Numbered(last *int) *Node {
	*last++
	copied := *n
	copied.At.Line = *last
	copied.file = nil
	copied.Keys = slices.Clone(n.Keys)
	copied.Items = slices.Clone(n.Items)
	for _, nodes := range [][]*Node{copied.Keys, copied.Items} {
		for i, inner := range nodes {
			nodes[i] = inner.Numbered(last)
		}
	}
	return &copied
}

// Bare returns a copy in which nothing has a comment.
func (n *Node) Bare() *Node {
	bare := &Node{Shape: n.Shape, Text: n.Text, Folded: n.Folded, At: n.At, source: &yaml.Node{Style: n.style()}}
	for _, key := range n.Keys {
		bare.Keys = append(bare.Keys, key.Bare())
	}
	for _, item := range n.Items {
		bare.Items = append(bare.Items, item.Bare())
	}
	return bare
}
