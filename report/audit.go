package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// auditView shows what changed since a record, and what was recorded.
var auditView = View[study.NoOptions, *study.Audit]{
	LayOut: (*Layout).audit,
	Draw:   drawAudit,
	Footer: auditFooter,
	JSON:   auditJSON,
	CSV:    auditRows,
}

// PrepareAudit is [study.PrepareAudit], with the answer ready to write.
func PrepareAudit(req study.Request, opts study.AuditOptions) (Task, error) {
	task, err := study.PrepareAudit(req, opts)
	work := func(ctx context.Context, meter *study.Meter) (*Document, error) {
		audit, err := task.Answer(ctx, meter)
		if err != nil {
			return nil, err
		}
		audit.Title = "Changes since " + opts.AgainstName
		if opts.Against == nil {
			audit.Title = "The record " + opts.RecordName
		}
		d := auditView.Of(audit)
		d.audit = audit
		return d, nil
	}
	return Task{Reads: task.Reads, Answer: work}, err
}

// Record returns the record that was made with the document, or nil.
func (d *Document) Record() *study.Record {
	if d.audit == nil {
		return nil
	}
	return d.audit.Record
}

// mostAuditRows is the rows that are kept of a table that is over twice as long. JSON and CSV have the rest.
const mostAuditRows = 12

func (l *Layout) audit(a *study.Audit) {
	l.Answer = auditAnswer(a)
	chances := changesWhere(a, func(c study.Change) bool { return c.Kind == study.Moved && c.Move.IsChance() })
	measures := changesWhere(a, func(c study.Change) bool { return c.Kind == study.Moved && !c.Move.IsChance() })
	unclear := changesWhere(a, func(c study.Change) bool { return !c.Fails() })
	l.moves(a, "Chances that moved", chances, mostAuditRows)
	l.moves(a, "Measures that moved", measures, 2*mostAuditRows/3)
	// Where the tables are cut short, one scenario's moves could hide all the others'.
	if t := scenariosTable(a); len(t.Rows) > 1 && slices.Contains(l.Notes, cutShortNote) {
		l.addFirst(t, mostAuditRows)
	}
	l.addFirst(otherChangesTable(a), mostAuditRows)
	l.addFirst(missesTable(a), mostAuditRows)
	l.moves(a, "Too close to the tolerance to call", unclear, mostAuditRows/2)
	l.Note(auditNotes(a)...)
}

const cutShortNote = "To see every change, use --format csv or --format json."

func hasMoved(c study.Change) bool { return c.Kind == study.Moved }

func changesWhere(a *study.Audit, keep func(study.Change) bool) []study.Change {
	return slices.DeleteFunc(slices.Clone(a.Changes), func(c study.Change) bool { return !keep(c) })
}

// addFirst adds a table or, if it is long, its first rows.
func (l *Layout) addFirst(t Table, most int) {
	if len(t.Rows) > 2*most {
		t.Heading += fmt.Sprintf(": the first %d of %s", most, count(len(t.Rows)))
		t.Rows = t.Rows[:most]
		l.Note(cutShortNote)
	}
	l.Add(t)
}

// place names a scenario and some of its cells. The scenario goes without saying if there is one.
func place(a *study.Audit, scenario, cells string) string {
	switch {
	case cells == "":
		return scenario
	case len(a.Scenarios) == 1:
		return cells
	}
	return scenario + ": " + cells
}

func (l *Layout) moves(a *study.Audit, heading string, changes []study.Change, most int) {
	if fewer := thinned(changes, most); len(fewer) < len(changes) {
		changes = fewer
		heading += ", by each cell's largest move"
		l.Note(cutShortNote)
	}
	t := Table{Heading: heading, Columns: []Column{
		text("Where"), text("Result"), number("Before"), number("After"), number("Change"),
	}}
	for _, c := range changes {
		before, after, difference := moveFigures(c.Move)
		t.Add(place(a, c.Scenario, c.Where), movedTitle(c), before, after, difference)
	}
	l.addFirst(t, most)
}

// thinned lets one move speak for each cell of a long list, since a cell's results move together.
func thinned(changes []study.Change, rows int) []study.Change {
	if largest := firstInEachCell(changes); len(changes) > 2*rows && len(largest) >= rows/2 {
		return largest
	}
	return changes
}

func firstInEachCell(changes []study.Change) []study.Change {
	var firsts []study.Change
	seen := map[string]bool{}
	for _, c := range changes {
		if cell := fmt.Sprintf("%q%q", c.Scenario, c.Params); !seen[cell] {
			seen[cell] = true
			firsts = append(firsts, c)
		}
	}
	return firsts
}

