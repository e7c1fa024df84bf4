package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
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

// The most rows in an audit's tables. JSON and CSV have the rest.
const (
	mostChanceMoves = 15
	mostAuditRows   = 10
)

func (l *Layout) audit(a *study.Audit) {
	l.Answer = auditAnswer(a)
	chances := changesWhere(a, func(c study.Change) bool { return c.Kind == study.Moved && c.Move.IsChance() })
	measures := changesWhere(a, func(c study.Change) bool { return c.Kind == study.Moved && !c.Move.IsChance() })
	unclear := changesWhere(a, func(c study.Change) bool { return !c.Fails() })
	l.addFirst(a, movesTable("Chances that moved", chances), mostChanceMoves)
	l.addFirst(a, movesTable("Measures that moved", measures), mostAuditRows)
	l.addFirst(a, otherChangesTable(a), mostChanceMoves)
	l.addFirst(a, missesTable(a), mostAuditRows)
	// Where the tables are cut short, one scenario's moves could hide all the others'.
	if t := scenariosTable(a); len(t.Rows) > 1 && (len(chances) > mostChanceMoves || len(measures) > mostAuditRows) {
		l.addFirst(a, t, mostChanceMoves)
	}
	l.addFirst(a, movesTable("Too close to the tolerance to call", unclear), mostAuditRows)
	if len(unclear) > 0 {
		l.Note("A move that is too close to call is no failure. A record with more --trials tells more.")
	}
	l.Note(auditNotes(a)...)
}

func changesWhere(a *study.Audit, keep func(study.Change) bool) []study.Change {
	return slices.DeleteFunc(slices.Clone(a.Changes), func(c study.Change) bool { return !keep(c) })
}

// addFirst adds the first rows of a table that starts with the scenario, which goes without saying if there is one.
func (l *Layout) addFirst(a *study.Audit, t Table, most int) {
	if len(t.Rows) > most {
		t.Heading += fmt.Sprintf(": the first %d of %s", most, count(len(t.Rows)))
		t.Rows = t.Rows[:most]
		l.Note("--format csv and --format json list every change.")
	}
	if len(a.Scenarios) == 1 && !slices.ContainsFunc(t.Rows, func(row []string) bool {
		return row[0] != a.Scenarios[0].Key
	}) {
		t.deleteColumn(0)
		if !slices.ContainsFunc(t.Rows, func(row []string) bool { return row[0] != "" }) {
			t.deleteColumn(0)
		}
	}
	l.Add(t)
}

