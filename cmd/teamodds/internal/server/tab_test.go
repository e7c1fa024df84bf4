package server_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/teamodds/teamodds/cmd/site/sitetest"
)

// A tab is the page in a real browser.
type tab struct {
	*testing.T
	ctx context.Context
	url string
}

// onEach runs a test in a tab of its own on each way to reach the page.
func onEach(t *testing.T, test func(b *tab)) {
	t.Helper()
	t.Run("serve", func(t *testing.T) { test(openTab(t, nil)) })
	t.Run("site", func(t *testing.T) { test(openSite(t)) })
}

// openTab serves the page through wrap, if given, and opens it.
func openTab(t *testing.T, wrap func(http.Handler) http.Handler) *tab {
	t.Helper()
	handler := newHandler("")
	if wrap != nil {
		handler = wrap(handler)
	}
	return visit(t, listen(t, handler))
}

// openSite opens the static site, under a sub-path, and waits for its engine.
func openSite(t *testing.T) *tab {
	t.Helper()
	b := visit(t, listen(t, siteHost(t))+sitePath)
	b.loaded()
	return b
}

// listen serves on the loopback until the test ends, and returns the address.
func listen(t testing.TB, handler http.Handler) string {
	host := httptest.NewServer(handler)
	t.Cleanup(func() {
		host.CloseClientConnections()
		host.Close()
	})
	return host.URL
}

// visit opens the page that is in a folder, whose address has no slash at the end.
func visit(t *testing.T, folder string) *tab {
	t.Helper()
	b := &tab{t, sitetest.NewProfile(t), folder}
	b.do(chromedp.EmulateViewport(1400, 900), chromedp.Navigate(folder+"/"))
	return b
}

// loaded waits until the site's engine is ready.
func (b *tab) loaded() {
	b.Helper()
	b.expect(element("#loading")+"?.hidden", "true")
}

// downloads returns a new folder, in which the tab saves its downloads from now on.
func (b *tab) downloads() string {
	b.Helper()
	allow := browser.SetDownloadBehaviorParams{
		Behavior:         browser.SetDownloadBehaviorBehaviorAllow,
		BrowserContextID: chromedp.FromContext(b.ctx).BrowserContextID, // each tab has a profile of its own
		DownloadPath:     b.TempDir(),
	}
	if _, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, allow); err != nil {
		b.Fatal(err)
	}
	return allow.DownloadPath
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b *tab) eval(script string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+script+")"))
	if err != nil {
		b.Fatal(script, err)
	}
	return value
}

func element(selector string) string {
	return "document.querySelector(" + strconv.Quote(selector) + ")"
}

// waitFor looks again and again for some text, and returns what it saw last.
func waitFor(want string, look func() string) (got string, ok bool) {
	for range 1200 {
		got = look()
		if strings.Contains(got, want) {
			return got, true
		}
		time.Sleep(25 * time.Millisecond)
	}
	return got, false
}

// atRest gives a script's value only while the page has nothing left to do.
func atRest(script string) string {
	return `document.body.classList.contains("busy") ? "(busy)" : String(` + script + ")"
}

// expect waits until the page is at rest with some text in the value of a script.
func (b *tab) expect(script, want string) {
	b.Helper()
	b.expectNow(atRest(script), want)
}

// expectNow is expect for a page that may be busy.
func (b *tab) expectNow(script, want string) {
	b.Helper()
	got, ok := waitFor(want, func() string {
		value, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+script+")")) // it fails during a reload
		return value
	})
	if !ok {
		answer := b.eval(element("#answer") + "?.textContent")
		b.Fatalf("%s is %q, want %q in it; the answer is %q", script, got, want, answer)
	}
}

func (b *tab) shows(selector, want string) {
	b.Helper()
	b.expect(element(selector)+"?.textContent", want)
}

func (b *tab) holds(selector, want string) {
	b.Helper()
	b.expect(element(selector)+"?.value", want)
}

func (b *tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// retype replaces a field's text, key by key.
func (b *tab) retype(selector, text string) {
	b.Helper()
	b.eval(element(selector) + ".focus(), " + element(selector) + ".select()")
	b.do(chromedp.KeyEvent(kb.Backspace + text))
}

// choose picks from a list, or pastes into a field.
func (b *tab) choose(selector, value string) {
	b.Helper()
	b.eval(choosing(selector, value))
}

func choosing(selector, value string) string {
	const notify = `.dispatchEvent(new Event("input", {bubbles: true}))`
	return element(selector) + ".value = " + strconv.Quote(value) + ", " + element(selector) + notify
}

// follow opens a link that holds a scenario.
func (b *tab) follow(yaml string) {
	b.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.url+"/#"+url.Values{"yaml": {yaml}}.Encode()))
}

// field is the selector of the input at a path like "group.#1.pool".
func field(path string) string { return `[id="f-` + strings.ReplaceAll(path, ".", "-") + `"]` }
