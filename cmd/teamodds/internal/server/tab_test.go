package server_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A tab is the page in a real browser.
type tab struct {
	*testing.T
	ctx context.Context
	url string
}

func findBrowser(t *testing.T) string {
	t.Helper()
	for _, name := range []string{os.Getenv("TEAMODDS_BROWSER"), "google-chrome", "chromium", "chromium-browser"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const missing = "no Chromium or Chrome on PATH, or in TEAMODDS_BROWSER"
	if os.Getenv("TEAMODDS_NEED_BROWSER") != "" {
		t.Fatal(missing)
	}
	t.Skip("skipping the browser tests: " + missing)
	return ""
}

// onEach runs a test in a tab of its own on each way to reach the page.
func onEach(t *testing.T, test func(b *tab)) {
	t.Helper()
	t.Run("serve", func(t *testing.T) { test(openTab(t, nil)) })
}

// openTab serves the page through wrap, if given, and opens it.
func openTab(t *testing.T, wrap func(http.Handler) http.Handler) *tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t)),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	handler := newHandler("")
	if wrap != nil {
		handler = wrap(handler)
	}
	site := httptest.NewServer(handler)
	t.Cleanup(site.Close)
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b := &tab{t, ctx, site.URL}
	b.do(chromedp.EmulateViewport(1400, 900), chromedp.Navigate(site.URL))
	return b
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

// expect waits until the page is at rest with some text in the value of a script.
func (b *tab) expect(script, want string) {
	b.Helper()
	atRest := `document.body.classList.contains("busy") ? "(busy)" : String(` + script + ")"
	var got string
	for range 600 {
		got, _ = chromedp.Run(b.ctx, chromedp.Evaluate[string](atRest)) // it fails during a reload
		if strings.Contains(got, want) {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	b.Fatalf("%s is %q, want %q in it; the answer is %q", script, got, want, b.eval(element("#answer")+".textContent"))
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
	const notify = `.dispatchEvent(new Event("input", {bubbles: true}))`
	b.eval(element(selector) + ".value = " + strconv.Quote(value) + ", " + element(selector) + notify)
}

// follow opens a link that holds a scenario.
func (b *tab) follow(yaml string) {
	b.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.url+"/#"+url.Values{"yaml": {yaml}}.Encode()))
}

// field is the selector of the input at a path like "group.#1.pool".
func field(path string) string { return `[id="f-` + strings.ReplaceAll(path, ".", "-") + `"]` }
