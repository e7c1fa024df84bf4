package scenarios

import (
	"reflect"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// A followUp says what becomes of each mention of something that was renamed, moved or removed. Its functions
// return what is to stand in place of their last argument, or nothing to drop it. Any of them may be nil.
type followUp struct {
	// name is for the value at a site, or for a key or an item's name directly under it.
	name func(at *site, name string) string
	// pathKey is for the part of a sweep's or a variant's path that leads to a site.
	pathKey func(at *site, key string) string
	// wholePath is for such a path, once its keys are up to date.
	wholePath func(keys []string) []string
	// result is for a dotted name in an expression, which is in a step or in none, or in expect.
	result func(step string, words []string) []string
}

// A follower carries out a followUp all through a scenario.
type follower struct {
	followUp
	// before is the top of the scenario before the change, which is what the mentions still speak of.
	before *site
	// after is the scenario with the change made, but not yet followed up.
	after *tree.Node
	// dropped says in players' words what could no longer stand.
	dropped []string
}

var expressionType = reflect.TypeFor[lang.Expression]()

// followed returns the scenario's contents after a change, with their mentions brought up to date, and what is dropped.
func (s *Scenario) followed(after *tree.Node, change followUp) (*tree.Node, []string) {
	f := &follower{followUp: change, before: s.top(), after: after}
	root := f.mapping(f.before.holding(after))
	return root, f.dropped
}

func (f *follower) renamed(at *site, name string) string {
	if f.name == nil {
		return name
	}
	return f.name(at, name)
}

// walk returns what is to stand at a site, or nil.
func (f *follower) walk(at *site) *tree.Node {
	switch {
	case !at.node.Given():
		return at.node
	case at.is("sweep") && at.node.Is(tree.Mapping):
		return f.sweep(at.node)
	case at.is(variantsKey, "*") && at.node.Is(tree.Mapping):
		return f.variant(at)
	case at.is("expect") && at.node.Is(tree.Mapping):
		return f.expect(at.node)
	case at.isList():
		return f.list(at)
	case at.node.Is(tree.Mapping):
		return f.mapping(at)
	case at.node.Is(tree.Scalar):
		return f.scalar(at)
	}
	return at.node
}

func (f *follower) scalar(at *site) *tree.Node {
	n := at.node
	switch {
	case at.input.Short != "":
		at = at.child(at.input.Short, n)
	case at.index >= 0 && at.input.Type != model.Section:
		// A list's declaration speaks for its items.
		at = at.parent
	case at.input.Type == model.Section || at.input.Type == model.Map:
		return n // which names a definition or a member
	}
	text := f.renamed(at, n.Text)
	if at.input.GoType == expressionType && f.result != nil {
		s := f.before.scenario
		owners := append(s.memberNames(), s.stepNames()...)
		text, _ = lang.Rename(text, owners, func(words []string) []string { return f.result(at.step, words) })
	}
	if text == "" {
		return nil
	}
	return n.Reworded(text)
}

func (f *follower) mapping(at *site) *tree.Node {
	kept := at.node.Emptied()
	reported := len(f.dropped)
	for i, child := range at.items() {
		before := len(f.dropped)
		key := f.renamed(at, child.key)
		var value *tree.Node
		if key != "" {
			value = f.walk(child)
		}
		switch {
		case value != nil:
			kept.Add(at.node.Keys[i].Reworded(key), value)
		case at.parent != nil && child.isEssential():
			f.dropped = f.dropped[:reported]
			return nil
		case len(f.dropped) == before:
			f.dropped = append(f.dropped, child.inWords())
		}
	}
	if len(at.node.Items) == 0 {
		return at.node
	}
	return at.unlessEmpty(kept)
}

// isEssential reports whether what holds the site would mean something else without it, or nothing.
func (at *site) isEssential() bool {
	isFormula := at.input.GoType == expressionType && !at.parent.is("steps", "*")
	return isFormula || at.input.Required && at.input.Type != model.Group
}

// inWords names a site for a list of what was dropped.
func (at *site) inWords() string {
	var words string
	switch {
	case at.is("steps", "*"):
		return "the step " + model.Spaced(at.key)
	case at.parent.input.Key == "outcomes":
		words = "the outcome " + model.Spaced(at.key)
	case at.parent.input.Type == model.Group:
		words = at.key + "'s place"
	case at.parent.input.Key == "adjust":
		words = "an adjustment"
	case at.parent.is("steps", "*"):
		words = "the “" + at.key + "”"
	case at.is(mechanicsKey, "*", "*", "*"):
		return model.Spaced(at.key)
	case at.parent.isAction() && at.input != undeclared:
		words = "the " + at.games.Label(at.input)
	default:
		return at.label()
	}
	if at.step != "" {
		words += " in the step " + model.Spaced(at.step)
	}
	return words
}

func (f *follower) list(at *site) *tree.Node {
	// These are the members and the steps themselves, and not mentions of them.
	defines := at.node == f.after.Get("group") || at.node == f.after.Get("steps")
	var items []*tree.Node
	for _, item := range at.items() {
		before := len(f.dropped)
		n := f.walk(item)
		if name := nameOf(n); name != "" && at.listsNames() && !defines {
			n = withName(n, f.renamed(at, name))
		}
		if n != nil {
			items = append(items, n)
		} else if len(f.dropped) == before {
			f.dropped = append(f.dropped, item.inWords())
		}
	}
	switch {
	case len(items) == 0 && len(at.node.Listed()) > 0:
		return nil
	case at.node.Is(tree.List):
		return at.node.WithItems(items)
	}
	return items[0]
}

// withName returns a member or a step under a name, or nil if the name is empty.
func withName(item *tree.Node, name string) *tree.Node {
	switch {
	case name == "":
		return nil
	case name == nameOf(item):
		return item
	case item.Is(tree.Scalar):
		return item.Reworded(name)
	}
	return item.WithText("name", name)
}

// path returns a sweep's or a variant's key as it is to be, or nil, and the site that it led to.
func (f *follower) path(key *tree.Node) (*tree.Node, *site) {
	at := f.before
	rest := at.scenario.FullPath(SplitPath(key.Text))
	var keys []string
	changed := false
	for len(rest) > 0 {
		next, after := at.next(rest)
		written := JoinPath(rest[:len(rest)-len(after)])
		now := written
		if name := f.renamed(next.parent, next.key); name != next.key {
			now = name
		} else if f.pathKey != nil {
			now = f.pathKey(next, written)
		}
		if now == "" {
			return nil, next
		}
		changed = changed || now != written
		keys = append(keys, now)
		at = next
		rest = after
	}
	if f.wholePath != nil && keys != nil {
		now := f.wholePath(keys)
		if now == nil {
			return nil, at
		}
		changed = changed || !slices.Equal(now, keys)
		keys = now
	}
	if !changed {
		return key, at
	}
	return key.Reworded(JoinPath(keys)), at
}

// value is walk for one that a sweep or a variant gives. What is dropped inside it is not named.
func (f *follower) value(at *site, n *tree.Node) *tree.Node {
	quiet := *f
	quiet.dropped = nil
	if at.parent == nil {
		return n
	}
	if at.index < 0 {
		at = at.parent.child(at.key, n) // an action has the inputs of its own type
	}
	if !at.isList() && n.Is(tree.List) && len(n.Items) == 1 {
		return quiet.values(at, n)
	}
	return quiet.walk(at.holding(n))
}

// values is value for each item of a list.
func (f *follower) values(at *site, n *tree.Node) *tree.Node {
	if !n.Is(tree.List) {
		return f.value(at, n)
	}
	var items []*tree.Node
	for _, item := range n.Items {
		if value := f.value(at, item); value != nil {
			items = append(items, value)
		}
	}
	if len(items) == 0 && len(n.Items) > 0 {
		return nil
	}
	return n.WithItems(items)
}

func (f *follower) sweep(n *tree.Node) *tree.Node {
	kept := n.Emptied()
	changed := false
	for _, axis := range writtenAxes(n, "") {
		key, at := f.path(axis.key)
		var values *tree.Node
		if key != nil {
			values = f.values(at, axis.values)
		}
		changed = changed || key != axis.key || !axis.values.Equal(values)
		if values == nil {
			f.dropped = append(f.dropped, "the sweep of "+at.scenario.Label(axis.key.Text).Text)
		} else {
			kept.Add(key, values)
		}
	}
	switch {
	case !changed:
		return n
	case len(kept.Keys) == 0:
		return nil
	}
	return kept
}

func (f *follower) variant(variant *site) *tree.Node {
	s := f.before.scenario
	kept := variant.node.Emptied()
	changed := false
	for _, input := range s.variantInputs(variant.node) {
		key, at := f.path(input.key)
		var value *tree.Node
		if key != nil {
			value = f.value(at, input.value)
		}
		changed = changed || key != input.key || !input.value.Equal(value)
		if value == nil {
			f.dropped = append(f.dropped, s.Label(input.key.Text).Text+" in the variant "+variant.key)
		} else {
			kept.Add(key, value)
		}
	}
	if !changed {
		return variant.node
	}
	return kept
}

func (f *follower) expect(n *tree.Node) *tree.Node {
	if f.result == nil {
		return n
	}
	s := f.before.scenario
	owners := append(s.memberNames(), s.stepNames()...)
	kept := n.Emptied()
	for i, key := range n.Keys {
		words := wordsOfResult(key.Text, owners)
		switch now := f.result("", slices.Clone(words)); {
		case now == nil:
			f.dropped = append(f.dropped, "what was expected of "+model.Spaced(key.Text))
		case slices.Equal(now, words):
			kept.Add(key, n.Items[i])
		default:
			kept.Add(key.Reworded(JoinPath(now)), n.Items[i])
		}
	}
	if len(kept.Keys) == 0 && len(n.Keys) > 0 {
		return nil
	}
	return kept
}

// wordsOfResult splits a result's name at its dots, but for those in the names of members and steps.
func wordsOfResult(name string, owners []string) []string {
	var words []string
	for path := SplitPath(name); len(path) > 0; {
		if i, rest := cutLongestName(path, owners); i >= 0 && len(rest) > 0 {
			words = append(words, owners[i])
			path = rest
		} else {
			words = append(words, path[0])
			path = path[1:]
		}
	}
	return words
}
