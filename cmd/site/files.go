package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// recordFile holds the digest of each file that was written, which tells them from a user's own the next time.
const recordFile = "teamodds-site.json"

// files holds contents by path, with slashes.
type files map[string][]byte

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) size() int {
	total := 0
	for _, data := range f {
		total += len(data)
	}
	return total
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (f files) digests() map[string]string {
	digests := map[string]string{}
	for name, data := range f {
		digests[name] = digest(data)
	}
	return digests
}

// write puts the files in a folder, in place of those that it wrote there before.
// If any other file is in the way, it changes nothing.
func (f files) write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // nothing is written through it
	before, err := readRecord(root)
	if err != nil {
		return err
	}
	now := f.digests()
	for _, name := range f.names() {
		_, err := root.Lstat(name)
		if !errors.Is(err, fs.ErrNotExist) && !holds(root, name, before[name]) && !holds(root, name, now[name]) {
			return inTheWay(root, name)
		}
	}
	// Backwards, the home page comes last: a host that serves this folder never names a file that is not there yet.
	for _, name := range slices.Backward(f.names()) {
		if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
			return err
		}
		if err := root.WriteFile(name, f[name], 0o644); err != nil {
			return err
		}
	}
	for name, old := range before {
		if now[name] != "" || !holds(root, name, old) {
			continue
		}
		if err := root.Remove(name); err != nil {
			return err
		}
		_ = root.Remove(path.Dir(name)) // it stays while anything is in it
	}
	data, err := json.MarshalIndent(record{now}, "", "  ")
	if err != nil {
		return err
	}
	return root.WriteFile(recordFile, data, 0o644)
}

type record struct {
	Digests map[string]string `json:"sha256"`
}

func readRecord(root *os.Root) (map[string]string, error) {
	data, err := root.ReadFile(recordFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var r record
	if json.Unmarshal(data, &r) != nil || r.Digests == nil {
		return nil, inTheWay(root, recordFile)
	}
	return r.Digests, nil
}

// holds reports whether a file is there with the contents that a digest stands for.
func holds(root *os.Root, name, want string) bool {
	data, err := root.ReadFile(name)
	return err == nil && digest(data) == want
}

func inTheWay(root *os.Root, name string) error {
	return fmt.Errorf("%s was not written by this command, or has since changed; move it, or choose another folder",
		filepath.Join(root.Name(), name))
}
