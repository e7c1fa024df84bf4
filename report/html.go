package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"sync"

	"github.com/teamodds/teamodds/scenarios/study"
)

// Style is the style sheet of a report's HTML.
//
//go:embed report.css
var Style string

//go:embed report.html
var htmlSource string

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report").Funcs(template.FuncMap{"clean": clean, "lines": Clean}).Parse(htmlSource))
})

type htmlReport struct {
	*view
	Plot   template.URL
	Source string
	Options
}

func layOutHTML(r *study.Report, opts Options) (htmlReport, error) {
	var svg bytes.Buffer
	if err := drawing(r, opts).Write(&svg, "svg"); err != nil {
		return htmlReport{}, err
	}
	// As an image, the plot can run no script whatever its labels say.
	plot := template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes())) // our own bytes, in base64
	return htmlReport{layOut(r, opts), plot, r.Source, opts}, nil
}

// HTML writes reports as one page that needs no other file.
func HTML(w io.Writer, reports []*study.Report, opts Options) error {
	page := struct {
		Title   string
		Style   template.CSS
		Reports []htmlReport
	}{Title: "Prep sheet", Style: template.CSS(Style)} // our own file
	for _, r := range reports {
		laidOut, err := layOutHTML(r, opts)
		if err != nil {
			return err
		}
		page.Reports = append(page.Reports, laidOut)
	}
	if len(reports) == 1 {
		page.Title = page.Reports[0].Title
	}
	return templates().ExecuteTemplate(w, "page", page)
}

// Fragment writes one report as a piece of a page that has [Style].
func Fragment(w io.Writer, r *study.Report, opts Options) error {
	laidOut, err := layOutHTML(r, opts)
	if err != nil {
		return err
	}
	return templates().ExecuteTemplate(w, "odds", laidOut)
}
