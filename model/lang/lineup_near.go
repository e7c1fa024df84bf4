package lang

import "slices"

// near lists the line-ups that are one change away. A large group may do best with most of it out, and to get there
// a member at a time would take too long. So like members also go in or out together.
func (a *GroupMechanic) near(l lineUp) []lineUp {
	var near []lineUp
	add := func(leader int, isOut func(member int) bool) {
		other := lineUp{leader: leader, out: make([]bool, len(l.out))}
		for member := range other.out {
			other.out[member] = isOut(member)
		}
		if slices.Contains(other.out, false) {
			near = append(near, a.led(other))
		}
	}
	// The smallest changes come first, and so win a tie.
	kinds := a.firstOfEachKind()
	for _, i := range kinds {
		add(i, func(k int) bool { return l.out[k] && k != i })
	}
	for i := range a.Group {
		isOneOfRow := a.isLikeNext(i) && l.out[i] == l.out[i+1] && l.leader != i && l.leader != i+1
		if !isOneOfRow {
			add(l.leader, func(k int) bool { return l.out[k] != (k == i) })
		}
	}
	for _, i := range kinds {
		add(l.leader, func(k int) bool { return l.out[k] && !a.areAlike(i, k) })
		add(l.leader, func(k int) bool { return l.out[k] || a.areAlike(i, k) })
	}
	return near
}

// eachAlone lists the line-ups of one member.
func (a *GroupMechanic) eachAlone() []lineUp {
	var all []lineUp
	for _, i := range a.firstOfEachKind() {
		alone := lineUp{leader: i, out: slices.Repeat([]bool{true}, len(a.Group))}
		alone.out[i] = false
		all = append(all, a.led(alone))
	}
	return all
}

// firstOfEachKind lists the members who are like no earlier one.
func (a *GroupMechanic) firstOfEachKind() []int {
	var firsts []int
	for i := range a.Group {
		if !slices.ContainsFunc(firsts, func(first int) bool { return a.areAlike(first, i) }) {
			firsts = append(firsts, i)
		}
	}
	return firsts
}
