package scenarios

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// An Entry describes a built-in example.
type Entry struct {
	Name, Title string
	// Type is its action's, or empty for a mission.
	Type string
	// Mechanic is set if the action is one that the example defines, and so is no game's.
	Mechanic bool
}

// Catalog lists the examples in the order of their actions, then the missions, and then the mechanics.
var Catalog = sync.OnceValue(func() []Entry {
	var entries []Entry
	for _, name := range Examples() {
		data, _ := Example(name)
		root, _ := parse(name, data) // a test reads every example
		action := root.Get("action")
		entries = append(entries, Entry{
			Name:     name,
			Title:    root.TextOf("title"),
			Type:     cmp.Or(action.TextOf("type"), root.TextOf("action")),
			Mechanic: root.Get(mechanicsKey).Given(),
		})
	}
	order := append(BuiltIn().games.Types(), "")
	place := func(e Entry) int {
		if e.Mechanic {
			return len(order)
		}
		return slices.Index(order, e.Type)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return place(a) - place(b) })
	return entries
})

// Sharable lists the sections that may be given as a file.
func (f *Format) Sharable() []*model.Field {
	byKey := func(a, b *model.Field) int { return strings.Compare(a.Key, b.Key) }
	return slices.SortedFunc(maps.Values(f.sharable), byKey)
}

// Libraries lists those that may be given by name too.
func (f *Format) Libraries() []*model.Field {
	return slices.DeleteFunc(f.Sharable(), func(input *model.Field) bool { return input.Library == "" })
}

// LibraryParts says what a built-in definition has under each of its keyed inputs,
// for example "roles: keep_in_sight, herd".
func LibraryParts(f *model.Field, name string) string {
	entry, _ := (&library{}).entry(tree.NewScalar(name, tree.Position{}), f) // an unknown one has no parts
	var parts []string
	for _, input := range f.Fields {
		if input.Type == model.Keyed {
			names := Written{entry.Get(input.Key)}.Keys()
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
