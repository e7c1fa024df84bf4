package scenarios

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/teamodds/teamodds/model"
)

// Limits on any file.
const (
	// MaxFileSize is in bytes.
	MaxFileSize = 256 << 10
	maxNesting  = 32
	// maxNodes counts an alias as all that it stands for.
	maxNodes = 50_000
	maxText  = 5000
)

// parse reads one YAML document. After an error such as a key given twice, it
// also returns what it could read.
func parse(name string, data []byte) (*node, error) {
	start := Position{name, 1, 1}
	if len(data) > MaxFileSize {
		return nil, problem(start, "the file is over %d KB, which is the limit", MaxFileSize>>10)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, problem(start, "this is not plain text (%v); save the file as UTF-8", err)
	}
	// Text pasted from a web page or a chat brings no-break spaces and code fences.
	data = codeFence.ReplaceAll(bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" ")), nil)
	if json.Valid(data) {
		data = jsonString.ReplaceAllFunc(data, requote)
	}
	loader, err := yaml.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	c, root := &converter{file: name}, &node{at: start}
	for {
		var document yaml.Node
		if err := loader.Load(&document); errors.Is(err, io.EOF) {
			if c.nodes > maxNodes {
				root = nil
			}
			return root, c.problems.tidy()
		} else if err != nil {
			return nil, syntaxProblem(start, data, err)
		}
		next := c.convert(document.Content[0], 0)
		if root.given() && next.given() {
			return nil, problem(next.at, "a second document starts here, and a file holds one scenario; put it in a file of its own")
		} else if next.given() {
			root = next
			root.source.HeadComment = strings.TrimSpace(document.HeadComment + "\n" + root.source.HeadComment)
		}
	}
}

var (
	codeFence  = regexp.MustCompile("(?m)^```.*")
	jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// requote writes a JSON string with escapes that YAML has. JSON writes an emoji
// as two halves, which YAML refuses.
func requote(literal []byte) []byte {
	var text string
	_ = json.Unmarshal(literal, &text) // it is part of valid JSON
	return []byte(strconv.Quote(text))
}

// hints name the usual causes of a syntax error, from the look of its line.
var hints = []struct {
	line *regexp.Regexp
	hint string
}{
	{regexp.MustCompile(`^[ -]*\t`), "a tab cannot indent YAML, so use spaces"},
	{regexp.MustCompile(`: +[!*&%@]`), "put quotes around a value that starts with a symbol"},
	{regexp.MustCompile(`^[^{]*: [^{]*: `), "put quotes around a value that has a colon in it"},
}

func syntaxProblem(at Position, data []byte, err error) Problems {
	load, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return problem(at, "this is not valid YAML: %v", err)
	}
	if load.Stage == yaml.ReaderStage {
		before := data[:min(load.Mark.Index, len(data))]
		at.Line, at.Column = 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')
		return problem(at, "this is not plain text (%s); save the file as UTF-8", load.Message)
	}
	at.Line, at.Column = max(load.Mark.Line, 1), max(load.Mark.Column, 1)
	message := strings.TrimSpace(load.Message + " " + load.ContextMsg)
	if lines := bytes.Split(data, []byte("\n")); at.Line <= len(lines) {
		for _, h := range hints {
			if h.line.Match(lines[at.Line-1]) {
				return problem(at, "this is not valid YAML: %s", h.hint)
			}
		}
	}
	return problem(at, "this is not valid YAML: %s", message)
}

// A converter makes the checks that the library skips when it loads into nodes.
type converter struct {
	file     string
	nodes    int
	problems Problems
}

func (c *converter) convert(src *yaml.Node, depth int) *node {
	n := &node{at: Position{c.file, src.Line, src.Column}, source: src}
	if c.nodes++; c.nodes > maxNodes || depth > maxNesting {
		if c.nodes <= maxNodes+1 {
			c.fail(n, "the file is too big here: the limits are %d levels of nesting and %d values, aliases included", maxNesting, maxNodes)
		}
		c.nodes = maxNodes + 1
		return n
	}
	switch src.Kind {
	case yaml.AliasNode:
		return c.convert(src.Alias, depth+1)
	case yaml.SequenceNode:
		n.shape = list
		for i := 0; i < len(src.Content) && c.nodes <= maxNodes; i++ {
			n.items = append(n.items, c.convert(src.Content[i], depth+1))
		}
	case yaml.MappingNode:
		c.mapping(n, depth)
	default:
		c.scalar(n)
	}
	return n
}

func (c *converter) fail(n *node, format string, args ...any) {
	c.problems = append(c.problems, problem(n.at, format, args...)...)
}

func (c *converter) scalar(n *node) {
	src := n.source
	n.text = strings.TrimSpace(src.Value)
	// To YAML, the "!" of "if: !sneak.unnoticed" starts a tag.
	if strings.HasPrefix(src.Tag, "!") && !strings.HasPrefix(src.Tag, "!!") {
		n.text = strings.TrimSpace(src.Tag + " " + n.text)
	}
	for _, quotes := range []string{"“”", "‘’"} {
		opening, closing := quotes[:3], quotes[3:]
		if src.Style == 0 && strings.HasPrefix(n.text, opening) && strings.Index(n.text, closing) == len(n.text)-3 {
			n.text = n.text[3 : len(n.text)-3]
		}
	}
	if len(n.text) > maxText {
		c.fail(n, "this value is over %d characters, which is the limit", maxText)
	}
	if n.text == "" || src.Style == 0 && (n.text == "~" || n.text == "null") {
		n.text = ""
	} else {
		n.shape = scalar
	}
}

func (c *converter) mapping(n *node, depth int) {
	n.shape = mapping
	seen := map[string]*node{}
	var merged []*node
	for i := 0; i+1 < len(n.source.Content) && c.nodes <= maxNodes; i += 2 {
		key, value := c.convert(n.source.Content[i], depth+1), c.convert(n.source.Content[i+1], depth+1)
		key.folded = model.Fold(key.text)
		switch first := seen[key.folded]; {
		case c.nodes > maxNodes:
		case key.shape != scalar:
			c.fail(key, "a key must be a word, not %s", key.describe())
		case first != nil:
			c.fail(key, "%s is given twice; the first is on line %d", key.describe(), first.at.Line)
		case key.text == "<<":
			merged = value.listed()
		default:
			seen[key.folded], n.keys, n.items = key, append(n.keys, key), append(n.items, value)
		}
	}
	for _, from := range merged {
		if from.shape != mapping {
			c.fail(from, "only a set of keys can be merged with <<")
		}
		for i, key := range from.keys {
			if seen[key.folded] == nil {
				seen[key.folded], n.keys, n.items = key, append(n.keys, key), append(n.items, from.items[i])
			}
		}
	}
}
