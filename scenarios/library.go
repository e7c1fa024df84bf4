package scenarios

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/mission"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// MaxFileSize is the most bytes that a file may have.
const MaxFileSize = tree.MaxFileSize

// ReadLimited reads a file's worth of r: enough to tell that it is too long, even for a character file.
func ReadLimited(r io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(r, MaxCharacterSize+1))
}

func readFile(name string) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := ReadLimited(f)
	return data, errors.Join(err, f.Close())
}

var errNotPlain = errors.New("is not a plain file")

// readPlainFile refuses a pipe or a device, which could keep us waiting for ever.
func readPlainFile(name string) ([]byte, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s %w", name, errNotPlain)
	}
	return readFile(name)
}

// A library loads the files and the built-in definitions that a scenario names,
// once each. A scenario shares it with all its edited copies.
type library struct {
	format *Format
	// folder is where the files' paths start. If it is empty, no file may be read.
	folder string

	mu     sync.Mutex
	loaded map[reference]*tree.Node
	files  []string
	// wholes holds all of each file from which just one key was wanted.
	wholes map[string]*tree.Node
	// findings holds what stands at each path that may be characters, and characters whom each such file holds.
	findings   map[string]finding
	characters map[string]*character

	precedent mission.Precedent
	excerpts  memo[excerptKey, *excerpt]
	// These give the same nodes every time, so that their excerpts can be found: the entries of each group,
	// each member with a step's entry laid over it, and each item with an edit made.
	parties     memo[*tree.Node, []*tree.Node]
	overlays    memo[overlayKey, *tree.Node]
	editedItems memo[itemEdit, *tree.Node]
}

// A reference is an input's key, and the name or the path that it is given as.
type reference struct{ key, name string }

// partyInput stands for any game's group.
var partyInput = &model.Field{Key: "group", Type: model.Group}

// entry returns the definition that n names.
func (l *library) entry(n *tree.Node, f *model.Field) (*tree.Node, Problems) {
	root, problems := l.load(n, f)
	if problems != nil {
		return nil, problems
	}
	return l.asEntry(root, f)
}

// asEntry returns what a file holds for an input, if that is a set of keys.
func (l *library) asEntry(root *tree.Node, f *model.Field) (*tree.Node, Problems) {
	switch {
	case root.Is(tree.Mapping):
		return root, nil
	case f.Library != "":
		return nil, problemAt(root.At, "a %s file holds the keys of one %[1]s, not %s", f.Library, root.Describe())
	case root.Given():
		return nil, problemAt(root.At,
			"the %s file should hold keys, each with a value, not %s", f.Key, root.Describe())
	case l.whole(root.At.File) == nil:
		// A save that failed leaves such a file too.
		return nil, problemAt(root.At, "the %s file is empty; if that is meant, write {} in it", f.Key)
	}
	return tree.NewMapping(root.At), nil
}

// isReference reports whether n is the name or the file of a section, whose declaration may be nil.
func isReference(n *tree.Node, f *model.Field) bool {
	return f != nil && f.File && n.Is(tree.Scalar) && (f.Library != "" || namesFile(n))
}

// party returns the entries of a group, with those of the files that it names.
func (l *library) party(n *tree.Node) (entries []*tree.Node, problems Problems) {
	entries = l.parties.get(n, func() ([]*tree.Node, bool) {
		entries, problems = l.loadParty(n)
		return slices.Clip(entries), problems == nil
	})
	return entries, problems
}

func (l *library) loadParty(n *tree.Node) ([]*tree.Node, Problems) {
	if !n.Is(tree.Scalar) || !l.isPartyFile(n) {
		return l.withCharacters(n.Listed(), l.folder)
	}
	root, problems := l.load(n, partyInput)
	if problems != nil {
		return nil, problems
	}
	folder := filepath.Dir(pathIn(l.folder, n))
	if !root.IsCollection() && (!root.Given() || l.find(pathIn(folder, root)).isOther) {
		return nil, problemAt(root.At, "a party file holds a list of members, not %s", root.Describe())
	}
	return l.withCharacters(root.Listed(), folder)
}

