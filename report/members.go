package report

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/scenarios/study"
)

// members adds a table with a column for each member.
func (v *Layout) members(own figures) {
	names, keys := distinct(own, func(f *study.Figure) string { return f.Member }), distinct(own, func(f *study.Figure) string { return f.Key })
	t := Table{Heading: "Each member", Columns: []Column{text("")}, Frozen: 1}
	for _, name := range names {
		t.Columns = append(t.Columns, number(name))
	}
	for _, key := range keys {
		row, conditional := make([]string, len(t.Columns)), false
		for _, f := range own.where(func(f *study.Figure) bool { return f.Key == key }) {
			if row[0], row[1+slices.Index(names, f.Member)] = indented(f, key), value(f); f.Measure {
				row[0], conditional = key+" (mean)", conditional || f.Distribution.Missing > 0
			}
		}
		if t.Add(row...); conditional {
			row[0] += "*"
			v.Note("A mean with a * is over only the cases in which it happens.")
		}
	}
	v.Add(t)
}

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
		owner := f.Name[:len(f.Name)-len(f.Key)-1]
		i := slices.Index(owners, owner)
		if i < 0 {
			i, owners, lines = len(owners), append(owners, owner), append(lines, nil)
		}
		lines[i] = append(lines[i], f)
	}
	return owners, lines
}

// series adds a table of a measure over time, thinned to fit a screen.
func (v *Layout) series(result *study.Result) {
	const mostRows = 25
	owners, lines := seriesOf(result)
	if len(owners) == 0 {
		return
	}
	period, _ := periodOf(lines[0][0])
	t := Table{
		Heading: lines[0][0].Series + " after each " + period + ": the mean, and the range nine times in ten",
		Columns: []Column{number(capital(period))},
		Frozen:  1,
	}
	periods := 0
	write, _ := alike(slices.Concat(lines...))
	for i, owner := range owners {
		t.Columns, periods = append(t.Columns, number(owner)), max(periods, len(lines[i]))
	}
	for at := range periods {
		if at%((periods+mostRows-1)/mostRows) != 0 && at != periods-1 {
			continue
		}
		row := make([]string, len(t.Columns))
		row[0] = count(at)
		for i, line := range lines {
			if at < len(line) {
				d := line[at].Distribution
				row[i+1] = write(line[at]) + " (" + count(d.Quantile(0.05)) + "–" + count(d.Quantile(0.95)) + ")"
			}
		}
		t.Add(row...)
	}
	v.Add(t)
}

// periodOf names the periods of a series, and the run that they make up.
func periodOf(f *study.Figure) (period, run string) {
	return cmp.Or(f.Period, "round"), cmp.Or(f.Run, "trial")
}
