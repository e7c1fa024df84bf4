package server_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/teamodds/teamodds/cmd/teamodds/internal/server"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

func newHandler(host string) http.Handler {
	return server.New(&page.Page{Format: scenarios.BuiltIn(), Questions: report.Questions(), Version: "test"}, host)
}

func request(ctx context.Context, path, body string) *http.Request {
	return httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost:7117"+path, strings.NewReader(body))
}

func serve(h http.Handler, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func withYAML(yaml string) string { return `{"yaml": ` + strconv.Quote(yaml) + "}" }

func TestOtherSitesAreRefused(t *testing.T) {
	header := func(key, value string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set(key, value) }
	}
	host := func(name string) func(*http.Request) { return func(r *http.Request) { r.Host = name } }
	huge := func(r *http.Request) { r.Body = io.NopCloser(strings.NewReader(strings.Repeat(" ", 2<<20))) }
	for name, c := range map[string]struct {
		change func(*http.Request)
		want   int
	}{
		"our own page":    {header("Origin", "http://localhost:7117"), http.StatusOK},
		"our chosen name": {host("table.lan:7117"), http.StatusOK},
		"a foreign host":  {host("evil.example:7117"), http.StatusForbidden},
		"a foreign IP":    {host("192.0.2.7"), http.StatusForbidden},
		"another origin":  {header("Origin", "http://localhost:9999"), http.StatusForbidden},
		"a cross fetch":   {header("Sec-Fetch-Site", "cross-site"), http.StatusForbidden},
		"a huge body":     {huge, http.StatusRequestEntityTooLarge},
	} {
		r := request(t.Context(), "/view", withYAML(lone))
		c.change(r)
		w := serve(newHandler("table.lan"), r)
		if w.Code != c.want || !strings.Contains(w.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: got %d %v", name, w.Code, w.Header())
		}
	}
}

func TestWorkIsBounded(t *testing.T) {
	// Each of these would take minutes.
	endless := withYAML("steps: [{name: a, repeat: 1000, action: {type: dice, roll: 1d1000}}]\n" +
		"sweep: {steps.a.action.modifier: -100..100}")
	h := atPace(0) // or it would foresee that, and give up
	ctx, leave := context.WithCancel(t.Context())
	var working sync.WaitGroup
	for range 4 {
		working.Go(func() { serve(h, request(ctx, "/view", endless)) })
	}
	status := http.StatusOK
	for try := 0; try < 50 && status == http.StatusOK; try++ {
		time.Sleep(20 * time.Millisecond)
		status = serve(h, request(t.Context(), "/view", withYAML(lone))).Code
	}
	leave()
	working.Wait()
	after := serve(h, request(t.Context(), "/view", withYAML(lone))).Code
	if status != http.StatusTooManyRequests || after != http.StatusOK {
		t.Errorf("a fifth request got %d, and %d once the others had left", status, after)
	}
}
