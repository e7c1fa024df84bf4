package page

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
)

// A drawing is a form's HTML as it is being written.
type drawing struct {
	markup
	// lists holds each different list of suggestions, which its inputs share.
	lists [][]string
}

// html draws the form.
func (f *form) html() template.HTML {
	var d drawing
	if f.root == nil {
		d.element("p", "The form is back once the scenario's text can be read.", "class", "notice")
	} else {
		d.inside(f.root)
	}
	for i, list := range d.lists {
		d.open("datalist", "id", listID(i))
		for _, value := range list {
			d.element("option", "", "value", value)
		}
		d.close("datalist")
	}
	return template.HTML(d.String()) // markup escaped it
}

func listID(index int) string { return "offers-" + strconv.Itoa(index+1) }

// list returns the id of a list of suggestions.
func (d *drawing) list(offers []string) string {
	if len(offers) == 0 {
		return ""
	}
	i := slices.IndexFunc(d.lists, func(list []string) bool { return slices.Equal(list, offers) })
	if i < 0 {
		i = len(d.lists)
		d.lists = append(d.lists, offers)
	}
	return listID(i)
}

func (d *drawing) control(c *control) {
	id := c.id + ":box"
	unused := when(c.unused, "unused")
	switch c.kind {
	case remark:
		d.open("div", "class", "remark")
		d.element("span", c.help, "class", "help", "hidden", when(c.help == "", present))
		d.buttons(c.buttons, "")
		d.close("div")
	case dots:
		d.open("div", "id", id, "class", classes("dots", unused), "role", "group", "aria-label", c.label)
		for _, child := range c.children {
			d.control(child)
		}
		d.close("div")
	case plainBox:
		d.open("div", "id", c.id+":all", "class", "part")
		d.inside(c)
		d.close("div")
	case foldedBox:
		isOpen := c.given || c.troubled() || c.field != nil && c.field.Required
		d.open("details", "id", id, "class", classes("box", unused), "open", when(isOpen, present))
		d.element("summary", c.label)
		d.inside(c)
		d.close("details")
	case titledBox, card:
		d.open("fieldset", "id", id, "class", classes("box", when(c.kind == card, "card"), unused))
		d.element("legend", c.label)
		d.corner(c)
		d.inside(c)
		d.close("fieldset")
	default:
		d.field(c)
	}
}

// inside draws what a box holds.
func (d *drawing) inside(c *control) {
	d.fields(c.children)
	d.messages(c)
	if len(c.rare) > 0 {
		d.more(c)
	}
	d.buttons(c.buttons, "")
}

func (d *drawing) more(c *control) {
	more := &control{children: c.rare}
	d.open("details", "id", c.id+":more", "class", "more", "open", when(more.troubled(), present))
	d.open("summary")
	d.text(cmp.Or(c.more, "More"))
	d.element("span", summary(c.rare))
	d.close("summary")
	d.fields(c.rare)
	d.close("details")
}

// fields draws controls in rows. What is said of the small ones comes after
// them all, so that a message moves none of them from under the pointer.
func (d *drawing) fields(controls []*control) {
	d.open("div", "class", "fields")
	small := len(controls)
	for small > 0 && controls[small-1].kind >= plainBox {
		small--
	}
	for _, c := range controls[:small] {
		d.control(c)
	}
	d.open("div", "class", "said")
	var needs []string
	for _, c := range controls[:small] {
		if c.kind >= plainBox {
			continue
		}
		for _, field := range append([]*control{c}, c.children...) {
			if field.needed {
				needs = append(needs, field.label)
			}
			if !field.wide {
				d.messages(field)
			}
		}
	}
	if needs != nil {
		d.element("p", "Fill in "+model.JoinWords(needs, "and")+".", "class", "needs")
	}
	d.close("div")
	for _, c := range controls[small:] {
		d.control(c)
	}
	d.close("div")
}

func (d *drawing) messages(c *control) {
	if len(c.problems) > 0 {
		d.element("p", strings.Join(c.problems, "\n"), "class", "problem", "id", c.id+"-problem")
	}
	for _, note := range c.notes {
		d.element("p", note, "class", "aside")
	}
}

// summary says what is set among some controls, for when they are out of sight.
func summary(controls []*control) string {
	var set []string
	for _, c := range controls {
		switch {
		case !c.given && !c.swept:
		case c.kind == dots || c.kind == foldedBox:
			set = append(set, cmp.Or(summary(c.children), c.label))
		case c.kind > dots:
			set = append(set, c.label)
		default:
			set = append(set, c.label+" "+model.Spaced(c.value)+when(c.unused, " (not used)")+
				when(c.swept, " (swept)"))
		}
	}
	return strings.Join(set, " · ")
}

