package scenarios

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// A Label is an input of a scenario in players' words.
type Label struct {
	// Text is like "Helpers", "Mara's Stamina" or "sneak: modifier".
	Text string
	// field is nil for a path that no action declares.
	field    *model.Field
	scenario *Scenario
	// verbatim is set if its values are names that the user chose.
	verbatim bool
}

// Label names the input at a path, which may be shortened as for [Scenario.FullPath].
// A path that nothing declares reads as its keys with spaces. s may be nil.
func (s *Scenario) Label(path string) Label {
	if path == VariantPath {
		return Label{Text: "Variant", verbatim: true}
	}
	keys := SplitPath(path)
	if s != nil {
		if label, ok := s.labelOfOpponent(keys); ok {
			return label
		}
		if len(keys) == 1 && s.inEveryStep(keys) != nil {
			return Label{Text: s.Games().Words(model.Fold(path))}
		}
		if label, ok := s.labelOf(s.FullPath(keys)); ok {
			return label
		}
	}
	return Label{Text: model.Spaced(strings.Join(keys, " "))}
}

func (s *Scenario) labelOf(path []string) (Label, bool) {
	if model.Fold(path[0]) != "steps" || len(path) < 2 {
		return s.labelInPlay(s.root, path)
	}
	step, name, rest := itemAt(s.root.Get("steps"), path[1:])
	if len(rest) == 0 {
		return Label{Text: model.Spaced(name)}, true
	}
	label, ok := s.labelInPlay(step, rest)
	if !ok {
		label, ok = s.labelAmong(stepInputs(), step, rest, "")
	}
	label.Text = model.InStep(name, label.Text)
	return label, ok
}

// labelInPlay names an input under the scenario or step that holds an action.
func (s *Scenario) labelInPlay(holder *tree.Node, path []string) (Label, bool) {
	inAction := model.Fold(path[0]) == "action" && len(path) > 1
	if inAction {
		if label, ok := s.labelAmong(moveInputs(), nil, path[1:], ""); ok {
			return label, true
		}
	}
	for _, kind := range s.likelyKinds(holder) {
		written, rest := holder, path
		if inAction {
			written, rest = holder.Get("action"), path[1:]
		}
		if label, ok := s.labelAmong(kind.Fields(), written, rest, ""); ok {
			return label, true
		}
	}
	return Label{}, false
}

// likelyKinds lists every kind of action, those of the holder and the scenario's steps
// first. The others come in because a sweep may change the type.
func (s *Scenario) likelyKinds(holder *tree.Node) []model.Kind {
	var kinds []model.Kind
	games := s.Games()
	for _, n := range append([]*tree.Node{holder}, s.root.Get("steps").Listed()...) {
		name := cmp.Or(n.Get("action").TextOf("type"), n.TextOf("action"))
		if _, kind, ok := games.Find(name); ok {
			kinds = append(kinds, kind)
		}
	}
	for _, game := range games {
		kinds = append(kinds, game.Kinds...)
	}
	return kinds
}

// labelAmong names the input at a path that starts at one of some fields. whose is like "Mara's", or empty.
func (s *Scenario) labelAmong(fields []*model.Field, written *tree.Node, path []string, whose string) (Label, bool) {
	f := model.FindField(fields, model.Fold(path[0]))
	if f == nil {
		return Label{}, false
	}
	games := s.format.games
	written = written.Get(f.Key)
	rest := path[1:]
	label := func(text string, f *model.Field) (Label, bool) {
		return Label{Text: strings.TrimSpace(whose + " " + text), field: f, scenario: s}, true
	}
	switch {
	case len(rest) == 0 && f.Type == model.Section && f.Short != "":
		return s.labelAmong(f.Fields, nil, []string{f.Short}, cmp.Or(f.Whose, whose))
	case len(rest) == 0:
		return label(games.Label(f), f)
	case f.Type == model.Map:
		return label(games.EntryLabel(f, JoinPath(rest)), f.Item)
	case f.Type == model.Section:
		return s.labelAmong(f.Fields, written, rest, cmp.Or(f.Whose, whose))
	case f.Type == model.Group:
		return s.labelOfMember(f, rest)
	case f.Item != nil:
		return s.labelInItem(f, written, rest)
	}
	return Label{}, false
}

