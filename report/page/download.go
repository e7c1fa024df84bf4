package page

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
)

var downloadTypes = map[string]string{
	"csv": "text/csv; charset=utf-8", "svg": svgType, "png": "image/png", "html": htmlType,
}

// byteOrderMark tells Excel that a CSV file is UTF-8. Without it, Excel garbles accents.
const byteOrderMark = "\ufeff"

// CanDownload reports whether [Page.Download] knows a format.
func CanDownload(format string) bool { return downloadTypes[format] != "" }

// Download returns the answer to a request as csv, svg, png or html.
func (p *Page) Download(ctx context.Context, req Request, format string) (File, error) {
	if !CanDownload(format) {
		return File{}, fmt.Errorf("there is no download %q", format)
	}
	ctx, watch, stop := p.watch(ctx, req)
	defer stop()
	s, _, err := p.scenario(req)
	if err != nil {
		return File{}, err
	}
	asked := p.asking(req.Ask, s)
	doc, err := asked.answer(ctx, watch, s)
	if err != nil {
		return File{}, err
	}
	opts := report.Options{Version: p.Version, Command: asked.commandLine(doc)}
	var out bytes.Buffer
	switch format {
	case "csv":
		out.WriteString(byteOrderMark)
		err = report.CSV(&out, doc)
	case "html":
		err = report.HTML(&out, opts, doc)
	default:
		err = report.Plot(&out, format, opts, doc)
	}
	return File{downloadTypes[format], out.Bytes()}, err
}

// maxNameLetters keeps a name within the 255 bytes that file systems allow.
const maxNameLetters = 60

// fileName makes a name for downloads from the title's words. The scenario is nil if it cannot be read.
func fileName(s *scenarios.Scenario) string {
	var title string
	if s != nil {
		title = s.Written().Get("title").Text()
	}
	title = strings.NewReplacer("'", "", "’", "").Replace(title)
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	name := []rune(strings.Join(words, "-"))
	name = name[:min(len(name), maxNameLetters)]
	return cmp.Or(strings.TrimSuffix(string(name), "-"), "teamodds")
}
