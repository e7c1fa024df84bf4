package server_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"html"
	"image/png"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/teamodds/teamodds/cmd/site/sitetest"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

// A pool of n succeeds 1 − 0.7ⁿ of the time: 51% for 2, 65.7% for 3, 75.99% for 4.
const poolOfTwo = "group: [{name: Jo, pool: 2}]\naction: {type: hunter.teamwork}\n"

// offlineCopy is "activated" once the site's service worker has kept all of it.
const offlineCopy = `(navigator.serviceWorker.getRegistration()
	.then((r) => window.kept = r?.active?.state), window.kept)`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A host serves folders, and can go down or hold a file back.
type host struct {
	url      string
	sites    sync.Map // handlers, by the path of their folder
	held     sync.Map // channels that requests wait for, by the file's name
	down     atomic.Bool
	requests atomic.Int64
}

func newHost(t *testing.T) *host {
	h := &host{}
	h.url = listen(t, h)
	return h
}

func (h *host) publish(path, dir string) { h.sites.Store(path+"/", hosting(path, dir)) }

func (h *host) hold(name string) (release func()) {
	gate := make(chan struct{})
	h.held.Store(name, gate)
	return func() { close(gate) }
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.requests.Add(1)
	if gate, ok := h.held.Load(filepath.Base(r.URL.Path)); ok {
		select {
		case <-gate.(chan struct{}):
		case <-r.Context().Done():
		}
	}
	if h.down.Load() {
		panic(http.ErrAbortHandler)
	}
	// Otherwise the browser's ordinary cache could pass for the site's own copy.
	w.Header().Set("Cache-Control", "no-store")
	r.Header.Del("If-Modified-Since")
	for path, site := range h.sites.Range {
		if strings.HasPrefix(r.URL.Path, path.(string)) {
			site.(http.Handler).ServeHTTP(w, r)
			return
		}
	}
	http.NotFound(w, r)
}

// hostedSite returns a host with the site, and a blank tab for it.
func hostedSite(t *testing.T) (*host, *tab) {
	ctx := sitetest.NewProfile(t)
	h := newHost(t)
	h.publish(sitePath, sitetest.Built(t))
	return h, &tab{t, ctx, h.url + sitePath}
}

// await returns what a promise resolves to.
func (b *tab) await(promise string) string {
	b.Helper()
	script := "(" + promise + ").then(String)"
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	must(b, err)
	return value
}

// useEngine gives scripts the page's engine.js, as `engine`, and what is beside it, as `beside(name)`.
func (b *tab) useEngine() {
	b.Helper()
	b.eval(`window.beside = (name) => import(new URL(name, document.querySelector("script[type=module]").src))`)
	b.await(`beside("engine.js").then((module) => void (window.engine = module))`)
}

func asJSON[T any](value T) string {
	data, _ := json.Marshal(value) // it is plain data
	return string(data)
}

func TestBrowserSiteIsSmall(t *testing.T) {
	site := os.DirFS(sitetest.Built(t))
	var packed bytes.Buffer
	must(t, fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(site, name)
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(data) // a Buffer takes everything
		_ = w.Close()
		return err
	}))
	t.Logf("the site is %d bytes gzipped", packed.Len())
	if packed.Len() > 7_000_000 {
		t.Error("that is over 7 MB")
	}
}

// The whole view is compared, so this holds the plots' layout too, which has fewer fonts on the site.
func TestBrowserSiteGivesTheViewsOfServe(t *testing.T) {
	var requests []page.Request
	for _, example := range scenarios.Catalog() {
		requests = append(requests, page.Request{Example: example.Name})
	}
	for _, question := range []string{"best", "solve", "limits", "worth", "roll", "vary", "sheet"} {
		ask := page.Ask{"question": question, "seed": "7"}
		requests = append(requests, page.Request{Example: scenarios.Catalog()[0].Name, Ask: ask})
	}
	b := openSite(t)
	b.useEngine()
	for _, req := range requests {
		var got, want page.View
		must(t, json.Unmarshal(serve(newHandler(""), request(t.Context(), "/view", asJSON(req))).Body.Bytes(), &want))
		must(t, json.Unmarshal([]byte(b.await("engine.view("+asJSON(req)+").then(JSON.stringify)")), &got))
		gotLines := lines(got)
		for i, line := range lines(want) {
			if gotLines[i] != line {
				t.Errorf("%s %v: the site has\n%.500s\nand serve has\n%.500s", req.Example, req.Ask, gotLines[i], line)
				break
			}
		}
	}
}

// lines splits up a view, with its plots decoded.
func lines(v page.View) []string {
	decode := func(plot string) string {
		svg, _ := base64.StdEncoding.DecodeString(html.UnescapeString(strings.TrimPrefix(plot, "base64,")))
		return string(svg)
	}
	result := regexp.MustCompile(`base64,[^"]*`).ReplaceAllStringFunc(string(v.Result), decode)
	return strings.Split(v.Answer+v.YAML+string(v.Form+v.Tools)+result+"\n(the end)", "\n")
}

