package report

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/olekukonko/tablewriter/renderer"
)

var (
	markdownSigns = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "`", "\\`", "[", `\[`, "]", `\]`,
		"<", "&lt;", ">", "&gt;", "&", "&amp;", "#", `\#`, "~", `\~`, "$", `\$`, "://", `\://`, "www.", `www\.`, "@", `\@`)
	// An underscore inside a word is plain text already.
	looseUnderscore = regexp.MustCompile(`(^|[^\pL\pN_])_|_($|[^\pL\pN_])`)
	listMarker      = regexp.MustCompile(`^(\d*)([-+=]|[.)] )`)
)

func escapeMarkdown(s string) string {
	return looseUnderscore.ReplaceAllString(markdownSigns.Replace(clean(s)), `$1\_$2`)
}

// paragraph also keeps a line's first characters from starting a list.
func paragraph(s string) string { return listMarker.ReplaceAllString(escapeMarkdown(s), `$1\$2`) }

func writeMarkdown(out *bytes.Buffer, v *Layout) error {
	out.WriteString("## " + escapeMarkdown(v.Title) + "\n\n**" + escapeMarkdown(v.Answer) + "**\n\n")
	for _, t := range v.Tables {
		if t.Heading != "" {
			out.WriteString("### " + escapeMarkdown(t.Heading) + "\n\n")
		}
		rows, w := t.mapped(escapeMarkdown), newWriter(out, t, renderer.NewMarkdown())
		if !t.Headed() {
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
	for _, note := range v.Notes {
		out.WriteString("- " + paragraph(note) + "\n")
	}
	if len(v.Notes) > 0 {
		out.WriteString("\n")
	}
	out.WriteString(v.Footer + "\n")
	return nil
}
