package scenarios

import (
	"embed"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/teamodds/teamodds/model"
)

// builtIn holds the examples, and a folder for each input that may be given by name.
//
//go:embed */*.yaml
var builtIn embed.FS

// Examples lists the names of the built-in examples.
func Examples() []string { return namesIn("examples") }

// LibraryNames lists the names by which an input with a [model.Field.Library] may be given.
func LibraryNames(f *model.Field) []string { return namesIn(libraryFolder(f)) }

func libraryFolder(f *model.Field) string { return f.Key + "s" }

func namesIn(folder string) []string {
	files, _ := fs.Glob(builtIn, folder+"/*.yaml") // the pattern is well formed
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), ".yaml")
	}
	return files
}

func readBuiltIn(folder, name string) ([]byte, bool) {
	names := namesIn(folder)
	i := slices.IndexFunc(names, func(known string) bool { return model.Fold(known) == model.Fold(name) })
	if i < 0 {
		return nil, false
	}
	data, err := builtIn.ReadFile(folder + "/" + names[i] + ".yaml")
	return data, err == nil
}

// Example returns the text of a built-in example.
func Example(name string) ([]byte, bool) { return readBuiltIn("examples", name) }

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

// A library finds the files that a scenario names, once each.
type library struct {
	// folder is where their paths start. If it is empty, no file may be read.
	folder string

	mu     sync.Mutex
	loaded map[string]*node
	files  []string
}

// partyInput stands for any game's group.
var partyInput = &model.Field{Key: "group", Type: model.Group}

// load returns the file that n names, or what it holds under the input's key.
func (l *library) load(n *node, f *model.Field) (*node, Problems) {
	key := f.Key
	l.mu.Lock()
	defer l.mu.Unlock()
	if root, ok := l.loaded[key+n.text]; ok {
		return root, nil
	}
	name, data, problems := l.read(n, f)
	if problems != nil {
		return nil, problems
	}
	root, err := parse(name, data)
	if problems, ok := errors.AsType[Problems](err); ok {
		return nil, problems
	} else if err != nil {
		return nil, problem(n.at, "%v", err)
	}
	if inner := root.get(key); inner.given() {
		root = inner
	}
	if l.loaded == nil {
		l.loaded = map[string]*node{}
	}
	l.loaded[key+n.text] = root
	return root, nil
}

// builtInPrefix starts the file name in the positions of a built-in definition.
const builtInPrefix = "the built-in "

func (l *library) read(n *node, f *model.Field) (string, []byte, Problems) {
	key := f.Key
	if f.Library != "" {
		if data, ok := readBuiltIn(libraryFolder(f), n.text); ok {
			return builtInPrefix + f.Library + " " + n.text, data, nil
		}
		if !namesFile(n) {
			return "", nil, problem(n.at, "there is no %s %s%s", f.Library, n.describe(), model.Suggest(n.text, LibraryNames(f)))
		}
	}
	if l.folder == "" {
		return "", nil, problem(n.at, "files cannot be read from here; write the %s into the scenario in place of %s", key, n.describe())
	}
	name := filepath.FromSlash(strings.ReplaceAll(n.text, `\`, "/"))
	if !filepath.IsAbs(name) {
		name = filepath.Join(l.folder, name)
	}
	// A pipe or a device could keep us waiting for ever.
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return "", nil, problem(n.at, "the %s file %s is not a plain file", key, name)
	}
	data, err := readFile(name)
	if err != nil {
		return "", nil, problem(n.at, "cannot read the %s file: %v", key, err)
	}
	l.files = append(l.files, name)
	return name, data, nil
}

// namesFile tells the path of a file from the name of a built-in definition.
func namesFile(n *node) bool { return strings.ContainsAny(strings.TrimSuffix(n.text, "."), `./\`) }

// entry returns the definition that n names.
func (l *library) entry(n *node, f *model.Field) (*node, Problems) {
	root, problems := l.load(n, f)
	if problems == nil && !root.is(mapping) {
		return nil, problem(root.at, "a %s file holds the keys of one %[1]s, not %s", f.Library, root.describe())
	}
	return root, problems
}

// party returns the entries of a group, from its file if it names one.
func (l *library) party(n *node) ([]*node, Problems) {
	if !n.is(scalar) {
		return n.listed(), nil
	}
	root, problems := l.load(n, partyInput)
	if problems == nil && root.shape <= scalar {
		return nil, problem(root.at, "a party file holds a list of members, not %s", root.describe())
	}
	return root.listed(), problems
}
