package server_test

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A pool of n succeeds 1 − 0.7ⁿ of the time: 51% for 2, 65.7% for 3, 75.99% for 4.
const lone = "group: [{name: Jo, pool: 2}]\naction: {type: hunter.teamwork}\n"

func TestBrowserEditsFollowThrough(t *testing.T) {
	onEach(t, func(b *tab) {
		b.shows("#result .answer", "71.31%")
		b.expect(element("#result img")+".naturalWidth > 0", "true")

		b.retype(field("group.#4.traits.wits"), "4")
		b.shows("#result", "Wits 4, untrained Survival −1 = 3 dice")
		b.holds("#yaml", "{wits: 4}")
		b.holds("#yaml", "# or risk")

		b.retype(field("group.#4.traits.new"), "Science"+kb.Enter)
		b.shows("#result", "Wits 4, Science 2 = 6 dice")
		b.choose(field("group.#4.role"), "none")
		b.expect(element("#result")+`.textContent.includes("Lee")`, "false")
		b.choose(field("rules.ties"), "opponent")
		b.shows("#result", "House rule: the opponent wins ties")

		// A minus alone is kept while the number is typed.
		b.follow(lone)
		b.shows("#answer", "51.00%")
		b.click(".card summary")
		b.retype(field("group.#1.modifier"), "-")
		b.shows("#answer", "not a number")
		b.do(chromedp.KeyEvent("1"))
		b.shows("#answer", "30.00%")

		b.follow(lone)
		b.shows("#answer", "51.00%")
		b.click(field("group.add"))
		b.shows("#result", "Member (helping)")
		b.click(`[aria-label="Remove Member"]`)
		b.shows("#answer", "51.00%")

		b.choose("#game", "legendaria")
		b.shows("#answer", "40.00% chance that the attack hits")
		b.choose("#kind", "legendaria.morale")
		b.shows("#answer", "72.22%")
	})
}

func TestBrowserErrorStaysBesideItsField(t *testing.T) {
	onEach(t, func(b *tab) {
		b.follow(lone)
		b.shows("#answer", "51.00%")
		b.retype(field("group.#1.pool"), "2.5")
		b.shows(field("group.#1.pool.problem"), "not a whole number")
		b.retype(field("action.modifier"), "1")
		b.holds("#yaml", "modifier: 1")
		b.holds(field("group.#1.pool"), "2.5")
		b.retype(field("group.#1.pool"), "3")
		b.shows("#answer", "75.99%")

		b.click("#tab-yaml")
		b.retype("#yaml", "group: [oops")
		b.shows("#result", "not valid YAML")
		b.holds("#yaml", "group: [oops")
		b.choose("#yaml", "steps: [{name: a, action: {type: dice, roll: 1d4}}]\noutcomes: {high: a.total == 4}")
		b.shows("#answer", "25.00% chance of “high”")
		b.holds(field("steps.#1.action.roll"), "1d4")
	})
}

func TestBrowserAddressHoldsTheScenario(t *testing.T) {
	onEach(t, func(b *tab) {
		b.follow(lone)
		b.shows("#answer", "51.00%")
		b.retype(field("group.#1.pool"), "3")
		b.shows("#answer", "65.70%")
		b.retype(field("action.modifier"), "1")
		b.shows("#answer", "75.99%")
		link := b.eval("location.href")

		b.do(chromedp.Reload())
		b.shows("#answer", "75.99%")
		b.eval("history.back()")
		b.shows("#answer", "65.70%")
		b.expect(element(field("action.modifier"))+`.value === ""`, "true")
		b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(link))
		b.shows("#answer", "75.99%")
	})
}

func TestBrowserStaleReplyIsDropped(t *testing.T) {
	held, released := make(chan struct{}), make(chan struct{})
	release := make(chan struct{})
	b := openTab(t, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			r.Body = io.NopCloser(bytes.NewReader(body))
			if bytes.Contains(body, []byte(`"value":"3"`)) {
				close(held)
				<-release
				defer close(released)
			}
			next.ServeHTTP(w, r)
		})
	})
	b.follow(lone)
	b.shows("#answer", "51.00%")
	// Without its signal, the first request is not cancelled and really does arrive late.
	b.eval("(real => window.fetch = (url, options) => real(url, {...options, signal: null}))(fetch)")
	b.choose(field("group.#1.pool"), "3")
	<-held
	b.choose(field("group.#1.pool"), "4")
	b.shows("#answer", "75.99%")
	close(release)
	<-released
	time.Sleep(300 * time.Millisecond)
	b.shows("#answer", "75.99%")
}

