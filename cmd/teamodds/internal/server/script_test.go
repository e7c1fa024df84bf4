package server_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const trio = `title: Zoë's raid
group:
  - {name: Jo, pool: 2}
  - {name: Sam, pool: 3}
  - {name: Lee, pool: 4}
action: {type: hunter.teamwork}
`

// members is a script for each member's name and pool, as the form has them.
const members = `"[" + [...document.querySelectorAll('[data-path^=\'["group"\']')].filter(e => ` +
	`/^\["group","#\d+","(name|pool)"\]/.test(e.dataset.path)).map(e => e.value).join(" ") + "]"`

// centre scrolls an element into view, and returns where it is.
func (b *tab) centre(selector string) (x, y float64) {
	b.Helper()
	b.eval(element(selector) + `.scrollIntoView({block: "center"})`)
	at := b.eval("(r => `${r.x + r.width/2} ${r.y + r.height/2}`)(" + element(selector) + ".getBoundingClientRect())")
	if _, err := fmt.Sscan(at, &x, &y); err != nil {
		b.Fatal(err)
	}
	return x, y
}

func (b *tab) openFile(name, text string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
}

// saved waits for a file that matches a pattern and holds some text.
func (b *tab) saved(pattern, want string) {
	b.Helper()
	for range 600 {
		paths, _ := filepath.Glob(pattern) // the tests' patterns are well formed
		for _, path := range paths {
			if data, _ := os.ReadFile(path); strings.Contains(string(data), want) {
				return
			}
		}
		time.Sleep(50 * time.Millisecond)
	}
	b.Fatalf("no download %s has %q", pattern, want)
}

func TestBrowserDoubleClickRemovesOne(t *testing.T) {
	onEach(t, func(b *tab) {
		for _, replyBetween := range []bool{false, true} {
			b.follow(trio)
			b.expect(members, "[Jo 2 Sam 3 Lee 4]")
			x, y := b.centre(`[aria-label="Remove Jo"]`)
			b.do(chromedp.MouseClickXY(x, y))
			if replyBetween {
				b.expect(members, "[Sam 3 Lee 4]")
				x, y = b.centre(`[aria-label="Remove Sam"]`)
			}
			b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
			b.expect(members, "[Sam 3 Lee 4]")
			b.click("#undo")
			b.expect(members, "[Jo 2 Sam 3 Lee 4]")
		}

		// Each tap counts as a first click. They carry their own times, so a slow machine changes nothing.
		start := time.Now()
		tap := func(selector string, after time.Duration) {
			x, y := b.centre(selector)
			at := input.TimeSinceEpoch(float64(start.Add(after).UnixMilli()) / 1000)
			for _, touch := range []input.DispatchTouchEventParams{
				{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}, Timestamp: at},
				{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}, Timestamp: at},
			} {
				if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, touch); err != nil {
					b.Fatal(err)
				}
			}
		}
		tap(`[aria-label="Remove Jo"]`, 0)
		b.expect(members, "[Sam 3 Lee 4]")
		tap(`[aria-label="Remove Sam"]`, 450*time.Millisecond)
		tap(plus("group.#1.pool"), 2*time.Second)
		b.expect(members, "[Sam 4 Lee 4]")
	})
}

func TestBrowserSlowRepliesChangeTheRightMember(t *testing.T) {
	var replies sync.RWMutex // held, it holds them back
	b := openTab(t, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			replies.RLock()
			defer replies.RUnlock()
			next.ServeHTTP(w, r)
		})
	})
	b.follow(trio)
	b.expect(members, "[Jo 2 Sam 3 Lee 4]")
	folder := b.downloads()
	b.eval(element(field("group.#2.pool")) + `.closest(".card").querySelector(".more").open = true`)
	func() {
		replies.Lock()
		defer replies.Unlock()
		b.click(`[aria-label="Remove Jo"]`)
		for range 3 {
			b.click(plus("group.#2.modifier"))
		}
		b.click(`[data-download="yaml"]`)
		b.retype(field("group.#2.pool"), "05"+kb.ArrowLeft)
		if got := b.eval("document.body.className"); !strings.Contains(got, "stale") {
			t.Errorf("the old odds do not look out of date: the body's class is %q", got)
		}
	}()
	b.expect(members, "[Sam 05 Lee 4]")
	b.holds("#yaml", "modifier: 3}\n  - {name: Lee, pool: 4}")
	b.expect("document.activeElement.id + document.activeElement.selectionStart", "f-group-#1-pool1")
	b.expect(`[...document.querySelectorAll(".card > .more")].map(box => box.open)`, "true,false")
	b.saved(filepath.Join(folder, "*raid.yaml"), "modifier: 3}\n  - {name: Lee, pool: 4}")
}

func TestBrowserCatchesUpWithAServerThatStopped(t *testing.T) {
	var stopped atomic.Bool
	b := openTab(t, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if stopped.Load() && r.Method == http.MethodPost {
				panic(http.ErrAbortHandler) // which drops the connection
			}
			next.ServeHTTP(w, r)
		})
	})
	folder := b.downloads()
	for _, reload := range []bool{false, true} {
		b.follow("title: Raid " + strconv.FormatBool(reload) + "\n" + lone)
		b.shows("#answer", "51.00%")
		stopped.Store(true)
		b.click(plus("group.#1.pool"))
		b.shows("#trouble", "cannot be reached")
		b.expect(`document.body.textContent.includes("51.00%")`, "false")
		if reload {
			b.eval("sessionStorage.clear(), Storage.prototype.setItem = () => {}") // the address is enough
			b.do(chromedp.Reload())
			b.shows("#trouble", "cannot be reached")
		}
		b.click(`[data-download="csv"]`)
		b.click(`[data-download="yaml"]`)
		stopped.Store(false)
		b.shows("#answer", "65.70%")
		b.holds(field("group.#1.pool"), "3")
		b.holds("#yaml", "pool: 3")
		b.saved(filepath.Join(folder, fmt.Sprintf("*%t.csv", reload)), "0.65")
		b.saved(filepath.Join(folder, fmt.Sprintf("*%t.yaml", reload)), "pool: 3")
	}
}

