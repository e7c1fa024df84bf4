package server_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/teamodds/teamodds/cmd/site/sitetest"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

// endless takes far longer than the page allows.
const endless = `
mechanics:
  trudge:
    inputs: {goal: 90000}
    play: |
      days = 0
      miles = 0
      while miles < goal {
        days += 1
        miles += 1d6
      }
    results: {days: days}
action: {type: trudge}
sweep: {action.goal: 90000..90100}
`

// watchWorkers counts the workers that are ended, and lets a test tamper with the jobs that they get.
const watchWorkers = `(() => {
	const { terminate, postMessage } = Worker.prototype;
	window.ended = 0;
	window.tamper = (job) => job;
	Worker.prototype.terminate = function () { ended++; terminate.call(this); };
	Worker.prototype.postMessage = function (job) { postMessage.call(this, job.module ? job : tamper(job)); };
})()`

func TestBrowserSiteEndsWork(t *testing.T) {
	b := openSite(t)
	b.shows("#answer", "71.31%")
	b.useEngine()
	b.eval(watchWorkers)
	slow := asJSON(page.Request{YAML: endless})
	answerTo := func(req string) string {
		return b.await("engine.view(" + req + ").then((view) => view.answer, (error) => error.message)")
	}
	want := func(got, want string) {
		t.Helper()
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}

	// Another request does not wait for a question, and the signal ends that question's worker.
	b.eval(`window.ending = new AbortController(), window.outcome = "running"`)
	b.eval("engine.view(" + slow + `, ending.signal).then(() => outcome = "done", (error) => outcome = error.name)`)
	want(answerTo(asJSON(page.Request{YAML: poolOfTwo})), "51.00%")
	want(b.eval("outcome + ended"), "running0")
	b.eval("ending.abort()")
	b.expect("outcome + ended", "AbortError1")

	want(answerTo(slow), "the page's limit")

	// The engine panics at a job that is no object, and exits as it does when it runs out of memory.
	b.eval(`window.tamper = () => "no job"`)
	want(answerTo(asJSON(page.Request{YAML: poolOfTwo})), "The calculation stopped")
	b.eval("window.tamper = (job) => job")
	for range 4 { // more than there are workers
		want(answerTo(asJSON(page.Request{YAML: poolOfTwo})), "51.00%")
	}
}

// timeAnEdit resolves to the milliseconds from a press on a number's + or − until the new odds are on the page.
// Without such a number, it types a new line in the YAML.
const timeAnEdit = `((step) => new Promise((resolve) => {
	const start = performance.now();
	new MutationObserver((_, watch) => {
		if (document.body.classList.contains("busy")) return;
		watch.disconnect();
		resolve(document.querySelector("#answer.failed") ? -1 : performance.now() - start);
	}).observe(document.body, { attributeFilter: ["class"] });
	const hasValue = (button) => button.parentNode.querySelector("input").value;
	const button = [...document.querySelectorAll("#form [data-step='" + step + "']")].find(hasValue);
	if (button) return button.click();
	const yaml = document.getElementById("yaml");
	yaml.value += "\n";
	yaml.dispatchEvent(new Event("input", { bubbles: true }));
}))`

// BenchmarkSiteEdit gives the median time from an edit to its odds, on each example.
func BenchmarkSiteEdit(b *testing.B) {
	ctx := sitetest.NewProfile(b)
	must(b, chromedp.Do(ctx, chromedp.Navigate(listen(b, siteHost(b))+sitePath+"/")))
	run := func(script string) string {
		value, err := chromedp.Run(ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
		must(b, err)
		return value
	}
	for _, example := range scenarios.Catalog() {
		b.Run(example.Name, func(b *testing.B) {
			run("String(" + choosing("#example", example.Name) + ")")
			waitFor("ready", func() string { return run(atRest(`"ready"`)) })
			var times []float64
			for b.Loop() {
				// An edit that is refused has no odds to time.
				for _, step := range []string{"-1", "1"} {
					took, err := strconv.ParseFloat(run(timeAnEdit+"("+step+").then(String)"), 64)
					must(b, err)
					if took >= 0 {
						times = append(times, took)
					}
				}
			}
			if len(times) == 0 {
				b.Fatal("no edit gave odds")
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2], "ms/edit")
		})
	}
}
