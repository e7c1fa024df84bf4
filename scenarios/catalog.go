package scenarios

import (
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
	order := append(games.Types(), "")
	slices.SortStableFunc(entries, func(a, b Entry) int { return slices.Index(order, a.Type) - slices.Index(order, b.Type) })
	return entries
})

// TacticRoles lists the roles of a built-in Tactic.
func TacticRoles(name string) []string {
	tactic, _ := (&library{}).tactic(newScalar(name, Position{})) // an unknown one has none
	return Written{tactic.get("roles")}.Keys()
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
func Describe(fields []*Field) []Description {
	var all []Description
	for _, f := range fields {
		d := Description{Path: f.Key, Values: f.values(), Default: strings.ReplaceAll(f.Default, ",", ", "), Help: f.Help}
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

func (f *Field) values() string {
	switch f.Type {
	case Whole:
		return model.Number(f.Min) + " to " + model.Number(f.Max)
	case Probability:
		return "0 to 1, or a percentage"
	case Flag:
		return "yes or no"
	case Word:
		return model.List(f.Choices(), "or")
	case Text:
		return "text"
	case Map:
		return "names, each " + f.Item.values()
	case List, Group:
		if f.Item.Type == Section {
			return "a list"
		}
		return "a list of " + f.Item.values()
	case Keyed:
		return "names, each with its definition"
	case Custom:
		return "as described"
	case Section, Action:
	}
	return "keys"
}
