package page_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/teamodds/teamodds/cmd/teamodds/page"
	"github.com/teamodds/teamodds/model/games"
)

func request(ctx context.Context, path, body string) *http.Request {
	return httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost:7117"+path, strings.NewReader(body))
}

func serve(h http.Handler, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

type view struct {
	YAML, Form, Result, Answer string
	Failed                     bool
}

func look(t *testing.T, body string) (v view) {
	t.Helper()
	w := serve(page.New("", "test"), request(t.Context(), "/view", body))
	if err := json.Unmarshal(w.Body.Bytes(), &v); err != nil {
		t.Fatalf("%d %s", w.Code, w.Body)
	}
	return v
}

func withYAML(yaml, more string) string { return `{"yaml": ` + strconv.Quote(yaml) + more + "}" }

func TestEveryActionHasAForm(t *testing.T) {
	for _, game := range games.All() {
		for _, kind := range game.Kinds {
			v := look(t, `{"action": "`+kind.Type+`"}`)
			if v.Failed || !strings.Contains(v.Result, "<table>") || !strings.Contains(v.Result, "<img") {
				t.Errorf("%s: %s", kind.Type, v.Answer)
			}
			for _, input := range game.Inputs(kind) {
				if id := `id="f-action-` + input.Key; !input.Top && !strings.Contains(v.Form, id) {
					t.Errorf("the form of %s lacks %s", kind.Type, input.Key)
				}
			}
		}
	}
}

func TestChangingActionKeepsTheGroup(t *testing.T) {
	if v := look(t, withYAML(lone, `, "action": "hunter.breaking_point"`)); v.Failed || !strings.Contains(v.YAML, "name: Jo, pool: 2") {
		t.Errorf("got %s\n%s", v.Answer, v.YAML)
	}
}

func TestNoFileIsRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "secret.yaml")
	if err := os.WriteFile(path, []byte("name: Swordfish\npool: 3\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	file, _ := json.Marshal([]byte("group: " + path + "\naction: hunter.roll"))
	for _, body := range []string{
		withYAML("group: "+path+"\naction: hunter.roll", ""),
		withYAML("group: [{name: A, pool: 2}]\naction: {type: hunter.tactic, tactic: "+path+"}", ""),
		withYAML(lone+"sweep: {group: ["+path+"]}", ""),
		withYAML("group: "+path+"\naction: hunter.roll", `, "edits": [{"path": ["group", "#1", "pool"], "value": "2"}]`),
		withYAML(lone, `, "edits": [{"path": ["group"], "value": `+strconv.Quote(path)+`}]`),
		`{"file": ` + string(file) + `}`,
		`{"example": ` + strconv.Quote(path) + `}`,
	} {
		if v := look(t, body); !v.Failed || strings.Contains(v.YAML+v.Form+v.Result, "Swordfish") {
			t.Errorf("%s gave %s", body, v.Answer)
		}
	}
}

func TestOtherSitesAreRefused(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*http.Request)
		want   int
	}{
		"our own page":    {func(r *http.Request) { r.Header.Set("Origin", "http://localhost:7117") }, http.StatusOK},
		"our chosen name": {func(r *http.Request) { r.Host = "table.lan:7117" }, http.StatusOK},
		"a foreign host":  {func(r *http.Request) { r.Host = "evil.example:7117" }, http.StatusForbidden},
		"a foreign IP":    {func(r *http.Request) { r.Host = "192.0.2.7" }, http.StatusForbidden},
		"another origin":  {func(r *http.Request) { r.Header.Set("Origin", "http://localhost:9999") }, http.StatusForbidden},
		"a cross fetch":   {func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") }, http.StatusForbidden},
		"a huge body":     {func(r *http.Request) { r.Body = io.NopCloser(strings.NewReader(strings.Repeat(" ", 2<<20))) }, http.StatusRequestEntityTooLarge},
	} {
		r := request(t.Context(), "/view", withYAML(lone, ""))
		c.change(r)
		if w := serve(page.New("table.lan", "test"), r); w.Code != c.want || !strings.Contains(w.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: got %d %v", name, w.Code, w.Header())
		}
	}
}

func TestWorkIsBounded(t *testing.T) {
	if v := look(t, withYAML(lone+"sweep: {action.modifier: 0..99, group.Jo.pool: 0..99}", "")); !strings.Contains(v.Answer, "at most 2000 cells") {
		t.Errorf("got %s", v.Answer)
	}
	// Each of these would take minutes.
	endless := withYAML("steps: [{name: a, repeat: 1000, action: {type: dice, roll: 1d1000}}]\nsweep: {steps.a.action.modifier: -100..100}", "")
	h := page.New("", "test")
	ctx, leave := context.WithCancel(t.Context())
	var working sync.WaitGroup
	for range 4 {
		working.Go(func() { serve(h, request(ctx, "/view", endless)) })
	}
	status := http.StatusOK
	for try := 0; try < 50 && status == http.StatusOK; try++ {
		time.Sleep(20 * time.Millisecond)
		status = serve(h, request(t.Context(), "/view", withYAML(lone, ""))).Code
	}
	leave()
	working.Wait()
	if after := serve(h, request(t.Context(), "/view", withYAML(lone, ""))).Code; status != http.StatusTooManyRequests || after != http.StatusOK {
		t.Errorf("a fifth request got %d, and %d once the others had left", status, after)
	}
}
