package page

import (
	"cmp"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// offerToSet lets a sweep or a variant set an input, if it bears on the odds.
func (f *form) offerToSet(c *control) {
	top := c.keys[0]
	inAction := top == "action" || top == "steps" || model.FindField(f.tops, top) != nil
	if !inAction || c.field.Key == "name" || c.field.Type == model.Text && c.field.Trait {
		return
	}
	// Members are many, so what their sheets seldom have is offered only once it is written.
	seldom := c.field.Rare && c.field.Key != "count" || top == "steps"
	if slices.Contains(c.keys, "group") && seldom && !c.given {
		return
	}
	c.varies = c.kind == number
	f.settable = append(f.settable, c)
}

// inputChooser is a list of inputs by their labels, which adds the chosen one to a sweep or a variant.
func (f *form) inputChooser(at place, label string) *control {
	c := &control{place: at, kind: choice, label: label, do: "add", wide: true}
	c.id += "-add"
	c.options = []option{{Label: "choose an input", Chosen: true}}
	for _, input := range f.settable {
		heading := cmp.Or(model.Capital(strings.TrimSuffix(input.whose, ":")), model.Capital(input.keys[0]))
		i := slices.IndexFunc(c.groups, func(g optionGroup) bool { return g.label == heading })
		if i < 0 {
			i = len(c.groups)
			c.groups = append(c.groups, optionGroup{label: heading})
		}
		c.groups[i].options = append(c.groups[i].options, option{Value: input.Name, Label: input.label})
	}
	return c
}

// row is one input that a sweep or a variant sets. It also returns that input's own control, if it has one.
func (f *form) row(holder place, index int, path scenarios.WrittenPath) (row, input *control) {
	name := scenarios.JoinPath(path.Keys)
	input = f.named[model.FoldPath(scenarios.JoinPath(f.scenario.FullPath(scenarios.SplitPath(name))))]
	row = &control{place: holder.entry(index, name), kind: text, wide: true, keep: true, given: true, row: &path}
	row.keys = slices.Concat(holder.keys, path.Keys)
	row.label = model.Capital(f.scenario.Label(name).Text)
	row.value = path.Value.Text()
	row.makeRemovable()
	return row, input
}

func (f *form) sweep(w scenarios.Written) *control {
	c := &control{place: wholeScenario.under("sweep"), kind: foldedBox, label: "Sweep", given: w.Given()}
	f.register(c)
	const help = "Odds for each value of an input. Give a range like 0..6, or values with commas between."
	c.children = []*control{{kind: remark, help: help}}
	for i, path := range w.Paths() {
		axis, input := f.row(c.place, i, path)
		var values []string
		axis.isList = true
		for _, item := range path.Value.Items() {
			values = append(values, item.Text())
			axis.isList = axis.isList && item.Single() && !strings.Contains(item.Text(), ",")
		}
		if axis.isList {
			axis.value = strings.Join(values, ", ")
		} else {
			axis.do = "yaml"
		}
		if input != nil {
			input.swept = true
			input.notes = append(input.notes, "The sweep sets "+input.fullLabel()+".")
			axis.help = choicesInWords(input)
			axis.explained = axis.help != ""
		}
		c.children = append(c.children, axis)
	}
	c.children = append(c.children, f.inputChooser(c.place, "Add an input to sweep"))
	return c
}

func choicesInWords(c *control) string {
	if c.kind != choice || len(c.options) < 2 {
		return ""
	}
	var words []string
	for _, o := range c.options[1:] {
		words = append(words, o.Label)
	}
	return "It can be " + model.JoinWords(words, "or") + "."
}

func (f *form) variants(w scenarios.Written) *control {
	c := &control{place: wholeScenario.under("variants"), kind: foldedBox, label: "Variants", given: w.Given()}
	f.register(c)
	const help = "Versions to set side by side, such as a house rule and the printed rule. Each changes some inputs."
	c.children = []*control{{kind: remark, help: help}}
	for i, name := range w.Keys() {
		variant := &control{place: c.entry(i, name), kind: card, label: name}
		variant.addRenamer(name)
		variant.makeRemovable()
		for k, path := range w.Get(name).Paths() {
			variant.children = append(variant.children, f.variantInput(variant.place, k, path))
		}
		variant.children = append(variant.children, f.inputChooser(variant.place, "Add an input that it changes"))
		c.children = append(c.children, variant)
	}
	c.addAdder("New variant", "type its name")
	return c
}

// variantInput is the same kind of control as the input that it stands in for.
func (f *form) variantInput(variant place, index int, path scenarios.WrittenPath) *control {
	c, input := f.row(variant, index, path)
	switch {
	case path.Value.Given() && !path.Value.Single():
		c.do = "yaml"
	case input == nil || input.field == nil:
	case input.kind == choice:
		c.kind = choice
		c.options = options(input.options[1:], scenarios.Choice(input.field, c.value), "(left out)")
	case input.kind == number:
		c.kind = number
		c.field = input.field
		c.from = cmp.Or(input.value, input.from)
	}
	return c
}

// expectations is the figures that the check command holds a scenario to.
func (f *form) expectations(w scenarios.Written) *control {
	c := &control{place: wholeScenario.under("expect"), kind: titledBox, label: "Expected results", given: w.Given()}
	c.help = "For the check command: a result, with a value like 65% or a range like 50%..80%."
	f.register(c)
	for i, path := range w.Paths() {
		name := scenarios.JoinPath(path.Keys)
		row := &control{place: c.entry(i, name), kind: text, keep: true, given: true, row: &path, help: c.help}
		row.keys = slices.Concat(c.keys, path.Keys)
		row.label = model.Capital(model.Spaced(strings.ReplaceAll(name, ".", " ")))
		row.value = path.Value.Text()
		row.makeRemovable()
		c.children = append(c.children, row)
	}
	c.addAdder("New expected result", "type its name")
	return c
}
