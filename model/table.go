package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model/internal/fingerprint"
	"github.com/teamodds/teamodds/sim"
)

// A Place is where in a mission an action stands. The zero Place is no mission.
type Place struct {
	// Step is the step's name, and Number counts from 1.
	Step   string
	Number int
	// Skippable and Repeated say whether it may run less or more than once.
	Skippable, Repeated bool
}

// A Table is where an action declares its results and lays out its rules.
type Table struct {
	modifier int
	passed   Break
	place    Place
	sheet    *Sheet
	parts    []sim.Part
	results  map[string]sim.Var
	// fresh holds the variables that the action has declared.
	fresh []start
	// replay is set once the action has been built, so that its workings are shown only once.
	replay bool
	// seen holds what the action being built has learnt of earlier steps.
	seen []Carried
	// again is set once a repeated step has been played, if the action asks.
	again sim.Var
	// notes and told hold all that the action has given to [Table.Note] and [Table.Tell], for a [Recording].
	notes []string
	told  []sim.Var
}

// A start is the value that a variable has as the action begins.
type start struct {
	v     sim.Var
	value int
}

// Table returns the table for an action at a place.
func (s *Sheet) Table(place Place) *Table {
	return &Table{place: place, sheet: s, results: map[string]sim.Var{}}
}

// Play builds a move and returns its rules. Playing it again with another
// modifier gives rules that write the same results.
func (t *Table) Play(move Move) []sim.Part {
	if !move.Checked {
		t.Invalid("action", "this action has not had its defaults or checks; pass it to scenarios.ForAction")
		return nil
	}
	t.modifier = move.Modifier
	t.parts = nil
	t.seen = nil
	move.Action.Build(t)
	if t.again != sim.None {
		t.Add(sim.Set{Var: t.again, To: 1})
	}
	t.replay = true
	if !sim.NeedsKey(t.parts) {
		return t.parts // which spares going through all of a large group's sheets
	}
	return []sim.Part{sim.Keyed{Key: t.key(move), Parts: t.parts}}
}

// key is the same only for plays whose rules are equal, so that the engines can
// share their work. It covers all that a Build can see: a method of Table that
// tells an action anything more must add that here.
func (t *Table) key(move Move) string {
	type visible struct {
		Move                           Move
		InMission, Skippable, Repeated bool
		Seen                           []Carried
	}
	return fingerprint.Of(visible{
		Move:      move,
		InMission: t.InMission(),
		Skippable: t.place.Skippable,
		Repeated:  t.place.Repeated,
		Seen:      t.seen,
	})
}

// Modifier returns the action's modifier, with any adjustment by the mission, and records that it is used.
func (t *Table) Modifier() int {
	t.Use("action.modifier", "adjust")
	return t.modifier
}

// Add appends rules, which run in order.
func (t *Table) Add(parts ...sim.Part) { t.parts = append(t.parts, parts...) }

// InMission reports whether anything can have happened before this action. If
// not, what the group starts without is forbidden rather than bad luck.
func (t *Table) InMission() bool { return t.place.Number > 0 }

// Again returns a variable that is set in every round of a repeated step but the first.
// Anywhere else it is [sim.None].
func (t *Table) Again() sim.Var {
	if t.place.Repeated && t.again == sim.None {
		t.again = t.sheet.Plan.Var(0)
	}
	return t.again
}

// Chance declares a yes-or-no result, which is no until set. The first
// declared is the headline.
func (t *Table) Chance(key, label string, options ...Option) sim.Var {
	return t.declare(Result{Key: key, Label: label}, 0, options)
}

// Measure declares a whole-number result, which is absent until set.
func (t *Table) Measure(key, label string, options ...Option) sim.Var {
	return t.declare(Result{Key: key, Label: label, Measure: true}, sim.Absent, options)
}

// Counter declares a measure that starts at 0.
func (t *Table) Counter(key, label string, options ...Option) sim.Var {
	return t.declare(Result{Key: key, Label: label, Measure: true}, 0, options)
}

// Holds declares a chance that is yes until something sets it to no.
func (t *Table) Holds(key, label string, options ...Option) sim.Var {
	return t.declare(Result{Key: key, Label: label}, 1, options)
}

func (t *Table) declare(r Result, first int, options []Option) sim.Var {
	for _, option := range options {
		option(&r)
	}
	r.Step = t.place.Step
	r.Name = dotted(r.Step, r.Member, r.Key)
	if v, ok := t.results[r.Name]; ok {
		return v
	}
	// A step that is skipped leaves its measures absent, and its chances at no.
	switch {
	case !t.place.Skippable:
		r.Var = t.sheet.Plan.Var(first)
	case r.Measure:
		r.Var = t.sheet.Plan.Var(sim.Absent)
	default:
		r.Var = t.sheet.Plan.Var(0)
	}
	t.results[r.Name] = r.Var
	t.fresh = append(t.fresh, start{v: r.Var, value: first})
	t.sheet.Results = append(t.sheet.Results, r)
	return r.Var
}

// dotted joins the names that are not empty.
func dotted(names ...string) string {
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	return strings.Join(names, ".")
}