func moveFigures(m *study.Move) (before, after, difference string) {
	write := percent
	if !m.IsChance() {
		write = func(e stats.Estimate) string { return fixed(e.Value, meanPlaces(e)) }
	}
	return write(m.Before), write(m.After), change(&m.Difference, !m.IsChance()) + margin(&m.Difference, !m.IsChance())
}

func movedTitle(c study.Change) string {
	switch c.Move.Statistic {
	case study.TheSpread:
		return c.Title + " (standard deviation)"
	case study.ThePresence:
		return c.Title + " (chance of any)"
	case study.TheMean:
		return c.Title + " (mean)"
	default:
		return c.Title
	}
}

// otherChanges holds the words for what happens to a scenario, cell or result, in the order of a headline.
var otherChanges = []struct {
	kind       study.ChangeKind
	noun, verb string
}{
	{study.MadeUnplayable, "cell", "made unplayable"},
	{study.ScenarioLost, "scenario", "lost"},
	{study.CellLost, "cell", "lost"},
	{study.ResultLost, "result", "lost"},
	{study.MadePlayable, "cell", "made playable"},
	{study.ScenarioAdded, "scenario", "added"},
	{study.CellAdded, "cell", "added"},
	{study.ResultAdded, "result", "added"},
}

// otherChangesTable has one row for all the cells of a scenario that had the same thing happen.
func otherChangesTable(a *study.Audit) Table {
	t := Table{Heading: "Added, lost or not playable", Columns: []Column{text("Where"), text("What")}}
	for _, words := range otherChanges {
		type group struct{ scenario, result, reason string }
		var firsts []study.Change
		cells := map[group][]string{}
		for _, c := range changesWhere(a, func(c study.Change) bool { return c.Kind == words.kind }) {
			g := group{c.Scenario, c.Result, c.Reason}
			if cells[g] == nil {
				firsts = append(firsts, c)
			}
			cells[g] = append(cells[g], c.Where)
		}
		for _, c := range firsts {
			what := words.noun + " " + words.verb
			switch {
			case c.Result != "":
				what += ": " + c.Title
			case c.Kind == study.MadeUnplayable:
				what = words.verb + ": " + c.Reason
			case c.Kind == study.MadePlayable:
				what = words.verb
			}
			t.Add(place(a, c.Scenario, someCells(cells[group{c.Scenario, c.Result, c.Reason}])), what)
		}
	}
	return t
}

func someCells(labels []string) string {
	const most = 3
	if len(labels) <= most {
		return strings.Join(labels, "; ")
	}
	return labels[0] + ", and " + howMany(len(labels)-1, "more cell")
}

func missesTable(a *study.Audit) Table {
	t := Table{Heading: "Expectations not met", Columns: []Column{
		text("Where"), text("Result"), number("Expected"), number("Found"),
	}}
	for key, v := range expecting(a) {
		for _, c := range v.Checks {
			where := place(a, key, v.ParamsLabel(c.Params...))
			switch {
			case c.Forbidden != "":
				t.Add(where, "", "playable", "not playable")
			case c.Verdict == study.Undecided:
				t.Add(where, c.Name, c.Text, "undecided: "+found(c))
			case c.Verdict == study.Miss:
				t.Add(where, c.Name, c.Text, found(c))
			}
		}
	}
	return t
}

// scenariosTable has a row for each scenario in which something moved, with its largest move.
func scenariosTable(a *study.Audit) Table {
	t := Table{Heading: "Each scenario's largest move", Columns: []Column{
		text("Scenario"), number("Cells moved"), text("Result"), number("Change"),
	}}
	moved := movedCells(a)
	cells := map[string]int{}
	for _, s := range a.Scenarios {
		cells[s.Key] = s.Cells
	}
	for _, c := range a.Changes {
		if n := moved[c.Scenario]; n > 0 {
			_, _, difference := moveFigures(c.Move)
			t.Add(c.Scenario, count(n)+" of "+count(cells[c.Scenario]), movedTitle(c), difference)
			delete(moved, c.Scenario)
		}
	}
	return t
}

// movedCells counts, by scenario, the cells in which a figure moved.
func movedCells(a *study.Audit) map[string]int {
	moved := map[string]int{}
	for _, c := range firstInEachCell(changesWhere(a, hasMoved)) {
		moved[c.Scenario]++
	}
	return moved
}
