package server_test

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// What the tests share, each made when the first of them needs it.
var (
	scratch     string
	stopBrowser = func() {}
)

func TestMain(m *testing.M) {
	var err error
	scratch, err = os.MkdirTemp("", "teamodds-browser")
	if err != nil {
		panic(err)
	}
	m.Run()
	stopBrowser()
	_ = os.RemoveAll(scratch) // it is temporary anyway
}

// lookUp returns the path of the first of some programs that is installed.
func lookUp(names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// need skips a test whose browser is missing, unless browsers are required.
func need(t testing.TB, path, missing string) {
	t.Helper()
	if path != "" {
		return
	}
	if os.Getenv("TEAMODDS_NEED_BROWSER") != "" {
		t.Fatal(missing)
	}
	t.Skip("skipping a browser test: " + missing)
}

var chromiumPath = lookUp(os.Getenv("TEAMODDS_BROWSER"), "google-chrome", "chromium", "chromium-browser")

func needChromium(t testing.TB) {
	t.Helper()
	need(t, chromiumPath, "no Chromium or Chrome on PATH, or in TEAMODDS_BROWSER")
}

var chromium = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromiumPath),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTabs := chromedp.NewContext(ctx)
	stopBrowser = func() {
		closeTabs()
		stop()
	}
	return ctx, chromedp.Do(ctx)
})

// newProfile returns a tab that shares no storage or cache with any other.
func newProfile(t testing.TB) context.Context {
	t.Helper()
	needChromium(t)
	browser, err := chromium()
	if err != nil {
		t.Fatal(err)
	}
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	t.Cleanup(cancel)
	return ctx
}

var buildSite = sync.OnceValues(func() (string, error) {
	const source = "../../../site"
	// go test runs a test again only if what the test itself looked at has changed.
	err := filepath.WalkDir(source, func(_ string, _ fs.DirEntry, err error) error { return err })
	if err != nil {
		return "", err
	}
	dir := filepath.Join(scratch, "site")
	if out, err := exec.Command("go", "run", source, dir).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the site: %w\n%s", err, out)
	}
	return dir, nil
})

// builtSite returns the folder of the static site.
func builtSite(t testing.TB) string {
	t.Helper()
	dir, err := buildSite()
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

const sitePath = "/some/sub-path"

// siteHost is a plain static host with the site at sitePath.
func siteHost(t testing.TB) http.Handler {
	t.Helper()
	needChromium(t) // before the time that a build takes
	return hosting(sitePath, builtSite(t))
}

func hosting(path, dir string) http.Handler {
	return http.StripPrefix(path, http.FileServer(http.Dir(dir)))
}
