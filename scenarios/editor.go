package scenarios

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// An editor makes one edit. It copies the nodes along the edit's path, and shares the rest.
//
// Its methods take a node n, the key parent that n stands under, and what is left of the path from n on.
type editor struct {
	scenario *Scenario
	Edit
}

// put returns n with the edit made, or nil if nothing is left of it.
func (e *editor) put(n *tree.Node, parent string, path []string) (*tree.Node, error) {
	if len(path) == 0 {
		return e.value, nil
	}
	n, problems := e.writtenOut(n, parent, path)
	if problems != nil {
		return nil, problems
	}
	// A list may be left out, or have its one item written without brackets.
	startsWithPlace := path[0] == "1" || strings.HasPrefix(path[0], "#")
	if n.Is(tree.List) || parent == "group" || parent == "steps" || startsWithPlace {
		return e.putItem(n, parent, path)
	}
	if n.Is(tree.Scalar) {
		return nil, unknownInputAt(e.at, "%s is a single value, so there is no %s under it", parent, path[0])
	}
	key, rest := e.nextKey(n, path)
	key = e.asSpelt(n, parent, key)
	value, err := e.put(n.Get(key.Folded), key.Folded, rest)
	if err != nil {
		return nil, err
	}
	n = n.With(key, value)
	if len(n.Keys) == 0 && parent != "" {
		// A section goes with the last of its inputs.
		return nil, nil
	}
	return n, nil
}

// nextKey splits a path into a key of n and the rest. A key has dots of its own
// only if n has it already, or it is a member's name.
func (e *editor) nextKey(n *tree.Node, path []string) (*tree.Node, []string) {
	atTop := len(path) == len(e.Path)
	if len(path) > 1 && !atTop {
		names := Written{n}.Keys()
		for _, entry := range e.scenario.groupEntries() {
			names = append(names, nameOf(entry))
		}
		names = slices.DeleteFunc(names, func(name string) bool { return !strings.Contains(name, ".") })
		if i, rest := cutLongestName(path, names); i >= 0 {
			return tree.NewKey(names[i], e.at), rest
		}
	}
	// A variant's keys are whole paths.
	isInVariant := model.Fold(e.Path[0]) == variantsKey && len(path) == len(e.Path)-2
	if isInVariant && n.Index(model.Fold(path[0])) < 0 {
		return tree.NewKey(JoinPath(path), e.at), nil
	}
	return tree.NewKey(path[0], e.at), path[1:]
}

// asSpelt returns a key as n has it already, if that is in another spelling: "dex" for "dexterity".
func (e *editor) asSpelt(n *tree.Node, parent string, key *tree.Node) *tree.Node {
	if !n.Is(tree.Mapping) || n.Index(key.Folded) >= 0 {
		return key
	}
	for _, word := range e.scenario.format.spellings[parent] {
		if _, isIt := model.Spell(key.Folded, []string{word}); !isIt {
			continue
		}
		for _, written := range n.Keys {
			if _, same := model.Spell(written.Folded, []string{word}); same {
				return tree.NewKey(written.Text, e.at)
			}
		}
	}
	return key
}

// writtenOut returns what a name, a file or a shorthand stands for, so that it can be edited.
func (e *editor) writtenOut(n *tree.Node, parent string, path []string) (*tree.Node, Problems) {
	s := e.scenario
	isScenarioGroup := parent == "group" && len(path) == len(e.Path)-1
	inMechanic := len(path) == len(e.Path)-2 && model.Fold(e.Path[0]) == mechanicsKey
	switch {
	case n.Is(tree.Scalar) && inMechanic:
		return s.library.mechanic(n, parent)
	case isReference(n, s.format.sharable[parent]):
		return s.library.entry(n, s.format.sharable[parent])
	case n.Is(tree.Scalar) && s.format.shorthands[parent] != "":
		return n.Under(s.format.shorthands[parent]), nil
	case isScenarioGroup && !n.Is(tree.List):
		entries, problems := s.library.party(n)
		return tree.NewList(entries, e.at), problems
	case parent == "group" && n.Given() && (isScenarioGroup || !s.Has("group")):
		entries, problems := s.library.withCharacters(n.Listed(), s.library.folder)
		if !n.Is(tree.List) {
			return tree.NewList(entries, e.at), problems
		}
		return n.WithItems(entries), problems
	case parent == "group" && !n.Given():
		// A step without a group of its own has everyone.
		entries, problems := s.library.party(s.root.Get("group"))
		names := make([]string, len(entries))
		for i, entry := range entries {
			names[i] = entry.TextOf("name")
		}
		return listOfTexts(names, e.at), problems
	}
	return n, nil
}

