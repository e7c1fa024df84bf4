package scenarios

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// A site is a place in a scenario, with what is written there and what is declared for it.
type site struct {
	scenario *Scenario
	games    model.Games
	// parent is nil at the top.
	parent *site
	// key is its key or, in a list, the item's name or else its place. index is −1 outside a list.
	key   string
	index int
	// node is nil if nothing is written, and input is undeclared if no such input is known.
	node  *tree.Node
	input *model.Field
	// step and action name the step and the type of action that it is in, if any.
	step, action string
}

// undeclared stands for the declaration of a key that nothing reads, or of a part of a sweep or a variant.
var undeclared = &model.Field{Type: model.Custom}

// top returns the site of the whole scenario.
func (s *Scenario) top() *site {
	games := s.Games()
	whole := &model.Field{Type: model.Section, Fields: FileInputs()}
	types, _ := s.actionsWritten(games)
	for _, name := range types {
		_, kind, _ := games.Find(name)
		shared := slices.DeleteFunc(slices.Clone(kind.Fields()), func(f *model.Field) bool { return !f.Top })
		whole = model.MergeFields(whole, &model.Field{Fields: shared})
	}
	// What no action reads may be kept for another day, and is then as any game has it.
	read := whole.Fields
	for _, f := range s.format.topInputs {
		if model.FindField(read, f.Key) == nil {
			whole = model.MergeFields(whole, &model.Field{Fields: []*model.Field{f}})
		}
	}
	return &site{scenario: s, games: games, index: -1, node: s.root, input: whole}
}

func (at *site) root() *site {
	if at.parent == nil {
		return at
	}
	return at.parent.root()
}

// path names the site as a sweep would.
func (at *site) path() []string {
	if at.parent == nil {
		return nil
	}
	return append(at.parent.path(), at.key)
}

// is reports whether the site has a path, in which * stands for any key.
func (at *site) is(path ...string) bool {
	return slices.EqualFunc(at.path(), path, func(key, wanted string) bool {
		return wanted == "*" || model.SameName(key, wanted)
	})
}

func (at *site) isList() bool { return at.input.Type == model.List || at.input.Type == model.Group }

func (at *site) isAction() bool { return at.is("action") || at.is("steps", "*", "action") }

// listsNames reports whether it is a list whose items go by their names: a group, or the steps.
func (at *site) listsNames() bool { return at.input.Type == model.Group || at.is("steps") }

// label is what players call it.
func (at *site) label() string { return at.scenario.Label(JoinPath(at.path())).Text }

// holding returns the site with something else written there.
func (at *site) holding(n *tree.Node) *site {
	other := *at
	other.node = n
	return &other
}

// child returns the site of a value under a key.
func (at *site) child(key string, n *tree.Node) *site {
	child := at.holding(n)
	child.parent = at
	child.key = key
	child.index = -1
	child.input = cmp.Or(at.input.Item, undeclared)
	if at.input.Type == model.Section {
		folded := model.Fold(key)
		i := slices.IndexFunc(at.input.Fields, func(f *model.Field) bool { return f.Key == folded || f.Also == folded })
		if i >= 0 {
			child.input = at.input.Fields[i]
		}
	}
	switch {
	case child.input.Type == model.Typed:
		_, kind, known := at.games.Find(typeOf(n))
		child.action = kind.Type
		child.input = &model.Field{Key: "action", Type: model.Section, Short: "type", Required: true}
		child.input.Fields = moveInputs()
		if known {
			child.input.Fields = slices.Concat(moveInputs(), kind.Fields())
		}
	case child.input.Type == model.Custom && child.input.Key == partyInput.Key:
		child.input = cmp.Or(model.FindField(at.root().input.Fields, partyInput.Key), undeclared)
	case at.is("steps"):
		child.step = key
	}
	return child
}

// typeOf returns the type of an action, which may be all that is written of it.
func typeOf(action *tree.Node) string {
	if action.Is(tree.Scalar) {
		return action.Text
	}
	return action.TextOf("type")
}

// item returns the site of a list's item, which may be a new last one.
func (at *site) item(i int) *site {
	var n *tree.Node
	if items := at.node.Listed(); i < len(items) {
		n = items[i]
	}
	key := strconv.Itoa(i + 1)
	if at.listsNames() {
		key = cmp.Or(nameOf(n), key)
	}
	item := at.child(key, n)
	item.index = i
	return item
}

// get returns the site under some keys, each in any spelling.
func (at *site) get(keys ...string) *site {
	for _, key := range keys {
		at, _ = at.opened() // if it cannot be, there is nothing under it
		usual, _ := model.Spell(model.Fold(key), at.input.Words)
		for _, written := range (Written{at.node}).Keys() {
			spelt, _ := model.Spell(model.Fold(written), at.input.Words)
			input := at.child(written, nil).input
			if spelt == usual || input.Also != "" && input == at.child(key, nil).input {
				key = written
			}
		}
		at = at.child(key, at.node.Get(model.Fold(key)))
	}
	return at
}

