package scenarios

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// list reads a List.
func (r *reader) list(n *tree.Node, f *model.Field, v reflect.Value, path string) {
	items := n.Listed()
	if !r.makeSlice(n, f, v, path, len(items)) {
		return
	}
	for i, item := range items {
		switch {
		case f.Item.Type != model.Section:
			r.scalar(item, f.Item, v.Index(i), path)
		case v.Type().Elem() == stepType:
			r.value(item, f.Item, v.Index(i), join(path, nameOrPlace(item, i)))
		default:
			r.value(item, f.Item, v.Index(i), join(path, strconv.Itoa(i+1)))
		}
	}
}

// nameOrPlace is how a path names the step or the member at index i.
func nameOrPlace(item *tree.Node, i int) string {
	if name := item.TextOf("name"); name != "" {
		return name
	}
	return strconv.Itoa(i + 1)
}

// keyed reads a Keyed into a slice of structs, each with its key as its Name.
func (r *reader) keyed(n *tree.Node, f *model.Field, v reflect.Value, path string) {
	n = r.mapping(n, &model.Field{}, path)
	if n == nil || !r.makeSlice(n, f, v, path, len(n.Items)) {
		return
	}
	for i, key := range n.Keys {
		v.Index(i).FieldByName("Name").SetString(key.Text)
		r.value(n.Items[i], f.Item, v.Index(i), join(path, key.Text))
	}
}

// makeSlice gives v room for the items of n. It returns false if they are too many.
func (r *reader) makeSlice(n *tree.Node, f *model.Field, v reflect.Value, path string, length int) bool {
	if length > f.Most {
		r.fail(n, path, "%s has %d entries; the limit is %d", lastKey(path), length, f.Most)
		return false
	}
	if length == 0 && f.Required {
		r.fail(n, path, "%s is empty. %s", path, f.Help)
	}
	v.Set(reflect.MakeSlice(v.Type(), length, length))
	return true
}

// numbersByName reads a Map, such as a member's traits.
func (r *reader) numbersByName(n *tree.Node, f *model.Field, v reflect.Value, path string) {
	n = r.mapping(n, f, path)
	if n == nil {
		return
	}
	r.keys.allowWords(n, path, f)
	numbers := map[string]int{}
	keyOf := map[string]*tree.Node{}
	for i, key := range n.Keys {
		name, known := model.Spell(key.Folded, f.Words)
		if known || len(f.Words) == 0 {
			r.keys.claim(n, key.Folded)
		}
		if first := keyOf[name]; first != nil && !key.Overrides {
			r.fail(key, path, "%s is the same as %s, on line %d", key.Describe(), first.Describe(), first.At.Line)
		}
		keyOf[name] = key
		allowed := known || f.Open
		switch {
		case allowed && n.Items[i].Given():
			numbers[name] = r.mapEntry(n.Items[i], f, path, name)
		case strings.Contains(key.Text, ":"):
			r.fail(key, path, "%s needs a space after its colon", key.Describe())
		case allowed:
			r.fail(key, join(path, name), "%s needs a number", key.Describe())
		}
	}
	if len(numbers) > 0 {
		r.noteUnlisted(path, f, keyOf)
		v.Set(reflect.ValueOf(numbers).Convert(v.Type()))
	}
}

// mapEntry reads the number under one name of the Map f.
func (r *reader) mapEntry(n *tree.Node, f *model.Field, path, name string) int {
	var number int
	r.scalar(n, f.Item, reflect.ValueOf(&number).Elem(), join(path, name))
	if !isLeaf(f) {
		r.noteWritten(n, f, path, name)
	}
	return number
}
