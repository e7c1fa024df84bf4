package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A controlKind is how a control is drawn. A section has its controls in this order, since like with like packs best.
type controlKind int

const (
	choice    controlKind = iota
	text                  // one line
	code                  // several lines
	number                // with buttons that step it
	remark                // a line of help, with any buttons
	checks                // words to tick
	adder                 // a name to add to what is at its place
	dots                  // names with numbers, among the fields around them
	plainBox              // controls, with nothing around them
	titledBox             // controls under a heading
	foldedBox             // controls under a heading that opens
	card                  // one entry of a list
)

// A control is one input of the form, or a box of them.
type control struct {
	place
	kind controlKind
	// field is its declaration, if it has one.
	field       *model.Field
	label, help string
	// hint shows while value is empty, and from is the number that stepping then starts at.
	value, hint, from string
	// options holds a choice's or the checks' values, and groups any more of a choice's under headings.
	options []option
	groups  []optionGroup
	// offers holds suggestions for a text or an adder.
	offers []string
	// do is the kind of edit that it sends, if it does not just set its value.
	do string
	// keep is set if an empty value stays in the scenario, and isList if commas part its items.
	keep, isList bool
	// wide gives it a row of its own, and explained shows its help beneath it.
	wide, explained bool
	// given is set if the scenario has anything here, and varies if it can be swept.
	given, varies bool
	// children are always shown, and rare ones under More.
	children, rare []*control
	// more says what is under More, where a card has several.
	more string
	// corner holds small buttons beside its label, and buttons those beneath it.
	corner, buttons []editButton
	// row is what it stands for in a sweep or a variant.
	row *scenarios.WrittenPath
	annotations
}

type optionGroup struct {
	label   string
	options []option
}

// An editButton sends an edit. name is its accessible name, where its text is not enough.
type editButton struct {
	id, text, name, edit string
	// pressed is "true" or "false" for a button that is on or off.
	pressed string
}

var yesOrNo = []string{"yes", "no"}

func stepInput() *model.Field { return model.FindField(scenarios.FileInputs(), "steps").Item }

// isExpression reports whether an input is written in the same language as a step's condition.
func isExpression(field *model.Field) bool {
	return field != nil && field.GoType == model.FindField(stepInput().Fields, "if").GoType
}

// fullLabel names it away from its box: "Mara's Stamina".
func (c *control) fullLabel() string {
	if c.whose == "" {
		return c.label
	}
	if c.field != nil && c.field.Key != "" {
		return c.whose + " " + cmp.Or(c.field.Label, lowerFirst(c.label))
	}
	return c.whose + " " + c.label
}

// lowerFirst undoes [model.Capital], but leaves an acronym alone.
func lowerFirst(label string) string {
	if first, _, _ := strings.Cut(label, " "); first == strings.ToUpper(first) {
		return label
	}
	return strings.ToLower(label)
}

func (c *control) makeRemovable() {
	c.corner = append(c.corner, editButton{text: "×", name: "Remove " + c.label, edit: c.edit("remove", "")})
}

func (f *form) register(c *control) { f.named[model.FoldPath(c.Name)] = c }

// control lays out a declared input.
func (f *form) control(field *model.Field, w scenarios.Written, at place) *control {
	c := &control{
		place: at,
		field: field,
		label: model.Capital(f.games.Label(field)),
		help:  field.Help,
		hint:  field.Default,
		given: w.Given(),
	}
	f.register(c)
	switch {
	case field.Library != "":
		f.definition(c, w)
	case field.Type == model.Map:
		f.dots(c, w)
	case field.Type == model.Section:
		c.kind = foldedBox
		c.whose = cmp.Or(inStep(c.place, field.Whose), c.whose)
		f.section(c, field, w)
		if c.given && !field.Required {
			c.buttons = []editButton{{text: "Remove " + f.games.Label(field), edit: c.edit("remove", "")}}
		}
	case field.Type == model.Keyed:
		f.keyed(c, w)
	case field.Type == model.Group || field.Type == model.List && needsRows(field, w):
		f.list(c, w)
	case field.Type == model.List:
		c.plainList(w)
	default:
		f.single(c, w)
	}
	return c
}

// single lays out an input that is one value.
func (f *form) single(c *control, w scenarios.Written) {
	field := c.field
	c.value = w.Text()
	suggested := f.suggest(field)
	switch {
	case field.Type == model.Whole && !field.Formula:
		c.kind = number
		f.startingNumber(c)
	case field.Type == model.Flag:
		c.choose(yesOrNo, unsetLabel(field))
	case field.Type == model.Word:
		c.choose(field.Choices(), unsetLabel(field))
	case field.Type == model.Text && suggested != nil:
		c.choose(suggested, "(automatic)")
	case field.Lines:
		c.kind = code
		c.wide = true
		c.explained = true
	default:
		c.kind = text
		c.offers = field.Offers
		if isExpression(field) && !field.Required {
			c.offers = f.review.Results // for a condition or an outcome
		}
		// Formulas and labels are long, and names are not.
		c.wide = field.Type == model.Text && len(field.Offers) == 0 && (hasSyntax(field) || field.Key == "label")
	}
	f.offerToSet(c)
}

// hasSyntax reports whether a text is a formula or the like, which has a Go type of its own.
func hasSyntax(field *model.Field) bool { return field.GoType != nil && field.GoType.PkgPath() != "" }

func unsetLabel(field *model.Field) string {
	if field.Default == "" {
		return "–"
	}
	return "(" + model.Spaced(field.Default) + ")"
}

func (c *control) choose(values []string, unset string) {
	c.kind = choice
	c.value = scenarios.Choice(c.field, c.value)
	c.options = options(labelled(values, model.Spaced), c.value, unset)
}

func (f *form) suggest(field *model.Field) []string {
	switch {
	case field.NamesMember:
		return f.members
	case f.suggester != nil:
		return f.suggester.Suggest(field.Key)
	}
	return nil
}

// startingNumber shows what a number is when it is left out, and offers the way back to one that is derived.
func (f *form) startingNumber(c *control) {
	c.from = c.field.Default
	if c.from == "" && c.field.Min > 1 {
		c.from = strconv.Itoa(c.field.Min - 1)
	}
	derived := f.review.Derived[c.Name]
	if len(derived) == 0 {
		return
	}
	c.from = strconv.Itoa(derived[0])
	c.hint = c.from
	if len(derived) > 1 {
		c.hint = "varies"
	}
	if !c.given {
		return
	}
	c.overrides = true
	back := editButton{text: "↺", name: "Work out " + c.fullLabel() + " from the sheet again", edit: c.edit("", "")}
	if len(derived) == 1 {
		back.text += c.from
	}
	c.corner = append(c.corner, back)
}

// plainList is a list of words, as boxes to tick, or of texts, with commas between.
func (c *control) plainList(w scenarios.Written) {
	field := c.field
	var items []string
	for _, item := range w.Items() {
		items = append(items, scenarios.Choice(field.Item, item.Text()))
	}
	c.value = strings.Join(items, ", ")
	c.wide = true
	if field.Item.Type != model.Word {
		c.kind = text
		c.isList = true
		c.hint = when(!hasSyntax(field), "with commas between")
		return
	}
	if !w.Given() {
		items = strings.Split(field.Default, ",")
	}
	c.kind = checks
	c.keep = field.Default != ""
	for _, word := range field.Item.Choices() {
		c.options = append(c.options, option{word, model.Spaced(word), slices.Contains(items, word)})
	}
}