func movesTable(heading string, changes []study.Change) Table {
	t := Table{Heading: heading, Columns: []Column{
		text("Scenario"), text("Where"), text("Result"), number("Before"), number("After"), number("Change"),
	}}
	for _, c := range changes {
		before, after, difference := moveFigures(c.Move)
		t.Add(c.Scenario, c.Where, movedTitle(c), before, after, difference)
	}
	return t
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
	t := Table{Heading: "Added, lost or not playable", Columns: []Column{text("Scenario"), text("Where"), text("What")}}
	for _, words := range otherChanges {
		type group struct{ scenario, result string }
		var firsts []study.Change
		cells := map[group][]string{}
		for _, c := range changesWhere(a, func(c study.Change) bool { return c.Kind == words.kind }) {
			g := group{c.Scenario, c.Result}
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
			t.Add(c.Scenario, someCells(cells[group{c.Scenario, c.Result}]), what)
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
		text("Scenario"), text("Where"), text("Result"), number("Expected"), number("Found"),
	}}
	for key, v := range expecting(a) {
		for _, c := range v.Checks {
			where := v.ParamsLabel(c.Params...)
			switch {
			case c.Forbidden != "":
				t.Add(key, where, "", "playable", "not playable")
			case c.Verdict == study.Undecided:
				t.Add(key, where, c.Name, c.Text, "undecided: "+found(c))
			case c.Verdict == study.Miss:
				t.Add(key, where, c.Name, c.Text, found(c))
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
	seen := map[string]bool{}
	for _, c := range a.Changes {
		if cell := fmt.Sprintf("%q%q", c.Scenario, c.Params); c.Kind == study.Moved && !seen[cell] {
			seen[cell] = true
			moved[c.Scenario]++
		}
	}
	return moved
}

func auditAnswer(a *study.Audit) string {
	cells := 0
	for _, s := range a.Scenarios {
		cells += s.Cells
	}
	extent := howMany(cells, "cell") + " of " + howMany(len(a.Scenarios), "scenario")
	var sentences []string
	if a.Options.Against != nil {
		sentences = changeSentences(a, extent)
	}
	switch {
	case a.Record == nil:
	case a.Options.Against == nil:
		sentences = append(sentences, "Recorded every result in "+extent+".")
	default:
		sentences = append(sentences, "The figures are now recorded in "+a.Options.RecordName+".")
	}
	failed, all := 0, 0
	for _, v := range expecting(a) {
		failed += failures(v)
		all += len(v.Checks)
	}
	if all > 0 {
		sentences = append(sentences, tally(failed, all))
	}
	return strings.Join(sentences, " ")
}

func changeSentences(a *study.Audit, extent string) []string {
	kinds := map[study.ChangeKind]int{}
	for _, c := range a.Changes {
		kinds[c.Kind]++
	}
	past := "moved by more than " + toleranceWords(a.Options.Tolerance)
	var sentences []string
	switch {
	case kinds[study.Moved] > 0:
		cells := 0
		for _, n := range movedCells(a) {
			cells += n
		}
		figures := howMany(kinds[study.Moved], "figure")
		sentences = append(sentences, fmt.Sprintf("%s %s, in %s of the %s.", figures, past, count(cells), extent))
	case kinds[study.Unclear] > 0:
		sentences = append(sentences, "No figure clearly "+past+", in "+extent+".")
	default:
		sentences = append(sentences, "No figure "+past+", in "+extent+".")
	}
	var others []string
	for _, words := range otherChanges {
		if n := kinds[words.kind]; n > 0 {
			others = append(others, howMany(n, words.noun)+" "+words.verb)
		}
	}
	if len(others) == 0 {
		return sentences
	}
	other := model.JoinWords(others, "and") + "."
	// The first sentence says why the check failed.
	if kinds[study.Moved] == 0 {
		return append([]string{other}, sentences...)
	}
	return append(sentences, other)
}

func toleranceWords(t study.Tolerance) string {
	points := strings.TrimSuffix(amount(float64(t), false), "%")
	if points == "1" {
		return "1 point"
	}
	return points + " points"
}

// howMany is a number and a noun that takes an s.
func howMany(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return count(n) + " " + noun
}

func auditNotes(a *study.Audit) []string {
	var notes []string
	for _, override := range a.Set {
		skipped := 0
		for _, s := range a.Scenarios {
			if slices.Contains(s.Skipped, override) {
				skipped++
			}
		}
		note := "The figures are with --set " + override
		if skipped > 0 {
			note += ", which did not apply to " + howMany(skipped, "scenario")
		}
		notes = append(notes, note+".")
	}
	if slices.ContainsFunc(a.Changes, func(c study.Change) bool { return c.Move != nil && !c.Move.IsChance() }) {
		notes = append(notes, "A measure may move by "+a.Options.Tolerance.String()+
			" of its size: the largest of 1, its mean and twice its standard deviation.")
	}
	if a.Record == nil && slices.ContainsFunc(a.Changes, study.Change.Fails) {
		notes = append(notes, "If these changes are meant, accept them with --record.")
	}
	for _, s := range a.Scenarios {
		if a.Options.Against == nil && s.NotPlayable > 0 {
			notes = append(notes, s.Key+" has "+howMany(s.NotPlayable, "cell")+" recorded as not playable.")
		}
	}
	return notes
}

func auditFooter(a *study.Audit) string {
	simulated := 0
	for _, s := range a.Scenarios {
		if s.Simulated {
			simulated++
		}
	}
	footer := "Solved exactly."
	if simulated > 0 {
		footer = "Simulated: " + count(simulated) + " of " + howMany(len(a.Scenarios), "scenario") + "."
	}
	isNoisy := func(c study.Change) bool { return c.Move != nil && c.Move.Difference.Low < c.Move.Difference.High }
	if slices.ContainsFunc(a.Changes, isNoisy) {
		footer += " The margins of simulated figures are 99.9999%."
	}
	return footer
}