// Scratch declares a variable that the action's rules pass between them.
func (t *Table) Scratch(first int) sim.Var {
	v := t.sheet.Plan.Var(first)
	t.fresh = append(t.fresh, start{v: v, value: first})
	return v
}

// Tell has a story give a scratch variable's value, under a label, whenever it changes.
func (t *Table) Tell(v sim.Var, label string) {
	if t.sheet.Told == nil {
		t.sheet.Told = map[sim.Var]string{}
	}
	t.sheet.Told[v] = label
	t.told = append(t.told, v)
}

// Temp declares a variable as [sim.Plan.Temp] does. It needs no first value.
func (t *Table) Temp() sim.Var { return t.sheet.Plan.Temp() }

// Opening returns the rule that gives the table's variables their first values,
// which a step needs if it is repeated or may be skipped.
func (t *Table) Opening() []sim.Part {
	fresh := slices.DeleteFunc(slices.Clone(t.fresh), func(s start) bool {
		return !t.place.Repeated && t.sheet.Plan.Start(s.v) == s.value
	})
	// One rule for each, so that solving one result need not drag in the others.
	parts := make([]sim.Part, len(fresh))
	for i, s := range fresh {
		parts[i] = sim.Set{Var: s.v, To: s.value}
	}
	return parts
}

// KeyedBy gives a rule a key of its own, in place of its action's. The rule is then equal to any other of its
// kind with these inputs, which must be all that it depends on. Names and variables are left out: the engines
// that share rules tell no story, and match variables by position.
func KeyedBy(rule sim.Part, kind string, inputs ...any) sim.Part {
	key := fingerprint.Of(inputs)
	if key == "" {
		return rule
	}
	return sim.Keyed{Key: kind + key, Parts: []sim.Part{rule}}
}

// Increase returns the rule that adds to v.
func Increase(v sim.Var, amount int) sim.Part {
	return sim.Keyed{Key: fmt.Sprint("increase by ", amount), Parts: []sim.Part{&sim.Single{
		Writes: []sim.Var{v},
		End:    func(_ sim.Values, _ int, out *sim.Out) { out.Add(v, amount) },
	}}}
}

// maxWork is about half a second's arithmetic.
const maxWork = 1_000_000_000

// Afford counts the operations that working out some dice will take, and refuses
// a scenario that needs too many in all.
func (t *Table) Afford(operations int) bool {
	t.sheet.work += operations
	if t.sheet.work > maxWork {
		t.Forbid("action", "the scenario has too many very large rolls or rules; use fewer dice, sides or loops")
	}
	return t.sheet.work <= maxWork
}

// Show records how someone's pool or target number was built.
func (t *Table) Show(who, format string, args ...any) {
	if !t.replay {
		working := Working{Step: t.place.Step, Who: who, Text: fmt.Sprintf(format, args...)}
		t.sheet.Workings = append(t.sheet.Workings, working)
	}
}

// Note records a house rule or a reading that bears on the result.
func (t *Table) Note(format string, args ...any) { t.addNote(fmt.Sprintf(format, args...)) }

func (t *Table) addNote(note string) {
	t.notes = append(t.notes, note)
	if !slices.Contains(t.sheet.Notes, note) {
		t.sheet.Notes = append(t.sheet.Notes, note)
	}
}

// Forbid reports that the rules do not allow the input at path. In a sweep,
// only that cell is lost.
func (t *Table) Forbid(path, format string, args ...any) { t.fault(path, true, format, args) }

// Invalid reports that the input at path is missing or makes no sense.
func (t *Table) Invalid(path, format string, args ...any) { t.fault(path, false, format, args) }

// Need is [Table.Invalid] for an input that is left out, which a form then asks for.
func (t *Table) Need(path, format string, args ...any) {
	t.Invalid(path, format, args...)
	t.sheet.Faults[len(t.sheet.Faults)-1].Needed = true
}

// Want names an input that is left out, and that may mend a fault reported elsewhere. Only a form shows it.
func (t *Table) Want(path string) {
	t.sheet.Wanted = append(t.sheet.Wanted, Fault{Step: t.place.Number, Path: path, Needed: true})
}

// InvalidAt is [Table.Invalid] for a fault at some place in an input's text, in bytes from its start.
func (t *Table) InvalidAt(path string, offset int, message string) {
	t.Invalid(path, "%s", message)
	t.sheet.Faults[len(t.sheet.Faults)-1].Offset = offset + 1
}

// GiveUp says that a fault keeps the action from declaring its results, so that what reads them is not blamed too.
func (t *Table) GiveUp() { t.sheet.Unfinished = true }

// PlayErrorIn returns the start of a [PlayError] for the input at path.
func (t *Table) PlayErrorIn(path string) PlayError {
	return PlayError{Step: t.place.Number, Path: path}
}

func (t *Table) fault(path string, forbidden bool, format string, args []any) {
	t.sheet.Faults = append(t.sheet.Faults, Fault{
		Step:      t.place.Number,
		Path:      path,
		Message:   fmt.Sprintf(format, args...),
		Forbidden: forbidden,
	})
}
