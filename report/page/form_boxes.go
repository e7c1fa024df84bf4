package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// section fills a box with a section's inputs, but for those with the keys in elsewhere.
// Whether one is under More depends on its declaration alone, so that none moves when it is set.
func (f *form) section(c *control, field *model.Field, w scenarios.Written, elsewhere ...string) {
	for _, inner := range field.Fields {
		if slices.Contains(elsewhere, inner.Key) {
			continue
		}
		written := w.Get(inner.Key)
		at := c.under(inner.Key)
		switch {
		case w.Single() && inner.Key == field.Short:
			written = w
		case inner.Also != "" && w.Has(inner.Also):
			written = w.Get(inner.Also)
			at.keys[len(at.keys)-1] = inner.Also
		}
		child := f.control(inner, written, at)
		// An entry would go with the last of its inputs, while that is being typed anew.
		isLast := len(w.Keys()) <= 1 && written.Given() || w.Single() && inner.Key == field.Short
		child.keep = child.keep || c.kind == card && isLast
		if inner.Rare {
			c.rare = append(c.rare, child)
		} else {
			c.children = append(c.children, child)
		}
	}
	f.addStrays(c, w, field.Fields, elsewhere...)
	c.sort()
}

func (c *control) sort() {
	rank := func(c *control) int {
		switch {
		case c.do == "rename" || c.field != nil && c.field.Key == "name":
			return -2
		case c.field != nil && c.field.Library != "":
			return -1
		case c.kind == text && c.field != nil && c.field.Trait: // such as notes, which seldom bear on a roll
			return int(checks)
		case c.kind == text && !c.wide:
			return int(choice)
		}
		return int(c.kind)
	}
	for _, controls := range [][]*control{c.children, c.rare} {
		slices.SortStableFunc(controls, func(a, b *control) int { return rank(a) - rank(b) })
	}
}

// addStrays shows the keys that nothing declares here, so that they can be removed.
func (f *form) addStrays(c *control, w scenarios.Written, fields []*model.Field, known ...string) {
	for _, key := range w.Keys() {
		folded := model.Fold(key)
		declares := func(field *model.Field) bool { return field.Key == folded || field.Also == folded }
		if slices.Contains(known, folded) || slices.ContainsFunc(fields, declares) {
			continue
		}
		stray := &control{place: c.under(key), kind: remark}
		stray.help = "“" + model.Spaced(key) + "” is no input of this action."
		stray.buttons = []editButton{{text: "Remove it", name: "Remove " + key, edit: stray.edit("remove", "")}}
		f.register(stray)
		c.children = append(c.children, stray)
	}
}

// definition is a choice from a library, such as the Tactics, or else the inputs of a home-made one.
func (f *form) definition(c *control, w scenarios.Written) {
	names := labelled(scenarios.LibraryNames(c.field), model.Title)
	chooser := *c
	chooser.kind = choice
	chooser.value = w.Text()
	chooser.options = options(names, chooser.value, "–")
	c.kind = plainBox
	c.children = []*control{&chooser}
	f.offerToSet(&chooser)
	if !w.Given() || w.Single() {
		f.register(&chooser)
		if w.Given() {
			chooser.buttons = []editButton{{id: c.id + ":own", text: "Make it your own", edit: c.edit("own", "")}}
		}
		return
	}
	chooser.value = ""
	chooser.options = options(names, "", "Home-made")
	own := &control{place: c.place, kind: foldedBox, label: "Your " + c.field.Library, given: true}
	own.whose = inStep(c.place, c.field.Whose)
	f.register(own)
	f.section(own, c.field, w)
	c.children = append(c.children, own)
}

// needsRows reports whether a list's items cannot be typed on one line with commas between.
func needsRows(list *model.Field, w scenarios.Written) bool {
	hasComma := func(item scenarios.Written) bool { return strings.Contains(item.Text(), ",") }
	return list.Item.Type == model.Section || list.Item.Type == model.Text && slices.ContainsFunc(w.Items(), hasComma)
}

// entryNoun is what one entry of a list is called: "watcher".
func (f *form) entryNoun(list *model.Field) string {
	if list.Type == model.Group {
		return "member"
	}
	return strings.TrimSuffix(f.games.Label(list), "s")
}

