package scenarios

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/games"
)

// An Entry describes a built-in example.
type Entry struct {
	Name, Title string
	// Type is its action's, or empty for a mission.
	Type string
}

// Catalog lists the examples in the order of their actions, and then the missions.
var Catalog = sync.OnceValue(func() []Entry {
	var entries []Entry
	for _, name := range Examples() {
		data, _ := Example(name)
		if root, err := parse(name, data); err == nil { // a test reads every example
			entries = append(entries, Entry{name, root.textOf("title"), root.get("action").textOf("type")})
		}
	}
	order := append(games.All().Types(), "")
	slices.SortStableFunc(entries, func(a, b Entry) int { return slices.Index(order, a.Type) - slices.Index(order, b.Type) })
	return entries
})

// Libraries lists the inputs that may be given by name, or as a file.
func (f *Format) Libraries() []*model.Field {
	byKey := func(a, b *model.Field) int { return strings.Compare(a.Key, b.Key) }
	return slices.SortedFunc(maps.Values(f.libraries), byKey)
}

// LibraryParts says what a built-in definition has under each of its keyed inputs,
// like "roles: keep_in_sight, herd".
func LibraryParts(f *model.Field, name string) string {
	entry, _ := (&library{}).entry(newScalar(name, Position{}), f) // an unknown one has no parts
	var parts []string
	for _, input := range f.Fields {
		if input.Type == model.Keyed {
			names := Written{entry.get(input.Key)}.Keys()
			parts = append(parts, input.Key+": "+strings.Join(names, ", "))
		}
	}
	return strings.Join(parts, "; ")
}

// Unchecked returns an example without its expect block, which would not outlive a change.
func Unchecked(name string) (string, bool) {
	data, ok := Example(name)
	text, _, _ := strings.Cut(string(data), "\nexpect:")
	return strings.TrimSpace(text) + "\n", ok
}

// Starter returns an example to edit, with a reminder of what else a file can hold.
func Starter(name string) ([]byte, bool) {
	text, ok := Unchecked(name)
	return []byte(text + `
# "teamodds list ACTION" shows every input of an action. A file can also have:
#   sweep:  {action.modifier: -2..2}   to vary any input
#   expect: {RESULT: 50%..80%}         for teamodds check
`), ok
}

// A Description is one input, in words for a manual.
type Description struct {
	Path, Values, Default, Help string
}

// Summary gives the values and the default on one line.
func (d Description) Summary() string {
	switch d.Default {
	case "":
		return d.Values
	case "required":
		return d.Values + "; required"
	}
	return d.Values + "; default " + d.Default
}

// Describe lists inputs, and those under them.
func Describe(fields []*model.Field) []Description {
	var all []Description
	for _, f := range fields {
		d := Description{Path: f.Key, Values: values(f), Default: strings.ReplaceAll(f.Default, ",", ", "), Help: f.Help}
		if f.Required {
			d.Default = "required"
		}
		inner, under := f.Fields, f.Key+"."
		if f.Item != nil && f.Item.Short == "" {
			inner, under = f.Item.Fields, under+"*."
		}
		all = append(all, d)
		for _, d := range Describe(inner) {
			d.Path = under + d.Path
			all = append(all, d)
		}
	}
	return all
}

func values(f *model.Field) string {
	switch f.Type {
	case model.Whole:
		return model.Number(f.Min) + " to " + model.Number(f.Max)
	case model.Probability:
		return "0 to 1, or a percentage"
	case model.Flag:
		return "yes or no"
	case model.Word:
		return model.JoinWords(f.Choices(), "or")
	case model.Text:
		return "text"
	case model.Map:
		return "names, each " + values(f.Item)
	case model.List, model.Group:
		if f.Item.Type == model.Section {
			return "a list"
		}
		return "a list of " + values(f.Item)
	case model.Keyed:
		return "names, each with its definition"
	case model.Custom:
		return "as described"
	case model.Section, model.Typed:
	}
	return "keys"
}