func (d *drawing) buttons(buttons []editButton, class string) {
	for _, b := range buttons {
		d.element("button", b.text, "id", b.id, "class", class, "data-edit", b.edit, "aria-label", b.name,
			"title", b.name, "aria-pressed", b.pressed, "disabled", when(b.edit == "", present))
	}
}

// corner draws the small buttons beside a label.
func (d *drawing) corner(c *control) {
	varies := c.varies && (c.given || !c.field.Rare)
	if len(c.corner) == 0 && !varies {
		return
	}
	d.open("span", "class", "beside")
	if varies {
		varyButton := study.VaryQuestion.Button
		asks := asJSON(Ask{questionKey: varyButton.Link, varyButton.Varies: c.Name})
		d.element("button", "↔", "class", "plain vary", "data-asks", asks, "tabindex", "-1", "title", "Vary this",
			"aria-label", "Vary "+c.label)
	}
	d.buttons(c.corner, "plain")
	d.close("span")
}

var fieldClasses = map[controlKind]string{number: "number", checks: "checks", adder: "adder"}

// field draws one input with its label.
func (d *drawing) field(c *control) {
	d.open("div", "class", classes("field", fieldClasses[c.kind], when(c.wide, "wide"),
		when(len(c.problems) > 0, "wrong"), when(c.needed, "needed"), when(c.unused, "unused"),
		when(c.overrides, "overrides")))
	if c.kind == checks {
		d.checks(c)
	} else {
		d.element("label", c.label, "for", c.id)
		d.open("div", "class", "entry")
		d.input(c)
		d.buttons(c.buttons, "")
		d.close("div")
	}
	d.corner(c)
	if c.wide {
		d.messages(c)
	}
	if c.explained {
		d.element("p", c.help, "class", "help")
	}
	d.close("div")
}

// attributes is those that every kind of input has, and some more.
func (c *control) attributes(more ...string) []string {
	wrong := len(c.problems) > 0
	return append([]string{
		"id", c.id, "data-path", c.path(), "data-do", c.do, "data-keep", when(c.keep, present), "title", c.help,
		"aria-invalid", when(wrong, "true"), "aria-describedby", when(wrong, c.id+"-problem"),
		"aria-required", when(c.needed, "true"),
	}, more...)
}

func (d *drawing) input(c *control) {
	switch c.kind {
	case choice:
		d.open("select", c.attributes()...)
		d.options(c.options)
		for _, group := range c.groups {
			d.open("optgroup", "label", group.label)
			d.options(group.options)
			d.close("optgroup")
		}
		d.close("select")
	case number:
		d.step("−", "-1", "One less "+c.label)
		// A phone's keypad has no minus.
		d.open("input", c.attributes("value", c.value, "placeholder", c.hint, "data-from", c.from,
			"inputmode", when(c.field.Min >= 0, "numeric"), "autocomplete", "off")...)
		d.step("+", "1", "One more "+c.label)
	case code:
		rows := strconv.Itoa(max(strings.Count(c.value, "\n")+2, 4))
		// A browser drops the line break that follows the tag.
		d.element("textarea", "\n"+c.value, c.attributes("data-code", present, "rows", rows, "wrap", "off",
			"data-errors", when(c.spots != nil, asJSON(c.spots)), "spellcheck", "false", "autocapitalize", "off")...)
	case adder:
		d.open("input", "id", c.id, "data-into", c.path(), "list", d.list(c.offers), "title", c.help,
			"placeholder", c.hint, "autocomplete", "off", "enterkeyhint", "done")
	default:
		isFormula := c.field != nil && hasSyntax(c.field)
		d.open("input", c.attributes("value", c.value, "placeholder", c.hint, "list", d.list(c.offers),
			"data-list", when(c.isList, present), "autocomplete", "off",
			"autocapitalize", when(isFormula, "off"), "spellcheck", when(isFormula, "false"))...)
	}
}

func (d *drawing) step(sign, by, name string) {
	d.element("button", sign, "class", "step", "data-step", by, "tabindex", "-1", "aria-label", name)
}

func (d *drawing) options(options []option) {
	for _, o := range options {
		d.element("option", o.Label, "value", o.Value, "selected", when(o.Chosen, present))
	}
}

func (d *drawing) checks(c *control) {
	d.open("fieldset", c.attributes()...)
	d.element("legend", c.label)
	for _, o := range c.options {
		d.open("label")
		d.open("input", "type", "checkbox", "value", o.Value, "checked", when(o.Chosen, present))
		d.text(o.Label)
		d.close("label")
	}
	d.close("fieldset")
}