func (s *Scenario) labelOfMember(group *model.Field, path []string) (Label, bool) {
	entries := s.groupEntries()
	var names []string
	for _, m := range expand(entries) {
		names = append(names, m.name)
	}
	entry, name, rest := itemAt(tree.NewList(entries, tree.Position{}), path)
	if i, after := cutLongestName(path, names); i >= 0 && len(after) <= len(rest) {
		name, rest = names[i], after
	}
	if len(rest) == 0 {
		return Label{Text: name}, true
	}
	label, ok := s.labelAmong(group.Item.Fields, nil, rest, name+"'s")
	if ok && label.field.Key == "count" {
		label.Text = countLabel(entry, name)
	}
	return label, ok
}

// labelInItem names an input of one entry of a List or a Keyed.
func (s *Scenario) labelInItem(list *model.Field, written *tree.Node, path []string) (Label, bool) {
	item, name, rest := itemAt(written, path)
	whose := name + "'s"
	if nameOf(item) == "" || list.Type == model.Keyed {
		pattern := cmp.Or(list.Whose, s.format.games.Label(list)+" %s's")
		whose = strings.Replace(pattern, "%s", model.Spaced(name), 1)
	}
	if len(rest) == 0 {
		return Label{Text: strings.TrimSuffix(whose, "'s"), field: list.Item, scenario: s}, true
	}
	label, ok := s.labelAmong(list.Item.Fields, item, rest, whose)
	if ok && label.field.Key == "count" {
		label.Text = countLabel(item, strings.TrimSuffix(whose, "'s"))
	}
	return label, ok
}

// itemAt returns the entry of a list that a path starts with, if it is written,
// its name or else its number, and the rest of the path.
func itemAt(list *tree.Node, path []string) (item *tree.Node, name string, rest []string) {
	items := list.Listed()
	i, rest := findItem(items, path)
	if i < 0 || i >= len(items) {
		return nil, strings.TrimPrefix(path[0], "#"), path[1:]
	}
	return items[i], cmp.Or(nameOf(items[i]), strconv.Itoa(i+1)), rest
}

// countLabel names the count of an entry: "Helpers" where its name is that of a
// kind and takes a plain s, and otherwise "copies of Jo". entry may be nil.
func countLabel(entry *tree.Node, name string) string {
	hasEnding := func(ending string) bool { return strings.HasSuffix(name, ending) }
	count, _ := strconv.Atoi(entry.TextOf("count"))
	isKind := count > 1 || strings.EqualFold(name, "helper")
	// A last a, i, o or u is mostly that of one person's name.
	irregular := []string{"a", "i", "o", "u", "s", "x", "z", "h", "y", "f", "fe", "man", "child", "person"}
	endsInLetter := name != "" && name[len(name)-1] >= 'a' && name[len(name)-1] <= 'z'
	if isKind && endsInLetter && !slices.ContainsFunc(irregular, hasEnding) {
		return name + "s"
	}
	return "copies of " + name
}

// IsFreeForm reports whether the input is declared as anything but a number, a word or a yes or no.
func (l Label) IsFreeForm() bool {
	return l.field != nil && !isSetting(l.field)
}

// Value writes one of the input's values: "Adrenaline Rush", "yes" or "3".
func (l Label) Value(text string) string {
	if l.verbatim {
		return text
	}
	f := l.field
	if f == nil {
		return model.Spaced(text)
	}
	switch {
	case f.NamesMember || f.Type == model.Group:
		return text
	case f.File:
		return l.definitionName(text)
	case f.Type == model.Typed || f.Key == "type":
		return model.Spaced(strings.ReplaceAll(text, ".", " "))
	case f.Type == model.List && f.Item.Type != model.Section:
		return model.Spaced(strings.Trim(text, "[]"))
	}
	return model.Spaced(Choice(f, text))
}

// definitionName returns the name that a definition gives itself. A file that has none goes by its path.
func (l Label) definitionName(text string) string {
	n := tree.NewScalar(text, tree.Position{})
	if strings.HasPrefix(text, "{") || !isReference(n, l.field) {
		return model.Spaced(text)
	}
	entry, _ := l.scenario.library.entry(n, l.field) // running it reports a problem
	return cmp.Or(entry.TextOf("name"), text)
}
