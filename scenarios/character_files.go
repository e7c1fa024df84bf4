package scenarios

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// fileKey is where an entry of a group names its character file.
const fileKey = "file"

// A finding is what stands at a path that may be a character file or a folder of them.
type finding struct {
	characters []*character
	problems   Problems
	// isOther is set for a file that is not meant as a character file, or that cannot be read at all.
	isOther bool
}

// find reads the character file or the folder at a path, once.
func (l *library) find(path string) finding {
	l.mu.Lock()
	defer l.mu.Unlock()
	if found, ok := l.findings[path]; ok {
		return found
	}
	var found finding
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		found = l.findInFolder(path)
	} else {
		found = l.findInFile(path)
	}
	if l.findings == nil {
		l.findings = map[string]finding{}
	}
	l.findings[path] = found
	return found
}

func (l *library) findInFile(path string) finding {
	data, err := readPlainFile(path)
	if err != nil {
		problems := problemAt(tree.Position{}, "cannot read the character file: %v", err)
		return finding{problems: problems, isOther: true}
	}
	isOther := !l.format.IsCharacter(path, data)
	c, problems := l.format.readCharacter(path, data)
	if problems != nil && isOther {
		return finding{problems: problems, isOther: true}
	}
	l.files = append(l.files, path)
	if problems != nil {
		return finding{problems: problems}
	}
	c.onDisk = true
	l.keep(c)
	return finding{characters: []*character{c}}
}

// findInFolder reads the character files that stand in a folder itself, in the order of their names.
func (l *library) findInFolder(folder string) finding {
	files, err := os.ReadDir(folder)
	if err != nil {
		return finding{problems: problemAt(tree.Position{}, "cannot read the folder: %v", err)}
	}
	var all finding
	count := 0
	for _, file := range files {
		if file.IsDir() || !l.format.mayBeCharacter(file.Name()) {
			continue
		}
		found := l.findInFile(filepath.Join(folder, file.Name()))
		if found.isOther && !l.format.NamedLikeCharacter(file.Name()) {
			continue
		}
		count++
		if count > MaxMembers {
			const format = "the folder %s has over %d characters, which is the limit for a group"
			return finding{problems: problemAt(tree.Position{}, format, folder, MaxMembers)}
		}
		all.characters = append(all.characters, found.characters...)
		all.problems = append(all.problems, found.problems...)
	}
	if count == 0 {
		const format = "the folder %s has no character file; %s"
		all.problems = problemAt(tree.Position{}, format, folder, l.format.kindsRead())
	}
	return all
}

// mayBeCharacter goes by a file's name alone.
func (f *Format) mayBeCharacter(name string) bool {
	isHidden := strings.HasPrefix(filepath.Base(name), ".")
	return !isHidden && (f.NamedLikeCharacter(name) || strings.EqualFold(filepath.Ext(name), ".json"))
}

// problemsAt returns the problems, with those that are in no file put where the path was given.
func (f finding) problemsAt(at tree.Position) Problems {
	problems := slices.Clone(f.problems)
	for i := range problems {
		if problems[i].File == "" {
			problems[i].Position = Position(at)
		}
	}
	return problems
}

// keep remembers whom a file holds. The caller has the lock, or the only reference to the library.
func (l *library) keep(c *character) {
	if l.characters == nil {
		l.characters = map[string]*character{}
	}
	l.characters[c.file()] = c
}

// characterBehind returns the character that an entry of a group was made from, or nil.
func (l *library) characterBehind(entry *tree.Node) *character {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.characters[entry.At.File]
}

