package page

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A place is where an input stands: by position for edits, which must outlive a
// renaming, and by name as errors and sweeps have it.
type place struct {
	keys []string
	Name string
}

func (p place) under(key string) place { return p.item(key, key) }

func (p place) item(key, name string) place {
	return place{append(slices.Clip(p.keys), key), strings.TrimPrefix(p.Name+"."+name, ".")}
}

// Path is the place as the script sends it back.
func (p place) Path() string {
	path, _ := json.Marshal(p.keys) // strings always encode
	return string(path)
}

// Edit is an edit of the place, as a button sends it.
func (p place) Edit(do string) string { return `{"do":"` + do + `","path":` + p.Path() + `}` }

// ID is the place as an element's id.
func (p place) ID() string {
	return "f-" + strings.Join(strings.Fields(strings.Join(p.keys, "-")), "_")
}

// A control is one input of the form, or a box of them.
type control struct {
	place
	// Kind is number, text, texts, choice, checks, dots, section or list.
	Kind, Label, Help string
	Value, Hint       string
	Options           []option
	// Keep is set if an empty value stays in the scenario. Usual is a new entry's value.
	Keep  bool
	Usual string
	// Children are always shown, and Rare ones, which are left out so far, on request.
	Children, Rare []*control
	// Folded starts it closed. Given is set if the scenario has anything here.
	Folded, Given, Removable bool
	Problems                 []string
}

// Troubled reports whether it or anything in it has a problem.
func (c *control) Troubled() bool {
	return len(c.Problems) > 0 || slices.ContainsFunc(c.Children, (*control).Troubled) || c.RareTroubled()
}

// RareTroubled is Troubled for the Rare ones alone.
func (c *control) RareTroubled() bool { return slices.ContainsFunc(c.Rare, (*control).Troubled) }

var yesOrNo = []string{"yes", "no"}

func (f *form) control(field *model.Field, w scenarios.Written, at place) *control {
	c := &control{
		place: at,
		Kind:  "text",
		Label: model.Capital(f.games.Label(field)),
		Help:  field.Help,
		Value: w.Text(),
		Hint:  field.Default,
		Given: w.Given(),
	}
	f.controls = append(f.controls, c)
	unset := "–"
	if field.Default != "" {
		unset = "(" + model.Spaced(field.Default) + ")"
	}
	suggested := f.suggest(field)
	switch {
	case field.Library != "":
		if w.Given() && !w.Single() {
			c.Value = "home-made: see the YAML"
		}
		c.Kind = "choice"
		c.Options = options(labelled(scenarios.LibraryNames(field), model.Title), c.Value, unset)
	case field.Type == model.Whole && !field.Formula:
		c.Kind = "number"
	case field.Type == model.Flag:
		c.choice(yesOrNo, scenarios.Choice(field, c.Value), unset)
	case field.Type == model.Word:
		c.choice(field.Choices(), scenarios.Choice(field, c.Value), unset)
	case field.Type == model.Text && suggested != nil:
		c.choice(suggested, c.Value, "(automatic)")
	case field.Type == model.Map:
		f.dots(c, field, w, suggested)
	case field.Type == model.Section:
		f.section(c, field, w)
	case field.Type == model.Group || field.Type == model.List && field.Item.Type == model.Section:
		f.list(c, field, w)
	case field.Type == model.List:
		c.plainList(field, w)
	}
	return c
}

func (c *control) choice(values []string, chosen, unset string) {
	c.Kind = "choice"
	c.Options = options(labelled(values, model.Spaced), chosen, unset)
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

func (f *form) section(c *control, field *model.Field, w scenarios.Written) {
	c.Kind = "section"
	for _, inner := range field.Fields {
		written := w.Get(inner.Key)
		if w.Single() && inner.Key == field.Short {
			written = w
		}
		child := f.control(inner, written, c.under(inner.Key))
		if inner.Rare && !child.Given {
			c.Rare = append(c.Rare, child)
		} else {
			c.Children = append(c.Children, child)
		}
	}
	// Like with like packs best: names and choices, then numbers, then the boxes.
	rank := func(c *control) int {
		return slices.Index([]string{"number", "dots", "checks", "section", "list"}, c.Kind)
	}
	for _, controls := range [][]*control{c.Children, c.Rare} {
		slices.SortStableFunc(controls, func(a, b *control) int { return rank(a) - rank(b) })
	}
}

func (f *form) list(c *control, field *model.Field, w scenarios.Written) {
	c.Kind = "list"
	if w.Single() {
		c.Problems = append(c.Problems, "This names the file "+w.Text()+". "+
			"Choose Open and pick that file to bring it in.")
		return
	}
	for i, item := range w.Items() {
		number := strconv.Itoa(i + 1)
		name := item.Get("name").Text()
		if field.Type != model.Group || name == "" {
			name = number
		}
		child := f.control(field.Item, item, c.item("#"+number, name))
		child.Label = name
		child.Removable = true
		c.Children = append(c.Children, child)
	}
}

// plainList is a list of words, as boxes to tick, or of texts, with commas between.
func (c *control) plainList(field *model.Field, w scenarios.Written) {
	var items []string
	for _, item := range w.Items() {
		items = append(items, scenarios.Choice(field.Item, item.Text()))
	}
	c.Kind = "texts"
	c.Value = strings.Join(items, ", ")
	if field.Item.Type != model.Word {
		return
	}
	if !w.Given() {
		items = strings.Split(field.Default, ",")
	}
	c.Kind = "checks"
	c.Keep = field.Default != ""
	for _, word := range field.Item.Choices() {
		c.Options = append(c.Options, option{word, model.Spaced(word), slices.Contains(items, word)})
	}
}

// dots is names with numbers, and a way to add another.
func (f *form) dots(c *control, field *model.Field, w scenarios.Written, suggested []string) {
	c.Kind = "dots"
	c.Usual = field.Usual
	var have []string
	for _, key := range w.Keys() {
		name := scenarios.Choice(field, key)
		child := f.control(field.Item, w.Get(key), c.item(key, name))
		child.Label = model.Capital(f.games.Words(key))
		child.Keep = true
		child.Removable = true
		c.Children = append(c.Children, child)
		have = append(have, model.Fold(name))
	}
	for _, name := range append(field.Choices(), suggested...) {
		if !slices.Contains(have, model.Fold(name)) {
			c.Options = append(c.Options, option{Value: name, Label: model.Capital(f.games.Words(name))})
		}
	}
}
