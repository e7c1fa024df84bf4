package scenarios

import (
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A memberContext is the entry of a group that is being read.
type memberContext struct {
	member
	// like lists the members that it stands for.
	like []member
	path string
	// leftOut is set if they take no part, but for those in readLater, whom the step's own group picks.
	leftOut   bool
	readLater []member
	// fields is what the step's game declares for a member.
	fields []*model.Field
}

// overridden lists the inputs that a step's entry gives, as [model.Person.FromStep] has them.
func (m *memberContext) overridden() []string {
	if !m.override.is(mapping) {
		return nil
	}
	var paths []string
	for i, key := range m.override.keys {
		f := model.FindField(m.fields, key.folded)
		value := m.override.items[i]
		if f == nil || !value.given() {
			continue
		}
		paths = append(paths, f.Key)
		for _, entry := range value.keys {
			name, _ := model.Spell(entry.folded, f.Words)
			paths = append(paths, join(f.Key, name))
		}
	}
	return paths
}

// writtenAt returns where one of the member's inputs is written: at path, or in
// the scenario's own entry if the step only inherits it.
func (m *memberContext) writtenAt(key, entry, path string) string {
	own := m.override.get(key)
	if entry != "" {
		own = own.get(entry)
	}
	if m.override == nil || own.given() {
		return path
	}
	return "group." + m.origin + "." + key
}

// readings returns a step's view of one input, for each member that the entry stands for.
func (m *memberContext) readings(step int, key string) []reading {
	var all []reading
	for _, like := range m.like {
		if !slices.ContainsFunc(m.readLater, func(picked member) bool { return picked.name == like.name }) {
			all = append(all, reading{step: step, path: "group." + like.name + "." + key, leftOut: m.leftOut})
		}
	}
	return all
}
