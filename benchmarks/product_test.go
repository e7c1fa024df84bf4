package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/teamodds/teamodds/cmd/site/sitetest"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios/study"
)

// A product is teamodds with its four interfaces. Each is set up when it is first needed.
type product struct {
	// owner is the benchmark at whose end it is all cleaned up.
	owner       *testing.B
	binary, url string
	tab         context.Context
}

func newProduct(b *testing.B) *product { return &product{owner: b} }

// An asker puts a question through one interface, from the scenario's text to the finished report.
type asker func(ctx context.Context) error

// errRefused is what an asker returns, with the reason, if teamodds declines to answer.
var errRefused = errors.New("refused")

// measure times a workload through each interface that has its question.
func (p *product) measure(b *testing.B, w workload) {
	for _, way := range []struct {
		name    string
		prepare func(*testing.B, workload) asker
	}{{"command", p.command}, {"library", library}, {"page", p.page}, {"site", p.site}} {
		name := w.name + "/" + way.name
		onPage := way.name == "page" || way.name == "site"
		if !wanted(b, name) || onPage && w.ask(b) == nil {
			continue
		}
		if *save != "" {
			must(b, w.save(*save))
		}
		overdue := false
		b.Run(name, func(b *testing.B) {
			overdue = timeAsking(b, way.prepare(b, w), w.mayRefuse || onPage)
		})
		// The command can always be stopped, and the others would only wait as long again.
		if overdue && way.name == "command" {
			return
		}
	}
}

// timeAsking reports how long an answer or a refusal takes, and returns whether it ran out of time.
func timeAsking(b *testing.B, ask asker, mayRefuse bool) (overdue bool) {
	var err error
	for b.Loop() {
		ctx, cancel := context.WithTimeout(b.Context(), *limit)
		err = ask(ctx)
		overdue = ctx.Err() != nil
		cancel()
	}
	switch {
	case overdue:
		b.ReportMetric(1, "overdue")
	case errors.Is(err, errRefused) && mayRefuse:
		b.ReportMetric(1, "refused")
		b.Log(err)
	case err != nil:
		b.Error(err)
	}
	return overdue
}

func library(b *testing.B, w workload) asker {
	b.ReportAllocs()
	return func(ctx context.Context) error {
		files := []study.File{{Scenario: parse(b, w.yaml)}}
		tasks, err := w.question.Prepare(study.Request{Files: files, Values: w.values})
		if err != nil {
			return fmt.Errorf("%w: %w", errRefused, err)
		}
		doc, err := tasks[0].Answer(ctx, nil)
		if err != nil {
			return fmt.Errorf("%w: %w", errRefused, err)
		}
		return report.Write(io.Discard, "table", doc)
	}
}

func (p *product) built(b *testing.B) string {
	if p.binary == "" {
		p.binary = filepath.Join(p.owner.TempDir(), "teamodds.exe")
		must(b, execute(os.Stderr, "go", "build", "-o", p.binary, "github.com/teamodds/teamodds/cmd/teamodds"))
	}
	return p.binary
}

// hasGNUTools reports whether GNU's time and timeout are there to give a command's peak memory.
// The figure that a child gets for itself would include this process's.
var hasGNUTools = sync.OnceValue(func() bool {
	return exec.Command("time", "-f", "%M", "timeout", "--foreground", "1", "true").Run() == nil
})

