package scenarios

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// An Edit changes one input of a scenario.
type Edit struct {
	// Path holds keys, members' and steps' names, and places in lists counted
	// from 1. "#2" is the second item, whatever the items are called, and "#+" a new last one.
	Path  []string
	value *node
	at    Position
}

// Put returns the edit that gives an input some text, which is not read as
// YAML. Empty text leaves the input out.
func Put(text string, path ...string) Edit {
	e := Edit{Path: path, at: Position{File: JoinPath(path)}}
	if text != "" {
		e.value = newScalar(text, e.at)
	}
	return e
}

// PutList is [Put] for a list of texts.
func PutList(texts []string, path ...string) Edit {
	e := Put("", path...)
	e.value = &node{shape: list, at: e.at}
	for _, text := range texts {
		e.value.items = append(e.value.items, newScalar(text, e.at))
	}
	return e
}

// Blank returns the edit that keeps a key, or adds an item, with nothing in it.
func Blank(path ...string) Edit {
	e := Put("", path...)
	e.value = &node{at: e.at}
	return e
}

// ParseEdit returns the edit for "path=value", with the value in YAML.
func ParseEdit(assignment string) (Edit, error) {
	at := Position{File: "--set " + assignment}
	path, text, ok := strings.Cut(assignment, "=")
	if !ok {
		return Edit{}, problem(at, "write a path, = and a value, like action.modifier=2")
	}
	value, err := parse(at.File, []byte(text))
	if err != nil {
		return Edit{}, err
	}
	return Edit{Path: SplitPath(path), value: value.movedTo(at), at: at}, nil
}

// movedTo gives a single value a position with no line, which suits a flag.
func (n *node) movedTo(at Position) *node {
	if n.shape > scalar {
		return n
	}
	return newScalar(n.text, at)
}

// With returns the scenario with the edits made. An input that is set is no
// longer swept.
func (s *Scenario) With(edits ...Edit) (*Scenario, error) {
	edited := *s
	for _, e := range edits {
		if len(e.Path) > maxNesting || slices.Contains(e.Path, "") {
			return nil, problem(e.at, "this is not a path; write one like group.Mara.pool")
		}
		e.Path = edited.FullPath(e.Path)
		root, err := (&editor{&edited, e}).put(edited.root, "", e.Path)
		if err != nil {
			return nil, err
		}
		if sweep := root.get("sweep"); sweep.is(mapping) {
			root = root.with(newKey("sweep", e.at), edited.without(sweep, e.Path))
		}
		edited.root = root
	}
	return &edited, nil
}

type editor struct {
	scenario *Scenario
	Edit
}

// put returns n, which stands under the key parent, with the edit made at path.
func (e *editor) put(n *node, parent string, path []string) (*node, error) {
	if len(path) == 0 {
		return e.value, nil
	}
	n, err := e.opened(n, parent, len(e.Path)-len(path))
	if err != nil {
		return nil, err
	}
	if n.is(list) || parent == "group" || parent == "steps" || path[0] == "1" || strings.HasPrefix(path[0], "#") {
		return e.putItem(n, parent, path)
	}
	if n.is(scalar) {
		return nil, unknownInput(e.at, "%s is a single value, so there is no %s under it", parent, path[0])
	}
	key, rest := e.nextKey(n, path)
	value, err := e.put(n.get(key.folded), key.folded, rest)
	if n = n.with(key, value); len(n.keys) == 0 && parent != "" {
		return nil, err // an opponent with no inputs left is no opponent
	}
	return n, err
}

// nextKey splits a path into a key of n and the rest. A key has dots of its own
// only if n has it already, or it is a member's name.
func (e *editor) nextKey(n *node, path []string) (*node, []string) {
	if len(path) > 1 && len(path) < len(e.Path) {
		names := Written{n}.Keys()
		entries, _ := e.scenario.library.party(e.scenario.root.get("group")) // reading the scenario reports any problem
		for _, entry := range entries {
			names = append(names, nameOf(entry))
		}
		names = slices.DeleteFunc(names, func(name string) bool { return !strings.Contains(name, ".") })
		if i, rest := longestNamed(names, path); i >= 0 {
			return newKey(names[i], e.at), rest
		}
	}
	return newKey(path[0], e.at), path[1:]
}

