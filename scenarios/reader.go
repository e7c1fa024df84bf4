package scenarios

import (
	"reflect"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/mission"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// A reader fills the models' structs from a scenario's nodes, as their declarations
// say. It goes on after a problem, so that it finds them all.
//
// Most of its methods take the same four things: the node n that is written, its
// declaration f, the Go value v to fill, and the path that names it in messages.
type reader struct {
	scenario *Scenario
	// games holds the format's games and, once they are read, the scenario's own mechanics.
	games    model.Games
	problems Problems
	keys     keyLedger
	// step and member are those being read, if any.
	step   stepContext
	member *memberContext
	// partyGame is the game whose party is read, if there is no action to tell.
	partyGame model.Game
	// members is the scenario's group, once it has been listed.
	members []member
	// topKeysRead holds the keys at the top of the scenario that some action reads.
	topKeysRead map[string]bool
	// usage collects the inputs that are written, unless it is nil.
	usage *usage
	// deferred collects them in its place while an [excerpt] is read.
	deferred *[]writtenValue
	// settings collects every input's value, unless it is nil.
	settings *[]Setting
	// review collects what a form shows, unless it is nil.
	review *Review
}

// A stepContext is a step of a mission. The zero one is no step.
type stepContext struct {
	// number counts from 1.
	number int
	path   string
	// group is the step's own, if it has one.
	group *tree.Node
	// picked holds the members of that group.
	picked []member
}

func (s stepContext) groupPath() string { return s.path + ".group" }

var stepType = reflect.TypeFor[mission.Step]()

// schemaKey is where a file tells an editor its JSON Schema.
const schemaKey = "$schema"

func (s *Scenario) newReader() *reader {
	return &reader{scenario: s, games: s.format.games, topKeysRead: map[string]bool{}}
}

// fail reports a value that is not well formed.
func (r *reader) fail(n *tree.Node, path, format string, args ...any) {
	if len(r.problems) < maxCollected {
		r.problems = append(r.problems, newProblem(n.At, path, format, args...))
	}
}

// unknown reports an input that the scenario does not have.
func (r *reader) unknown(n *tree.Node, path, format string, args ...any) {
	p := newProblem(n.At, path, format, args...)
	p.Unknown = true
	r.problems = append(r.problems, p)
}

// forbid reports a value that is well formed but out of bounds.
func (r *reader) forbid(n *tree.Node, path, format string, args ...any) {
	p := newProblem(n.At, path, format, args...)
	p.Forbidden = true
	r.problems = append(r.problems, p)
}

// missing reports a required input that its parent does not have.
func (r *reader) missing(parent *tree.Node, f *model.Field, path string) {
	p := newProblem(parent.At, path, "%s is missing. %s", path, f.Help)
	p.missing = true
	p.Needed = true
	r.problems = append(r.problems, p)
}

// failAll reports the problems of the file that the input at path names.
func (r *reader) failAll(problems Problems, path string) {
	for _, p := range problems {
		p.Path = path
		r.problems = append(r.problems, p)
	}
}

// file reads the whole scenario.
func (r *reader) file() *File {
	s := r.scenario
	file := &File{}
	r.mechanics(file)
	r.section(s.root, FileInputs(), reflect.ValueOf(file).Elem(), "")
	hasSteps := len(s.root.Get("steps").Listed()) > 0
	switch {
	case s.Has("action") && hasSteps:
		r.unknown(s.root.Get("steps"), "steps", "a scenario has an action or steps, not both")
	case file.Action == nil && !hasSteps:
		// A key that is a slip for one of them is reported as that.
		if !slices.ContainsFunc(s.Written().Keys(), isSlipForAction) {
			r.fail(s.root, "action", "the scenario needs an action, or steps")
		}
		r.keys.incomplete = true
	}
	r.keys.claim(s.root, schemaKey)
	r.spareTopKeys()
	r.reportUnknownKeys()
	return file
}

func isSlipForAction(key string) bool {
	keys := []string{"action", "steps"}
	_, isNear := model.Nearest(key, keys)
	return isNear && !slices.Contains(keys, model.Fold(key))
}

// spareTopKeys checks the keys at the top of the scenario that none of its actions
// reads. Most may be kept there for another day.
func (r *reader) spareTopKeys() {
	// Such a key is named as unused as a whole, so what is under it is not collected.
	collected := r.usage
	r.usage = nil
	for _, f := range r.scenario.format.topInputs {
		n := r.keys.claim(r.scenario.root, f.Key)
		if r.topKeysRead[f.Key] || !n.Given() || f.Type == model.Group {
			continue
		}
		if f.Only == "" {
			r.value(n, f, reflect.New(f.GoType).Elem(), f.Key)
		} else if !r.keys.incomplete {
			r.unknown(n, f.Key, "this scenario's game has no %s", f.Only)
		}
	}
	r.usage = collected
}

// section reads the fields of the struct v from the mapping n.
func (r *reader) section(n *tree.Node, fields []*model.Field, v reflect.Value, path string) {
	r.keys.allowFields(n, path, fields)
	for _, f := range fields {
		if f.Top {
			r.topKeysRead[f.Key] = true
			r.field(r.scenario.root, f, v, "")
		} else {
			r.field(n, f, v, path)
		}
	}
}

// field reads one field of the struct owner from the mapping parent, or gives it its default.
func (r *reader) field(parent *tree.Node, f *model.Field, owner reflect.Value, parentPath string) {
	if f.InMap {
		r.entryField(parent, f, owner, parentPath)
		return
	}
	n := r.keys.claim(parent, f.Key)
	v := owner.FieldByIndex(f.Index)
	path := join(parentPath, f.Key)
	if f.Also != "" {
		n = r.eitherSpelling(parent, f, path)
	}
	for _, key := range f.Replaces {
		if other := parent.Get(key); n.Given() && other.Given() {
			r.fail(other, join(parentPath, key),
				"%s takes the place of %s; write that into it, or leave one out", f.Key, key)
		}
	}
	switch {
	case path == mechanicsKey: // which is read before all else
	case f.Type == model.Group:
		r.group(n, f, v, owner.FieldByName("Everyone"))
	case n.Given():
		r.value(n, f, v, path)
		writtenAsNone := v.Kind() == reflect.Pointer && v.IsNil()
		if isLeaf(f) && !writtenAsNone {
			r.noteWritten(n, f, path, "")
		}
	case f.Required:
		r.missing(parent, f, path)
	case f.Default != "":
		r.value(defaultNode(f, parent.At), f, v, path)
	case v.Kind() == reflect.Struct:
		// Its own fields may have defaults.
		r.value(tree.NewMapping(parent.At), f, v, path)
	default:
		r.noteSetting(path, f, "")
	}
}

// eitherSpelling returns the value of an input that has two spellings. An edit or a step may add the
// one to an entry that has the other, and then the later holds.
func (r *reader) eitherSpelling(parent *tree.Node, f *model.Field, path string) *tree.Node {
	usual := r.keys.claim(parent, f.Key)
	other := r.keys.claim(parent, f.Also)
	if !other.Given() {
		return usual
	}
	if !usual.Given() {
		return other
	}
	inStep := r.member != nil && r.member.override != nil
	if usual.At.File == other.At.File && !inStep {
		r.fail(other, path, "%s is the same as %s, on line %d", f.Also, f.Key, usual.At.Line)
	}
	if parent.Index(f.Also) > parent.Index(f.Key) {
		return other
	}
	return usual
}

func defaultNode(f *model.Field, at tree.Position) *tree.Node {
	if f.Type == model.List {
		return listOfTexts(strings.Split(f.Default, ","), at)
	}
	return tree.NewScalar(f.Default, at)
}

func listOfTexts(texts []string, at tree.Position) *tree.Node {
	items := make([]*tree.Node, len(texts))
	for i, text := range texts {
		items[i] = tree.NewScalar(text, at)
	}
	return tree.NewList(items, at)
}

// value reads an input of any type.
func (r *reader) value(n *tree.Node, f *model.Field, v reflect.Value, path string) {
	if v.Kind() == reflect.Pointer {
		optional := f.Default == "" && !f.Required
		if optional && f.Type != model.Text && strings.EqualFold(n.Text, "none") {
			r.noteSetting(path, f, "")
			return
		}
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	switch f.Type {
	case model.Custom, model.Group: // each has a reader of its own
	case model.Typed:
		r.action(n, v.Addr().Interface().(*model.Move), path)
	case model.Section:
		r.nestedSection(n, f, v, path)
	case model.List:
		r.list(n, f, v, path)
	case model.Keyed:
		r.keyed(n, f, v, path)
	case model.Map:
		r.numbersByName(n, f, v, path)
	default:
		r.scalar(n, f, v, path)
	}
}

func (r *reader) nestedSection(n *tree.Node, f *model.Field, v reflect.Value, path string) {
	n = r.mapping(n, f, path)
	if n == nil {
		return
	}
	if v.Type() == stepType {
		r.step = stepContext{number: r.step.number + 1, path: path, group: n.Get("group")}
	}
	r.section(n, f.Fields, v, path)
	r.noteDerived(v, path)
}

// mapping returns the set of keys that n is or stands for, or nil after a problem.
func (r *reader) mapping(n *tree.Node, f *model.Field, path string) *tree.Node {
	switch {
	case n.Is(tree.Mapping):
		return n
	case n.Is(tree.Blank):
		return tree.NewMapping(n.At)
	case isReference(n, f):
		entry, problems := r.scenario.library.entry(n, f)
		r.failAll(problems, path)
		return entry
	case n.Is(tree.Scalar) && f.Short != "":
		return n.Under(f.Short)
	case f.File:
		r.fail(n, path, "%s takes keys, each with a value, or a file like %[1]s.yaml, not %s", f.Key, n.Describe())
		return nil
	case n.Is(tree.Scalar) && model.FindField(f.Fields, "name") != nil:
		r.fail(n, path, "each of these takes keys and values, like {name: %s}", n.Text)
		return nil
	}
	r.fail(n, path, "%s takes keys, each with a value, not %s", lastKey(path), n.Describe())
	return nil
}

// action reads an action's type, and then the inputs that this type declares.
func (r *reader) action(n *tree.Node, move *model.Move, path string) {
	n = r.mapping(n, &model.Field{Short: "type"}, path)
	if n == nil {
		return
	}
	_, kind, known := r.games.Find(n.TextOf("type"))
	if !known {
		r.unknownAction(n, path+".type")
		return
	}
	r.section(n, moveInputs(), reflect.ValueOf(move).Elem(), path)
	move.Type = kind.Type
	move.Action = kind.New()
	move.Checked = true
	inputs := kind.Fields()
	r.section(n, inputs, reflect.ValueOf(move.Action).Elem(), path)
	isGroup := func(f *model.Field) bool { return f.Type == model.Group }
	if r.step.group.Given() && !slices.ContainsFunc(inputs, isGroup) {
		r.fail(r.step.group, r.step.groupPath(), "%s is not played by a group", kind.Type)
	}
}

func (r *reader) unknownAction(action *tree.Node, path string) {
	// Without the type, nothing can be said of the other keys.
	r.keys.incomplete = true
	types := r.games.Types()
	if name := action.Get("type"); name.Given() {
		r.fail(name, path, "there is no action %s%s", name.Describe(), model.Suggest(name.Text, types))
		return
	}
	example := ""
	if len(types) > 0 {
		example = ", such as " + types[0]
	}
	problem := newProblem(action.At, path, "the action needs a type%s", example)
	problem.command = "; teamodds list shows them all"
	r.problems = append(r.problems, problem)
}
