package report

import (
	"bytes"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/teamodds/teamodds/sim"
)

const (
	screen = 80
	gutter = 2
)

func writeText(out *bytes.Buffer, v *Layout) error {
	out.WriteString(wrap(clean(v.Title), screen) + "\n\n" + wrap(clean(v.Answer), screen) + "\n")
	for _, t := range v.Tables {
		out.WriteString("\n")
		if err := writeTable(out, t); err != nil {
			return err
		}
	}
	out.WriteString("\n")
	for _, note := range v.Notes {
		out.WriteString("- " + strings.ReplaceAll(wrap(clean(note), screen-2), "\n", "\n  ") + "\n")
	}
	out.WriteString(wrap(v.Footer, screen) + "\n")
	return nil
}

// wrap breaks lines between words, and within a word that is longer than a line.
func wrap(s string, width int) string {
	if len(s) <= width {
		return s
	}
	var lines strings.Builder
	used := 0
	for word := range strings.SplitSeq(s, " ") {
		size := twwidth.Width(word)
		if used > 0 && used+1+size > width {
			lines.WriteString("\n")
			used = 0
		} else if used > 0 {
			lines.WriteString(" ")
			used++
		}
		for _, r := range word {
			if letter := twwidth.Width(string(r)); size > width && used > 0 && used+letter > width {
				lines.WriteString("\n")
				used = letter
			} else {
				used += letter
			}
			lines.WriteRune(r)
		}
	}
	return lines.String()
}

func (t Table) header() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}

// Headed reports whether any column has a name.
func (t Table) Headed() bool { return strings.Join(t.header(), "") != "" }

// mapped returns the header and then the rows, with f applied to every cell.
func (t Table) mapped(f func(string) string) [][]string {
	rows := append([][]string{t.header()}, t.Rows...)
	for i, row := range rows {
		rows[i] = make([]string, len(row))
		for j, cell := range row {
			rows[i][j] = f(cell)
		}
	}
	return rows
}

func (t Table) alignment() tw.CellAlignment {
	var a tw.CellAlignment
	for _, c := range t.Columns {
		a.PerColumn = append(a.PerColumn, map[bool]tw.Align{false: tw.AlignLeft, true: tw.AlignRight}[c.Number])
	}
	return a
}

// writeTable fits a table to the screen: by cutting it into several if it has
// frozen columns, and otherwise by dropping bars and wrapping text.
func writeTable(out *bytes.Buffer, t Table) error {
	if t.Heading != "" {
		out.WriteString(wrap(clean(t.Heading), screen) + "\n")
	}
	rows, widths := t.mapped(clean), make([]int, len(t.Columns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], twwidth.Width(cell))
		}
	}
	for n, part := range t.parts(widths) {
		piece := Table{}
		for _, i := range part {
			piece.Columns = append(piece.Columns, t.Columns[i])
		}
		for _, row := range rows {
			cells := make([]string, len(part))
			for k, i := range part {
				cells[k] = wrap(row[i], widths[i])
			}
			piece.Add(cells...)
		}
		if n > 0 {
			out.WriteString("\n")
		}
		if err := render(out, piece); err != nil {
			return err
		}
	}
	return nil
}

// parts returns the columns of each table to write, and narrows widths as needed.
func (t Table) parts(widths []int) [][]int {
	over := func(part []int) int {
		total := 0
		for _, i := range part {
			total += widths[i] + gutter
		}
		return total - screen
	}
	parts := [][]int{nil}
	for i := range t.Columns {
		last := len(parts) - 1
		if t.Frozen > 0 && len(parts[last]) > t.Frozen && over(parts[last])+widths[i]+gutter > 0 {
			parts, last = append(parts, slices.Clone(parts[0][:t.Frozen])), last+1
		}
		parts[last] = append(parts[last], i)
	}
	if over(parts[0]) > 0 {
		parts[0] = slices.DeleteFunc(parts[0], func(i int) bool { return t.Columns[i].Bar })
	}
	const narrowest = 12
	for over(parts[0]) > 0 {
		// Text wraps before a figure does.
		spare := func(i int) int { return (widths[i] - narrowest) * (1 + 100*sim.Bit(!t.Columns[i].Number)) }
		widest := slices.MaxFunc(parts[0], func(a, b int) int { return spare(a) - spare(b) })
		if spare(widest) <= 0 {
			break
		}
		widths[widest]--
	}
	return parts
}

// render writes a table whose first row is its header.
func render(out *bytes.Buffer, t Table) error {
	var drawn bytes.Buffer
	look := tw.Rendition{Borders: tw.BorderNone, Symbols: tw.NewSymbols(tw.StyleLight),
		Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.Lines{ShowHeaderLine: tw.On}}}
	w := newWriter(&drawn, t, renderer.NewBlueprint(look), tablewriter.WithPadding(tw.Padding{Left: " ", Right: " ", Overwrite: true}))
	if t.Headed() {
		w.Header(t.Rows[0])
	}
	if err := w.Bulk(t.Rows[1:]); err != nil {
		return err
	}
	if err := w.Render(); err != nil {
		return err
	}
	for line := range strings.Lines(drawn.String()) {
		if line = strings.TrimRight(line, " \n"); strings.HasPrefix(line, "──") {
			line = " " + strings.TrimPrefix(line, "──")
		}
		out.WriteString(" " + line + "\n")
	}
	return nil
}

func newWriter(out *bytes.Buffer, t Table, r tw.Renderer, options ...tablewriter.Option) *tablewriter.Table {
	return tablewriter.NewTable(out, append(options, tablewriter.WithRenderer(r),
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithHeaderAlignmentConfig(t.alignment()), tablewriter.WithRowAlignmentConfig(t.alignment()))...)
}
