package server

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/teamodds/teamodds/report/page"
)

// inLines is the type of a slow reply: a [line] for each report of progress, and then one for the outcome.
const inLines = "application/x-ndjson"

type line struct {
	Progress *page.Progress `json:"progress,omitempty"`
	Type     string         `json:"type,omitempty"`
	Data     []byte         `json:"data,omitempty"`
	Error    string         `json:"error,omitempty"`
}

// A reply is just a file, unless there is progress to tell of first and the client accepts that.
type reply struct {
	w            http.ResponseWriter
	acceptsLines bool
	isInLines    bool
}

func newReply(w http.ResponseWriter, r *http.Request) *reply {
	return &reply{w: w, acceptsLines: strings.Contains(r.Header.Get("Accept"), inLines)}
}

func (r *reply) tell(p page.Progress) {
	if !r.acceptsLines {
		return
	}
	r.isInLines = true
	r.w.Header().Set("Content-Type", inLines)
	r.write(line{Progress: &p})
}

func (r *reply) finish(file page.File, err error) {
	switch {
	case r.isInLines && err != nil:
		r.write(line{Error: err.Error()})
	case r.isInLines:
		r.write(line{Type: file.Type, Data: file.Data})
	case err != nil:
		http.Error(r.w, err.Error(), http.StatusUnprocessableEntity)
	default:
		send(r.w, file)
	}
}

// write drops its errors, since a client that has left needs no reply.
func (r *reply) write(l line) {
	_ = json.NewEncoder(r.w).Encode(l)
	_ = http.NewResponseController(r.w).Flush()
}