// fileNamedBy returns what names a character file or a folder in an item of a group, or nil.
func (l *library) fileNamedBy(item *tree.Node, folder string) *tree.Node {
	if item.Is(tree.Scalar) {
		if l.format.mayBeCharacter(item.Text) || strings.ContainsAny(item.Text, `/\`) {
			return item
		}
		// Otherwise it is more likely a member who is given by name alone.
		if _, err := os.Stat(pathIn(folder, item)); err == nil && folder != "" {
			return item
		}
		return nil
	}
	name := item.Get(fileKey)
	if !name.Is(tree.Scalar) {
		return nil
	}
	// A mechanic may have a member's input of this name, but only for a number or a flag.
	_, notNumber := ParseNumber(name.Text)
	if _, isFlag := parseFlag(name.Text); isFlag || notNumber == nil {
		return nil
	}
	return name
}

// withCharacters returns a group's items with the characters in place of each file or folder.
// Paths start from folder.
func (l *library) withCharacters(items []*tree.Node, folder string) ([]*tree.Node, Problems) {
	namesAFile := func(item *tree.Node) bool { return l.fileNamedBy(item, folder) != nil }
	if !slices.ContainsFunc(items, namesAFile) {
		return items, nil
	}
	taken := map[string]bool{}
	for _, item := range items {
		taken[model.Fold(item.TextOf("name"))] = true
	}
	var entries []*tree.Node
	var problems Problems
	for _, item := range items {
		name := l.fileNamedBy(item, folder)
		switch {
		case len(entries) > maxListed: // which is refused anyway
		case name == nil:
			entries = append(entries, item)
		case folder == "":
			problems = append(problems, cannotReadHere(name, "character")...)
		default:
			found := l.find(pathIn(folder, name))
			problems = append(problems, found.problemsAt(name.At)...)
			for _, c := range found.characters {
				entries = append(entries, c.entryFor(item, taken))
			}
		}
	}
	return entries, problems
}

// entryFor returns the character with an item's own inputs, under a name that is not taken. It takes that name.
func (c *character) entryFor(item *tree.Node, taken map[string]bool) *tree.Node {
	entry := c.entry
	if item.Is(tree.Mapping) {
		entry = overridden(entry, item.Without(fileKey), c.memberInputs())
	}
	if !item.Get("name").Given() {
		name := c.entry.TextOf("name")
		if taken[model.Fold(name)] {
			name = c.nameWithFile()
		}
		taken[model.Fold(name)] = true
		entry = entry.WithText("name", name)
	}
	return entry.WithCommentsOf(item)
}

func (c *character) memberInputs() []*model.Field {
	return model.FindField(c.game.TopInputs(), partyInput.Key).Item.Fields
}

// overridden returns a member's inputs with others in their place. Traits and the like are merged, in any spelling.
func overridden(entry, own *tree.Node, inputs []*model.Field) *tree.Node {
	for i, key := range own.Keys {
		value := own.Items[i]
		merged := entry.Get(key.Folded)
		if f := model.FindField(inputs, key.Folded); f != nil && merged.Is(tree.Mapping) && value.Is(tree.Mapping) {
			for k, inner := range value.Keys {
				if usual, _ := model.Spell(inner.Folded, f.Words); merged.Index(usual) >= 0 {
					inner = tree.NewKey(usual, inner.At)
				}
				merged = merged.With(inner, value.Items[k])
			}
			value = merged
		}
		entry = entry.With(key, value)
	}
	return entry
}

// Party returns the scenario's group with every file read in. The error is [Problems].
func (s *Scenario) Party() (Written, error) {
	entries, problems := s.library.party(s.root.Get("group"))
	return Written{tree.NewList(entries, s.root.At)}, problems.asError()
}

// WithPartyOf returns the scenario with another's group, wherever that one's files are.
func (s *Scenario) WithPartyOf(other *Scenario) (*Scenario, error) {
	party, err := other.Party()
	if err != nil {
		return nil, err
	}
	other.library.mu.Lock()
	characters := maps.Clone(other.library.characters)
	other.library.mu.Unlock()

	s.library.mu.Lock()
	for _, c := range characters {
		s.library.keep(c)
	}
	s.library.mu.Unlock()
	return s.With(party.Copy("group"))
}