func (f *form) list(c *control, w scenarios.Written) {
	c.kind = titledBox
	if c.field.Type == model.Group && w.Single() {
		c.problems = []string{"This names the file " + w.Text() + ". Choose Open and pick that file to bring it in."}
		return
	}
	noun := f.entryNoun(c.field)
	for i, item := range w.Items() {
		name := strconv.Itoa(i + 1)
		label := model.Capital(noun) + " " + name
		if own := entryName(item); c.field.Type == model.Group && own != "" {
			name = own
			label = own
		}
		c.children = append(c.children, f.entry(c.field.Item, item, c.item(i, name), label))
	}
	c.buttons = []editButton{{id: c.id + "-add", text: "+ Add " + noun, edit: c.edit("add", "")}}
}

// entryName is the name of a member or a step, which may be all that is written of a member.
func entryName(item scenarios.Written) string {
	if item.Single() {
		return item.Text()
	}
	return item.Get("name").Text()
}

// entry is one item of a list, or one of several definitions.
func (f *form) entry(item *model.Field, w scenarios.Written, at place, label string) *control {
	c := &control{place: at, field: item, kind: card, label: label, given: true}
	f.register(c)
	if item.Type == model.Section {
		c.whose = inStep(at, label+"'s")
		f.section(c, item, w)
	} else {
		f.single(c, w)
		c.wide = true
		c.keep = true
	}
	c.makeRemovable()
	return c
}

// keyed is names that the user chooses, each with its definition.
func (f *form) keyed(c *control, w scenarios.Written) {
	c.kind = titledBox
	for i, key := range w.Keys() {
		definition := f.entry(c.field.Item, w.Get(key), c.entry(i, key), model.Spaced(key))
		definition.addRenamer(key)
		c.children = append(c.children, definition)
	}
	c.addAdder("New "+f.entryNoun(c.field), "type its name")
}

// addRenamer puts the field for an entry's own name first on its card.
func (c *control) addRenamer(name string) {
	renamer := &control{place: c.place, kind: text, label: "Name", value: name, do: "rename"}
	renamer.id += ":name"
	c.children = slices.Insert(c.children, 0, renamer)
}

func (c *control) addAdder(label, hint string) *control {
	a := &control{place: c.place, kind: adder, label: label, help: c.help, hint: hint, wide: c.kind != dots}
	a.id += "-new"
	c.children = append(c.children, a)
	return a
}

// dots is names with numbers, and a way to add another. One that is needed gets an empty field.
func (f *form) dots(c *control, w scenarios.Written) {
	c.kind = dots
	field := c.field
	keys := w.Keys()
	for _, p := range f.review.Problems {
		if key, isHere := strings.CutPrefix(p.Path, c.Name+"."); isHere && p.Needed {
			isIt := func(written string) bool { return model.Fold(scenarios.Choice(field, written)) == key }
			if !slices.ContainsFunc(keys, isIt) {
				keys = append(keys, key)
			}
		}
	}
	for _, key := range keys {
		name := scenarios.Choice(field, key)
		at := c.under(key)
		at.Name = c.Name + "." + name
		child := &control{place: at, field: field.Item, keep: true, given: w.Get(key).Given(), help: field.Help}
		child.label = model.Capital(f.games.EntryLabel(field, name))
		f.register(child)
		f.single(child, w.Get(key))
		if w.Has(model.Fold(key)) {
			child.makeRemovable()
		}
		c.children = append(c.children, child)
	}
	// All are offered, even those that are there already, so that every member can share one list.
	more := c.addAdder(c.label, "+ add")
	for _, name := range field.Choices() {
		more.offers = append(more.offers, model.Capital(f.games.Words(name)))
	}
	more.offers = append(more.offers, f.suggest(field)...)
}

// inStep says which step something belongs to, if any: "burn: the opponent's".
func inStep(at place, whose string) string {
	if step, _, isInStep := strings.Cut(at.whose, ":"); isInStep && whose != "" {
		return step + ": " + whose
	}
	return cmp.Or(whose, at.whose)
}