// isPartyFile reports whether the one path that a group is given as is that of no character file or folder.
func (l *library) isPartyFile(n *tree.Node) bool {
	return l.folder == "" || l.find(pathIn(l.folder, n)).isOther
}

// load returns what the file that n names holds for an input.
func (l *library) load(n *tree.Node, f *model.Field) (*tree.Node, Problems) {
	l.mu.Lock()
	defer l.mu.Unlock()
	ref := reference{f.Key, n.Text}
	if root, ok := l.loaded[ref]; ok {
		return root, nil
	}
	root, problems := l.follow(n, f, l.folder, 0)
	if problems != nil {
		return nil, problems
	}
	if l.loaded == nil {
		l.loaded = map[reference]*tree.Node{}
	}
	l.loaded[ref] = root
	return root, nil
}

// read returns the name and the text of the built-in definition or the file that n names.
func (l *library) read(n *tree.Node, f *model.Field, folder string) (string, []byte, Problems) {
	if f.Library == "" {
		return l.readFromFolder(n, f.Key, folder)
	}
	if data, ok := readBuiltIn(libraryFolder(f), n.Text); ok {
		return builtInPrefix + f.Library + " " + n.Text, data, nil
	}
	if namesFile(n) {
		return l.readFromFolder(n, f.Key, folder)
	}
	suggestion := model.Suggest(n.Text, LibraryNames(f))
	return "", nil, problemAt(n.At, "there is no %s %s%s", f.Library, n.Describe(), suggestion)
}

func cannotReadHere(n *tree.Node, key string) Problems {
	return problemAt(n.At,
		"files cannot be read from here; write the %s into the scenario in place of %s", key, n.Describe())
}

func (l *library) readFromFolder(n *tree.Node, key, folder string) (string, []byte, Problems) {
	if folder == "" {
		return "", nil, cannotReadHere(n, key)
	}
	name := pathIn(folder, n)
	data, err := readPlainFile(name)
	if errors.Is(err, errNotPlain) {
		return "", nil, problemAt(n.At, "the %s file %v", key, err)
	}
	if err != nil {
		return "", nil, problemAt(n.At, "cannot read the %s file: %v", key, err)
	}
	l.files = append(l.files, name)
	return name, data, nil
}

// namesFile tells the path of a file from a number, and from the name of a built-in definition.
func namesFile(n *tree.Node) bool {
	_, notNumber := ParseNumber(n.Text)
	return notNumber != nil && strings.ContainsAny(strings.TrimSuffix(n.Text, "."), `./\`)
}

// fileNames lists the files that have been read so far.
func (l *library) fileNames() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.files)
}

// whole returns all of a file that was read for one of its keys, or nil.
func (l *library) whole(file string) *tree.Node {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.wholes[file]
}

func localPath(n *tree.Node) string { return filepath.FromSlash(strings.ReplaceAll(n.Text, `\`, "/")) }

// pathIn returns the path of the file that n names from a folder.
func pathIn(folder string, n *tree.Node) string {
	name := localPath(n)
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(folder, name)
}

// pathFrom returns the name by which a scenario in another folder finds the file that n names.
func (l *library) pathFrom(folder string, n *tree.Node) *tree.Node {
	name := localPath(n)
	there := absolute(folder)
	if filepath.IsAbs(name) || absolute(l.folder) == there {
		return n
	}
	name = absolute(filepath.Join(l.folder, name))
	if relative, err := filepath.Rel(there, name); err == nil {
		name = relative
	}
	moved := *n
	moved.Text = filepath.ToSlash(name)
	return &moved
}

func absolute(name string) string {
	name, _ = filepath.Abs(name) // it fails only if there is no working folder
	return name
}
