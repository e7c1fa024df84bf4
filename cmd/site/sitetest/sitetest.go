// Package sitetest gives tests and benchmarks a built static site, and Chromium to open it in.
package sitetest

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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

// Main runs a package's tests, and then closes the browser and removes the site. Call it from TestMain.
func Main(m *testing.M) {
	var err error
	scratch, err = os.MkdirTemp("", "teamodds-browser")
	if err != nil {
		panic(err)
	}
	m.Run()
	stopBrowser()
	_ = os.RemoveAll(scratch) // it is temporary anyway
}

// LookUp returns the path of the first of some programs that is installed.
func LookUp(names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// Need skips a test whose browser is missing, unless browsers are required.
func Need(t testing.TB, path, missing string) {
	t.Helper()
	if path != "" {
		return
	}
	if os.Getenv("TEAMODDS_NEED_BROWSER") != "" {
		t.Fatal(missing)
	}
	t.Skip("skipping a browser test: " + missing)
}

var chromiumPath = LookUp(os.Getenv("TEAMODDS_BROWSER"), "google-chrome", "chromium", "chromium-browser")

// HasChromium reports whether Chromium or Chrome is installed.
func HasChromium() bool { return chromiumPath != "" }

// NeedChromium is [Need] for Chromium or Chrome.
func NeedChromium(t testing.TB) {
	t.Helper()
	Need(t, chromiumPath, "no Chromium or Chrome on PATH, or in TEAMODDS_BROWSER")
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

// NewProfile returns a tab that shares no storage or cache with any other.
func NewProfile(t testing.TB) context.Context {
	t.Helper()
	NeedChromium(t)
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
	const command = "github.com/teamodds/teamodds/cmd/site"
	source, err := exec.Command("go", "list", "-f", "{{.Dir}}", command).Output()
	if err != nil {
		return "", fmt.Errorf("finding the site's source: %w", err)
	}
	// go test runs a test again only if what the test itself looked at has changed.
	lookAt := func(_ string, _ fs.DirEntry, err error) error { return err }
	if err := filepath.WalkDir(strings.TrimSpace(string(source)), lookAt); err != nil {
		return "", err
	}
	dir := filepath.Join(scratch, "site")
	if out, err := exec.Command("go", "run", command, dir).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the site: %w\n%s", err, out)
	}
	return dir, nil
})

// Built returns the folder of the static site.
func Built(t testing.TB) string {
	t.Helper()
	dir, err := buildSite()
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