func (p *product) command(b *testing.B, w workload) asker {
	args := slices.Concat([]string{p.built(b)}, w.args(), []string{"-"})
	peakFile := filepath.Join(filepath.Dir(p.binary), "peak")
	if hasGNUTools() {
		seconds := fmt.Sprint(limit.Seconds())
		wrappers := []string{"time", "-q", "-f", "%M", "-o", peakFile, "timeout", "--foreground", "-s", "KILL", seconds}
		args = append(wrappers, args...)
	}
	return func(ctx context.Context) error {
		if hasGNUTools() {
			ctx = context.WithoutCancel(ctx) // ending time would leave its child running
		}
		var complaint strings.Builder
		cmd := exec.CommandContext(ctx, args[0], args[1:]...)
		cmd.Stdin = strings.NewReader(w.yaml)
		cmd.Stderr = &complaint
		err := cmd.Run()
		if cmd.ProcessState == nil {
			return err
		}
		w.reportGoal(b)
		b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), "cpu-s")
		peak, _ := os.ReadFile(peakFile) // without a number there is no figure
		if kilobytes, err := strconv.ParseFloat(string(bytes.TrimSpace(peak)), 64); err == nil {
			b.ReportMetric(kilobytes/1024, "peak-MB")
		}
		status := cmd.ProcessState.ExitCode()
		panicked := strings.Contains(complaint.String(), "\ngoroutine ")
		switch {
		case status == 0, status == 1 && w.question.CanFail():
			return nil
		case status == 2 && !panicked:
			return fmt.Errorf("%w: %s", errRefused, strings.TrimSpace(complaint.String()))
		}
		return fmt.Errorf("%w: %s", err, &complaint)
	}
}

// served returns the address of teamodds serve.
func (p *product) served(b *testing.B) string {
	if p.url != "" {
		return p.url
	}
	server := exec.CommandContext(p.owner.Context(), p.built(b), "serve", "--listen", "127.0.0.1:0")
	out, err := server.StdoutPipe()
	must(b, err)
	must(b, server.Start())
	p.owner.Cleanup(func() { _ = server.Wait() }) // which always says that it was killed
	line, err := bufio.NewReader(out).ReadString('\n')
	must(b, err)
	p.url = strings.TrimSpace(strings.TrimPrefix(line, "teamodds is at "))
	return p.url
}

// A view is the part of a page.View that says whether there is an answer.
type view struct {
	Failed bool   `json:"failed"`
	Answer string `json:"answer"`
}

func (v view) err() error {
	if v.Failed {
		return fmt.Errorf("%w: %s", errRefused, v.Answer)
	}
	return nil
}

func (p *product) page(b *testing.B, w workload) asker {
	url := p.served(b) + "view"
	body := w.request(b)
	return func(ctx context.Context) error {
		req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
		must(b, err)
		req.Header.Set("Content-Type", "application/json")
		reply, err := http.DefaultClient.Do(req)
		if err != nil {
			return err
		}
		var v view
		return errors.Join(json.NewDecoder(reply.Body).Decode(&v), reply.Body.Close(), v.err())
	}
}

// loadEngine gives scripts the site's engine.js, as `engine`, once it has answered.
const loadEngine = `import(new URL("engine.js", document.querySelector("script[type=module]").src))
	.then((module) => (window.engine = module).view({example: "hold-the-door"}))`

// A benchmark that is skipped says so only under -v.
var sayIfNoBrowser = sync.OnceFunc(func() {
	if !sitetest.HasChromium() {
		fmt.Fprintln(os.Stderr, "There is no Chromium or Chrome, so the static site is not timed.")
	}
})

// opened returns a tab with the static site in it.
func (p *product) opened(b *testing.B) context.Context {
	sayIfNoBrowser()
	sitetest.NeedChromium(b)
	if p.tab != nil {
		return p.tab
	}
	host := httptest.NewServer(http.FileServer(http.Dir(sitetest.Built(b))))
	p.owner.Cleanup(host.Close)
	// The tab is needed for longer than a test's is. Each question has a deadline of its own.
	tab := context.WithoutCancel(sitetest.NewProfile(p.owner))
	must(b, chromedp.Do(tab, chromedp.Navigate(host.URL)))
	must(b, awaitView(tab, loadEngine))
	p.tab = tab
	return tab
}

// awaitView runs a script that promises a view.
func awaitView(tab context.Context, promise string) error {
	tab, cancel := context.WithTimeout(tab, *limit+time.Minute)
	defer cancel()
	script := promise + ".then(({failed, answer}) => ({failed, answer}))"
	v, err := chromedp.Run(tab, chromedp.Evaluate[view](script, chromedp.EvalAwaitPromise))
	return errors.Join(err, v.err())
}

func (p *product) site(b *testing.B, w workload) asker {
	tab := p.opened(b)
	script := fmt.Sprintf("engine.view(%s, AbortSignal.timeout(%d))", w.request(b), limit.Milliseconds())
	return func(context.Context) error { return awaitView(tab, script) }
}