func TestBrowserSiteSendsNothingOnceLoaded(t *testing.T) {
	h, b := hostedSite(t)
	b.follow(poolOfTwo)
	b.shows("#answer", "51.00%")
	b.expect(offlineCopy, "activated")
	before := h.requests.Load()
	sent := chromedp.Events(b.ctx, network.RequestWillBeSent)
	go func() {
		for event, err := range sent {
			if err == nil && !regexp.MustCompile(`^(data|blob):`).MatchString(event.Request.URL) {
				h.requests.Add(1)
			}
		}
	}()

	b.retype(field("group.#1.pool"), "3")
	b.shows("#answer", "65.70%")
	b.click("#ask-roll")
	b.shows("#answer", "In this trial")
	b.useEngine()
	picture := b.await(`engine.download(` + asJSON(page.Request{YAML: poolOfTwo}) + `, "png")
		.then((blob) => blob.bytes()).then((bytes) => JSON.stringify([...bytes]))`)
	var data []byte
	must(t, json.Unmarshal([]byte(picture), &data))
	// A plot is 560 points wide, which is 1,493 dots.
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || size.Width < 1490 || size.Width > 1496 {
		t.Errorf("the PNG is %d wide: %v", size.Width, err)
	}
	if made := h.requests.Load() - before; made != 0 {
		t.Errorf("%d requests were made or received", made)
	}

	// The policy holds without any header: another origin's server, which is the test's own, hears nothing.
	other := newHost(t)
	b.await(`fetch("` + other.url + `", {mode: "no-cors"}).catch(() => {})`)
	if other.requests.Load() != 0 {
		t.Error("the page can reach another origin")
	}
}

func TestBrowserSiteWhileItLoads(t *testing.T) {
	h, b := hostedSite(t)
	// Navigate would wait for the scripts that are held back.
	goTo := func(hash string) {
		b.do(chromedp.Navigate("about:blank"))
		b.eval("location.href = " + asJSON(b.url+"/"+hash))
	}
	releaseEngine := h.hold("engine.bin")
	releaseScript := h.hold("page.js")
	goTo("#" + url.Values{"yaml": {poolOfTwo}}.Encode())
	b.shows("footer", "unofficial")
	const showsExample = `document.body.innerText.includes("71.31%")`
	b.expect(showsExample, "false")
	releaseScript()
	b.expectNow(element("#loading")+".innerText", "Loading")
	b.expectNow(showsExample, "false")

	releaseScript = h.hold("page.js")
	goTo("")
	b.shows("footer", "unofficial")
	b.expect(showsExample, "true")
	b.retype(field("group.#4.traits.wits"), "4")
	releaseScript()
	b.expectNow(element("#loading")+".innerText", "Loading")
	b.retype(field("group.#4.name"), "Robin")
	h.down.Store(true)
	releaseEngine()
	b.shows("#trouble", "could not be loaded")
	h.down.Store(false)
	b.shows("#result", "Wits 4, untrained Survival −1 = 3 dice")
	b.shows("#result", "Robin")
}

// republished copies the site as another version, whose footer starts with "newer".
func republished(t *testing.T) string {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(sitetest.Built(t))))
	folders, _ := filepath.Glob(filepath.Join(dir, "teamodds-*", "engine.bin"))
	old := filepath.Base(filepath.Dir(folders[0]))
	must(t, os.Rename(filepath.Join(dir, old), filepath.Join(dir, "teamodds-newer")))
	changes := strings.NewReplacer(old, "teamodds-newer", "<footer>", "<footer>newer ")
	for _, name := range []string{"index.html", "offline.js"} {
		text, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(changes.Replace(string(text))), 0o600))
	}
	return dir
}

func TestBrowserSiteWorksOfflineAndUpdates(t *testing.T) {
	h, first := hostedSite(t)
	h.publish("/second", sitetest.Built(t))
	second := &tab{t, first.ctx, h.url + "/second"}
	works := func(b *tab, footer string) {
		t.Helper()
		b.follow(poolOfTwo)
		b.shows("#answer", "51.00%")
		b.expect(`"^" + `+element("footer")+".textContent", "^"+footer)
		b.expect(offlineCopy, "activated")
	}
	works(first, "teamodds")
	works(second, "teamodds")

	h.publish(sitePath, republished(t))
	works(first, "newer")
	const copies = `(caches.keys().then((names) => window.copies = names.length + " " + names.at(-1)), window.copies)`
	first.expect(copies, "2 teamodds "+first.url+"/ teamodds-newer/")

	h.down.Store(true)
	works(first, "newer")
	works(second, "teamodds")
}
