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

//go:embed examples/*.yaml tactics/*.yaml
var builtIn embed.FS

// Examples lists the names of the built-in examples.
func Examples() []string { return namesIn("examples") }

// Tactics lists the names of the built-in Tactics.
func Tactics() []string { return namesIn("tactics") }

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

// A library finds the party and Tactic files that a scenario names, once each.
type library struct {
	// folder is where their paths start. If it is empty, no file may be read.
	folder string

	mu     sync.Mutex
	loaded map[string]*node
	files  []string
}

// load returns the file that n names, or what it holds under key.
func (l *library) load(n *node, key string) (*node, Problems) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if root, ok := l.loaded[key+n.text]; ok {
		return root, nil
	}
	name, data, problems := l.read(n, key)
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

func (l *library) read(n *node, key string) (string, []byte, Problems) {
	if key == "tactic" {
		if data, ok := readBuiltIn("tactics", n.text); ok {
			return "the built-in Tactic " + n.text, data, nil
		}
		if !namesFile(n) {
			return "", nil, problem(n.at, "there is no Tactic %s%s", n.describe(), model.Suggest(n.text, Tactics()))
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

// namesFile tells the path of a Tactic file from the name of a built-in Tactic.
func namesFile(n *node) bool { return strings.ContainsAny(strings.TrimSuffix(n.text, "."), `./\`) }

func (l *library) tactic(n *node) (*node, Problems) {
	root, problems := l.load(n, "tactic")
	if problems == nil && !root.is(mapping) {
		return nil, problem(root.at, "a Tactic file holds the keys of one Tactic, not %s", root.describe())
	}
	return root, problems
}

// party returns the entries of a group, from its file if it names one.
func (l *library) party(n *node) ([]*node, Problems) {
	if !n.is(scalar) {
		return n.listed(), nil
	}
	root, problems := l.load(n, "group")
	if problems == nil && root.shape <= scalar {
		return nil, problem(root.at, "a party file holds a list of members, not %s", root.describe())
	}
	return root.listed(), problems
}
