package scenarios

import (
	"cmp"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A usage finds the inputs that are written and do nothing. It learns from the
// reader what is written, and from the built sheet what the actions made of it.
type usage struct {
	// written is in the order that inputs were first read.
	written []*writtenInput
	byPath  map[string]*writtenInput
}

// A writtenInput is one value, or list of values, in a scenario.
type writtenInput struct {
	path  string
	field *model.Field
	// within is the path of the Map that it is an entry of, if any.
	within   string
	readings []reading
}

// A reading is one step's view of a written input.
type reading struct {
	step int
	// path is the name by which the step's action knows the input.
	path string
	// leftOut is set for a member whom the step's own group leaves out.
	leftOut bool
}

func (u *usage) input(path string, f *model.Field) *writtenInput {
	if u.byPath == nil {
		u.byPath = map[string]*writtenInput{}
	}
	if u.byPath[path] == nil {
		u.byPath[path] = &writtenInput{path: path, field: f}
		u.written = append(u.written, u.byPath[path])
	}
	return u.byPath[path]
}

// noteWritten records an input that the scenario gives at path. For an entry of a
// Map, path is the Map's. A built-in definition is not the user's to answer for.
func (r *reader) noteWritten(n *node, f *model.Field, path, entry string) {
	if r.usage == nil || f.Required || strings.HasPrefix(n.at.File, builtInPrefix) {
		return
	}
	readings := []reading{{step: r.step.number, path: strings.TrimPrefix(path, r.step.path+".")}}
	if m := r.member; m != nil {
		key := strings.TrimPrefix(path, m.path+".")
		path = m.writtenAt(key, entry, path)
		readings = m.readings(r.step.number, key)
	}
	within := ""
	if entry != "" {
		within = path
		path = join(path, entry)
		for i := range readings {
			readings[i].path = join(readings[i].path, entry)
		}
	}
	input := r.usage.input(path, f)
	input.within = within
	input.readings = append(input.readings, readings...)
}

// unused lists the written inputs that no step used. A Map none of whose entries is used is named once.
func (u *usage) unused(sheet *model.Sheet) []model.Unused {
	reasons := map[*writtenInput]string{}
	partlyUsed := map[string]bool{}
	for _, input := range u.written {
		if why, unused := input.isUnused(sheet); unused {
			reasons[input] = why
		} else {
			partlyUsed[input.within] = true
		}
	}
	var all []model.Unused
	for _, input := range u.written {
		why, unused := reasons[input]
		path := input.path
		if input.within != "" && !partlyUsed[input.within] {
			path = input.within
		}
		if unused && (len(all) == 0 || all[len(all)-1].Path != path) {
			all = append(all, model.Unused{Path: path, Why: why})
		}
	}
	return all
}

func (w *writtenInput) isUnused(sheet *model.Sheet) (why string, unused bool) {
	if len(w.readings) == 0 {
		return "every step gives its own", !w.field.Trait
	}
	var used, mattered, setAside bool
	for _, r := range w.readings {
		switch mark := sheet.Mark(r.step, r.path); mark.Heed {
		case model.Overruled:
			return mark.Why, true
		case model.Used:
			used = true
		case model.Idle:
			why = cmp.Or(why, mark.Why)
			mattered = true
			setAside = setAside || !mark.Inherited
		case model.Ignored:
			mattered = mattered || !r.leftOut
		case model.SittingOut:
		}
	}
	// A trait is named only if an action says that it lost to something.
	return why, !used && mattered && (!w.field.Trait || setAside)
}
