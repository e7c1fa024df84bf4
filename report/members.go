package report

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
)

// members adds a table with a column for each member.
func (l *Layout) members(own figures) {
	names := distinct(own, func(f *study.Figure) string { return f.Member })
	t := Table{Heading: "Each member", Columns: []Column{text("")}, Frozen: 1}
	for _, name := range names {
		t.Columns = append(t.Columns, number(name))
	}
	for _, key := range distinct(own, func(f *study.Figure) string { return f.Key }) {
		ofKey := own.where(func(f *study.Figure) bool { return f.Key == key })
		cells := make([]string, len(names))
		for _, f := range ofKey {
			cells[slices.Index(names, f.Member)] = value(f)
		}
		t.Add(slices.Insert(cells, 0, l.memberRowName(ofKey))...)
	}
	l.Add(t)
}

// memberRowName names a row that has the same figure of each member.
func (l *Layout) memberRowName(row figures) string {
	f := row[0]
	if !f.Measure {
		return indented(f, f.OwnTitle())
	}
	if slices.ContainsFunc(row, func(f *study.Figure) bool { return f.Distribution.Missing > 0 }) {
		l.Note("A mean with a * is over only the cases in which it happens.")
		return f.OwnTitle() + " (mean)*"
	}
	return f.OwnTitle() + " (mean)"
}

// distinct lists the different values that figures have of something, in the order of first appearance.
func distinct(fs figures, of func(*study.Figure) string) []string {
	var all []string
	for _, f := range fs {
		if !slices.Contains(all, of(f)) {
			all = append(all, of(f))
		}
	}
	return all
}

// seriesOf returns each owner's figures over time, and the owners.
func seriesOf(result *study.Result) (owners []string, lines []figures) {
	for _, f := range pick(result, func(f *study.Figure) bool { return f.Series != "" && f.Exists() }) {
		owner := model.InStep(f.Step, f.Member)
		i := slices.Index(owners, owner)
		if i < 0 {
			i = len(owners)
			owners = append(owners, owner)
			lines = append(lines, nil)
		}
		lines[i] = append(lines[i], f)
	}
	return owners, lines
}

// series adds a table of a measure over time, thinned to fit a screen.
func (l *Layout) series(result *study.Result) {
	const mostPeriods = 25
	owners, lines := seriesOf(result)
	if len(owners) == 0 {
		return
	}
	period, _ := periodOf(lines[0][0])
	t := Table{
		Heading: lines[0][0].Series + " after each " + period + ": the mean, and the range nine times in ten",
		Columns: []Column{number(model.Capital(period))},
		Frozen:  1,
	}
	periods := 0
	for i, owner := range owners {
		t.Columns = append(t.Columns, number(owner))
		periods = max(periods, len(lines[i]))
	}
	every := (periods + mostPeriods - 1) / mostPeriods
	write, _ := alike(slices.Concat(lines...))
	for at := range periods {
		if at%every != 0 && at != periods-1 {
			continue
		}
		row := make([]string, len(t.Columns))
		row[0] = count(at)
		for i, line := range lines {
			if at < len(line) {
				low, high := usualRange(line[at])
				row[i+1] = write(line[at]) + " (" + count(low) + "–" + count(high) + ")"
			}
		}
		t.Add(row...)
	}
	l.Add(t)
}

// periodOf names the periods of a series, and the run that they make up.
func periodOf(f *study.Figure) (period, run string) {
	return cmp.Or(f.Period, "round"), cmp.Or(f.Run, "trial")
}
