package scenarios

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
)

// MaxMembers is the largest group.
const MaxMembers = 50

// A member is one person of a group, of whom an entry may stand for several.
type member struct {
	name string
	// entry is the name as written, and node the entry.
	entry string
	node  *node
	// absent marks an entry with a count of 0.
	absent bool
	// override is the step's own entry, if there is one.
	override *node
	// origin is the name of the scenario's entry that the step picks from.
	origin string
}

// expand lists the people that a group's entries stand for. An entry whose
// count is not valid stands for one, and reading it will say why.
func expand(entries []*node) []member {
	var members []member
	for i, entry := range entries {
		name := itemName(entry, i, true)
		count, err := ParseWhole(entry.textOf("count"))
		if err != nil || count <= 1 || count > MaxMembers {
			members = append(members, member{name: name, entry: name, node: entry, absent: err == nil && count == 0})
			continue
		}
		for k := 1; k <= count && len(members) <= 4*MaxMembers; k++ {
			members = append(members, member{name: name + " " + strconv.Itoa(k), entry: name, node: entry})
		}
	}
	return members
}

func (m member) answersTo(name string) bool {
	folded := model.Fold(name)
	return model.Fold(m.name) == folded || model.Fold(m.entry) == folded
}

// group reads the members who take part in an action into v and, if the action
// has a place for them, the scenario's whole group into everyone.
func (r *reader) group(n *node, f *model.Field, v, everyone reflect.Value) {
	problems := len(r.problems)
	if r.members == nil && n.given() {
		entries, err := r.scenario.library.party(n)
		r.add(err, "group")
		r.members = r.distinct(expand(entries), "group")
	}
	if r.step.group.given() {
		r.step.picked = r.distinct(r.picked(r.step.path+".group"), r.step.path+".group")
	}
	// Even a step with its own group reads everyone, so that all their keys get checked.
	r.people(r.members, f, v, "group")
	if everyone.IsValid() {
		everyone.Set(v)
	}
	at, path := r.scenario.root, "group"
	if n.given() {
		at = n
	}
	if r.step.group.given() {
		at, path = r.step.group, r.step.path+".group"
		r.people(r.step.picked, f, v, path)
	}
	switch {
	case v.Len() > 0 || len(r.problems) > problems:
	case at == r.scenario.root:
		r.fail(at, path, "group is missing. %s", f.Help)
	default:
		r.forbid(at, path, "the group has nobody in it")
	}
}

// distinct checks the size of a group and that its names differ.
func (r *reader) distinct(members []member, path string) []member {
	seen, present := map[string]member{}, 0
	for _, m := range members {
		if first, twice := seen[model.Fold(m.name)]; twice {
			r.fail(m.node, join(path, m.entry)+".name", "two members are called %q; the first is on line %d", m.name, first.node.at.Line)
		}
		if seen[model.Fold(m.name)] = m; !m.absent {
			present++
		}
		if present > MaxMembers || len(seen) > 2*MaxMembers {
			r.forbid(m.node, path, "a group has at most %d members", MaxMembers)
			return []member{}
		}
	}
	return members
}

// people reads members into the slice v. Those of one entry are read once.
func (r *reader) people(members []member, f *model.Field, v reflect.Value, path string) {
	v.Set(reflect.MakeSlice(v.Type(), 0, len(members)))
	for len(members) > 0 {
		count := 1
		for count < len(members) && members[count].node == members[0].node {
			count++
		}
		entry := &memberContext{member: members[0], like: members[:count], path: join(path, members[0].entry)}
		entry.fields = f.Item.Fields
		entry.leftOut = entry.absent
		if path == "group" && r.step.group.given() {
			entry.leftOut = true
			entry.readLater = r.step.picked
		}
		person := reflect.New(v.Type().Elem())
		r.member = entry
		r.value(entry.node, f.Item, person.Elem(), entry.path)
		r.member = nil
		fromStep := entry.overridden()
		for _, m := range entry.like {
			who := person.Interface().(interface{ Who() *model.Person }).Who()
			*who = model.Person{Name: m.name, Count: new(1), FromStep: fromStep}
			if !m.absent {
				v.Set(reflect.Append(v, person.Elem()))
			}
		}
		members = members[count:]
	}
}

// picked returns the members of a step's own group, with its overrides.
func (r *reader) picked(path string) []member {
	if len(r.members) == 0 {
		return expand(r.step.group.listed())
	}
	var picked []member
	for _, pick := range r.step.group.listed() {
		name := nameOf(pick)
		matches := slices.DeleteFunc(slices.Clone(r.members), func(m member) bool { return !m.answersTo(name) })
		if len(matches) == 0 {
			var names []string
			for _, m := range r.members {
				names = append(names, m.name)
			}
			r.fail(pick, path, "nobody in the group is called %q%s", name, model.Suggest(name, names))
		}
		if count, err := ParseWhole(pick.textOf("count")); err == nil && count > len(matches) {
			r.forbid(pick, path, "the group has only %d called %s", len(matches), name)
		} else if err == nil {
			matches = matches[:max(count, 0)]
		}
		for _, m := range matches {
			m.origin = m.entry
			m.entry = name
			m.override = pick
			if m.node.is(mapping) {
				m.node = m.node.overlaid(pick)
				m.node = &node{shape: mapping, keys: m.node.keys, items: m.node.items, at: pick.at}
			}
			picked = append(picked, m)
		}
		if len(picked) > 2*MaxMembers {
			break
		}
	}
	return picked
}

// everyone returns the members of the scenario's own group.
func (s *Scenario) everyone() ([]member, error) {
	entries, problems := s.library.party(s.root.get("group"))
	return slices.DeleteFunc(expand(entries), func(m member) bool { return m.absent }), problems.tidy()
}

// Members lists the names in the scenario's group, with each entry counted out.
func (s *Scenario) Members() ([]string, error) {
	members, err := s.everyone()
	names := make([]string, len(members))
	for i, m := range members {
		names[i] = m.name
	}
	return names, err
}

// MoreLike returns the edits that add an entry for count members like one that the group has.
func (s *Scenario) MoreLike(member, name string, count int) []Edit {
	members, _ := s.everyone() // building the scenario reports any problem
	for _, m := range members {
		if m.name == member {
			entry := m.node.with(newKey("name", m.node.at), newScalar(name, m.node.at)).with(newKey("role", m.node.at), nil)
			return []Edit{Written{entry}.Copy("group", "#+"), Put(strconv.Itoa(count), "group", name, "count")}
		}
	}
	return nil
}
