package hunter

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// isForEachKind reports whether an event is a first time for each type of monster or power.
func isForEachKind(event string) bool {
	return event == "first_supernatural" || event == "first_monster_kill" || event == "first_torturing_a_monster"
}

// firstTimes names the events of an action that break a hunter only once. Each
// has a bit in a set of them, by its place here.
type firstTimes []string

const maxFirstTimes = 64

// bit returns an event's bit, or 0 if it breaks a hunter every time. With no
// kind, each monster is of a new type.
func (f *firstTimes) bit(t *model.Table, event, kind string) uint64 {
	if !strings.HasPrefix(event, "first_") {
		return 0
	}
	if isForEachKind(event) {
		if kind == "" {
			return 0
		}
		event += "_" + model.Fold(kind)
	}
	if !slices.Contains(*f, event) {
		*f = append(*f, event)
	}
	if len(*f) > maxFirstTimes {
		t.Forbid("action.events", "there are over %d different first times, which is the limit", maxFirstTimes)
	}
	return 1 << slices.Index(*f, event)
}

// firstTimeVars holds, for each of an action's first times, whether a member has had it.
type firstTimeVars []sim.Var

func (f firstTimes) carry(t *model.Table, m *Member) firstTimeVars {
	seen := make(firstTimeVars, len(f))
	for i, event := range f {
		seen[i] = t.Carry(model.Carried{Member: m.Name, Key: event, Flag: true})
	}
	return seen
}

// only returns the variables of a set of first times, with [sim.None] in place of the others.
func (vars firstTimeVars) only(set uint64) firstTimeVars {
	kept := make(firstTimeVars, len(vars))
	for i, v := range vars {
		if set>>i&1 == 1 {
			kept[i] = v
		}
	}
	return kept
}

// get returns the set of those that the member has had.
func (vars firstTimeVars) get(in sim.Values) uint64 {
	var set uint64
	for i, v := range vars {
		if in.Is(v) {
			set |= 1 << i
		}
	}
	return set
}

func (vars firstTimeVars) set(out *sim.Out, set uint64) {
	for i, v := range vars {
		out.SetIf(v, set>>i&1 == 1)
	}
}