// items lists the sites of a list's items or a mapping's values.
func (at *site) items() []*site {
	var all []*site
	if at.isList() {
		for i := range at.node.Listed() {
			all = append(all, at.item(i))
		}
		return all
	}
	for i, key := range (Written{at.node}).Keys() {
		all = append(all, at.child(key, at.node.Items[i]))
	}
	return all
}

// actions lists the sites of the scenario's action, or of those of its steps.
func (at *site) actions() []*site {
	var all []*site
	for _, holder := range append([]*site{at}, at.get("steps").items()...) {
		if action := holder.get("action"); action.node.Given() {
			all = append(all, action)
		}
	}
	return all
}

// opened returns the site with a name, a shorthand or a step's "everyone" written out, so that it can be edited.
func (at *site) opened() (*site, Problems) {
	library := at.scenario.library
	n := at.node
	var problems Problems
	switch {
	case at.is("steps", "*", "group") && !n.Given():
		var everyone []string
		for _, entry := range at.scenario.groupEntries() {
			everyone = append(everyone, nameOf(entry))
		}
		n = listOfTexts(everyone, nowhere)
	case !n.Is(tree.Scalar):
	case at.is("group"):
		_, problems = library.party(n)
	case at.is(mechanicsKey, "*"):
		n, problems = library.mechanic(n, at.key)
	case isReference(n, at.input):
		n, problems = library.entry(n, at.input)
	case at.input.Short != "":
		n = n.Under(at.input.Short)
	case at.index >= 0 && at.parent.listsNames():
		n = n.Under("name")
	}
	if problems != nil {
		return at, problems
	}
	return at.holding(n), nil
}

// next returns the site that a path from here starts with, and the rest of the path. A name in
// the path may be split at its dots. In a list that has no such item, the site's index is −1.
func (at *site) next(path []string) (*site, []string) {
	at, _ = at.opened() // if it cannot be, there is nothing under it
	names := Written{at.node}.Keys()
	if at.input.Type == model.Group || at.input.NamesMember {
		names = append(names, at.scenario.memberNames()...)
	}
	if at.isList() {
		i, rest := findItem(at.node.Listed(), path)
		if i >= 0 && len(rest) < len(path) {
			return at.item(i), rest
		}
	}
	if i, rest := cutLongestName(path, names); i >= 0 && strings.Contains(names[i], ".") {
		return at.get(names[i]), rest
	}
	return at.get(path[0]), path[1:]
}

// with returns the whole scenario with a value at the site, or with nothing there if the value is nil.
func (at *site) with(value *tree.Node) *tree.Node {
	if at.parent == nil {
		return value
	}
	holder := at.parent.node
	if at.index < 0 {
		holder = holder.With(tree.NewKey(at.key, nowhere), value)
		return at.parent.with(at.parent.unlessEmpty(holder))
	}
	items := slices.Clone(holder.Listed())
	switch {
	case value == nil:
		items = slices.Delete(items, at.index, min(at.index+1, len(items)))
	case at.index == len(items):
		items = append(items, value)
	default:
		items[at.index] = value
	}
	if !holder.Is(tree.List) || len(holder.Items) == 0 {
		holder = tree.NewList(nil, nowhere)
	}
	return at.parent.with(at.parent.unlessEmpty(holder.WithItems(items)))
}

// unlessEmpty returns nil for a section or a list that has lost its last input, unless it means something as it is.
func (at *site) unlessEmpty(n *tree.Node) *tree.Node {
	isEntry := at.parent == nil || at.index >= 0 || at.parent.input.Type == model.Keyed || at.is(variantsKey, "*")
	if len(n.Items) > 0 || isEntry || at.input.Top && at.input.Required && at.step == "" {
		return n
	}
	return nil
}

// memberNames lists every name that stands for members: each entry's, and each member's own.
func (s *Scenario) memberNames() []string {
	entries := s.groupEntries()
	if !s.Has("group") {
		for _, step := range s.root.Get("steps").Listed() {
			entries = append(entries, step.Get("group").Listed()...)
		}
	}
	return namesFor(entries...)
}

func (s *Scenario) hasMember(name string) bool { return hasName(s.memberNames(), name) }

func namesFor(entries ...*tree.Node) []string {
	var names []string
	for _, m := range expand(entries) {
		names = append(names, cmp.Or(nameOf(m.entry), m.entryName), m.name)
	}
	return names
}

func (s *Scenario) stepNames() []string {
	var names []string
	for _, step := range s.root.Get("steps").Listed() {
		names = append(names, nameOf(step))
	}
	return names
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return model.SameName(other, name) })
}

// withRoot returns the scenario with other contents.
func (s *Scenario) withRoot(root *tree.Node) *Scenario {
	edited := *s
	edited.root = root
	return &edited
}
