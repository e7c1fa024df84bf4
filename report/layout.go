package report

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Options says what to show.
type Options struct {
	// Narrow draws plots for a phone.
	Narrow bool
	// Version is the program's, for a report that is to be reproduced.
	Version string
	// Command is the command line that asked the question, likewise.
	Command string
	// UnderAnswer is what a [Fragment] shows under its opening sentence.
	UnderAnswer template.HTML
}

// A Layout is a report in words and tables.
type Layout struct {
	Title string
	// Answer is the one sentence that opens it.
	Answer string
	// Advice is what the page offers to do about it.
	Advice []*Advice
	Tables []Table
	// Unused is the line on inputs that do nothing, which comes first among the notes.
	Unused string
	Notes  []string
	Footer string
	// Brief is set for a report to take to the table. On paper it has no plot, notes or Detail.
	Brief bool
	// OnePage is set for a report whose tables all go on one page, and Key holds the notes that are printed with them.
	OnePage bool
	Key     []string
}

// A Table is rows of text under their columns.
type Table struct {
	Heading string
	Columns []Column
	Rows    [][]string
	// Frozen is how many columns to repeat if the rest must be cut into several tables.
	Frozen int
	// Rolls is set if it says how the rolls are made, and Detail if a Brief report need not print it.
	Rolls, Detail bool
	// Advice has, for some rows, what the page offers to do about them.
	Advice map[int]*Advice
}

// A Column is the name and the look of one column of a table.
type Column struct {
	Name string
	// Number columns are set to the right, and Bar ones hold block characters.
	Number, Bar bool
	// Detail is set if a Brief report need not print it.
	Detail bool
	// Clipped is set for text of which a OnePage report prints just two lines.
	Clipped bool
}

func text(name string) Column   { return Column{Name: name} }
func number(name string) Column { return Column{Name: name, Number: true} }
func bars(name string) Column   { return Column{Name: name, Bar: true} }

func intervals() Column { return Column{Name: "95% interval", Number: true, Detail: true} }

// Add appends a row, which has a cell for each column.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Add appends a table, without its empty columns, unless it has no rows.
func (l *Layout) Add(t Table) {
	if len(t.Rows) == 0 {
		return
	}
	for i := len(t.Columns) - 1; i > 0; i-- {
		if !slices.ContainsFunc(t.Rows, func(row []string) bool { return row[i] != "" }) {
			t.deleteColumn(i)
		}
	}
	l.Tables = append(l.Tables, t)
}

// addDetail marks as Detail the tables that add appends.
func (l *Layout) addDetail(add func()) {
	before := len(l.Tables)
	add()
	for i := before; i < len(l.Tables); i++ {
		l.Tables[i].Detail = true
	}
}

func (t *Table) deleteColumn(i int) {
	t.Columns = slices.Delete(t.Columns, i, i+1)
	for r, row := range t.Rows {
		t.Rows[r] = slices.Delete(row, i, i+1)
	}
}

// Note appends notes that are new, up to as many as anyone would read.
func (l *Layout) Note(notes ...string) {
	const most = 40
	for _, note := range notes {
		if len(l.Notes) < most && !slices.Contains(l.Notes, note) {
			l.Notes = append(l.Notes, note)
		}
	}
}

// finish adds what every report says, whatever its question.
func (l *Layout) finish(r *study.Report) {
	if r.Partial {
		l.Answer = "Partial, stopped early: " + l.Answer
	}
	l.Note(r.Notes...)
	// These come first, and are never lost to the cap on notes.
	l.Notes = slices.Concat(l.Key, skippedNotes(r), l.Notes)
	if l.Unused != "" {
		l.Notes = slices.Insert(l.Notes, 0, l.Unused)
	}
}

func title(r *study.Report) string { return cmp.Or(r.Title, r.Name) }

// method says how some results were found.
func method(r *study.Report, results []study.Result) string {
	if r.Method == study.Exact {
		return "Solved exactly."
	}
	var least, most int64
	for _, result := range results {
		if result.Trials > 0 {
			least = min(cmp.Or(least, result.Trials), result.Trials)
			most = max(most, result.Trials)
		}
	}
	trials := count(most) + " trials"
	if least < most {
		trials = count(least) + " to " + trials
	}
	if len(r.Results) > 1 {
		trials += " each"
	}
	return fmt.Sprintf("Simulated: %s, seed %d.", trials, r.Seed)
}

// subject names a goal in a sentence.
func subject(g study.Goal) string {
	if g.Measure {
		return "the mean of " + g.Title()
	}
	return "the chance " + chanceOf(g.Result)
}

// chanceOf is the words that follow "chance": "that the monster is dead", or with no clause "of success".
func chanceOf(r model.Result) string {
	words := "that " + r.Label
	if r.Label == "" {
		words = "of " + r.OwnTitle()
		if r.Role == model.Outcome {
			words = "of “" + r.OwnTitle() + "”" // the user's name for it may be any part of speech
		}
	}
	return words + duringStep(r)
}

// measureName is a measure's longer label, for a sentence or a heading.
func measureName(r model.Result) string { return cmp.Or(r.Label, r.OwnTitle()) + duringStep(r) }

// duringStep says which step a result is of, unless its label does.
func duringStep(r model.Result) string {
	if r.Step == "" || r.Role == model.Progress {
		return ""
	}
	return " in the step " + model.Spaced(r.Step)
}

// points is the unit of a difference in a goal, after its number.
func points(g study.Goal) string {
	if g.Measure {
		return ""
	}
	return " points"
}

func skippedNotes(r *study.Report) []string {
	var notes []string
	for _, override := range r.Skipped {
		notes = append(notes, "This is without --set "+override+", which does not apply to this scenario.")
	}
	return notes
}
