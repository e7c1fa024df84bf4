// Package report turns a study's results into tables, plots, JSON, CSV and HTML.
//
// Each kind of report is laid out once, as a view of tables and sentences. The
// terminal, Markdown and HTML are three ways to write the same view.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/teamodds/teamodds/scenarios/study"
)

// Options says what to show.
type Options struct {
	// All shows every result of a mission's steps, which are otherwise left out.
	All bool
	// Narrow draws plots for a phone.
	Narrow bool
	// Version is the program's, for a report that is to be reproduced.
	Version string
	// Command is the command line that asked the question, likewise.
	Command string
}

// A view is a report in words and tables.
type view struct {
	Title string
	// Answer is the one sentence that opens it.
	Answer string
	Tables []table
	Notes  []string
	Footer string
}

type table struct {
	Heading string
	Columns []column
	Rows    [][]string
	// Frozen is how many columns to repeat if the rest must be cut into several tables.
	Frozen int
}

type column struct {
	Name string
	// Number columns are set to the right, and Bar ones hold block characters.
	Number, Bar bool
}

func text(name string) column   { return column{Name: name} }
func number(name string) column { return column{Name: name, Number: true} }
func bars(name string) column   { return column{Name: name, Bar: true} }

func (t *table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

// add appends a table, without its empty columns, unless it has no rows.
func (v *view) add(t table) {
	for i := len(t.Columns) - 1; i > 0; i-- {
		if !slices.ContainsFunc(t.Rows, func(row []string) bool { return row[i] != "" }) {
			t.Columns = slices.Delete(t.Columns, i, i+1)
			for r := range t.Rows {
				t.Rows[r] = slices.Delete(t.Rows[r], i, i+1)
			}
		}
	}
	if len(t.Rows) > 0 {
		v.Tables = append(v.Tables, t)
	}
}

func (v *view) note(notes ...string) {
	const most = 40
	for _, note := range notes {
		if len(v.Notes) < most && !slices.Contains(v.Notes, note) {
			v.Notes = append(v.Notes, note)
		}
	}
}

func layOut(r *study.Report, opts Options) *view {
	v := &view{Title: title(r), Footer: footer(r)}
	switch {
	case r.Limits != nil:
		v.limits(r)
	case r.Ranking != nil:
		v.ranking(r)
	case r.Solution != nil:
		v.solution(r)
	case r.Levers != nil:
		v.worth(r)
	case r.Comparison:
		v.comparison(r)
	case r.Story != nil:
		v.story(r)
	case r.Checks != nil:
		v.checks(r)
	case len(r.Axes) > 0:
		v.sweep(r)
	default:
		v.odds(r, opts)
	}
	if r.Partial {
		v.Answer = "Partial, stopped early: " + v.Answer
	}
	v.note(r.Notes...)
	// These come first, and are never lost to the cap on notes.
	v.Notes = append(skippedNotes(r), v.Notes...)
	if line := unusedNote(r); line != "" {
		v.Notes = slices.Insert(v.Notes, 0, line)
	}
	return v
}

// Answer returns the sentence that opens a report.
func Answer(r *study.Report) string { return clean(layOut(r, Options{}).Answer) }

func title(r *study.Report) string { return cmp.Or(r.Title, r.Name) }

func footer(r *study.Report) string {
	if r.Story != nil {
		return fmt.Sprintf("One trial. To tell it again: --seed %d.", r.Seed)
	}
	if r.Method == study.Exact {
		return "Solved exactly."
	}
	least, most := int64(0), int64(0)
	for i, result := range r.Results {
		if result.Trials > 0 && (r.Solution == nil || slices.Contains(r.Solution.Near, i)) {
			least, most = min(cmp.Or(least, result.Trials), result.Trials), max(most, result.Trials)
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
	switch {
	case g.Measure:
		return "the mean of " + g.Name
	case g.Label == "":
		return "the chance of " + g.Name
	}
	return "the chance that " + g.Label
}

func capital(sentence string) string {
	if sentence == "" || sentence[0] > unicode.MaxASCII {
		return sentence
	}
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

// points is the unit of a difference in a goal, after its number.
func points(g study.Goal) string {
	if g.Measure {
		return ""
	}
	return " points"
}

// clean keeps a user's text from acting on a terminal, or breaking a file.
func clean(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || r == '\r' || r == '\u2028' || r == '\u2029':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0xfffe || r == 0xffff:
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// Clean makes several lines of text safe for a terminal.
func Clean(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = clean(line)
	}
	return strings.Join(lines, "\n")
}

// workings adds how each pool was built. Like members share a line.
func (v *view) workings(heading string, result *study.Result) {
	t := table{Heading: heading, Columns: []column{text(""), text("")}}
	all := result.Workings
	for i := 0; i < len(all); {
		last := i
		for last+1 < len(all) && all[last+1].Text == all[i].Text && all[last+1].Step == all[i].Step && digitless(all[last+1].Who) == digitless(all[i].Who) {
			last++
		}
		who := all[i].Who
		if last > i {
			who = digitless(who) + " ×" + count(last-i+1)
		}
		if all[i].Step != "" {
			who = all[i].Step + ": " + who
		}
		t.add(who, all[i].Text)
		i = last + 1
	}
	v.add(t)
	v.note(result.Notes...)
}

func digitless(who string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(who), func(word string) bool { return strings.Trim(word, "0123456789") == "" }), " ")
}
