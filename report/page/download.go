package page

import (
	"bytes"
	"context"
	"fmt"

	"github.com/teamodds/teamodds/report"
)

var downloadTypes = map[string]string{
	"csv": "text/csv; charset=utf-8", "svg": svgType, "png": "image/png", "html": htmlType,
}

// CanDownload reports whether [Page.Download] knows a format.
func CanDownload(format string) bool { return downloadTypes[format] != "" }

// Download returns the answer to a request as csv, svg, png or html.
func (p *Page) Download(ctx context.Context, req Request, format string) (File, error) {
	if !CanDownload(format) {
		return File{}, fmt.Errorf("there is no download %q", format)
	}
	s, _, err := p.scenario(req)
	if err != nil {
		return File{}, err
	}
	q := p.question(req.Ask)
	doc, err := answer(ctx, q, req.Ask, s)
	if err != nil {
		return File{}, err
	}
	opts := report.Options{Version: p.Version, Command: commandLine(q, req.Ask, doc)}
	var out bytes.Buffer
	switch format {
	case "csv":
		err = report.Write(&out, format, doc)
	case "html":
		err = report.HTML(&out, opts, doc)
	default:
		err = report.Plot(&out, format, opts, doc)
	}
	return File{downloadTypes[format], out.Bytes()}, err
}
