package scenarios

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/teamodds/teamodds/model"
)

// A node is a piece of a scenario as it was written. Nodes never change, so an
// edited scenario shares most of them with the original.
type node struct {
	shape shape
	text  string
	// items holds a list's items or a mapping's values, and keys a mapping's keys.
	items, keys []*node
	// folded is set in a key.
	folded string
	at     Position
	// overrides is set in a key that was put there by an edit, and so wins over
	// another spelling of itself.
	overrides bool
	// source keeps comments and style for writing it back.
	source *yaml.Node
}

type shape int

const (
	blank shape = iota
	scalar
	list
	mapping
)

func newScalar(text string, at Position) *node {
	if text == "" {
		return &node{at: at}
	}
	return &node{shape: scalar, text: text, at: at}
}

func newKey(text string, at Position) *node {
	return &node{shape: scalar, text: text, folded: model.Fold(text), at: at, overrides: true}
}

func (n *node) is(s shape) bool { return n != nil && n.shape == s }

// given is false for a key that is left out or left blank.
func (n *node) given() bool { return n != nil && n.shape != blank }

func (n *node) place(folded string) int {
	if !n.is(mapping) {
		return -1
	}
	return slices.IndexFunc(n.keys, func(k *node) bool { return k.folded == folded })
}

func (n *node) get(folded string) *node {
	if i := n.place(folded); i >= 0 {
		return n.items[i]
	}
	return nil
}

// textOf returns the text under a key, or nothing.
func (n *node) textOf(folded string) string {
	if value := n.get(folded); value != nil {
		return value.text
	}
	return ""
}

// with returns a copy of a mapping with a value under key, or without key if value is nil.
func (n *node) with(key, value *node) *node {
	edited := &node{shape: mapping, at: key.at}
	if n.is(mapping) {
		edited = &node{shape: mapping, at: n.at, source: n.source, keys: slices.Clone(n.keys), items: slices.Clone(n.items)}
	}
	switch i := edited.place(key.folded); {
	case i < 0 && value != nil:
		edited.keys, edited.items = append(edited.keys, key), append(edited.items, value)
	case value != nil:
		edited.items[i] = value
	case i >= 0:
		edited.keys, edited.items = slices.Delete(edited.keys, i, i+1), slices.Delete(edited.items, i, i+1)
	}
	return edited
}

// under returns a mapping with n as its one value, for a value that stands for a whole section.
func (n *node) under(key string) *node { return (*node)(nil).with(newKey(key, n.at), n) }

// overlaid returns a mapping with another's entries put over its own.
func (n *node) overlaid(over *node) *node {
	for i, key := range over.keys {
		value := over.items[i]
		if under := n.get(key.folded); under.is(mapping) && value.is(mapping) {
			value = under.overlaid(value)
		}
		winning := *key
		winning.overrides = true
		n = n.with(key, nil).with(&winning, value)
	}
	return n
}

func (n *node) holds(inner *node) bool {
	return n == inner || slices.ContainsFunc(n.items, func(item *node) bool { return item.holds(inner) })
}

// listed returns a list's items. One item may be written without its list.
func (n *node) listed() []*node {
	switch {
	case n.is(list):
		return n.items
	case n.given():
		return []*node{n}
	}
	return nil
}

// String writes the node on one line.
func (n *node) String() string {
	parts := make([]string, len(n.items))
	for i, item := range n.items {
		if parts[i] = item.String(); n.shape == mapping {
			parts[i] = n.keys[i].text + ": " + parts[i]
		}
	}
	switch n.shape {
	case list:
		return "[" + strings.Join(parts, ", ") + "]"
	case mapping:
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return n.text
}

// describe says what was found, for an error.
func (n *node) describe() string {
	const longest = 40
	if text := []rune(n.text); len(text) > longest {
		return `"` + string(text[:longest]) + `…"`
	}
	return [...]string{blank: "nothing", scalar: `"` + n.text + `"`, list: "a list", mapping: "a set of keys"}[n.shape]
}

// yaml turns the node back into the library's kind.
func (n *node) yaml() *yaml.Node {
	out := &yaml.Node{Kind: [...]yaml.Kind{yaml.ScalarNode, yaml.ScalarNode, yaml.SequenceNode, yaml.MappingNode}[n.shape], Value: n.text}
	if src := n.source; src != nil {
		out.HeadComment, out.LineComment, out.FootComment, out.Style = src.HeadComment, src.LineComment, src.FootComment, src.Style&yaml.FlowStyle
	} else if n.shape > scalar && !slices.ContainsFunc(n.items, func(item *node) bool { return item.shape > scalar }) {
		out.Style = yaml.FlowStyle
	}
	if n.shape == scalar && (n.text == "~" || n.text == "null" || n.text == "<<") {
		out.Style = yaml.DoubleQuotedStyle
	}
	for i, item := range n.items {
		if n.shape == mapping {
			out.Content = append(out.Content, n.keys[i].yaml())
		}
		out.Content = append(out.Content, item.yaml())
	}
	return out
}
