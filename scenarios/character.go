package scenarios

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// MaxCharacterSize is the most bytes that another program's character file may have, portrait and all.
const MaxCharacterSize = 16 << 20

// A character is what was read from another program's file.
type character struct {
	*model.Imported
	game model.Game
	// entry is the character as a member of a group. It and all inside it have the file as their position,
	// which edits keep, so that is how a member is traced to their file.
	entry *tree.Node
	// onDisk is set if a scenario could name the file.
	onDisk bool
}

func (c *character) file() string { return c.entry.At.File }

// nameWithFile is what the character is called if their own name is taken.
func (c *character) nameWithFile() string {
	return c.entry.TextOf("name") + " (" + plainText(stem(c.file())) + ")"
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func (f *Format) fileKinds() []model.FileKind {
	var kinds []model.FileKind
	for _, game := range f.games {
		kinds = append(kinds, game.Files...)
	}
	return kinds
}

// NamedLikeCharacter reports whether a file has an extension that only character files have.
func (f *Format) NamedLikeCharacter(name string) bool {
	return slices.ContainsFunc(f.fileKinds(), func(kind model.FileKind) bool {
		return kind.Extension != "" && strings.EqualFold(kind.Extension, filepath.Ext(name))
	})
}

// IsCharacter reports whether a file is meant as a character file, even if it cannot be read as one.
func (f *Format) IsCharacter(name string, data []byte) bool {
	if f.NamedLikeCharacter(name) {
		return true
	}
	keys := topKeysOf(data)
	has := func(key string) bool { return slices.Contains(keys, key) }
	isMarked := func(kind model.FileKind) bool { return slices.ContainsFunc(kind.Marks, has) }
	isScenario := has("group") || has("action") || has("steps")
	return !isScenario && slices.ContainsFunc(f.fileKinds(), isMarked)
}

// IsCharacterFile is [Format.IsCharacter] for a file on disk.
func (f *Format) IsCharacterFile(name string) bool {
	data, err := readPlainFile(name)
	return err == nil && f.IsCharacter(name, data)
}

// asUTF8 reads text that may start with a byte order mark.
func asUTF8(data []byte) io.Reader {
	return transform.NewReader(bytes.NewReader(data), encodings.BOMOverride(transform.Nop))
}

// topKeysOf lists the keys of a JSON object, as far as it can be read.
func topKeysOf(data []byte) []string {
	decoder := json.NewDecoder(asUTF8(data))
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return nil
	}
	var keys []string
	for {
		token, _ := decoder.Token()
		key, isKey := token.(string)
		if !isKey {
			return keys
		}
		keys = append(keys, key)
		if decoder.Decode(new(json.RawMessage)) != nil {
			return keys
		}
	}
}

// readCharacter reads a character file of any of the games.
func (f *Format) readCharacter(name string, data []byte) (*character, Problems) {
	at := tree.Position{File: name}
	data, err := f.checkedJSON(data)
	if err != nil {
		return nil, problemAt(at, "%v", err)
	}
	for _, game := range f.games {
		for _, kind := range game.Files {
			imported, err := kind.Read(data)
			if err != nil {
				return nil, problemAt(at, "%v", err)
			}
			if imported != nil {
				return newCharacter(imported, game, at), nil
			}
		}
	}
	return nil, problemAt(at, "this is another kind of file; %s", f.kindsRead())
}

func (f *Format) kindsRead() string {
	var titles []string
	for _, kind := range f.fileKinds() {
		titles = append(titles, kind.Title)
	}
	return "a character file is one character from " + model.JoinWords(titles, "or")
}

// checkedJSON returns a character file as valid JSON in UTF-8, or says why it is not.
func (f *Format) checkedJSON(data []byte) ([]byte, error) {
	if len(data) > MaxCharacterSize {
		return nil, fmt.Errorf("the file is over %d MB, which is the limit for a character; "+
			"save it with a smaller portrait", MaxCharacterSize>>20)
	}
	data, err := io.ReadAll(asUTF8(data))
	start := bytes.TrimSpace(data)
	switch {
	case err == nil && len(start) == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix(start, []byte("<")):
		return nil, errors.New("this is XML, not JSON; if an old program saved it, save it again in a newer version")
	case !bytes.HasPrefix(start, []byte("{")):
		return nil, errors.New("this is another kind of file, which does not start as JSON does; " + f.kindsRead())
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	err = cmp.Or(decoder.Decode(new(json.RawMessage)), err)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		return nil, fmt.Errorf("the file is damaged on line %d (%w); save or export it again", line, err)
	}
	switch {
	case err != nil:
		return nil, errors.New("the file is cut off before its end; save or export it again")
	case len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0:
		return nil, errors.New("the file goes on after the character's end; save or export it again")
	case !utf8.Valid(data):
		return nil, errors.New("this is not UTF-8 text; save or export it again")
	}
	// As in a scenario, a no-break space is a space.
	return bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" ")), nil
}

func newCharacter(imported *model.Imported, game model.Game, at tree.Position) *character {
	name := model.Datum{Key: "name", Text: cmp.Or(plainText(imported.Name), plainText(stem(at.File)), "Nameless")}
	entry := mappingOf(slices.Concat([]model.Datum{name}, imported.Inputs), at)
	return &character{Imported: imported, game: game, entry: entry}
}

// mappingOf writes inputs as a party file would have them, without those that are empty.
func mappingOf(inputs []model.Datum, at tree.Position) *tree.Node {
	mapping := tree.NewMapping(at)
	for _, input := range inputs {
		value := tree.NewScalar(plainText(input.Text), at)
		if len(input.Inside) > 0 {
			value = mappingOf(input.Inside, at)
		}
		if texts := plainTexts(input.List); len(texts) > 0 {
			value = listOfTexts(texts, at)
		}
		key := tree.NewKey(plainText(input.Key), at)
		if value.Given() && key.Folded != "" && mapping.Index(key.Folded) < 0 {
			mapping.Add(key, value)
		}
	}
	return mapping.AsBlock()
}

// plainText makes text from another program's file fit on one line of a table or a comment.
func plainText(text string) string {
	const longest = 120
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) || r >= 0xFFFE && r <= 0xFFFF }
	text = strings.Join(strings.FieldsFunc(text, isGap), " ")
	if letters := []rune(text); len(letters) > longest {
		return string(letters[:longest]) + "…"
	}
	return text
}

// plainTexts is plainText for a list, which loses its blanks and its repeats.
func plainTexts(texts []string) []string {
	var plain []string
	seen := map[string]bool{"": true}
	for _, text := range texts {
		text = plainText(text)
		if !seen[text] {
			seen[text] = true
			plain = append(plain, text)
		}
	}
	return plain
}