func TestBrowserQuestions(t *testing.T) {
	onEach(t, func(b *tab) {
		for _, q := range [][2]string{{"best", "line-up"}, {"solve", "9 dice"}, {"limits", "this group of 4"},
			{"worth", "a player can buy"}, {"roll", "In this trial"}, {"vary", "runs from"}, {"odds", "71.31%"}} {
			b.click("#ask-" + q[0])
			b.shows("#result .answer", q[1])
			b.expect(element("#result table")+" !== null && "+element("#result img")+".naturalWidth > 0", "true")
		}
		b.follow(lone)
		b.shows("#answer", "51.00%")
		b.eval(element(`[aria-label="Vary Dice"]`) + ".click()")
		b.shows("#result", "65.70%")
	})
}

func TestBrowserKeyboardAlone(t *testing.T) {
	onEach(t, func(b *tab) {
		b.follow(lone)
		b.shows("#answer", "51.00%")
		tabTo := func(id string) {
			for range 100 {
				if b.do(chromedp.KeyEvent(kb.Tab)); b.eval("document.activeElement.id") == id {
					return
				}
			}
			b.Fatal("Tab never reaches", id)
		}
		tabTo("f-group-#1-pool")
		b.do(chromedp.KeyEvent(kb.ArrowUp))
		b.shows("#answer", "65.70%")
		b.expect("document.activeElement.id", "f-group-#1-pool")
		tabTo("ask-roll")
		b.do(chromedp.KeyEvent(kb.Enter))
		b.shows("#answer", "In this trial")
		const inputs = `[...document.querySelectorAll("input:not([hidden]), select, textarea")]`
		b.expect(inputs+`.filter(e => !e.labels.length && !e.ariaLabel).length`, "0")
	})
}

func TestBrowserFiles(t *testing.T) {
	onEach(t, func(b *tab) {
		b.openFile("file.yaml", "group: party.yaml\naction: {type: hunter.roll}\n")
		b.shows("#form", "Choose Open and pick that file")
		b.openFile("file.yaml", "- {name: '<img src=x onerror=\"document.title=1\">', pool: 3}\n")
		b.shows("#answer", "65.70%")
		b.shows("#result", "<img src=x")
		b.expect(`document.title + document.querySelectorAll("#form img, #result td img").length`, "teamodds0")

		folder := b.downloads()
		for format, want := range map[string]string{
			"yaml": "pool: 3", "csv": "success,chance,0.65", "png": "PNG", "svg": "<svg", "html": "65.70%",
		} {
			b.click(`[data-download="` + format + `"]`)
			b.saved(filepath.Join(folder, "*."+format), want)
		}
	})
}

// TestBrowserLooks also saves screenshots, if TEAMODDS_SCREENSHOTS names a folder.
func TestBrowserLooks(t *testing.T) {
	onEach(t, func(b *tab) {
		ink := map[string]string{"light": "27, 33, 41", "dark": "230, 233, 238"}
		for _, look := range []struct {
			name, scheme, example string
			width, height         int64
		}{
			{"desktop", "light", "controlled-immolation", 1400, 900},
			{"desktop-dark", "dark", "sneak-past-sentries", 1400, 900},
			{"desktop-mission", "light", "nights-hunt", 1400, 900},
			{"phone", "light", "controlled-immolation", 360, 3600},
			{"phone-dark", "dark", "touchstones", 360, 3600},
		} {
			scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: look.scheme}
			media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}}
			if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, media); err != nil {
				b.Fatal(err)
			}
			b.do(chromedp.EmulateViewport(look.width, look.height))
			b.choose("#example", look.example)
			b.expect(element("#result img")+".naturalWidth > 0", "true")
			b.expect("document.documentElement.scrollWidth <= innerWidth", "true")
			b.expect("getComputedStyle(document.body).color", ink[look.scheme])
			if folder := os.Getenv("TEAMODDS_SCREENSHOTS"); folder != "" {
				picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
				if err == nil {
					err = os.WriteFile(filepath.Join(folder, look.name+".png"), picture, 0o600)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
