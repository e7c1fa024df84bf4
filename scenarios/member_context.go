package scenarios

import "slices"

// A memberContext is the entry of a group that is being read.
type memberContext struct {
	// member is the first of alike, who are all that the entry stands for.
	member
	alike []member
	path  string
	// leftOut is set if they take no part in the step, as this entry has them.
	leftOut bool
	// readLater holds those whom the step's own group picks. They are read again, with its overrides.
	readLater []member
}

// writtenAt returns where one of the member's inputs is written: at path, or in the
// scenario's own entry if the step only inherits it. For an entry of a Map, name is its key.
func (m *memberContext) writtenAt(key, name, path string) string {
	own := m.override.Get(key)
	if name != "" {
		own = own.Get(name)
	}
	if m.override == nil || own.Given() {
		return path
	}
	return "group." + m.origin + "." + key
}

// readings returns a step's view of one input, for each member that the entry stands for.
func (m *memberContext) readings(step int, key string) []reading {
	var all []reading
	for _, one := range m.alike {
		isPicked := slices.ContainsFunc(m.readLater, func(picked member) bool { return picked.name == one.name })
		if one.absent || !isPicked {
			entry := "group." + one.name
			all = append(all, reading{step: step, path: entry + "." + key, leftOut: m.leftOut, member: entry})
		}
	}
	return all
}
