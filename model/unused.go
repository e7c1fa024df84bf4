package model

import "strings"

// An Unused is an input that is set, and does nothing in this scenario.
type Unused struct {
	// Path names the input, as a sweep would.
	Path string
	// Why is a short clause, such as "nobody watches". It is empty for an input
	// that none of the scenario's actions so much as looks at.
	Why string
	// Partly is set if some of it does bear on the answer.
	Partly bool
}

// A Heed is what became of an input. Every input is Ignored until an action says
// otherwise, so that none can be passed over in silence.
type Heed int

// When an action says several things of one input, the later in this list holds.
const (
	Ignored    Heed = iota // no action has looked at it
	Idle                   // it comes to nothing in this step
	SittingOut             // it belongs to someone whom the scenario leaves out of this step
	Used                   // it bears on the answer
	Displaced              // one use of it gives way to another input, and any others stand
	Overruled              // it gives way to another input
)

// A Mark is what an action said of an input.
type Mark struct {
	Heed Heed
	Why  string
	// Used is set if the action used the input, whatever else it said.
	Used bool
	// Path is what it was said of: the input, or something that holds it.
	Path string
}

// Use records that the inputs at these paths, and any under them, bear on the
// answer. A required input needs no such record.
func (t *Table) Use(paths ...string) {
	for _, path := range paths {
		t.mark(path, Mark{Heed: Used})
	}
}

// UseUnder is [Table.Use] for several keys under one path.
func (t *Table) UseUnder(path string, keys ...string) {
	for _, key := range keys {
		t.Use(path + "." + key)
	}
}

// Idle records why inputs come to nothing here. They are named as unused unless
// something else uses them.
func (t *Table) Idle(why string, paths ...string) {
	for _, path := range paths {
		t.mark(path, Mark{Heed: Idle, Why: why})
	}
}

// UseIf is [Table.Use] if used is true, and otherwise [Table.Idle].
func (t *Table) UseIf(used bool, whyNot string, paths ...string) {
	if used {
		t.Use(paths...)
	} else {
		t.Idle(whyNot, paths...)
	}
}

// Displace records that one use of an input is set aside. It is named as
// unused or, if something else uses it, as unused in part.
func (t *Table) Displace(why, path string) { t.mark(path, Mark{Heed: Displaced, Why: why}) }

// Overrule records that an input is set aside. It is named as
// unused whatever else uses it.
func (t *Table) Overrule(why, path string) { t.mark(path, Mark{Heed: Overruled, Why: why}) }

// SitOut records that the scenario itself leaves out the member or the item at
// path, so that its inputs need no mention.
func (t *Table) SitOut(path string) { t.mark(path, Mark{Heed: SittingOut}) }

// stepMarks holds what one step said of each path. Its own marks lie over those that it shares with a [Recording].
type stepMarks struct{ own, recorded map[string]Mark }

func (marks stepMarks) find(path string) (Mark, bool) {
	if m, ok := marks.own[path]; ok {
		return m, true
	}
	m, ok := marks.recorded[path]
	return m, ok
}

func (s *Sheet) setMarks(step int, marks stepMarks) {
	if s.marks == nil {
		s.marks = map[int]stepMarks{}
	}
	s.marks[step] = marks
}

func (t *Table) mark(path string, m Mark) {
	s := t.sheet
	marks := s.marks[t.place.Number]
	if marks.own == nil {
		// Steps are much alike.
		marks.own = make(map[string]Mark, len(s.marks[t.place.Number-1].own))
		s.setMarks(t.place.Number, marks)
	}
	kept, _ := marks.find(path)
	used := kept.Used || m.Heed == Used
	if m.Heed > kept.Heed {
		kept = m
	}
	kept.Used = used
	marks.own[path] = kept
}

// LeavesOut reports whether a member sits out of every step that says anything of them.
func (s *Sheet) LeavesOut(member string) bool {
	entry := (&Person{Name: member}).Entry()
	sitsOut := false
	for _, marks := range s.marks {
		if m, _ := marks.find(entry); m.Heed == SittingOut {
			sitsOut = true
		} else if marks.hasUnder(entry) {
			return false
		}
	}
	return sitsOut
}

func (marks stepMarks) hasUnder(holder string) bool {
	for _, byPath := range []map[string]Mark{marks.own, marks.recorded} {
		for path := range byPath {
			if strings.HasPrefix(path, holder+".") {
				return true
			}
		}
	}
	return false
}

// Mark returns what a step said of an input or, failing that, of the nearest
// thing that holds it. Steps count from 1, and 0 is outside any step.
func (s *Sheet) Mark(step int, path string) Mark {
	marks := s.marks[step]
	for {
		if m, ok := marks.find(path); ok {
			m.Path = path
			return m
		}
		dot := strings.LastIndexByte(path, '.')
		if dot < 0 {
			return Mark{}
		}
		path = path[:dot]
	}
}
