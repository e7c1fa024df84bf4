package report

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/olekukonko/tablewriter/renderer"
)

var (
	markdownSigns = strings.NewReplacer(
		`\`, `\\`, "|", `\|`, "*", `\*`, "`", "\\`", "[", `\[`, "]", `\]`,
		"<", "&lt;", ">", "&gt;", "&", "&amp;", "#", `\#`, "~", `\~`, "$", `\$`,
		// These would become links.
		"://", `\://`, "www.", `www\.`, "@", `\@`,
	)
	// An underscore inside a word is plain text already.
	looseUnderscore = regexp.MustCompile(`(^|[^\pL\pN_])_|_($|[^\pL\pN_])`)
	listMarker      = regexp.MustCompile(`^(\d*)([-+=]|[.)] )`)
)

func escapeMarkdown(s string) string {
	return looseUnderscore.ReplaceAllString(markdownSigns.Replace(clean(s)), `$1\_$2`)
}

// paragraph also keeps a line's first characters from starting a list.
func paragraph(s string) string { return listMarker.ReplaceAllString(escapeMarkdown(s), `$1\$2`) }

func writeMarkdown(out *bytes.Buffer, l *Layout) error {
	out.WriteString("## " + escapeMarkdown(l.Title) + "\n\n**" + escapeMarkdown(l.Answer) + "**\n\n")
	for _, t := range l.Tables {
		if t.Heading != "" {
			out.WriteString("### " + escapeMarkdown(t.Heading) + "\n\n")
		}
		rows := t.mapped(escapeMarkdown)
		w := newWriter(out, t, renderer.NewMarkdown())
		if !t.Headed() {
			// A Markdown table must have a header. The one without is that of the rolls.
			rows[0] = []string{"Who", "Roll"}
		}
		w.Header(rows[0])
		if err := w.Bulk(rows[1:]); err != nil {
			return err
		}
		if err := w.Render(); err != nil {
			return err
		}
		out.WriteString("\n")
	}
	for _, note := range l.Notes {
		out.WriteString("- " + paragraph(note) + "\n")
	}
	if len(l.Notes) > 0 {
		out.WriteString("\n")
	}
	out.WriteString(l.Footer + "\n")
	return nil
}
