package scenarios

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/mission"
)

// A reader fills the models' structs from a scenario's nodes.
type reader struct {
	scenario *Scenario
	problems Problems
	keys     keyLedger
	// step and member are those being read, if any.
	step   stepContext
	member *memberContext
	// usage collects the inputs that are written, unless it is nil.
	usage *usage
	// used holds the keys at the top of the scenario that some action reads.
	used map[string]bool
	// members is the scenario's group, once it has been listed.
	members []member
	// settings collects every input's value, unless it is nil.
	settings *[]Setting
}

// A stepContext is a step of a mission. The zero one is no step.
type stepContext struct {
	// number counts from 1.
	number int
	path   string
	// group is the step's own, if it has one.
	group *node
	// picked holds the members of that group.
	picked []member
}

func (r *reader) fail(n *node, path, format string, args ...any) {
	if len(r.problems) < 10*maxShown {
		r.problems = append(r.problems, Problem{Position: n.at, Path: path, Message: fmt.Sprintf(format, args...)})
	}
}

// unknown is fail for an input that the scenario does not have.
func (r *reader) unknown(n *node, path, format string, args ...any) {
	r.problems = append(r.problems, Problem{Position: n.at, Path: path, Message: fmt.Sprintf(format, args...), Unknown: true})
}

// forbid is fail for a value that is well formed but out of bounds.
func (r *reader) forbid(n *node, path, format string, args ...any) {
	r.problems = append(r.problems, Problem{Position: n.at, Path: path, Message: fmt.Sprintf(format, args...), Forbidden: true})
}

func join(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}

