package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/teamodds/teamodds/cmd/teamodds/internal/server"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

// atPace returns a handler whose clock gains so many seconds at each look.
func atPace(seconds int64) http.Handler {
	var looks atomic.Int64
	return server.New(&page.Page{
		Format: scenarios.BuiltIn(), Questions: report.Questions(), TimeLimit: time.Hour,
		Now: func() time.Time { return time.Unix(looks.Add(seconds), 0) },
	}, "")
}

func TestASlowReplyIsWholeUnlessLinesAreAccepted(t *testing.T) {
	r := request(t.Context(), "/view", withYAML(lone))
	whole := serve(atPace(1), r).Body.String()
	r = request(t.Context(), "/view", withYAML(lone))
	r.Header.Set("Accept", "application/x-ndjson, */*")
	lines := strings.Split(strings.TrimSpace(serve(atPace(1), r).Body.String()), "\n")
	var last struct{ Data []byte }
	must(t, json.Unmarshal([]byte(lines[len(lines)-1]), &last))
	if !strings.HasPrefix(lines[0], `{"progress":`) || string(last.Data) != whole || !json.Valid([]byte(whole)) {
		t.Errorf("got %.200q, and whole %.200q", lines, whole)
	}
}

// watchProgress keeps all that the page shows of its progress.
const watchProgress = `window.told = "", new MutationObserver(() => {
	const box = document.getElementById("progress");
	if (!box.hidden) told += box.textContent + "\n";
}).observe(document.getElementById("progress"), { subtree: true, childList: true })`

func TestBrowserReadsASlowReply(t *testing.T) {
	b := openTab(t, func(http.Handler) http.Handler { return atPace(1) })
	b.shows("#answer", "71.31%")
	b.eval(watchProgress)
	b.eval(`location.hash = "yaml=" + encodeURIComponent(` + asJSON("title: Zoë’s lock\n"+poolOfTwo) + `)`)
	b.shows("#answer", "51.00%")
	b.holds("#f-title", "Zoë’s lock")
	b.expect("told", " so far")
	b.expect(element("#progress")+".hidden", "true")
}

func TestBrowserSiteShowsProgressWhileBusy(t *testing.T) {
	b := openSite(t)
	b.shows("#answer", "71.31%")
	b.eval(watchProgress)
	// A search has no pace to foresee the time limit by, so it is busy until it is ended.
	b.eval(`location.hash = "question=best&yaml=" + encodeURIComponent(` + asJSON(longSearch()) + `)`)
	b.expectNow("told", "Trying line-ups: ")
	b.choose("#example", "red-tape")
	b.shows("#answer", "Red Tape")
	b.expect(element("#progress")+".hidden", "true")
}

func longSearch() string {
	text := "group: [{name: Jo, pool: 5}, {name: Al, pool: 4}, {name: Lee, pool: 3, count: 3}]\nsteps:\n"
	for i := range 60 {
		const step = "  - {name: s%d, repeat: 50, action: {type: hunter.teamwork, opponent: {pool: %d}}}\n"
		text += fmt.Sprintf(step, i, 1+i%9)
	}
	return text
}
