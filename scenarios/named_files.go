package scenarios

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// The functions here are for a scenario that has no folder, and is handed the files that it names.

// Text returns a file's text as its writer saw it, or says why it has none.
func (file NamedFile) Text() (string, error) {
	data, err := io.ReadAll(asUTF8(file.Data))
	isBinary := func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) }
	switch {
	case err != nil || bytes.ContainsFunc(data, isBinary):
		return "", fmt.Errorf("%s is not plain text", file.Name)
	case !utf8.Valid(data):
		return "", fmt.Errorf("%s is not UTF-8 text; save it as UTF-8", file.Name)
	case len(data) > MaxFileSize:
		return "", fmt.Errorf("%s is over %d KB, which is the limit", file.Name, MaxFileSize>>10)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), nil
}

// A MissingFile is one that a scenario names and does not have.
type MissingFile struct {
	// Name is as the scenario writes it. Key is that of the input that it is for, or "mechanic".
	Name, Key string
}

// Is reports whether a file has this one's name, in whatever folder.
func (m MissingFile) Is(name string) bool {
	base := func(name string) string { return model.Fold(path.Base(strings.ReplaceAll(name, `\`, "/"))) }
	return base(m.Name) == base(name)
}

// MissingFiles lists the files that the scenario names, each once.
func (s *Scenario) MissingFiles() []MissingFile {
	var missing []MissingFile
	s.withFiles(s.root, "", func(n *tree.Node, input *model.Field) *tree.Node {
		for _, item := range n.Listed() {
			name := item
			if input == partyInput && !n.Is(tree.Scalar) {
				name = s.library.fileNamedBy(item, "")
			}
			if name != nil && !slices.Contains(missing, MissingFile{name.Text, input.Key}) {
				missing = append(missing, MissingFile{name.Text, input.Key})
			}
		}
		return n
	})
	return missing
}

// WithFile returns the scenario with a file written in wherever it is named. Several character
// files may stand for a folder. The error is [Problems].
func (s *Scenario) WithFile(missing MissingFile, files ...NamedFile) (*Scenario, error) {
	if s.format.IsCharacter(files[0].Name, files[0].Data) {
		return s.withCharacterFiles(missing, files)
	}
	whole, problems := parse(files[0].Name, files[0].Data)
	if problems != nil {
		return nil, problems
	}
	root := s.withFiles(s.root, "", func(n *tree.Node, input *model.Field) *tree.Node {
		if !n.Is(tree.Scalar) || n.Text != missing.Name || input.Key != missing.Key {
			return n
		}
		value := heldIn(whole, input)
		if input.Key == mechanicFile.Key {
			value = cmp.Or(value.Get(mechanicsKey).Get(input.Label), value)
		}
		if !value.Is(tree.Mapping) && (input != partyInput || !value.Is(tree.List)) {
			problems = problemAt(value.At, "a %s file should hold keys, not %s", input.Key, value.Describe())
		}
		return value.InPlaceOf(n)
	})
	return s.withRoot(root), problems.asError()
}

func (s *Scenario) withCharacterFiles(missing MissingFile, files []NamedFile) (*Scenario, error) {
	var characters []*character
	for _, file := range files {
		c, problems := s.format.readCharacter(file.Name, file.Data)
		if problems != nil {
			return nil, problems
		}
		if !s.PlaysGame(c.game.Name) {
			return nil, problemAt(c.entry.At, "this is a character for %s, which is not played here", c.game.Title)
		}
		characters = append(characters, c)
	}
	return s.withRoot(s.withFiles(s.root, "", func(n *tree.Node, input *model.Field) *tree.Node {
		if input != partyInput {
			return n
		}
		taken := map[string]bool{}
		for _, item := range n.Listed() {
			taken[model.Fold(item.TextOf("name"))] = true
		}
		var entries []*tree.Node
		for _, item := range n.Listed() {
			if item.Text != missing.Name && item.TextOf(fileKey) != missing.Name {
				entries = append(entries, item)
				continue
			}
			for _, c := range characters {
				entries = append(entries, c.entryFor(item, taken).WithCommentAbove(c.comment()))
			}
		}
		if slices.Equal(entries, n.Listed()) {
			return n
		}
		return tree.NewList(entries, n.At).InPlaceOf(n)
	})), nil
}
