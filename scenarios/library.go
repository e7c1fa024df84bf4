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
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// MaxFileSize is the most bytes that a file may have.
const MaxFileSize = tree.MaxFileSize

// ReadLimited reads a file's worth of r: enough to tell that it is too long.
func ReadLimited(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, MaxFileSize+1)) }

func readFile(name string) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := ReadLimited(f)
	return data, errors.Join(err, f.Close())
}

// A library loads the files and the built-in definitions that a scenario names,
// once each. A scenario shares it with all its edited copies.
type library struct {
	// folder is where the files' paths start. If it is empty, no file may be read.
	folder string

	mu     sync.Mutex
	loaded map[reference]*tree.Node
	files  []string
	// skipped holds, by file, the keys that stand beside the one that was wanted.
	skipped map[string][]model.Unused
}

// A reference is an input's key, and the name or the path that it is given as.
type reference struct{ key, name string }

// partyInput stands for any game's group.
var partyInput = &model.Field{Key: "group", Type: model.Group}

// entry returns the definition that n names.
func (l *library) entry(n *tree.Node, f *model.Field) (*tree.Node, Problems) {
	root, problems := l.load(n, f)
	if problems == nil && !root.Is(tree.Mapping) {
		return nil, problemAt(root.At, "a %s file holds the keys of one %[1]s, not %s", f.Library, root.Describe())
	}
	return root, problems
}

// party returns the entries of a group, from its file if it names one.
func (l *library) party(n *tree.Node) ([]*tree.Node, Problems) {
	if !n.Is(tree.Scalar) {
		return n.Listed(), nil
	}
	root, problems := l.load(n, partyInput)
	if problems == nil && !root.IsCollection() {
		return nil, problemAt(root.At, "a party file holds a list of members, not %s", root.Describe())
	}
	return root.Listed(), problems
}

// load returns the file that n names, or what it holds under the input's key.
func (l *library) load(n *tree.Node, f *model.Field) (*tree.Node, Problems) {
	l.mu.Lock()
	defer l.mu.Unlock()
	ref := reference{f.Key, n.Text}
	if root, ok := l.loaded[ref]; ok {
		return root, nil
	}
	name, data, problems := l.read(n, f)
	if problems != nil {
		return nil, problems
	}
	root, problems := parse(name, data)
	if problems != nil {
		return nil, problems
	}
	if l.loaded == nil {
		l.loaded = map[reference]*tree.Node{}
		l.skipped = map[string][]model.Unused{}
	}
	if inner := root.Get(f.Key); inner.Given() {
		l.skipped[name] = keysBeside(root, f.Key)
		root = inner
	}
	l.loaded[ref] = root
	return root, nil
}

// keysBeside lists what else a file sets, of which only one key is read. It leaves out what
// holds an anchor, and a title, an action and the like: any scenario may serve as a party file.
func keysBeside(root *tree.Node, wanted string) []model.Unused {
	why := fmt.Sprintf("only the %s is read from %s", wanted, filepath.Base(root.At.File))
	var others []model.Unused
	for i, key := range root.Keys {
		expected := key.Folded == wanted || key.Folded == schemaKey || model.FindField(FileInputs(), key.Folded) != nil
		if value := root.Items[i]; !expected && value.Given() && !value.HasAnchor() {
			others = append(others, model.Unused{Path: key.Folded, Why: why})
		}
	}
	return others
}

// read returns the name and the text of the built-in definition or the file that n names.
func (l *library) read(n *tree.Node, f *model.Field) (string, []byte, Problems) {
	if f.Library == "" {
		return l.readFromFolder(n, f.Key)
	}
	if data, ok := readBuiltIn(libraryFolder(f), n.Text); ok {
		return builtInPrefix + f.Library + " " + n.Text, data, nil
	}
	if namesFile(n) {
		return l.readFromFolder(n, f.Key)
	}
	suggestion := model.Suggest(n.Text, LibraryNames(f))
	return "", nil, problemAt(n.At, "there is no %s %s%s", f.Library, n.Describe(), suggestion)
}

func (l *library) readFromFolder(n *tree.Node, key string) (string, []byte, Problems) {
	if l.folder == "" {
		return "", nil, problemAt(n.At,
			"files cannot be read from here; write the %s into the scenario in place of %s", key, n.Describe())
	}
	name := localPath(n)
	if !filepath.IsAbs(name) {
		name = filepath.Join(l.folder, name)
	}
	// A pipe or a device could keep us waiting for ever.
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return "", nil, problemAt(n.At, "the %s file %s is not a plain file", key, name)
	}
	data, err := readFile(name)
	if err != nil {
		return "", nil, problemAt(n.At, "cannot read the %s file: %v", key, err)
	}
	l.files = append(l.files, name)
	return name, data, nil
}

// namesFile tells the path of a file from the name of a built-in definition.
func namesFile(n *tree.Node) bool { return strings.ContainsAny(strings.TrimSuffix(n.Text, "."), `./\`) }

// fileNames lists the files that have been read so far.
func (l *library) fileNames() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.files)
}

// skippedIn lists what a file sets besides the input that was read from it.
func (l *library) skippedIn(file string) []model.Unused {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.skipped[file]
}

func localPath(n *tree.Node) string { return filepath.FromSlash(strings.ReplaceAll(n.Text, `\`, "/")) }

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
