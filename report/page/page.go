// Package page is the live page, as a function from a request to a view. The
// browser holds the scenario as YAML and sends it with each request, so the page
// keeps nothing and reads no files. How requests reach it is up to the caller.
package page

import (
	"cmp"
	"context"
	"embed"
	"html/template"
	"path"
	"sync"
	"time"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
)

// Limits that keep the page quick.
const (
	maxTrials = 100_000
	maxCells  = 2000
	maxEdits  = 200
)

// TimeLimit is how long a question may take, unless the Page says otherwise.
const TimeLimit = 10 * time.Second

//go:embed *.html *.css *.js icon.svg
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(assets, "*.html")) })

// A Page answers requests. It is safe for concurrent use.
type Page struct {
	// Format reads the scenarios, and knows the games to offer.
	Format *scenarios.Format
	// Questions holds those to offer, if they have a button. The first is asked by default.
	Questions []report.Question
	Version   string
	// TimeLimit, unless it is 0, is how long a question may take.
	TimeLimit time.Duration
	// Now, if set, is the clock by which progress is told and the time limit foreseen.
	Now func() time.Time
}

// A File is something for the browser to load or to save.
type File struct {
	// Type is its media type.
	Type string
	Data []byte
}

const (
	htmlType = "text/html; charset=utf-8"
	cssType  = "text/css; charset=utf-8"
	svgType  = "image/svg+xml"
)

// Assets returns the files that [Page.Home] refers to, by name.
func Assets() map[string]File {
	files := map[string]File{"report.css": {cssType, []byte(report.Style)}}
	types := map[string]string{".css": cssType, ".js": "text/javascript; charset=utf-8", ".svg": svgType}
	entries, _ := assets.ReadDir(".") // they are embedded
	for _, entry := range entries {
		if kind, ok := types[path.Ext(entry.Name())]; ok {
			data, _ := assets.ReadFile(entry.Name())
			files[entry.Name()] = File{kind, data}
		}
	}
	return files
}

// Home returns the whole page, as it opens on the first example.
func (p *Page) Home(ctx context.Context) (File, error) {
	v, err := p.View(ctx, Request{Example: scenarios.Catalog()[0].Name})
	if err != nil {
		return File{}, err
	}
	home, err := render("page.html", struct {
		View
		Examples []exampleGroup
		Version  string
	}{v, p.examples(), p.Version})
	return File{htmlType, []byte(home)}, err
}

// An exampleGroup is one game's examples, or the missions.
type exampleGroup struct {
	Title    string
	Examples []scenarios.Entry
}

func (p *Page) examples() []exampleGroup {
	var groups []exampleGroup
	for _, e := range scenarios.Catalog() {
		game, _, _ := p.Format.Games().Find(e.Type)
		title := cmp.Or(game.Title, "Missions")
		if e.Mechanic {
			title = "Rules of your own"
		}
		if len(groups) == 0 || groups[len(groups)-1].Title != title {
			groups = append(groups, exampleGroup{Title: title})
		}
		last := &groups[len(groups)-1]
		last.Examples = append(last.Examples, e)
	}
	return groups
}
