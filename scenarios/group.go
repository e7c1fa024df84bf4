package scenarios

import (
	"reflect"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// group reads the members who take part in an action into v and, if the action
// has a place for them, the scenario's whole group into everyone.
func (r *reader) group(n *tree.Node, f *model.Field, v, everyone reflect.Value) {
	problemsBefore := len(r.problems)
	if r.members == nil && n.Given() {
		entries, problems := r.scenario.library.party(n)
		r.failAll(problems, "group")
		r.members = r.distinct(r.traced(expand(entries), "group"), "group")
	}
	stepHasGroup := r.step.group.Given()
	if stepHasGroup {
		r.step.picked = r.distinct(r.pickMembers(), r.step.groupPath())
	}
	// Even a step with its own group reads everyone, so that all their keys get checked.
	r.people(r.members, f, v, "group")
	if everyone.IsValid() {
		everyone.Set(v)
	}
	if stepHasGroup {
		r.people(r.step.picked, f, v, r.step.groupPath())
	}
	if v.Len() == 0 && len(r.problems) == problemsBefore {
		r.reportEmptyGroup(n, f)
	}
}

func (r *reader) reportEmptyGroup(n *tree.Node, f *model.Field) {
	const nobody = "the group has nobody in it"
	switch {
	case r.step.group.Given():
		r.forbid(r.step.group, r.step.groupPath(), nobody)
	case n.Given():
		r.forbid(n, "group", nobody)
	default:
		r.fail(r.scenario.root, "group", "group is missing. %s", f.Help)
	}
}

// distinct checks the size of a group and that its names differ. A group that is too large comes back empty.
func (r *reader) distinct(members []member, path string) []member {
	entryOf := map[string]*tree.Node{}
	size := 0
	for _, m := range members {
		name := model.Fold(m.name)
		if first, twice := entryOf[name]; twice {
			r.fail(m.entry, join(path, m.entryName)+".name",
				"two members are called %q; the first is %s", m.name, whereIs(first, m.entry))
		}
		entryOf[name] = m.entry
		if !m.absent {
			size++
		}
		if size > MaxMembers || len(entryOf) > maxListed {
			r.forbid(m.entry, path, "a group has at most %d members", MaxMembers)
			return []member{}
		}
	}
	return members
}

// whereIs says where an entry is written, to someone who is looking at another.
func whereIs(entry, from *tree.Node) string {
	if entry.At.Line > 0 && entry.At.File == from.At.File {
		return "on line " + strconv.Itoa(entry.At.Line)
	}
	return "from " + Position(entry.At).String()
}

// people reads members into the slice v. Those of one entry are read once.
func (r *reader) people(members []member, f *model.Field, v reflect.Value, path string) {
	v.Set(reflect.MakeSlice(v.Type(), 0, len(members)))
	for len(members) > 0 {
		count := 1
		for count < len(members) && members[count].entry == members[0].entry {
			count++
		}
		r.peopleOfEntry(members[:count], f, v, path)
		members = members[count:]
	}
}

// peopleOfEntry reads one entry of the group at path, and adds the members that it stands for to v, which has room.
func (r *reader) peopleOfEntry(alike []member, f *model.Field, v reflect.Value, path string) {
	first := alike[0]
	context := &memberContext{member: first, alike: alike, path: join(path, first.entryName), leftOut: first.absent}
	if path == "group" && r.step.group.Given() {
		context.leftOut = true
		context.readLater = r.step.picked
	}
	r.member = context
	entry := r.excerpt(excerptKey{first.entry, f.Item, context.path}, func(part *reader) reflect.Value {
		person := reflect.New(v.Type().Elem()).Elem()
		part.value(first.entry, f.Item, person, context.path)
		return person
	})
	for _, w := range entry.written {
		r.noteWritten(w.node, w.input, w.path, w.name)
	}
	r.member = nil
	if first.absent {
		return
	}
	fromStep := overriddenInputs(first.override, f.Item.Fields)
	for _, m := range alike {
		v.SetLen(v.Len() + 1)
		person := v.Index(v.Len() - 1)
		person.Set(entry.value)
		who := person.Addr().Interface().(interface{ Who() *model.Person }).Who()
		*who = model.Person{Name: m.name, Count: new(1), FromStep: fromStep}
	}
}

// overriddenInputs lists the inputs that a step's entry gives, as [model.Person.FromStep] has them.
func overriddenInputs(override *tree.Node, fields []*model.Field) []string {
	if !override.Is(tree.Mapping) {
		return nil
	}
	var paths []string
	for i, key := range override.Keys {
		f := model.FindField(fields, key.Folded)
		value := override.Items[i]
		if f == nil || !value.Given() {
			continue
		}
		paths = append(paths, f.Key)
		for _, inner := range value.Keys {
			name, _ := model.Spell(inner.Folded, f.Words)
			paths = append(paths, join(f.Key, name))
		}
	}
	return paths
}

// pickMembers returns the members of a step's own group, with its overrides. If the
// scenario has no group to pick from, the step's entries stand on their own.
func (r *reader) pickMembers() []member {
	picks := r.step.group.Listed()
	if len(r.members) == 0 {
		entries, problems := r.scenario.library.withCharacters(picks, r.scenario.library.folder)
		r.failAll(problems, r.step.groupPath())
		return r.traced(expand(entries), r.step.groupPath())
	}
	var picked []member
	for _, pick := range picks {
		for _, m := range r.membersNamedBy(pick) {
			picked = append(picked, m.pickedBy(pick, r.scenario.library))
		}
		if len(picked) > maxListed {
			break
		}
	}
	return picked
}

// membersNamedBy returns the scenario's members that one entry of a step's group asks for.
func (r *reader) membersNamedBy(pick *tree.Node) []member {
	name := nameOf(pick)
	var matches []member
	for _, m := range r.members {
		if m.answersTo(name) {
			matches = append(matches, m)
		}
	}
	if len(matches) == 0 {
		matches = numbered(r.members, name)
	}
	if len(matches) == 0 {
		suggestion := model.Suggest(name, namesOf(r.members))
		r.fail(pick, r.step.groupPath(), "nobody in the group is called %q%s", name, suggestion)
	}
	count, counted := countOf(pick)
	if !counted {
		return matches
	}
	if count > len(matches) {
		r.forbid(pick, r.step.groupPath(), "the group has only %d called %s", len(matches), name)
		return matches
	}
	return matches[:max(count, 0)]
}
