package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"sync"
)

// Style is the style sheet of a report's HTML.
//
//go:embed report.css
var Style string

//go:embed report.html
var htmlSource string

var templates = sync.OnceValue(func() *template.Template {
	funcs := template.FuncMap{"clean": clean, "lines": Clean}
	return template.Must(template.New("report").Funcs(funcs).Parse(htmlSource))
})

type htmlReport struct {
	*Layout
	// Before and After are the tables on each side of the plot.
	Before, After []Table
	Plot          template.URL
	Source        string
	Options
}

func layOutHTML(d *Document, opts Options) (htmlReport, error) {
	var svg bytes.Buffer
	if err := d.drawing(opts).Write(&svg, "svg"); err != nil {
		return htmlReport{}, err
	}
	// As an image, the plot can run no script whatever its labels say.
	encoded := base64.StdEncoding.EncodeToString(svg.Bytes())
	plot := template.URL("data:image/svg+xml;base64," + encoded) // base64 needs no escaping
	l := d.layout()
	if l.OnePage {
		return htmlReport{Layout: l, Before: l.Tables, Plot: plot, Source: d.Source, Options: opts}, nil
	}
	return htmlReport{Layout: l, After: l.Tables, Plot: plot, Source: d.Source, Options: opts}, nil
}

// IsKey reports whether a note is one that is printed.
func (r htmlReport) IsKey(note string) bool { return slices.Contains(r.Key, note) }

// leadWithPaper puts first what a brief report prints: the rolls, and then the other tables that are no detail.
func (r *htmlReport) leadWithPaper() {
	r.After = nil
	for _, t := range r.Tables {
		switch {
		case t.Detail:
			r.After = append(r.After, t)
		case t.Rolls:
			r.Before = slices.Insert(r.Before, 0, t)
		default:
			r.Before = append(r.Before, t)
		}
	}
}

// HTML writes documents as one page that needs no other file.
func HTML(w io.Writer, opts Options, docs ...*Document) error {
	page := struct {
		Title   string
		Style   template.CSS
		Reports []htmlReport
	}{Title: "Prep sheet", Style: template.CSS(Style)} // our own file
	for _, d := range docs {
		laidOut, err := layOutHTML(d, opts)
		if err != nil {
			return err
		}
		if laidOut.Brief {
			laidOut.leadWithPaper()
		}
		page.Reports = append(page.Reports, laidOut)
	}
	if len(docs) == 1 {
		page.Title = page.Reports[0].Title
	}
	return templates().ExecuteTemplate(w, "page", page)
}

// Fragment writes one document as a piece of a page that has [Style].
func Fragment(w io.Writer, opts Options, d *Document) error {
	laidOut, err := layOutHTML(d, opts)
	if err != nil {
		return err
	}
	return templates().ExecuteTemplate(w, "odds", laidOut)
}
