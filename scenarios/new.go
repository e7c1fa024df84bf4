package scenarios

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// ForAction is [New] for a scenario of one action, with no modifier.
func ForAction(action model.Action) (*Scenario, error) {
	return New(File{Action: &model.Move{Action: action}})
}

// New is [Format.New] for the built-in games.
func New(file File) (*Scenario, error) { return BuiltIn().New(file) }

// New returns the scenario for some Go values. It writes them as a file and reads
// that, so they get a file's defaults, checks and answers. A field with its zero
// value is left out. A move's Type may be too.
func (f *Format) New(file File) (*Scenario, error) {
	e := &encoder{games: f.games, top: &node{shape: mapping}}
	root := e.section(FileInputs(), reflect.ValueOf(file))
	if e.err != nil {
		return nil, e.err
	}
	root = e.withTop(root)
	text, err := dump(root)
	if err != nil {
		return nil, err
	}
	return f.Parse("scenario", []byte(text), "")
}

// An encoder turns Go values into what a file would hold.
type encoder struct {
	games model.Games
	// top collects the inputs that stand at the top of the scenario, but for groups.
	top *node
	// groups holds each action's group, or nil for one that has none.
	groups []*node
	err    error
}

func plainKey(text string) *node { return newKey(text, Position{}) }

func (e *encoder) section(fields []*model.Field, v reflect.Value) *node {
	n := &node{shape: mapping}
	for _, f := range fields {
		value := v.FieldByIndex(f.Index)
		switch {
		case value.IsZero():
		case f.Type == model.Group:
			e.groups[len(e.groups)-1] = e.value(f, value)
		case f.Top:
			e.share(f.Key, e.value(f, value))
		default:
			n = n.with(plainKey(f.Key), e.value(f, value))
		}
	}
	return n
}

// share adds one action's inputs under a key at the top, which other actions may give too.
func (e *encoder) share(key string, value *node) {
	known := e.top.get(key)
	if known != nil {
		for i, inner := range value.keys {
			if first := known.get(inner.folded); first != nil && first.String() != value.items[i].String() {
				e.err = fmt.Errorf("the steps disagree on %s.%s, and a scenario has only one", key, inner.text)
			}
		}
		value = known.overlaid(value)
	}
	e.top = e.top.with(plainKey(key), value)
}

// withTop adds the shared inputs. If the steps' groups differ, each keeps its own.
func (e *encoder) withTop(root *node) *node {
	groups := slices.DeleteFunc(slices.Clone(e.groups), func(g *node) bool { return g == nil })
	differ := slices.ContainsFunc(groups, func(g *node) bool { return g.String() != groups[0].String() })
	if differ {
		steps := root.get("steps").listed()
		groups = e.groups
		for i, step := range steps {
			if step.get("action").given() {
				steps[i] = step.with(plainKey("group"), groups[0])
				groups = groups[1:]
			}
		}
	} else if len(groups) > 0 {
		e.top = e.top.with(plainKey("group"), groups[0])
	}
	return e.top.overlaid(root)
}

func (e *encoder) value(f *model.Field, v reflect.Value) *node {
	v = reflect.Indirect(v)
	switch f.Type {
	case model.Typed:
		return e.move(v.Interface().(model.Move))
	case model.Section:
		return e.section(f.Fields, v)
	case model.List, model.Group:
		n := &node{shape: list}
		for _, item := range v.Seq2() {
			n.items = append(n.items, e.value(f.Item, item))
		}
		return n
	case model.Keyed:
		n := &node{shape: mapping}
		for _, item := range v.Seq2() {
			n.keys = append(n.keys, plainKey(item.FieldByName("Name").String()))
			n.items = append(n.items, e.value(f.Item, item))
		}
		return n
	case model.Map:
		n := &node{shape: mapping}
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			n.keys = append(n.keys, plainKey(key.String()))
			n.items = append(n.items, e.value(f.Item, v.MapIndex(key)))
		}
		return n
	}
	return newScalar(fmt.Sprint(v.Interface()), Position{})
}

func (e *encoder) move(move model.Move) *node {
	e.groups = append(e.groups, nil)
	kind, known := e.kindOf(move)
	if !known {
		e.err = fmt.Errorf("none of the games has an action %q of the type %T", move.Type, move.Action)
		return &node{}
	}
	move.Type = kind.Type
	common := e.section(model.FieldsOf(reflect.TypeFor[model.Move]()), reflect.ValueOf(move))
	return common.overlaid(e.section(kind.Fields(), reflect.ValueOf(move.Action).Elem()))
}

// kindOf finds the first kind with the move's Go type, and its Type if it gives one.
func (e *encoder) kindOf(move model.Move) (model.Kind, bool) {
	action := reflect.ValueOf(move.Action)
	if !action.IsValid() || action.Kind() != reflect.Pointer || action.IsNil() {
		return model.Kind{}, false
	}
	for _, game := range e.games {
		for _, kind := range game.Kinds {
			if reflect.TypeOf(kind.New()) == action.Type() && (move.Type == "" || move.Type == kind.Type) {
				return kind, true
			}
		}
	}
	return model.Kind{}, false
}