func TestBrowserMarksASyntaxError(t *testing.T) {
	onEach(t, func(b *tab) {
		const broken = "title: Mine\naction: {type: hunter.roll}\ngroup: [{name: Jo, pool: 2}"
		b.openFile("mine.yaml", broken)
		b.holds("#yaml", broken)
		b.expect(element("#yaml")+".checkVisibility()", "true")
		b.shows("#yaml-tab .code-numbers", "1\n2\n3\n")
		b.shows("#yaml-tab .code-numbers mark", "3")
		b.eval(element("#yaml") + ".focus(), " + element("#yaml") + ".setSelectionRange(999, 999)")
		b.do(chromedp.KeyEvent("]"))
		b.shows("#answer", "51.00%")
		b.expect(element("#yaml-tab mark"), "null")
	})
}

func TestBrowserUndo(t *testing.T) {
	onEach(t, func(b *tab) {
		b.follow(lone)
		b.shows("#answer", "51.00%")
		b.expect(element("#undo")+".ariaDisabled", "true")
		b.retype(field("group.#1.name"), "Joanna")
		b.retype(field("group.#1.pool"), "3")
		b.shows("#answer", "65.70%")
		b.choose("#example", "nights-hunt")
		b.holds("#yaml", "steps:")
		b.openFile("trio.yaml", trio)
		b.expect(members, "[Jo 2 Sam 3 Lee 4]")

		b.do(chromedp.Reload())
		b.expect(members, "[Jo 2 Sam 3 Lee 4]")
		b.click("#undo")
		b.click("#undo")
		b.expect(members, "[Joanna 3]")
		b.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(kb.ModifierCtrl)))
		b.expect(members, "[Joanna 2]")
		b.click("#undo")
		b.expect(members, "[Jo 2]")
		b.shows("#answer", "51.00%")
		b.click("#redo")
		b.expect(members, "[Joanna 2]")
	})
}

func TestBrowserAddressKeepsWithinLimits(t *testing.T) {
	onEach(t, func(b *tab) {
		b.follow(lone)
		b.shows("#answer", "51.00%")
		b.eval(`window.calls = 0, ["pushState", "replaceState"].forEach(name => {
			const real = history[name].bind(history)
			history[name] = (...args) => (calls++, real(...args))
		})`)
		b.eval("Array.from({length: 150}, () => " + element(plus("action.modifier")) + ".click())")
		b.expect("decodeURIComponent(location.hash)", "modifier:+150")
		b.expect("calls < 100", "true") // Safari's limit

		b.eval(`navigator.clipboard.writeText = async text => window.copied = text`)
		b.click("#copy-link")
		b.expect("window.copied === location.href", "true")

		// Each é takes six characters of an address. The second text is too long for one, and for a scenario.
		for length, answer := range map[int]string{100_000: "51.00%", 200_000: "256"} {
			long := lone + "# " + strings.Repeat("é", length)
			b.choose("#yaml", long)
			b.shows("#answer", answer)
			b.do(chromedp.Reload())
			b.shows("#answer", answer)
			b.holds("#yaml", long)
		}
	})
}

// The address may catch up with an edit only after a reload has begun, with the old address.
func TestBrowserReloadKeepsALateEdit(t *testing.T) {
	onEach(t, func(b *tab) {
		b.follow(lone)
		b.shows("#answer", "51.00%")
		edit := choosing("#yaml", strings.Replace(lone, "pool: 2", "pool: 3", 1))
		b.eval(`window.isOld = true, addEventListener("pagehide", () => (` + edit + `), {capture: true})`)
		b.do(chromedp.Reload())
		b.expect("window.isOld", "undefined")
		b.shows("#answer", "65.70%")
	})
}

func TestBrowserKeepsTheParty(t *testing.T) {
	onEach(t, func(b *tab) {
		const kept = `localStorage.getItem("teamodds.parties")`
		b.follow(trio)
		b.expect(members, "[Jo 2 Sam 3 Lee 4]")
		b.expect(kept, "null")
		b.retype(field("group.#1.name"), "Zed")
		b.shows("#party", "is kept")

		// Neither an example nor a link takes its place, even once edited.
		b.follow(lone)
		b.shows("#answer", "51.00%")
		b.retype(field("group.#1.pool"), "3")
		b.shows("#answer", "65.70%")
		b.choose("#example", "corral-the-alligator")
		b.holds("#yaml", "corral")
		b.click("#use-party")
		b.expect(members, "[Zed 2 Sam 3 Lee 4]")
		b.retype(field("group.#2.name"), "Yan")
		b.expect(kept, "Yan")
		b.click("#undo")
		b.click("#undo")
		b.expect(element("#yaml")+`.value.includes("Zed")`, "false")
		b.expect(kept, "Zed")
		b.click("#redo")
		b.expect(members, "[Zed 2 Sam 3 Lee 4]")

		// A bare address gives the last scenario.
		b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.url+"/"))
		b.expect(members, "[Zed 2 Sam 3 Lee 4]")
		b.click("#forget-party")
		b.expect(`JSON.stringify(localStorage).includes("Zed")`, "false")

		b.eval(`Storage.prototype.setItem = Storage.prototype.getItem = () => { throw new Error("blocked") }`)
		b.retype(field("group.#1.pool"), "5")
		b.holds("#yaml", "pool: 5")
		b.click("#keep-party")
		b.shows("#notice", "blocked or full")
	})
}
