package page

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/teamodds/teamodds/scenarios"
)

// Limits on what the page can ask of the server.
const (
	maxBody   = 4 * scenarios.MaxFileSize
	maxAtOnce = 4
	maxWait   = 2 * time.Second
	maxTime   = 10 * time.Second
)

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guarded refuses requests from other sites, and those that reach us under
// another site's name, as they would after DNS rebinding.
func guarded(host string, next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-cache")
		origin := r.Header.Get("Origin")
		switch {
		case !isOurs(r, host):
			http.Error(w, "teamodds answers only at the address that it printed.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "teamodds answers only its own page.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isOurs(r *http.Request, host string) bool {
	asked := (&url.URL{Host: r.Host}).Hostname()
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	ip := net.ParseIP(asked)
	return strings.EqualFold(asked, "localhost") || ip.IsLoopback() || host != "" && strings.EqualFold(asked, host) || local != nil && local.IP.Equal(ip)
}

// turn waits for the request's turn, and returns a context that ends when its
// time is up or its client leaves.
func (s *server) turn(w http.ResponseWriter, r *http.Request) (ctx context.Context, done func(), ok bool) {
	select {
	case s.turns <- struct{}{}:
		ctx, cancel := context.WithTimeout(r.Context(), maxTime)
		return ctx, func() { cancel(); <-s.turns }, true
	case <-time.After(maxWait):
		http.Error(w, fmt.Sprintf("teamodds is busy with %d other questions. Try again in a moment.", maxAtOnce), http.StatusTooManyRequests)
	case <-r.Context().Done():
	}
	return nil, nil, false
}

// limited reads a request of bounded size and gives it a turn.
func (s *server) limited(handle func(context.Context, http.ResponseWriter, *http.Request, request)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// Reading the body to its end is also what lets the server notice a client leaving.
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
		var req request
		if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
			http.Error(w, fmt.Sprintf("That is too large: a scenario is at most %d KB.", scenarios.MaxFileSize>>10), http.StatusRequestEntityTooLarge)
		} else if err = errors.Join(err, json.Unmarshal(body, &req)); err != nil {
			http.Error(w, "The request is not what the page sends: "+err.Error(), http.StatusBadRequest)
		} else if ctx, done, ok := s.turn(w, r); ok {
			defer done()
			handle(ctx, w, r, req)
		}
	}
}

// send writes a reply whole, or else the error.
func send(w http.ResponseWriter, kind string, render func(io.Writer) error) {
	var reply bytes.Buffer
	if err := render(&reply); err != nil {
		http.Error(w, explained(err).Error(), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", kind)
	_, _ = reply.WriteTo(w) // a client that has left needs no reply
}

func explained(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("this takes over %v, which is the page's limit; download the YAML and ask on the command line", maxTime)
	}
	return err
}
