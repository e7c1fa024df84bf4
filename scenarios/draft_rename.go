package scenarios

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// Rename gives another name to a key, such as an outcome, a variant or a role, or to a member or a step.
func (d *Draft) Rename(path []string, name string) error {
	name = strings.TrimSpace(name)
	return d.at(path, func(at *site) error {
		switch {
		case at.definesName():
			return d.renameItem(at, name)
		case at.index >= 0 || at.node == nil:
			return errors.New("there is nothing here to rename")
		}
		return d.renameKey(at, name)
	})
}

// definesName reports whether the site is a step or a member, and not a step's pick of one.
func (at *site) definesName() bool {
	ownsMembers := at.step == "" || !at.scenario.Has("group")
	return at.index >= 0 && (at.parent.is("steps") || at.parent.input.Type == model.Group && ownsMembers)
}

// checkName refuses a name that is blank or taken, or that a path would take for a place in a list.
func checkName(old, name string, taken []string) error {
	switch {
	case strings.Trim(model.Fold(name), ".") == "":
		return fmt.Errorf("a name cannot be blank, so this is still %s", old)
	case strings.HasPrefix(name, "#") || strings.HasPrefix(name, ".") || strings.Contains(name, ".."):
		return fmt.Errorf("a name cannot start with # or a dot, or have two dots in a row, so this is still %s", old)
	case hasName(taken, name):
		return fmt.Errorf("the name %s is taken, so this is still %s", name, old)
	}
	return nil
}

func (d *Draft) renameItem(at *site, name string) error {
	s := d.now
	old := nameOf(at.node)
	if name == old && name != "" {
		return nil
	}
	// An entry with a count stands for several members, who all change their names.
	entry := at.node.With(tree.NewKey("name", nowhere), tree.NewScalar(name, nowhere))
	if at.node.Is(tree.Scalar) && name != "" {
		entry = at.node.Reworded(name)
	}
	oldNames := []string{old}
	if old != "" {
		oldNames = namesFor(at.node)
	}
	taken := slices.DeleteFunc(s.takenNames(), func(other string) bool { return slices.Contains(oldNames, other) })
	becomes := map[string]string{}
	for _, own := range oldNames {
		becomes[model.Fold(own)] = name + strings.TrimPrefix(own, old)
		if err := checkName(at.key, becomes[model.Fold(own)], taken); err != nil {
			return err
		}
	}
	change := s.membersBecome(becomes)
	if at.parent.is("steps") {
		change = stepBecomes(old, name)
	}
	if old == "" || at.hasNamesake() {
		change = followUp{}
	}
	return d.followRename(at.with(entry), change, at.key, name)
}

// hasNamesake reports whether an earlier item of the list has the same name, and so is the one that others mean.
func (at *site) hasNamesake() bool {
	isSame := func(other *tree.Node) bool { return model.SameName(nameOf(other), at.key) }
	return slices.ContainsFunc(at.parent.node.Listed()[:at.index], isSame)
}

// takenNames lists the names that an expression could not tell from a member's or a step's.
func (s *Scenario) takenNames() []string {
	taken := append(s.memberNames(), s.stepNames()...)
	if s.Has("steps") {
		taken = append(taken, totalWord)
	}
	for _, action := range s.top().actions() {
		for _, input := range action.input.Fields {
			// The other side has results under its name too.
			if name := model.FindField(input.Fields, "name"); name != nil && input.Library == "" {
				taken = append(taken, action.node.Get(input.Key).TextOf("name"), name.Default)
			}
		}
	}
	return taken
}

// followRename takes the scenario with a name changed, and makes its mentions follow.
// It refuses a name that brings a problem to a scenario that had none.
func (d *Draft) followRename(after *tree.Node, change followUp, old, name string) error {
	root, _ := d.now.followed(after, change)
	renamed := d.now.withRoot(root)
	if problems := renamed.problems(); problems != nil && d.now.problems() == nil {
		return fmt.Errorf("this is still %s, since it cannot be called %s: %s", old, name, problems[0].Message)
	}
	d.now = renamed
	return nil
}

func (d *Draft) renameKey(at *site, name string) error {
	if at.parent.holdsIdentifiers() {
		name = model.Fold(name)
	}
	if name == at.key {
		return nil
	}
	i := at.parent.node.Index(model.Fold(at.key))
	others := slices.Delete(Written{at.parent.node}.Keys(), i, i+1)
	if other := at.parent.get(name); other.node != nil && other.key != at.key {
		others = append(others, name)
	}
	if at.parent.holdsIdentifiers() && !model.SameName(name, at.key) && d.isRead(at.parent.child(name, nil)) {
		others = append(others, name)
	}
	if err := checkName(at.key, name, others); err != nil {
		return err
	}
	after := at.parent.with(at.parent.node.WithKeyAt(i, name))
	if at.is(mechanicsKey, "*", "*", "*") {
		play := d.now.withRoot(after).top().get(mechanicsKey, at.parent.parent.key, "play")
		if play.node.Given() {
			after = play.with(play.node.Reworded(renamedInRule(at, name)))
		}
	}
	if at.parent.input.Type != model.Keyed {
		d.now = d.now.withRoot(after)
		return nil
	}
	return d.followRename(after, keyBecomes(at, name), at.key, name)
}

// holdsIdentifiers reports whether the keys under a site are names that expressions or a mechanic's rule read.
func (at *site) holdsIdentifiers() bool {
	return at.input.Type == model.Keyed && at.action == ""
}

// isRead reports whether a name already means something where the key at a site would be read. To take
// it would join the two for good, which could happen on the way while a longer name is typed.
func (d *Draft) isRead(at *site) bool {
	if d.now.problems() != nil {
		return false // the name may be just what is missing
	}
	const probe = "some_other_name"
	if at.is(mechanicsKey, "*", "*", "*") {
		return renamedInRule(at, probe) != at.parent.parent.node.TextOf("play")
	}
	probed, _ := d.now.followed(d.now.root, followUp{result: keyBecomes(at, probe).result})
	return !probed.Equal(d.now.root)
}

// renamedInRule returns the rule of a mechanic with another name for one of its inputs or results.
func renamedInRule(at *site, name string) string {
	section := at.parent.input.Key
	rule, _ := lang.Rename(at.parent.parent.node.TextOf("play"), nil, func(words []string) []string {
		for i, word := range words {
			ofMember := i > 0
			if model.SameName(word, at.key) && (section == "results" || ofMember == (section == "member")) {
				words[i] = name
			}
		}
		return words
	})
	return rule
}
