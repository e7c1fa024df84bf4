package scenarios

import (
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// MaxMembers is the largest group.
const MaxMembers = 50

// maxListed bounds a group's members together with those whom a count of 0 leaves out.
const maxListed = 2 * MaxMembers

// A member is one person of a group. One entry of the group may stand for several.
type member struct {
	// name is the person's own, like "Helper 2".
	name string
	// entry is what is written, with any override laid over it.
	entry *tree.Node
	// entryName is the name as it is written, like "Helper".
	entryName string
	// absent marks an entry with a count of 0.
	absent bool
	// file is the character file that the entry was read from, if any.
	file string

	// For a member whom a step's own group picks, override is the step's entry, and
	// origin is the name of the scenario's entry that it picks from.
	override *tree.Node
	origin   string
}

// expand lists the people that a group's entries stand for. An entry whose
// count is not valid stands for one, and reading it will say why.
func expand(entries []*tree.Node) []member {
	// A group far past its limit is refused anyway, so it is not counted out in full.
	const enough = 2 * maxListed
	members := make([]member, 0, len(entries))
	for i, entry := range entries {
		name := nameOrPlace(entry, i)
		count, counted := countOf(entry)
		if !counted || count <= 1 || count > MaxMembers {
			members = append(members, member{name: name, entry: entry, entryName: name, absent: counted && count == 0})
			continue
		}
		for k := 1; k <= count && len(members) <= enough; k++ {
			members = append(members, member{name: name + " " + strconv.Itoa(k), entry: entry, entryName: name})
		}
	}
	return members
}

// countOf returns an entry's count, if it has one that is a whole number.
func countOf(entry *tree.Node) (int, bool) {
	text := entry.TextOf("count")
	if text == "" {
		return 0, false
	}
	count, err := ParseWhole(text)
	return count, err == nil
}

// nameOf returns the name of a member or a step. A step's group may give just the name.
func nameOf(item *tree.Node) string {
	if item.Is(tree.Scalar) {
		return item.Text
	}
	return item.TextOf("name")
}

func (m member) answersTo(name string) bool {
	return model.SameName(m.name, name) || model.SameName(m.entryName, name)
}

// numbered returns the members called like "Helper 1" and "Helper 2". A step that asks for
// "Helper" still means them once an edit to one of them has given each an entry.
func numbered(members []member, name string) []member {
	var found []member
	for _, m := range members {
		if model.SameName(m.name, name+" "+strconv.Itoa(len(found)+1)) {
			found = append(found, m)
		}
	}
	return found
}

// An overlayKey is a member's entry, and the signature of a step's entry that is laid over it.
// Each plan of a search makes the same edits to most steps, and so has equal entries in new nodes.
type overlayKey struct {
	entry *tree.Node
	pick  string
}

// pickedBy returns the member as an entry of a step's own group has them.
func (m member) pickedBy(pick *tree.Node, l *library) member {
	m.origin = m.entryName
	m.entryName = nameOf(pick)
	m.override = pick
	if m.entry.Is(tree.Mapping) {
		m.entry = l.overlays.get(overlayKey{m.entry, pick.Signature()}, func() (*tree.Node, bool) {
			return m.entry.Overlaid(pick).MovedTo(pick.At), true
		})
	}
	return m
}

func namesOf(members []member) []string {
	names := make([]string, len(members))
	for i, m := range members {
		names[i] = m.name
	}
	return names
}

// groupEntries returns the entries of the scenario's own group, or none if they
// cannot be loaded. Building the scenario says why.
func (s *Scenario) groupEntries() []*tree.Node {
	entries, _ := s.library.party(s.root.Get("group"))
	return entries
}

// present lists the people that some entries stand for, without those who are absent.
func present(entries []*tree.Node) []member {
	return slices.DeleteFunc(expand(entries), func(m member) bool { return m.absent })
}

// Members lists the names in the scenario's group, with each entry counted out.
func (s *Scenario) Members() ([]string, error) {
	entries, problems := s.library.party(s.root.Get("group"))
	return namesOf(present(entries)), problems.asError()
}
