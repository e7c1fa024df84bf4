package lang

import (
	"cmp"
	"slices"
)

// A name is a plain word, or one of a member's.
type name struct {
	member *Member
	word   string
}

func (n name) String() string {
	if n.member == nil {
		return n.word
	}
	return n.member.Name + "'s " + n.word
}

// compare orders names, so that compiling comes out the same every time.
func (n name) compare(other name) int {
	return cmp.Or(cmp.Compare(n.word, other.word), n.member.number()-other.member.number())
}

// A binding is what a name holds. It is unsure if in some trials the name has not been set.
type binding struct {
	value
	unsure bool
}

// names holds the names that are set at some point of a text. Each branch copies and compares
// them, and a large group has hundreds. So they are a slice, in which each name has a fixed place.
type names struct {
	// places is shared by all of a text's sets.
	places map[name]int
	// slots has nil for a name that is not set, and count is how many are.
	slots []*slot
	count int
}

type slot struct {
	name    name
	binding binding
}

func newNames() names { return names{places: map[name]int{}} }

func (set names) clone() names {
	set.slots = slices.Clone(set.slots)
	return set
}

func (set names) at(place int) *slot {
	if place >= len(set.slots) {
		return nil
	}
	return set.slots[place]
}

func (set names) get(key name) (b binding, isSet bool) {
	if place, ok := set.places[key]; ok && set.at(place) != nil {
		return set.slots[place].binding, true
	}
	return binding{}, false
}

// valueOf returns the value of a name, which is the zero one if it is not set.
func (set names) valueOf(key name) value {
	b, _ := set.get(key)
	return b.value
}

// isSure reports whether a name has been set in every trial.
func (set names) isSure(key name) bool {
	b, isSet := set.get(key)
	return isSet && !b.unsure
}

func (set *names) put(key name, b binding) {
	place, ok := set.places[key]
	if !ok {
		place = len(set.places)
		set.places[key] = place
	}
	for len(set.slots) <= place {
		set.slots = append(set.slots, nil)
	}
	if set.slots[place] == nil {
		set.count++
	}
	set.slots[place] = &slot{key, b}
}

func (set *names) forget(key name) {
	if _, isSet := set.get(key); isSet {
		set.slots[set.places[key]] = nil
		set.count--
	}
}

// changed lists the names that differ between two sets.
func changed(a, b names) []name {
	var differing []name
	for place := range max(len(a.slots), len(b.slots)) {
		x, y := a.at(place), b.at(place)
		if x == y {
			continue
		}
		if x == nil || y == nil || x.binding.unsure != y.binding.unsure || !x.binding.equals(y.binding.value) {
			differing = append(differing, cmp.Or(x, y).name)
		}
	}
	slices.SortFunc(differing, name.compare)
	return differing
}
