// Package server serves the live page over HTTP, to its own origin only and
// within limits on what it can be asked.
package server

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

// Limits on what the page can ask of the server.
const (
	maxBody = 4 * scenarios.MaxFileSize
	// maxOpened is for the files that a request opens, which come on top of that.
	maxOpened = 2 * scenarios.MaxCharacterSize
	maxAtOnce = 4
	maxWait   = 2 * time.Second
)

type server struct {
	page *page.Page
	// working holds a token for each request that is being worked on.
	working chan struct{}
}

// New returns a page's handler. host is the name that it was asked to listen on.
func New(p *page.Page, host string) http.Handler {
	s := &server{page: p, working: make(chan struct{}, maxAtOnce)}
	mux := http.NewServeMux()
	for name, file := range page.Assets() {
		mux.HandleFunc("GET /"+name, func(w http.ResponseWriter, _ *http.Request) { send(w, file) })
	}
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		s.work(w, r, func(ctx context.Context, _ func(page.Progress)) (page.File, error) { return p.Home(ctx) })
	})
	mux.HandleFunc("POST /view", s.view)
	mux.HandleFunc("POST /download/{format}", s.download)
	return guarded(host, mux)
}

func (s *server) view(w http.ResponseWriter, r *http.Request) {
	req, ok := read(w, r)
	if !ok {
		return
	}
	s.work(w, r, func(ctx context.Context, tell func(page.Progress)) (page.File, error) {
		req.Tell = tell
		v, err := s.page.View(ctx, req)
		if err != nil {
			return page.File{}, err
		}
		data, err := json.Marshal(v)
		return page.File{Type: "application/json", Data: data}, err
	})
}

func (s *server) download(w http.ResponseWriter, r *http.Request) {
	req, ok := read(w, r)
	if !ok {
		return
	}
	format := r.PathValue("format")
	if !page.CanDownload(format) {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Disposition", "attachment")
	s.work(w, r, func(ctx context.Context, tell func(page.Progress)) (page.File, error) {
		req.Tell = tell
		return s.page.Download(ctx, req, format)
	})
}

// read decodes a request of bounded size, or else replies with why it cannot.
func read(w http.ResponseWriter, r *http.Request) (req page.Request, ok bool) {
	// Reading the body to its end is also what lets the server notice a client leaving.
	encodedSize := base64.StdEncoding.EncodedLen
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(maxBody+encodedSize(maxOpened))))
	if err == nil {
		err = json.Unmarshal(body, &req)
	}
	opened := 0
	for _, file := range req.Files {
		opened += len(file.Data)
	}
	if opened > maxOpened || len(body)-encodedSize(opened) > maxBody {
		const format = "That is too large: a scenario is at most %d KB, and Open takes %d MB at once."
		http.Error(w, fmt.Sprintf(format, scenarios.MaxFileSize>>10, maxOpened>>20), http.StatusRequestEntityTooLarge)
		return req, false
	}
	if err != nil {
		http.Error(w, "The request is not what the page sends: "+err.Error(), http.StatusBadRequest)
	}
	return req, err == nil
}

// A job makes the file that a request asks for, and may tell of its progress.
type job func(ctx context.Context, tell func(page.Progress)) (page.File, error)

// work waits for room among the requests being worked on, and then does a job and replies.
func (s *server) work(w http.ResponseWriter, r *http.Request, do job) {
	select {
	case s.working <- struct{}{}:
		defer func() { <-s.working }()
	case <-time.After(maxWait):
		message := fmt.Sprintf("teamodds is busy with %d other questions. Try again in a moment.", maxAtOnce)
		http.Error(w, message, http.StatusTooManyRequests)
		return
	case <-r.Context().Done():
		return
	}
	reply := newReply(w, r)
	reply.finish(do(r.Context(), reply.tell))
}

func send(w http.ResponseWriter, file page.File) {
	w.Header().Set("Content-Type", file.Type)
	_, _ = w.Write(file.Data) // a client that has left needs no reply
}
