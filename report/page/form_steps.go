package page

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// steps is a mission's steps, each on a card.
func (f *form) steps(w scenarios.Written) *control {
	c := &control{place: wholeScenario.under("steps"), kind: titledBox, label: "Steps"}
	f.register(c)
	items := w.Items()
	for i, item := range items {
		f.suggestFrom(i)
		step := f.step(item, c.item(i, cmp.Or(entryName(item), strconv.Itoa(i+1))), i)
		if i > 0 {
			step.addMover("↑", "earlier", "-1")
		}
		if i < len(items)-1 {
			step.addMover("↓", "later", "1")
		}
		if len(items) > 1 {
			step.makeRemovable()
		}
		c.children = append(c.children, step)
	}
	f.suggester = nil
	c.buttons = []editButton{{id: c.id + "-add", text: "+ Add step", edit: c.edit("add", "")}}
	if len(items) == 1 {
		single := editButton{id: c.id + "-single", text: "Go back to one action", edit: c.edit("single", "")}
		c.buttons = append(c.buttons, single)
	}
	return c
}

func (c *control) addMover(arrow, when, by string) {
	c.corner = append(c.corner, editButton{text: arrow, name: "Move " + c.label + " " + when, edit: c.edit("move", by)})
}

func (f *form) step(w scenarios.Written, at place, index int) *control {
	number := "Step " + strconv.Itoa(index+1)
	c := &control{place: at, kind: card, label: cmp.Or(model.Spaced(entryName(w)), number)}
	c.whose = c.label + ":"
	c.more = "Repeats, breaks and outcomes"
	f.register(c)
	f.section(c, stepInput(), w, "action", "group")
	c.children[0].label = number + "'s name"
	for _, child := range c.children {
		if isExpression(child.field) {
			child.label = "Only if"
			child.hint = "always"
		}
	}

	_, kind := f.find(w.Get("action"))
	kinds := &control{place: c.under("action").under("type"), kind: choice, label: "Action", help: kind.Help}
	f.register(kinds)
	if kind.Type == "" {
		kinds.options = []option{{Label: "choose", Chosen: true}}
	}
	for _, game := range f.games {
		kinds.groups = append(kinds.groups, optionGroup{game.Title, f.kindsOf(game, kind)})
	}
	c.children = slices.Insert(c.children, 1, kinds)
	c.children = append(c.children, f.action(w.Get("action"), c.under("action")))
	if kind.Type != "" && model.FindField(kind.Fields(), "group") != nil || w.Get("group").Given() {
		c.children = append(c.children, f.participants(w.Get("group"), c.under("group")))
	}
	return c
}

// participants is a button for each member that puts them in a step or takes them out, and a card
// for each whose inputs the step changes. Cards for all would make a long mission's form huge.
func (f *form) participants(w scenarios.Written, at place) *control {
	c := &control{place: at, kind: titledBox, label: "Who takes part"}
	group := model.FindField(f.tops, "group")
	var everyone []string
	for _, member := range f.scenario.Written().Get("group").Items() {
		if name := entryName(member); name != "" {
			everyone = append(everyone, name)
		}
	}
	if group != nil && len(everyone) == 0 && w.Given() {
		// With no group to pick from, the step's members stand on their own.
		return f.control(group, w, at)
	}
	f.register(c)
	picks := w.Items()
	picked := everyone
	if len(picks) > 0 {
		picked = nil
		for _, pick := range picks {
			picked = append(picked, entryName(pick))
		}
	}
	toggles := &control{kind: remark, buttons: memberToggles(at, everyone, picked)}
	c.children = []*control{toggles}
	if group == nil {
		return c
	}
	change := &control{place: at, kind: remark, help: "Just in this step, change"}
	for i, name := range picked {
		entry := at.item(i, name)
		if len(picks) > 0 && !picks[i].Single() {
			c.children = append(c.children, f.override(group.Item, picks[i], entry, name))
			continue
		}
		// A blank input makes the name an entry, which then has a card.
		open := buttonEdit{Path: entry.under("count").keys, Keep: true}
		change.buttons = append(change.buttons, editButton{text: name + "…", edit: asJSON(open)})
	}
	if change.buttons != nil {
		c.children = append(c.children, change)
	}
	return c
}

// memberToggles has a button for everyone in the group, and for any other name that is picked.
func memberToggles(at place, everyone, picked []string) []editButton {
	indexIn := func(names []string, name string) int {
		return slices.IndexFunc(names, func(other string) bool { return model.Fold(other) == model.Fold(name) })
	}
	names := slices.Clone(everyone)
	for _, name := range picked {
		if indexIn(names, name) < 0 {
			names = append(names, name)
		}
	}
	var toggles []editButton
	for n, name := range names {
		toggle := editButton{id: at.id + ":" + strconv.Itoa(n+1), text: name, pressed: "true"}
		i := indexIn(picked, name)
		switch {
		case i < 0:
			toggle.pressed = "false"
			toggle.edit = at.edit("add", name)
		case len(picked) == 1 && len(names) > 1: // somebody must take part
		default:
			toggle.edit = at.item(i, name).edit("remove", "")
		}
		toggles = append(toggles, toggle)
	}
	return toggles
}

// override is the card of what a step changes of one member. The sheet's own numbers go under More.
func (f *form) override(member *model.Field, w scenarios.Written, at place, name string) *control {
	c := &control{place: at, kind: card, label: name}
	c.whose = inStep(at, name+"'s")
	f.register(c)
	inThisStep := model.Field{}
	for _, field := range member.Fields {
		tucked := *field
		tucked.Rare = field.Rare || field.Trait
		// What is left out is as the member has it, whatever the default.
		tucked.Default = ""
		inThisStep.Fields = append(inThisStep.Fields, &tucked)
	}
	f.section(c, &inThisStep, w, "name")
	c.children = slices.Insert(c.children, 0, &control{kind: remark, help: name + ", in this step"})
	c.corner = []editButton{{text: "↺", name: "Undo this step's changes to " + name, edit: c.edit("", name)}}
	return c
}