func lastKey(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// section reads the fields of the struct v from the mapping n.
func (r *reader) section(n *node, fields []*model.Field, v reflect.Value, path string) {
	r.keys.expect(n, path, fields)
	for _, f := range fields {
		if f.Top {
			r.used[f.Key] = true
			r.input(r.scenario.root, f, v, "")
		} else {
			r.input(n, f, v, path)
		}
	}
}

// input reads one field of the struct v.
func (r *reader) input(parent *node, f *model.Field, v reflect.Value, path string) {
	n, into, path := r.keys.claim(parent, f.Key), v.FieldByIndex(f.Index), join(path, f.Key)
	switch {
	case f.Type == model.Group:
		r.group(n, f, into, v.FieldByName("Everyone"))
	case n.given():
		r.value(n, f, into, path)
		if isLeaf(f) && !(into.Kind() == reflect.Pointer && into.IsNil()) {
			r.noteWritten(n, f, path, "")
		}
	case f.Required:
		r.problems = append(r.problems, Problem{Position: parent.at, Path: path, Message: path + " is missing. " + f.Help, missing: true})
	case f.Default != "":
		r.value(defaultNode(f, parent.at), f, into, path)
	case into.Kind() == reflect.Struct:
		r.value(&node{shape: mapping, at: parent.at}, f, into, path)
	default:
		r.record(path, f, "")
	}
}

// isLeaf reports whether an input is used or unused as a whole.
func isLeaf(f *model.Field) bool {
	switch f.Type {
	case model.List:
		// A step's adjustments stand or fall together, with the modifier.
		return f.Item.Type != model.Section || f.Key == "adjust"
	case model.Map:
		return f.Trait
	}
	return f.Type <= model.Text
}

func defaultNode(f *model.Field, at Position) *node {
	if f.Type != model.List {
		return newScalar(f.Default, at)
	}
	n := &node{shape: list, at: at}
	for word := range strings.SplitSeq(f.Default, ",") {
		n.items = append(n.items, newScalar(word, at))
	}
	return n
}

func (r *reader) value(n *node, f *model.Field, v reflect.Value, path string) {
	if v.Kind() == reflect.Pointer {
		if f.Type != model.Text && f.Default == "" && !f.Required && strings.EqualFold(n.text, "none") {
			r.record(path, f, "")
			return
		}
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	switch f.Type {
	case model.Custom, model.Group:
	case model.Typed:
		r.action(n, v.Addr().Interface().(*model.Move), path)
	case model.Section:
		if n = r.mapping(n, f, path); n != nil {
			if v.Type() == reflect.TypeFor[mission.Step]() {
				r.step = stepContext{number: r.step.number + 1, path: path, group: n.get("group")}
			}
			r.section(n, f.Fields, v, path)
		}
	case model.List, model.Keyed:
		r.list(n, f, v, path)
	case model.Map:
		r.dots(n, f, v, path)
	default:
		r.scalar(n, f, v, path)
	}
}

// mapping returns the set of keys that n is or stands for, or nil after an error.
func (r *reader) mapping(n *node, f *model.Field, path string) *node {
	switch {
	case n.shape == mapping:
		return n
	case n.shape == blank:
		return &node{shape: mapping, at: n.at}
	case n.shape == scalar && f.Short != "":
		return n.under(f.Short)
	case n.shape == scalar && f.Library != "":
		entry, err := r.scenario.library.entry(n, f)
		r.add(err, path)
		return entry
	}
	r.fail(n, path, "%s takes keys, each with a value, not %s", lastKey(path), n.describe())
	return nil
}

func (r *reader) add(problems Problems, path string) {
	for _, p := range problems {
		p.Path = path
		r.problems = append(r.problems, p)
	}
}

func (r *reader) list(n *node, f *model.Field, v reflect.Value, path string) {
	items := n.listed()
	if f.Type == model.Keyed {
		if n = r.mapping(n, &model.Field{}, path); n == nil {
			return
		}
		items = n.items
	}
	if len(items) > f.Most {
		r.fail(n, path, "%s has %d entries; the limit is %d", lastKey(path), len(items), f.Most)
		return
	}
	if len(items) == 0 && f.Required {
		r.fail(n, path, "%s is empty. %s", path, f.Help)
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		switch {
		case f.Type == model.Keyed:
			v.Index(i).FieldByName("Name").SetString(n.keys[i].text)
			r.value(item, f.Item, v.Index(i), join(path, n.keys[i].text))
		case f.Item.Type == model.Section:
			r.value(item, f.Item, v.Index(i), join(path, itemName(item, i, f.Key == "steps")))
		default:
			r.scalar(item, f.Item, v.Index(i), path)
		}
	}
}

// itemName is how a path names an item of a list.
func itemName(item *node, i int, byName bool) string {
	if name := item.textOf("name"); byName && name != "" {
		return name
	}
	return strconv.Itoa(i + 1)
}

// dots reads names with whole numbers, such as traits.
func (r *reader) dots(n *node, f *model.Field, v reflect.Value, path string) {
	if n = r.mapping(n, f, path); n == nil {
		return
	}
	r.keys.expectWords(n, path, f)
	dots, written := map[string]int{}, map[string]*node{}
	for i, key := range n.keys {
		name, known := model.Spell(key.folded, f.Words)
		if known || len(f.Words) == 0 {
			r.keys.claim(n, key.folded)
		}
		if first := written[name]; first != nil && !key.overrides {
			r.fail(key, path, "%s is the same as %s, on line %d", key.describe(), first.describe(), first.at.Line)
		}
		if written[name] = key; (known || f.Open) && n.items[i].given() {
			var rating int
			r.scalar(n.items[i], f.Item, reflect.ValueOf(&rating).Elem(), join(path, name))
			dots[name] = rating
			if !f.Trait {
				r.noteWritten(n.items[i], f, path, name)
			}
		} else if strings.Contains(key.text, ":") {
			r.fail(key, path, "%s needs a space after its colon", key.describe())
		} else if known || f.Open {
			r.fail(key, join(path, name), "%s needs a number", key.describe())
		}
	}
	if r.settings != nil && f.Unlisted != "" && len(dots) > 0 {
		for _, name := range slices.DeleteFunc(f.Choices(), func(name string) bool { return written[name] != nil }) {
			r.note(Setting{Path: join(path, name), Field: f.Item, Value: f.Unlisted, Unlisted: true})
		}
	}
	if len(dots) > 0 {
		v.Set(reflect.ValueOf(dots).Convert(v.Type()))
	}
}

// readSpare checks the keys at the top of the scenario that none of its
// actions reads. Most may be there for another day.
func (r *reader) readSpare() {
	root := r.scenario.root
	// Such a key is named as a whole.
	defer func(u *usage) { r.usage = u }(r.usage)
	r.usage = nil
	for _, f := range r.scenario.format.topInputs {
		n := r.keys.claim(root, f.Key)
		if r.used[f.Key] || !n.given() || f.Type == model.Group {
			continue
		}
		if f.Only == "" {
			r.value(n, f, reflect.New(f.GoType).Elem(), f.Key)
		} else if !r.keys.gaveUp {
			r.unknown(n, f.Key, "this scenario's game has no %s", f.Only)
		}
	}
}

func (r *reader) action(n *node, move *model.Move, path string) {
	if n = r.mapping(n, &model.Field{Short: "type"}, path); n == nil {
		return
	}
	_, kind, known := r.scenario.format.games.Find(n.textOf("type"))
	if !known {
		// Without the type, nothing can be said of the other keys.
		r.keys.giveUp()
		if name := n.get("type"); name.given() {
			r.fail(name, path+".type", "there is no action %s%s", name.describe(), model.Suggest(name.text, r.scenario.format.games.Types()))
		} else {
			r.fail(n, path+".type", "the action needs a type, such as hunter.teamwork; teamodds list shows them all")
		}
		return
	}
	r.section(n, model.FieldsOf(reflect.TypeFor[model.Move]()), reflect.ValueOf(move).Elem(), path)
	move.Type = kind.Type
	move.Action = kind.New()
	move.Checked = true
	inputs := kind.Fields()
	r.section(n, inputs, reflect.ValueOf(move.Action).Elem(), path)
	if r.step.group.given() && !slices.ContainsFunc(inputs, func(f *model.Field) bool { return f.Type == model.Group }) {
		r.fail(r.step.group, r.step.path+".group", "%s is not played by a group", kind.Type)
	}
}
