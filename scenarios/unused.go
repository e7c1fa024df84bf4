package scenarios

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// A usage finds the inputs that are written and do nothing. It learns from the
// reader what is written, and from the built sheet what the actions made of it.
type usage struct {
	// written is in the order that inputs were first read.
	written []*writtenInput
	byPath  map[string]*writtenInput
	// files lists the files that they are written in.
	files []string
}

// A writtenInput is one value, or list of values, in a scenario.
type writtenInput struct {
	path  string
	field *model.Field
	// mapPath is the path of the Map that it is an entry of, if any.
	mapPath  string
	readings []reading
}

// A reading is one step's view of a written input.
type reading struct {
	step int
	// path is the name by which the step's action knows the input.
	path string
	// leftOut is set for a member whom the step's own group leaves out.
	leftOut bool
	// member is the path of the member whose input it is, if any.
	member string
}

// mark returns what the step said of the input.
func (r reading) mark(sheet *model.Sheet) model.Mark {
	mark := sheet.Mark(r.step, r.path)
	// A name may hold dots, so that "group.J" only seems to hold "group.J.R.".
	if len(mark.Path) < len(r.member) {
		return sheet.Mark(r.step, "group")
	}
	return mark
}

// isLeaf reports whether an input is used or unused as a whole.
func isLeaf(f *model.Field) bool {
	switch f.Type {
	case model.Whole, model.Probability, model.Flag, model.Word, model.Text:
		return true
	case model.Map:
		return f.Trait
	case model.List:
		return f.Item.Type != model.Section || answersForItems(f)
	}
	return false
}

// answersForItems reports whether a list of sections is itself named when it is unused.
// A required input is never named, so an item with nothing else in it would go unnoticed.
// Items that hold an action need no such help, since every action is played.
func answersForItems(list *model.Field) bool {
	fields := list.Item.Fields
	hasRequired := slices.ContainsFunc(fields, func(f *model.Field) bool { return f.Required })
	hasAction := slices.ContainsFunc(fields, func(f *model.Field) bool { return f.Type == model.Typed })
	return hasRequired && !hasAction
}

// noteWritten records an input that the scenario gives at path. For an entry of a Map,
// path is the Map's, and name the entry's. A built-in definition
// is not the user's to answer for, and neither is a character file.
func (r *reader) noteWritten(n *tree.Node, f *model.Field, path, name string) {
	if r.deferred != nil {
		*r.deferred = append(*r.deferred, writtenValue{node: n, input: f, path: path, name: name})
	}
	if r.usage == nil || strings.HasPrefix(n.At.File, builtInPrefix) {
		return
	}
	if r.member != nil && r.member.file != "" && r.member.file == n.At.File {
		return
	}
	if !slices.Contains(r.usage.files, n.At.File) {
		r.usage.files = append(r.usage.files, n.At.File)
	}
	if f.Required {
		return
	}
	if m := r.member; m != nil {
		key := strings.TrimPrefix(path, m.path+".")
		r.usage.add(m.writtenAt(key, name, path), name, f, m.readings(r.step.number, key))
		return
	}
	inStep := reading{step: r.step.number, path: strings.TrimPrefix(path, r.step.path+".")}
	r.usage.add(path, name, f, []reading{inStep})
}

// add records more readings of the input at path or, if name is given, of that entry of the Map there.
func (u *usage) add(path, name string, f *model.Field, readings []reading) {
	mapPath := ""
	if name != "" {
		mapPath = path
		path = join(path, name)
		for i := range readings {
			readings[i].path = join(readings[i].path, name)
		}
	}
	if u.byPath == nil {
		u.byPath = map[string]*writtenInput{}
	}
	input := u.byPath[path]
	if input == nil {
		input = &writtenInput{path: path, field: f, mapPath: mapPath}
		u.byPath[path] = input
		u.written = append(u.written, input)
	}
	input.readings = append(input.readings, readings...)
}

// unused lists all that the scenario and its files set, and that did nothing to the sheet.
func (r *reader) unused(sheet *model.Sheet) []model.Unused {
	all := r.usage.unused(sheet)
	for _, key := range r.scenario.format.topKeys {
		if r.scenario.Has(key) && !r.topKeysRead[key] {
			all = append(all, model.Unused{Path: key})
		}
	}
	for _, file := range r.usage.files {
		all = append(all, r.unreadKeys(r.scenario.library.whole(file))...)
	}
	return append(all, r.scenario.replaced...)
}

// unreadKeys lists what a file sets besides the keys that the scenario takes from it. It leaves out
// what holds an anchor, and a title, an action and the like: any scenario may serve as a party file.
func (r *reader) unreadKeys(file *tree.Node) []model.Unused {
	if file == nil {
		return nil
	}
	var unread []model.Unused
	for i, key := range file.Keys {
		value := file.Items[i]
		expected := key.Folded == schemaKey || model.FindField(FileInputs(), key.Folded) != nil
		if expected || !value.Given() || value.HasAnchor() || r.keys.claimedInside(value) {
			continue
		}
		why := fmt.Sprintf("the scenario does not take its %s from %s", key.Folded, filepath.Base(file.At.File))
		unread = append(unread, model.Unused{Path: key.Folded, Why: why})
	}
	return unread
}

// unused lists the written inputs that no step used. A Map none of whose entries is used is named once.
func (u *usage) unused(sheet *model.Sheet) []model.Unused {
	reasons := map[*writtenInput]string{}
	partlyUsed := map[string]bool{}
	for _, input := range u.written {
		if why, unused := input.isUnused(sheet); unused {
			reasons[input] = why
		} else {
			partlyUsed[input.mapPath] = true
		}
	}
	var all []model.Unused
	named := map[string]bool{}
	for _, input := range u.written {
		why, unused := reasons[input]
		if !unused {
			continue
		}
		path := input.path
		if input.mapPath != "" && !partlyUsed[input.mapPath] {
			path = input.mapPath
		}
		if !named[path] {
			named[path] = true
			all = append(all, model.Unused{Path: path, Why: why, Partly: input.isPartlyUsed(sheet)})
		}
	}
	return all
}

// isUnused reports whether the input is to be named as unused, and why.
func (w *writtenInput) isUnused(sheet *model.Sheet) (why string, unused bool) {
	if len(w.readings) == 0 {
		return "every step gives its own", !w.field.Trait
	}
	used := false
	// inPlay is set if it belongs to someone or something that takes part in a step.
	inPlay := false
	// setAside is set if an action says of this very input that it comes to nothing.
	setAside := false
	for _, r := range w.readings {
		mark := r.mark(sheet)
		switch mark.Heed {
		case model.Displaced, model.Overruled:
			return mark.Why, true
		case model.Used:
			used = true
		case model.Idle:
			why = cmp.Or(why, mark.Why)
			inPlay = true
			setAside = setAside || mark.Path == r.path
		case model.Ignored:
			inPlay = inPlay || !r.leftOut
		case model.SittingOut:
		}
	}
	if w.field.Trait && !setAside {
		return "", false
	}
	return why, inPlay && !used
}

// isPartlyUsed reports whether an input that is named as unused still bears on the answer in some other way.
func (w *writtenInput) isPartlyUsed(sheet *model.Sheet) bool {
	return slices.ContainsFunc(w.readings, func(r reading) bool {
		mark := r.mark(sheet)
		return mark.Used && mark.Heed != model.Overruled
	})
}
