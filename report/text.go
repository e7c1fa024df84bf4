package report

import (
	"bytes"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// The width of a terminal, and of the space between columns, in characters.
const (
	screen = 80
	gutter = 2
)

func writeText(out *bytes.Buffer, l *Layout) error {
	out.WriteString(wrap(clean(l.Title), screen) + "\n\n" + wrap(clean(l.Answer), screen) + "\n")
	for _, t := range l.Tables {
		out.WriteString("\n")
		if err := writeTable(out, t); err != nil {
			return err
		}
	}
	out.WriteString("\n")
	for _, note := range l.Notes {
		out.WriteString("- " + strings.ReplaceAll(wrap(clean(note), screen-2), "\n", "\n  ") + "\n")
	}
	out.WriteString(wrap(l.Footer, screen) + "\n")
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
		switch {
		case used == 0:
		case used+1+size > width:
			lines.WriteString("\n")
			used = 0
		default:
			lines.WriteString(" ")
			used++
		}
		for _, r := range word {
			letterWidth := twwidth.Width(string(r))
			if size > width && used > 0 && used+letterWidth > width {
				lines.WriteString("\n")
				used = 0
			}
			lines.WriteRune(r)
			used += letterWidth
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
		align := tw.AlignLeft
		if c.Number {
			align = tw.AlignRight
		}
		a.PerColumn = append(a.PerColumn, align)
	}
	return a
}

// writeTable fits a table to the screen: by cutting it into several if it has
// frozen columns, and otherwise by dropping bars and wrapping text.
func writeTable(out *bytes.Buffer, t Table) error {
	if t.Heading != "" {
		out.WriteString(wrap(clean(t.Heading), screen) + "\n")
	}
	rows := t.mapped(clean)
	widths := make([]int, len(t.Columns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], twwidth.Width(cell))
		}
	}
	parts := t.parts(widths)
	parts[0] = t.squeeze(parts[0], widths)
	for n, part := range parts {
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

// overflow is how much wider than the screen some columns are.
func overflow(columns, widths []int) int {
	total := 0
	for _, i := range columns {
		total += widths[i] + gutter
	}
	return total - screen
}

// parts returns the columns of each table to write. Each table repeats the frozen ones.
func (t Table) parts(widths []int) [][]int {
	var parts [][]int
	var part []int
	for i := range t.Columns {
		isFull := overflow(part, widths)+widths[i]+gutter > 0
		if t.Frozen > 0 && len(part) > t.Frozen && isFull {
			parts = append(parts, part)
			part = slices.Clone(part[:t.Frozen])
		}
		part = append(part, i)
	}
	return append(parts, part)
}

// squeeze fits some columns to the screen, if it can. It returns those that it keeps, and narrows their widths.
func (t Table) squeeze(columns, widths []int) []int {
	const (
		narrowest = 12
		// textFirst makes text wrap before a figure does.
		textFirst = 101
	)
	if overflow(columns, widths) > 0 {
		columns = slices.DeleteFunc(columns, func(i int) bool { return t.Columns[i].Bar })
	}
	spare := func(i int) int {
		if t.Columns[i].Number {
			return widths[i] - narrowest
		}
		return (widths[i] - narrowest) * textFirst
	}
	for overflow(columns, widths) > 0 {
		widest := slices.MaxFunc(columns, func(a, b int) int { return spare(a) - spare(b) })
		if spare(widest) <= 0 {
			break
		}
		widths[widest]--
	}
	return columns
}

// render writes a table whose first row is its header.
func render(out *bytes.Buffer, t Table) error {
	look := tw.Rendition{
		Borders:  tw.BorderNone,
		Symbols:  tw.NewSymbols(tw.StyleLight),
		Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.Lines{ShowHeaderLine: tw.On}},
	}
	padding := tablewriter.WithPadding(tw.Padding{Left: " ", Right: " ", Overwrite: true})
	var drawn bytes.Buffer
	w := newWriter(&drawn, t, renderer.NewBlueprint(look), padding)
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
		line = strings.TrimRight(line, " \n")
		// The rule under the header is drawn across the padding too. Trim it to the text.
		if rest, isRule := strings.CutPrefix(line, "──"); isRule {
			line = " " + rest
		}
		out.WriteString(" " + line + "\n")
	}
	return nil
}

// newWriter returns a table writer that leaves the text of cells as it is.
func newWriter(out *bytes.Buffer, t Table, r tw.Renderer, options ...tablewriter.Option) *tablewriter.Table {
	options = append(options,
		tablewriter.WithRenderer(r),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithHeaderAlignmentConfig(t.alignment()),
		tablewriter.WithRowAlignmentConfig(t.alignment()),
	)
	return tablewriter.NewTable(out, options...)
}