// opened returns what a name or a file stands for, so that it can be edited.
func (e *editor) opened(n *node, parent string, depth int) (*node, error) {
	var problems Problems
	library := e.scenario.library
	format := e.scenario.format
	root := e.scenario.root
	switch {
	case n.is(scalar) && format.libraries[parent] != nil:
		n, problems = library.entry(n, format.libraries[parent])
	case n.is(scalar) && format.shorthands[parent] != "":
		n = n.under(format.shorthands[parent])
	case parent == "group" && depth == 1:
		party := &node{shape: list, at: e.at}
		if party.items, problems = library.party(n); n.is(list) {
			return n, nil
		}
		n = party
	case parent == "group" && !n.given():
		// A step without a group of its own has everyone.
		var entries []*node
		entries, problems = library.party(root.get("group"))
		n = &node{shape: list, at: e.at}
		for _, entry := range entries {
			n.items = append(n.items, newScalar(entry.textOf("name"), e.at))
		}
	}
	if problems != nil {
		return nil, problems
	}
	return n, nil
}

func (e *editor) putItem(n *node, parent string, path []string) (*node, error) {
	edited := &node{shape: list, items: slices.Clone(n.listed()), at: e.at}
	if n.is(list) {
		edited.at, edited.source = n.at, n.source
	}
	if parent == "group" {
		edited.items = e.singledOut(edited.items, path)
	}
	i, rest := findItem(edited.items, path)
	if i < 0 {
		return nil, e.noItem(edited.items, parent, path[0])
	}
	if i == len(edited.items) {
		edited.items = append(edited.items, nil)
	}
	item := edited.items[i]
	if parent == "group" && item.is(scalar) {
		item = item.under("name")
	}
	item, err := e.put(item, "", rest)
	if edited.items[i] = item; item == nil {
		edited.items = slices.Delete(edited.items, i, i+1)
	}
	return edited, err
}

func nameOf(item *node) string {
	if item.is(scalar) {
		return item.text
	}
	return item.textOf("name")
}

// named returns the rest of a path that starts with a name. The name may have
// dots of its own, and one at its end may double as the path's.
func named(name string, path []string) ([]string, bool) {
	wanted := model.FoldPath(name)
	for n := 1; n <= min(len(path), strings.Count(name, ".")+1) && name != ""; n++ {
		start := JoinPath(path[:n])
		if model.FoldPath(start) == wanted && (strings.HasSuffix(name, ".") || !strings.HasSuffix(start, ".")) {
			return path[n:], true
		}
	}
	return nil, false
}

// longestNamed returns the place of the name that takes the most of a path's start, or −1, and the rest.
func longestNamed(names []string, path []string) (place int, rest []string) {
	place = -1
	for i, name := range names {
		after, ok := named(name, path)
		// Of "Jr" and "Jr.", the one that is spelt just so wins.
		exact := ok && len(after) == len(rest) && model.Fold(name) == model.Fold(JoinPath(path[:len(path)-len(after)]))
		if ok && (place < 0 || len(after) < len(rest) || exact) {
			place = i
			rest = after
		}
	}
	return place, rest
}

// findItem returns the place of the item that a path starts with, or −1.
func findItem(items []*node, path []string) (int, []string) {
	digits, byPlace := strings.CutPrefix(path[0], "#")
	place, err := strconv.Atoi(digits)
	if path[0] == "#+" {
		return len(items), path[1:]
	}
	if byPlace && err == nil && place >= 1 && place <= len(items) {
		return place - 1, path[1:]
	}
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = nameOf(item)
	}
	if i, rest := longestNamed(names, path); i >= 0 {
		return i, rest
	}
	if err == nil && place >= 1 && place <= max(len(items), 1) {
		return place - 1, path[1:]
	}
	return -1, nil
}

func (e *editor) noItem(items []*node, parent, name string) error {
	var names []string
	for i, item := range items {
		names = append(names, cmp.Or(nameOf(item), strconv.Itoa(i+1)))
	}
	return unknownInput(e.at, "there is no %q in %s%s", name, parent, model.Suggest(name, names))
}

// singledOut splits an entry with a count into its members, if the path names one of them.
func (e *editor) singledOut(entries []*node, path []string) []*node {
	everyone, _ := e.scenario.library.party(e.scenario.root.get("group")) // reading the scenario reports any problem
	for i, entry := range entries {
		members := expand([]*node{entry})
		if j := slices.IndexFunc(everyone, func(n *node) bool { return model.Fold(nameOf(n)) == model.Fold(nameOf(entry)) }); j >= 0 && entry.get("count") == nil {
			members = expand(everyone[j : j+1])
		}
		if len(members) < 2 || !slices.ContainsFunc(members, func(m member) bool { _, ok := named(m.name, path); return ok }) {
			continue
		}
		split := make([]*node, len(members))
		for k, m := range members {
			split[k] = entry.with(newKey("count", e.at), nil).with(newKey("name", entry.at), newScalar(m.name, entry.at))
		}
		return slices.Replace(entries, i, i+1, split...)
	}
	return entries
}
