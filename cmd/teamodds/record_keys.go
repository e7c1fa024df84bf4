package main

import (
	"os"
	"path/filepath"

	"golang.org/x/text/unicode/norm"
)

// recordKeys names scenarios in a record: by their paths from the nearest folder that holds
// all the arguments. So neither the working folder nor the way to the files is recorded.
type recordKeys struct{ root string }

func newRecordKeys(args []string) recordKeys {
	root := ""
	for _, arg := range args {
		folder := arg
		if isFile(arg) {
			folder = filepath.Dir(arg)
		} else if !isFolder(arg) {
			continue
		}
		folder = realPath(folder)
		if root == "" {
			root = folder
		}
		for !holds(root, folder) && root != filepath.Dir(root) {
			root = filepath.Dir(root)
		}
	}
	return recordKeys{root}
}

// of names the file at a path from a folder.
func (k recordKeys) of(folder, name string) string {
	path := filepath.Join(realPath(folder), name)
	if relative, err := filepath.Rel(k.root, path); err == nil {
		path = relative
	}
	// Systems differ in how they store an accented letter of a name.
	return norm.NFC.String(filepath.ToSlash(path))
}

// ofFile is empty for an example or a stream, which goes by its own name.
func (k recordKeys) ofFile(path string) string {
	if !isFile(path) {
		return ""
	}
	return k.of(filepath.Dir(path), filepath.Base(path))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func holds(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// realPath is absolute, and goes through no link.
func realPath(path string) string {
	path, _ = filepath.Abs(path) // it fails only if there is no working folder
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
