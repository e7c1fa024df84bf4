package tree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on any file.
const (
	// MaxFileSize is in bytes.
	MaxFileSize = 256 << 10
	// MaxNesting is how deep lists and mappings may stand in one another.
	MaxNesting = 32
	// maxNodes counts an alias as all that it stands for.
	maxNodes = 50_000
	// maxText is the length of one value.
	maxText = 5000
)

// A Problem is one thing wrong with a document.
type Problem struct {
	At      Position
	Message string
}

func problem(at Position, format string, args ...any) []Problem {
	return []Problem{{at, fmt.Sprintf(format, args...)}}
}

// Parse reads the one document of the named file. After a problem that leaves the
// rest readable, such as a key given twice, it also returns what it could read.
func Parse(name string, data []byte) (*Node, []Problem) {
	start := Position{File: name, Line: 1, Column: 1}
	if len(data) > MaxFileSize {
		return nil, problem(start, "the file is over %d KB, which is the limit", MaxFileSize>>10)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, problem(start, "this is not plain text (%v); save the file as UTF-8", err)
	}
	// Text pasted from a web page or a chat brings no-break spaces and code fences.
	data = bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" "))
	data = codeFence.ReplaceAll(data, nil)
	// JSON with a slip in it, such as a comma too many, should not be refused for its escapes.
	if json.Valid(data) || jsonStart.Match(data) {
		data = jsonString.ReplaceAllFunc(data, requote)
	}
	return load(start, data)
}

var (
	codeFence  = regexp.MustCompile("(?m)^```.*")
	jsonStart  = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`)
	jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// requote writes a JSON string with the escapes that YAML has: JSON writes an emoji
// as two halves, which YAML refuses. Spaces after it keep what follows in its column.
func requote(literal []byte) []byte {
	var text string
	if json.Unmarshal(literal, &text) != nil {
		return literal
	}
	return fmt.Appendf(nil, "%-*s", utf8.RuneCount(literal), strconv.Quote(text))
}

// load reads the one document that is not empty.
func load(start Position, data []byte) (*Node, []Problem) {
	loader, err := yaml.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, syntaxProblem(start, data, err)
	}
	c := &converter{file: start.File, text: new(string(data))}
	root := &Node{At: start}
	for {
		var document yaml.Node
		err := loader.Load(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, syntaxProblem(start, data, err)
		}
		next := c.convert(document.Content[0], 0)
		if !next.Given() {
			continue
		}
		if root.Given() {
			return nil, problem(next.At,
				"a second document starts here, and a file holds one scenario; put it in a file of its own")
		}
		root = next
		root.source.HeadComment = strings.TrimSpace(document.HeadComment + "\n" + root.source.HeadComment)
	}
	if c.tooBig {
		return nil, c.problems
	}
	return root, c.problems
}

// hints name the usual causes of a syntax error, from the look of its line.
var hints = []struct {
	line *regexp.Regexp
	text string
}{
	{regexp.MustCompile(`^[ -]*\t`), "a tab cannot indent YAML, so use spaces"},
	{regexp.MustCompile(`: +[!*&%@]`), "put quotes around a value that starts with a symbol"},
	{regexp.MustCompile(`^[^{]*: [^{]*: `), "put quotes around a value that has a colon in it"},
}

func syntaxProblem(at Position, data []byte, err error) []Problem {
	failure, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return problem(at, "this is not valid YAML: %v", err)
	}
	if failure.Stage == yaml.ReaderStage {
		// For bytes that are not text, the library gives only an offset.
		before := data[:min(failure.Mark.Index, len(data))]
		at.Line = 1 + bytes.Count(before, []byte("\n"))
		at.Column = len(before) - bytes.LastIndexByte(before, '\n')
		return problem(at, "this is not plain text (%s); save the file as UTF-8", failure.Message)
	}
	at.Line = max(failure.Mark.Line, 1)
	at.Column = max(failure.Mark.Column, 1)
	if lines := bytes.Split(data, []byte("\n")); at.Line <= len(lines) {
		for _, hint := range hints {
			if hint.line.Match(lines[at.Line-1]) {
				return problem(at, "this is not valid YAML: %s", hint.text)
			}
		}
	}
	return problem(at, "this is not valid YAML: %s", strings.TrimSpace(failure.Message+" "+failure.ContextMsg))
}
