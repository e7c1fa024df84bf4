package scenarios

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// Section returns what a file holds for one of [Format.Sharable], just as a scenario that names the file finds it.
func (s *Scenario) Section(key string) (Written, error) {
	f := s.format.sharable[key]
	if f == nil {
		return Written{}, fmt.Errorf("no %s is given as a file", key)
	}
	l := s.library
	l.mu.Lock()
	section, problems := l.sectionOf(s.root, f, l.folder, 0)
	l.mu.Unlock()
	if problems == nil {
		section, problems = l.asEntry(section, f)
	}
	return Written{section}, problems.asError()
}

// heldIn returns what a file has for an input: under its key, in the file's action, or else alone.
func heldIn(file *tree.Node, f *model.Field) *tree.Node {
	return cmp.Or(file.Get(f.Key), file.Get("action").Get(f.Key), file)
}

// follow reads the file that n names from a folder, and returns what it holds for an input.
// So many files have passed the name on already. The library must be locked.
func (l *library) follow(n *tree.Node, f *model.Field, folder string, passed int) (*tree.Node, Problems) {
	name, data, problems := l.read(n, f, folder)
	if problems != nil {
		return nil, problems
	}
	file, problems := parse(name, data)
	if problems != nil {
		return nil, problems
	}
	return l.sectionOf(file, f, filepath.Dir(name), passed)
}

// sectionOf is [heldIn] for a file that may name another in turn, from its own folder.
func (l *library) sectionOf(file *tree.Node, f *model.Field, folder string, passed int) (*tree.Node, Problems) {
	const mostPassed = 4
	section := heldIn(file, f)
	if section == file {
		return file, holdsNone(file, f)
	}
	if l.wholes == nil {
		l.wholes = map[string]*tree.Node{}
	}
	l.wholes[file.At.File] = file
	switch {
	case !isReference(section, f):
		return section, nil
	case passed == mostPassed:
		return nil, problemAt(section.At, "each %s file only names another, and none of them has the keys", f.Key)
	}
	return l.follow(section, f, folder, passed+1)
}

// holdsNone refuses a scenario or a party that is taken for a section, which is clearer than its unknown keys.
func holdsNone(file *tree.Node, f *model.Field) Problems {
	isStray := func(key string) bool { return file.Get(key) != nil && model.FindField(f.Fields, key) == nil }
	if f.File && slices.ContainsFunc([]string{"group", "action", "steps"}, isStray) {
		return problemAt(file.At, "%s has no %s in it", filepath.Base(file.At.File), f.Key)
	}
	return nil
}
