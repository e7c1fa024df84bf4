package scenarios

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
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
	e := &encoder{games: f.games, top: tree.NewMapping(nowhere)}
	root := e.section(FileInputs(), reflect.ValueOf(file))
	if e.err != nil {
		return nil, e.err
	}
	text, err := e.withTop(root).YAML()
	if err != nil {
		return nil, err
	}
	return f.Parse("scenario", []byte(text), "")
}

// An encoder turns Go values into what a file would hold.
type encoder struct {
	games model.Games
	// top collects the inputs that stand at the top of the scenario, but for groups.
	top *tree.Node
	// groups holds each action's group, or nil for one that has none.
	groups []*tree.Node
	err    error
}

// nowhere is the position of what is not read from a file.
var nowhere tree.Position

func plainKey(text string) *tree.Node { return tree.NewKey(text, nowhere) }

func (e *encoder) section(fields []*model.Field, v reflect.Value) *tree.Node {
	n := tree.NewMapping(nowhere)
	for _, f := range fields {
		value := v.FieldByIndex(f.Index)
		switch {
		case value.IsZero(): // it is left out
		case f.Type == model.Group:
			e.groups[len(e.groups)-1] = e.value(f, value)
		case f.Top:
			e.share(f.Key, e.value(f, value))
		default:
			n = n.With(plainKey(f.Key), e.value(f, value))
		}
	}
	return n
}

// share adds one action's inputs under a key at the top, which other actions may give too.
func (e *encoder) share(key string, value *tree.Node) {
	known := e.top.Get(key)
	if known != nil {
		for i, inner := range value.Keys {
			first := known.Get(inner.Folded)
			if first != nil && first.String() != value.Items[i].String() {
				e.err = fmt.Errorf("the steps disagree on %s.%s, and a scenario has only one", key, inner.Text)
			}
		}
		value = known.Overlaid(value)
	}
	e.top = e.top.With(plainKey(key), value)
}

// withTop adds the shared inputs. If the steps' groups differ, each keeps its own.
func (e *encoder) withTop(root *tree.Node) *tree.Node {
	groups := slices.DeleteFunc(slices.Clone(e.groups), func(g *tree.Node) bool { return g == nil })
	differ := slices.ContainsFunc(groups, func(g *tree.Node) bool { return g.String() != groups[0].String() })
	if differ {
		giveGroups(root.Get("steps").Listed(), e.groups)
	} else if len(groups) > 0 {
		e.top = e.top.With(plainKey("group"), groups[0])
	}
	return e.top.Overlaid(root)
}

// giveGroups gives each step that has an action the next of the groups.
func giveGroups(steps, groups []*tree.Node) {
	for i, step := range steps {
		if step.Get("action").Given() {
			steps[i] = step.With(plainKey("group"), groups[0])
			groups = groups[1:]
		}
	}
}

func (e *encoder) value(f *model.Field, v reflect.Value) *tree.Node {
	v = reflect.Indirect(v)
	switch f.Type {
	case model.Typed:
		return e.move(v.Interface().(model.Move))
	case model.Section:
		return e.section(f.Fields, v)
	case model.List, model.Group:
		n := tree.NewList(nil, nowhere)
		for _, item := range v.Seq2() {
			n.Items = append(n.Items, e.value(f.Item, item))
		}
		return n
	case model.Keyed:
		n := tree.NewMapping(nowhere)
		for _, item := range v.Seq2() {
			n.Add(plainKey(item.FieldByName("Name").String()), e.value(f.Item, item))
		}
		return n
	case model.Map:
		n := tree.NewMapping(nowhere)
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			n.Add(plainKey(key.String()), e.value(f.Item, v.MapIndex(key)))
		}
		return n
	}
	return tree.NewScalar(fmt.Sprint(v.Interface()), nowhere)
}

func (e *encoder) move(move model.Move) *tree.Node {
	e.groups = append(e.groups, nil)
	kind, known := e.kindOf(move)
	if !known {
		e.err = fmt.Errorf("none of the games has an action %q of the type %T", move.Type, move.Action)
		return &tree.Node{}
	}
	move.Type = kind.Type
	common := e.section(moveInputs(), reflect.ValueOf(move))
	return common.Overlaid(e.section(kind.Fields(), reflect.ValueOf(move.Action).Elem()))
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
