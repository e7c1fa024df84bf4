// Package page serves the live page. The browser holds the scenario as YAML and
// sends it with each request, so the server keeps nothing and reads no files.
package page

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"net/http"
	"sync"

	"github.com/teamodds/teamodds/model/games"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
)

//go:embed page.html form.html page.css page.js icon.svg
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(assets, "*.html")) })

const firstExample = "controlled-immolation"

type server struct {
	version string
	// turns holds a token for each request that is being worked on.
	turns chan struct{}
}

// New returns the page's handler. host is the name that it was asked to listen on.
func New(host, version string) http.Handler {
	s := &server{version: version, turns: make(chan struct{}, maxAtOnce)}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.home)
	mux.HandleFunc("GET /report.css", func(w http.ResponseWriter, _ *http.Request) {
		send(w, "text/css; charset=utf-8", func(w io.Writer) error { _, err := io.WriteString(w, report.Style); return err })
	})
	for _, name := range []string{"page.css", "page.js", "icon.svg"} {
		mux.Handle("GET /"+name, http.FileServerFS(assets))
	}
	mux.HandleFunc("POST /view", s.limited(s.view))
	mux.HandleFunc("POST /download/{format}", s.limited(s.download))
	return guarded(host, mux)
}

// A request is the page's whole state, with the changes that it wants made.
type request struct {
	YAML string `json:"yaml"`
	// Example, Action or File replaces some or all of the scenario.
	Example string `json:"example"`
	Action  string `json:"action"`
	File    []byte `json:"file"`
	Edits   []edit `json:"edits"`
	Ask     ask    `json:"ask"`
	// Narrow is set on a phone.
	Narrow bool `json:"narrow"`
}

// A view is what the page shows of a request.
type view struct {
	YAML string `json:"yaml"`
	// Form is the inputs, and Tools the question with its own.
	Form   template.HTML `json:"form"`
	Tools  template.HTML `json:"tools"`
	Result template.HTML `json:"result"`
	// Answer is the result's one sentence, or the first problem.
	Answer string `json:"answer"`
	Failed bool   `json:"failed"`
}

func (s *server) home(w http.ResponseWriter, r *http.Request) {
	ctx, done, ok := s.turn(w, r)
	if !ok {
		return
	}
	defer done()
	v, err := s.look(ctx, request{Example: firstExample})
	send(w, "text/html; charset=utf-8", func(w io.Writer) error {
		return errors.Join(err, templates().ExecuteTemplate(w, "page.html", struct {
			view
			Shelves []shelf
			Version string
		}{v, shelves(), s.version}))
	})
}

// A shelf is one game's examples, or the missions.
type shelf struct {
	Title    string
	Examples []scenarios.Entry
}

func shelves() (all []shelf) {
	for _, e := range scenarios.Catalog() {
		game, _, _ := games.All().Find(e.Type)
		if title := cmp.Or(game.Title, "Missions"); len(all) == 0 || all[len(all)-1].Title != title {
			all = append(all, shelf{Title: title})
		}
		all[len(all)-1].Examples = append(all[len(all)-1].Examples, e)
	}
	return all
}

func (s *server) view(ctx context.Context, w http.ResponseWriter, _ *http.Request, req request) {
	v, err := s.look(ctx, req)
	send(w, "application/json", func(w io.Writer) error { return errors.Join(err, json.NewEncoder(w).Encode(v)) })
}

func (s *server) download(ctx context.Context, w http.ResponseWriter, r *http.Request, req request) {
	format := r.PathValue("format")
	kind, known := map[string]string{"csv": "text/csv; charset=utf-8", "svg": "image/svg+xml", "png": "image/png", "html": "text/html; charset=utf-8"}[format]
	if !known {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Disposition", "attachment")
	send(w, kind, func(w io.Writer) error {
		scenario, _, err := req.scenario()
		if err != nil {
			return err
		}
		answered, err := req.Ask.answer(ctx, scenario)
		if err != nil {
			return err
		}
		return write(w, format, answered, report.Options{Version: s.version, Command: req.Ask.command(answered)})
	})
}
