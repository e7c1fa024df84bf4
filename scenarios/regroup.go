package scenarios

import (
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// Without returns the scenario with some members left out. It lowers the counts of
// their entries, so their sheets stay in the file and a step may still name them.
func (s *Scenario) Without(members ...string) (*Scenario, error) {
	var edits []Edit
	for i, entry := range s.groupEntries() {
		if gone := countAmong(members, entry); gone > 0 {
			edits = append(edits, putCount(i, entrySize(entry)-gone))
		}
	}
	return s.With(edits...)
}

// WithCopies returns the scenario with a copy of a member for each time that they are
// named. A copy has no role, has yet to roll, and takes part in the same steps as that member.
func (s *Scenario) WithCopies(members ...string) (*Scenario, error) {
	stepsPick := slices.ContainsFunc(s.root.Get("steps").Listed(), func(step *tree.Node) bool {
		return step.Get("group").Given()
	})
	taken := namesOf(expand(s.groupEntries()))
	var edits []Edit
	for i, entry := range s.groupEntries() {
		copies := countAmong(members, entry)
		switch {
		case copies == 0:
		case entrySize(entry) > 1 && !entry.Get("role").Given() && !entry.Get("rolled").Given() && !stepsPick:
			edits = append(edits, putCount(i, entrySize(entry)+copies))
		default:
			name := nameForCopies(nameOf(entry), taken)
			taken = append(taken, name)
			edits = append(edits, s.addCopies(entry, name, copies)...)
		}
	}
	return s.With(edits...)
}

// addCopies returns the edits that add an entry like another, to the group and to each step that picks that one.
func (s *Scenario) addCopies(entry *tree.Node, name string, count int) []Edit {
	added := renamed(entry, name)
	if count > 1 {
		added = added.WithText("count", strconv.Itoa(count))
	}
	edits := []Edit{Written{added}.Copy("group", model.NewItem)}
	originals := expand([]*tree.Node{entry})
	picksEntry := func(pick *tree.Node) bool {
		return slices.ContainsFunc(originals, func(m member) bool { return m.answersTo(nameOf(pick)) })
	}
	for i, step := range s.root.Get("steps").Listed() {
		picks := step.Get("group").Listed()
		if at := slices.IndexFunc(picks, picksEntry); at >= 0 {
			edits = append(edits, Written{renamed(picks[at], name)}.Copy("steps", placeKey(i), "group", model.NewItem))
		}
	}
	return edits
}

// renamed returns an entry for one member with another name, no role and no roll on the table.
func renamed(entry *tree.Node, name string) *tree.Node {
	if entry.Is(tree.Scalar) {
		return tree.NewScalar(name, entry.At)
	}
	return entry.WithText("name", name).Without("role").Without("rolled").Without("count")
}

// nameForCopies returns a name that starts none of those that are taken, so that it may be given a count.
func nameForCopies(original string, taken []string) string {
	name := "Extra " + original
	clashes := func(other string) bool { return strings.HasPrefix(model.Fold(other), model.Fold(name)) }
	for slices.ContainsFunc(taken, clashes) {
		name = "Extra " + name
	}
	return name
}

// countAmong counts the names that are of an entry's members.
func countAmong(names []string, entry *tree.Node) int {
	own := namesOf(present([]*tree.Node{entry}))
	count := 0
	for _, name := range names {
		if slices.Contains(own, name) {
			count++
		}
	}
	return count
}

func entrySize(entry *tree.Node) int { return len(present([]*tree.Node{entry})) }

func putCount(entry, count int) Edit {
	return Put(strconv.Itoa(count), "group", placeKey(entry), "count")
}

// placeKey is the part of a path for the item of a list at an index.
func placeKey(index int) string { return "#" + strconv.Itoa(index+1) }
