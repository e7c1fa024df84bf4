package scenarios

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/games"
	"github.com/teamodds/teamodds/model/mission"
)

// A reader fills the models' structs from a scenario's nodes.
type reader struct {
	scenario *Scenario
	problems Problems
	keys     keyLedger
	// stepGroup is the own group of the step being read, at stepPath.
	stepGroup *node
	stepPath  string
	// used holds the keys at the top of the scenario that some action reads.
	used map[string]bool
	// members is the scenario's group, once it has been listed.
	members []member
	// settings collects every input's value, unless it is nil.
	settings *[]Setting
	// overriding limits settings to the inputs that a step's group overrides.
	overriding *node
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
func (r *reader) section(n *node, fields []*Field, v reflect.Value, path string) {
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
func (r *reader) input(parent *node, f *Field, v reflect.Value, path string) {
	n, into, path := r.keys.claim(parent, f.Key), v.FieldByIndex(f.index), join(path, f.Key)
	switch {
	case f.Type == Group:
		r.group(n, f, into, v.FieldByName("Everyone"))
	case n.given():
		r.value(n, f, into, path)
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

func defaultNode(f *Field, at Position) *node {
	if f.Type != List {
		return newScalar(f.Default, at)
	}
	n := &node{shape: list, at: at}
	for word := range strings.SplitSeq(f.Default, ",") {
		n.items = append(n.items, newScalar(word, at))
	}
	return n
}

func (r *reader) value(n *node, f *Field, v reflect.Value, path string) {
	if v.Kind() == reflect.Pointer {
		if f.Type != Text && strings.EqualFold(n.text, "none") {
			r.record(path, f, "")
			return
		}
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	switch f.Type {
	case Custom, Group:
	case Action:
		r.action(n, v.Addr().Interface().(*model.Move), path)
	case Section:
		if n = r.mapping(n, f, path); n != nil {
			if v.Type() == reflect.TypeFor[mission.Step]() {
				r.stepGroup, r.stepPath = n.get("group"), path
			}
			r.section(n, f.Fields, v, path)
		}
	case List, Keyed:
		r.list(n, f, v, path)
	case Map:
		r.dots(n, f, v, path)
	default:
		r.scalar(n, f, v, path)
	}
}

// mapping returns the set of keys that n is or stands for, or nil after an error.
func (r *reader) mapping(n *node, f *Field, path string) *node {
	switch {
	case n.shape == mapping:
		return n
	case n.shape == blank:
		return &node{shape: mapping, at: n.at}
	case n.shape == scalar && f.Short != "":
		return n.under(f.Short)
	case n.shape == scalar && f.Library:
		tactic, err := r.scenario.library.tactic(n)
		r.add(err, path)
		return tactic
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

func (r *reader) list(n *node, f *Field, v reflect.Value, path string) {
	items := n.listed()
	if f.Type == Keyed {
		if n = r.mapping(n, &Field{}, path); n == nil {
			return
		}
		items = n.items
	}
	if len(items) > f.most {
		r.fail(n, path, "%s has %d entries; the limit is %d", lastKey(path), len(items), f.most)
		return
	}
	if len(items) == 0 && f.Required {
		r.fail(n, path, "%s is empty. %s", path, f.Help)
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		switch {
		case f.Type == Keyed:
			v.Index(i).FieldByName("Name").SetString(n.keys[i].text)
			r.value(item, f.Item, v.Index(i), join(path, n.keys[i].text))
		case f.Item.Type == Section:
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
func (r *reader) dots(n *node, f *Field, v reflect.Value, path string) {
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

// readUnused checks a key at the top of the scenario that none of its actions reads.
func (r *reader) readUnused(key string) {
	if r.used[key] || r.keys.claim(r.scenario.root, key) == nil {
		return
	}
	for _, game := range games.All {
		kind := game.Kinds[0]
		if inputs := Inputs(game, kind); slices.Contains(keysOf(inputs), key) {
			r.input(r.scenario.root, inputs[slices.Index(keysOf(inputs), key)], reflect.ValueOf(kind.New()).Elem(), "")
		}
	}
}

func (r *reader) action(n *node, move *model.Move, path string) {
	if n = r.mapping(n, &Field{Short: "type"}, path); n == nil {
		return
	}
	game, kind, known := games.Find(n.textOf("type"))
	if !known {
		// Without the type, nothing can be said of the other keys.
		r.keys.giveUp()
		if name := n.get("type"); name.given() {
			r.fail(name, path+".type", "there is no action %s%s", name.describe(), model.Suggest(name.text, games.Types()))
		} else {
			r.fail(n, path+".type", "the action needs a type, such as hunter.teamwork; teamodds list shows them all")
		}
		return
	}
	r.section(n, fieldsOf(reflect.TypeFor[model.Move]()), reflect.ValueOf(move).Elem(), path)
	move.Type, move.Action = kind.Type, kind.New()
	inputs := Inputs(game, kind)
	r.section(n, inputs[:len(inputs)-1], reflect.ValueOf(move.Action).Elem(), path)
	if r.stepGroup.given() && !slices.ContainsFunc(inputs, func(f *Field) bool { return f.Type == Group }) {
		r.fail(r.stepGroup, r.stepPath+".group", "%s is not played by a group", kind.Type)
	}
}
