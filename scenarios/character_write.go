package scenarios

import (
	"path/filepath"
	"slices"

	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// inlinedGroup returns a group with all its files written in, or as it is if one cannot be read.
func (l *library) inlinedGroup(n *tree.Node) *tree.Node {
	entries, problems := l.party(n)
	if problems != nil {
		return n
	}
	entries = slices.Clone(entries)
	for i, entry := range entries {
		if c := l.characterBehind(entry); c != nil {
			entries[i] = entry.WithCommentAbove(c.comment())
		}
	}
	if n.Is(tree.Scalar) && l.isPartyFile(n) {
		n, _ = l.load(n, partyInput) // for its comments; party has loaded it
	}
	switch {
	case slices.Equal(entries, n.Listed()):
		return n
	case n.Is(tree.List):
		return n.WithItems(entries).AsBlock()
	}
	return tree.NewList(entries, n.At)
}

// movedGroup returns a group as a scenario in another folder would have it.
func (l *library) movedGroup(folder string, n *tree.Node) *tree.Node {
	if n.Is(tree.Scalar) {
		return l.pathFrom(folder, n)
	}
	items := slices.Clone(n.Listed())
	for i, item := range items {
		item = l.asReference(item)
		if name := l.fileNamedBy(item, l.folder); name == item {
			item = l.pathFrom(folder, name)
		} else if name != nil {
			item = item.With(tree.NewKey(fileKey, name.At), l.pathFrom(folder, name))
		} else if c := l.characterBehind(item); c != nil {
			item = item.WithCommentAbove(c.comment())
		}
		items[i] = item
	}
	if n.Is(tree.Mapping) {
		return items[0]
	}
	return n.WithItems(items)
}

// asReference returns an entry that was read from a character file as the name of that file, with whatever
// has been changed since. Any other entry comes back as it is, and so does one that has lost an input.
func (l *library) asReference(entry *tree.Node) *tree.Node {
	if entry == nil {
		return nil
	}
	c := l.characterBehind(entry)
	if c == nil || !c.onDisk {
		return entry
	}
	changed, ok := changes(c.entry, entry)
	if !ok {
		return entry
	}
	path := c.file()
	if relative, err := filepath.Rel(absolute(l.folder), absolute(path)); err == nil {
		path = relative
	}
	reference := tree.NewScalar(filepath.ToSlash(path), tree.Position{})
	if len(changed.Keys) > 0 {
		reference = reference.Under(fileKey)
		for i, key := range changed.Keys {
			reference.Add(key, changed.Items[i])
		}
	}
	return reference.WithCommentsOf(entry)
}

// changes returns what must override one mapping to give another. That cannot be done if a key is gone.
func changes(before, after *tree.Node) (changed *tree.Node, ok bool) {
	if slices.ContainsFunc(before.Keys, func(key *tree.Node) bool { return after.Index(key.Folded) < 0 }) {
		return nil, false
	}
	changed = tree.NewMapping(after.At)
	for i, key := range after.Keys {
		old := before.Get(key.Folded)
		value := after.Items[i]
		if old != nil && old.String() == value.String() {
			continue
		}
		if old.Is(tree.Mapping) && value.Is(tree.Mapping) {
			value, ok = changes(old, value)
			if !ok {
				return nil, false
			}
		}
		changed.Add(key, value)
	}
	return changed, true
}
