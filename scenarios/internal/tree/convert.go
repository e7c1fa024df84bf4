package tree

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/teamodds/teamodds/model"
)

// mergeKey is YAML's key for taking in the entries of other mappings.
const mergeKey = "<<"

// isNull reports whether YAML reads this text, if it has no quotes, as nothing.
func isNull(text string) bool { return text == "~" || text == "null" }

// A converter turns the YAML library's nodes into ours. It expands aliases and
// merges, and makes the checks that the library skips when it loads into nodes.
type converter struct {
	file  string
	text  *string
	nodes int
	// tooBig is set once a limit is passed. Nothing more is converted then.
	tooBig   bool
	problems []Problem
}

func (c *converter) fail(n *Node, format string, args ...any) {
	c.problems = append(c.problems, problem(n.At, format, args...)...)
}

func (c *converter) convert(source *yaml.Node, depth int) *Node {
	n := &Node{At: Position{c.file, source.Line, source.Column}, source: source, file: c.text}
	c.nodes++
	if !c.tooBig && (c.nodes > maxNodes || depth > MaxNesting) {
		c.tooBig = true
		c.fail(n, "the file is too big here: the limits are %d levels of nesting and %d values, aliases included",
			MaxNesting, maxNodes)
	}
	if c.tooBig {
		return n
	}
	switch source.Kind {
	case yaml.AliasNode:
		return c.convert(source.Alias, depth+1)
	case yaml.SequenceNode:
		n.Shape = List
		for _, item := range source.Content {
			n.Items = append(n.Items, c.convert(item, depth+1))
		}
	case yaml.MappingNode:
		c.mapping(n, depth)
	default:
		c.scalar(n)
	}
	return n
}

func (c *converter) scalar(n *Node) {
	text := strings.TrimSpace(n.source.Value)
	// To YAML, the "!" of "if: !sneak.unnoticed" starts a tag.
	if tag := n.source.Tag; strings.HasPrefix(tag, "!") && !strings.HasPrefix(tag, "!!") {
		text = strings.TrimSpace(tag + " " + text)
	}
	plain := n.source.Style == 0
	if plain {
		text = unquote(text)
	}
	if len(text) > maxText {
		c.fail(n, "this value is over %d characters, which is the limit", maxText)
	}
	if text == "" || plain && isNull(text) {
		return
	}
	n.Shape = Scalar
	n.Text = text
}

// unquote takes off a word processor's quotes, if one pair of them holds the whole text.
func unquote(text string) string {
	for _, quotes := range []struct{ opening, closing string }{{"“", "”"}, {"‘", "’"}} {
		rest, opened := strings.CutPrefix(text, quotes.opening)
		inside, after, closed := strings.Cut(rest, quotes.closing)
		if opened && closed && after == "" {
			text = inside
		}
	}
	return text
}

func (c *converter) mapping(n *Node, depth int) {
	n.Shape = Mapping
	seen := map[string]*Node{}
	var merged []*Node
	for pair := range slices.Chunk(n.source.Content, 2) {
		key := c.convert(pair[0], depth+1)
		value := c.convert(pair[1], depth+1)
		if c.tooBig {
			break
		}
		key.Folded = model.Fold(key.Text)
		first := seen[key.Folded]
		switch {
		case key.Shape != Scalar:
			c.fail(key, "a key must be a word, not %s", key.Describe())
		case first != nil:
			c.fail(key, "%s is given twice; the first is on line %d", key.Describe(), first.At.Line)
		case key.Text == mergeKey:
			// Of two merge keys the later wins, though within one list the earlier mapping does.
			merged = slices.Concat(value.Listed(), merged)
		default:
			seen[key.Folded] = key
			n.Add(key, value)
		}
	}
	for _, from := range merged {
		c.merge(n, from, seen)
	}
}

// merge adds to n the entries of another mapping whose keys have not been seen.
func (c *converter) merge(n, from *Node, seen map[string]*Node) {
	if from.Shape != Mapping {
		c.fail(from, "only a set of keys can be merged with <<")
	}
	for i, key := range from.Keys {
		if seen[key.Folded] == nil {
			seen[key.Folded] = key
			n.Add(key, from.Items[i])
		}
	}
}
