package scenarios

import (
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// Import reads character files, and folders of them, as a scenario that has only its group so far.
func (f *Format) Import(paths ...string) (*Scenario, error) {
	l := &library{format: f, folder: "."}
	var all finding
	for _, path := range paths {
		found := l.find(path)
		all.characters = append(all.characters, found.characters...)
		all.problems = append(all.problems, found.problemsAt(tree.Position{File: path})...)
	}
	return l.partyOf(all)
}

// A NamedFile is a file that is not read from disk.
type NamedFile struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// ImportFiles is [Format.Import] for files that have been read already.
func (f *Format) ImportFiles(files ...NamedFile) (*Scenario, error) {
	l := &library{format: f}
	var all finding
	for _, file := range files {
		c, problems := f.readCharacter(file.Name, file.Data)
		all.problems = append(all.problems, problems...)
		if problems == nil {
			l.keep(c)
			all.characters = append(all.characters, c)
		}
	}
	return l.partyOf(all)
}

func (l *library) partyOf(found finding) (*Scenario, error) {
	if found.problems != nil {
		return nil, found.problems.asError()
	}
	if len(found.characters) == 0 || len(found.characters) > MaxMembers {
		return nil, fmt.Errorf("a group has 1 to %d members, not %d", MaxMembers, len(found.characters))
	}
	at := tree.Position{File: found.characters[0].file()}
	taken := map[string]bool{}
	var entries []*tree.Node
	for _, c := range found.characters {
		entries = append(entries, c.entryFor(nil, taken))
	}
	root := tree.NewList(entries, at).Under("group")
	return &Scenario{Name: at.File, root: root, format: l.format, library: l}, nil
}

// CharacterGames lists the names of the games whose character files the group comes from.
func (s *Scenario) CharacterGames() []string {
	var names []string
	for _, entry := range s.groupEntries() {
		if c := s.library.characterBehind(entry); c != nil && !slices.Contains(names, c.game.Name) {
			names = append(names, c.game.Name)
		}
	}
	return names
}