// putItem is put for a list.
func (e *editor) putItem(n *tree.Node, parent string, path []string) (*tree.Node, error) {
	items := slices.Clone(n.Listed())
	if parent == "group" {
		items = e.singleOut(items, path)
	}
	i, rest := findItem(items, path)
	if i < 0 {
		return nil, e.noSuchItem(items, parent, path[0])
	}
	if i == len(items) {
		items = append(items, nil)
	}
	if parent == "group" {
		items[i] = e.editable(items[i], rest)
	}
	item, err := e.putInItem(items[i], rest)
	if err != nil {
		return nil, err
	}
	if item == nil {
		items = slices.Delete(items, i, i+1)
	} else {
		items[i] = item
	}
	if n.Is(tree.List) {
		return n.WithItems(items), nil
	}
	return tree.NewList(items, e.at), nil
}

// An itemEdit is all that an item of a list depends on, once one of its keys is given some text.
type itemEdit struct {
	item      *tree.Node
	key, text string
	at        tree.Position
}

// putInItem is put for an item of a list. A search gives the same members the same roles thousands of times,
// and gets the same node each time, so that its excerpt can be found.
func (e *editor) putInItem(item *tree.Node, path []string) (*tree.Node, error) {
	if len(path) != 1 || e.value == nil || e.value != e.text {
		return e.put(item, "", path)
	}
	var err error
	key := itemEdit{item: item, key: path[0], text: e.value.Text, at: e.at}
	edited := e.scenario.library.editedItems.get(key, func() (*tree.Node, bool) {
		var edited *tree.Node
		edited, err = e.put(item, "", path)
		return edited, err == nil
	})
	return edited, err
}

// editable returns an entry of a group as the set of keys that an edit at a path in it needs.
func (e *editor) editable(entry *tree.Node, path []string) *tree.Node {
	if entry.Is(tree.Scalar) {
		return entry.Under("name")
	}
	if len(path) != 1 || model.Fold(path[0]) != fileKey {
		return entry
	}
	// Another file replaces all that the old one gave.
	entry = e.scenario.library.asReference(entry)
	if entry.Is(tree.Scalar) {
		return entry.Under(fileKey)
	}
	return entry
}

// findItem returns the index of the item that a path starts with, and the rest of
// the path. The index is len(items) for a new item, and −1 if there is no such item.
func findItem(items []*tree.Node, path []string) (index int, rest []string) {
	if path[0] == model.NewItem {
		return len(items), path[1:]
	}
	digits, byPlace := strings.CutPrefix(path[0], "#")
	place, err := strconv.Atoi(digits)
	isPlace := err == nil && place >= 1
	if byPlace && isPlace && place <= len(items) {
		return place - 1, path[1:]
	}
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = nameOf(item)
	}
	if i, after := cutLongestName(path, names); i >= 0 {
		return i, after
	}
	// Place 1 of an empty list is a new item.
	if isPlace && place <= max(len(items), 1) {
		return place - 1, path[1:]
	}
	return -1, nil
}

func (e *editor) noSuchItem(items []*tree.Node, parent, name string) error {
	var names []string
	for i, item := range items {
		names = append(names, cmp.Or(nameOf(item), strconv.Itoa(i+1)))
	}
	return unknownInputAt(e.at, "there is no %q in %s%s", name, parent, model.Suggest(name, names))
}

// singleOut splits an entry with a count into one for each member, if the path names one of them.
func (e *editor) singleOut(entries []*tree.Node, path []string) []*tree.Node {
	hasCount := func(entry *tree.Node) bool { return entry.Get("count").Given() }
	inStep := model.Fold(e.Path[0]) != "group"
	inheritsCount := inStep && slices.ContainsFunc(e.scenario.groupEntries(), hasCount)
	if !inheritsCount && !slices.ContainsFunc(entries, hasCount) {
		return entries
	}
	isNamed := func(m member) bool { return startsWithName(path, m.name) }
	wanted := model.Fold(JoinPath(path))
	for i, entry := range entries {
		// Members' names start with their entry's. This spares looking up every entry of a large group.
		if first, _, _ := strings.Cut(model.Fold(nameOf(entry)), "."); !strings.HasPrefix(wanted, first) {
			continue
		}
		members := e.membersOf(entry)
		isOnePerson := len(members) == 1 && members[0].name == members[0].entryName
		if isOnePerson || !slices.ContainsFunc(members, isNamed) {
			continue
		}
		split := make([]*tree.Node, len(members))
		for k, m := range members {
			split[k] = entry.Without("count").WithText("name", m.name)
		}
		return slices.Replace(entries, i, i+1, split...)
	}
	return entries
}

// membersOf lists whom an entry stands for. A step's entry with no count of its own has the scenario's.
func (e *editor) membersOf(entry *tree.Node) []member {
	count, counted := countOf(entry)
	for _, original := range e.scenario.groupEntries() {
		if !model.SameName(nameOf(original), nameOf(entry)) {
			continue
		}
		members := expand([]*tree.Node{original})
		if !counted {
			return members
		}
		if count == 1 {
			return members[:1] // who is "Name 1" if the scenario has several
		}
	}
	return expand([]*tree.Node{entry})
}
