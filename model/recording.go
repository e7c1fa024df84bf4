package model

import (
	"maps"
	"slices"

	"github.com/teamodds/teamodds/model/internal/fingerprint"
)

// A Recording is all that building an action did to its table and its sheet. Another sheet that stands just as
// that one did can replay it, and spare the building. It never changes, so it is safe for concurrent use.
//
// Whatever a method of [Table] comes to read of its sheet must go into fits, and whatever it writes into Replay.
type Recording struct {
	// before and after are the sheet as it stood. Its lists only grow, so what the action added is at their ends.
	before, after Sheet
	table         Table
	marks         map[string]Mark
	// opposedByPenalty is set if the action called [Table.OpposeByPenalty].
	opposedByPenalty bool
}

// Record calls build, which plays an action on the table for the first time. It returns nil if there are
// faults, or if the action is not plain data: one that holds a lock may be changing, and cannot be compared.
func (t *Table) Record(action Action, build func()) *Recording {
	s := t.sheet
	r := &Recording{before: s.snapshot()}
	build()
	if len(s.Faults) > 0 || s.work > maxWork || fingerprint.Of(action) == "" {
		return nil
	}
	r.after = s.snapshot()
	r.table = *t
	r.table.results = maps.Clone(t.results)
	r.marks = maps.Clone(s.marks[t.place.Number].own)
	r.opposedByPenalty = s.OpposedByPenalty[t.place.Number]
	return r
}

// snapshot returns a copy in which all that a [Recording] reads stays as it is while the sheet grows.
func (s *Sheet) snapshot() Sheet {
	snapshot := *s
	snapshot.claims = maps.Clone(s.claims)
	snapshot.Told = maps.Clone(s.Told)
	return snapshot
}

// fits reports whether the action would see from a table all that it saw when it was recorded.
func (r *Recording) fits(t *Table) bool {
	s := t.sheet
	sameRenewal := func(a, b renewal) bool { return a.at == b.at && a.v == b.v }
	return t.place == r.table.place &&
		s.Plan.Vars() == r.before.Plan.Vars() &&
		s.work+r.after.work-r.before.work <= maxWork &&
		slices.Equal(s.carried, r.before.carried) &&
		slices.EqualFunc(s.renewals, r.before.renewals, sameRenewal) &&
		maps.Equal(s.claims, r.before.claims)
}

// Replay does to a table what was recorded of an equal action, and reports true. Then the rules that were built
// for the recording serve here too. If earlier steps have left the sheet otherwise, it does nothing.
func (t *Table) Replay(r *Recording) bool {
	if r == nil || !r.fits(t) {
		return false
	}
	s := t.sheet
	before, after := &r.before, &r.after
	s.Plan.CopyVars(&after.Plan)
	s.Results = append(s.Results, after.Results[len(before.Results):]...)
	s.Workings = append(s.Workings, after.Workings[len(before.Workings):]...)
	s.Wanted = append(s.Wanted, after.Wanted[len(before.Wanted):]...)
	s.Derived = append(s.Derived, after.Derived[len(before.Derived):]...)
	s.renewals = append(s.renewals, after.renewals[len(before.renewals):]...)
	s.work += after.work - before.work
	s.claims = maps.Clone(after.claims)
	s.setMarks(t.place.Number, stepMarks{recorded: r.marks})
	for _, c := range after.carried[len(before.carried):] {
		s.addCarried(c)
	}
	for _, note := range r.table.notes {
		t.addNote(note)
	}
	for _, told := range r.table.told {
		t.Tell(told, after.Told[told])
	}
	if r.opposedByPenalty {
		t.OpposeByPenalty()
	}
	t.modifier = r.table.modifier
	t.passed = r.table.passed
	t.again = r.table.again
	t.replay = r.table.replay
	t.results = maps.Clone(r.table.results)
	t.fresh = slices.Clip(r.table.fresh)
	return true
}
