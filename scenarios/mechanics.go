package scenarios

import (
	"reflect"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

const mechanicsKey = "mechanics"

// mechanicFile stands for one of a scenario's mechanics, where that is given as a file.
var mechanicFile = &model.Field{Key: "mechanic", Type: model.Section}

// Games returns the games that the scenario can use: its format's, and then one for each of its own mechanics.
func (s *Scenario) Games() model.Games {
	r := s.newReader()
	var file File
	r.mechanics(&file)
	return slices.Clone(r.games)
}

// mechanics reads the scenario's own mechanics, and adds them to the actions that it can use.
func (r *reader) mechanics(file *File) {
	n := r.scenario.root.Get(mechanicsKey)
	if !n.Given() {
		return
	}
	f := model.FindField(FileInputs(), mechanicsKey)
	// A definition is no input of any action, so what is written in it is never unused.
	read := r.excerpt(excerptKey{n, f, mechanicsKey}, func(part *reader) reflect.Value {
		return reflect.ValueOf(part.definitions(n, f))
	})
	reflect.ValueOf(&file.Mechanics).Elem().Set(read.value)
	r.games = read.games
}

// definitions reads what stands under the mechanics key, and adds a game for each mechanic.
func (r *reader) definitions(n *tree.Node, f *model.Field) []lang.Definition {
	var all []lang.Definition
	r.value(r.withMechanicsLoaded(n), f, reflect.ValueOf(&all).Elem(), mechanicsKey)
	isWellFormed := len(r.problems) == 0

	var sheet model.Sheet
	table := sheet.Table(model.Place{})
	r.games = slices.Clip(r.games)
	for i := range all {
		d := &all[i]
		if _, builtIn, taken := r.games.Find(d.Name); taken {
			r.fail(n.Keys[i], join(mechanicsKey, d.Name), "there is an action %s already; choose another name",
				builtIn.Type)
		}
		r.games = append(r.games, d.Game(table))
	}
	if !isWellFormed {
		r.keys.incomplete = true
		return all
	}
	for _, fault := range sheet.Faults {
		r.problems = append(r.problems, r.locate(fault))
	}
	return all
}

// withMechanicsLoaded returns what stands under the mechanics key, with each file in place of its name.
func (r *reader) withMechanicsLoaded(n *tree.Node) *tree.Node {
	if !n.Is(tree.Mapping) {
		return n
	}
	items := slices.Clone(n.Items)
	for i, item := range items {
		if !item.Is(tree.Scalar) {
			continue
		}
		loaded, problems := r.scenario.library.mechanic(item, n.Keys[i].Folded)
		r.failAll(problems, join(mechanicsKey, n.Keys[i].Text))
		if problems == nil {
			items[i] = loaded
		}
	}
	return n.WithItems(items)
}

// mechanic returns the definition in the file that n names.
// The file may also be a scenario with a mechanic of this name.
func (l *library) mechanic(n *tree.Node, name string) (*tree.Node, Problems) {
	root, problems := l.load(n, mechanicFile)
	if inScenario := root.Get(mechanicsKey).Get(name); inScenario.Is(tree.Mapping) {
		return inScenario, nil
	}
	if problems == nil && !root.Is(tree.Mapping) {
		return nil, problemAt(root.At, "a mechanic's file holds keys such as play and results, not %s", root.Describe())
	}
	return root, problems
}

// entryField reads an input that its struct keeps in a map, as a number.
func (r *reader) entryField(parent *tree.Node, f *model.Field, owner reflect.Value, parentPath string) {
	holder := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "Value", Type: f.GoType}})).Elem()
	plain := *f
	plain.InMap = false
	plain.Index = []int{0}
	r.field(parent, &plain, holder, parentPath)

	number := 0
	switch value := holder.Field(0); {
	case f.Type == model.Whole:
		number = int(value.Int())
	case value.Bool():
		number = 1
	}
	entries := owner.FieldByIndex(f.Index)
	if entries.IsNil() {
		entries.Set(reflect.MakeMap(entries.Type()))
	}
	entries.SetMapIndex(reflect.ValueOf(f.Key), reflect.ValueOf(number))
}
