package server_test

import (
	"testing"

	"github.com/chromedp/chromedp"
)

// plus is the selector of the + beside a number.
func plus(path string) string { return field(path) + ` + [data-step="1"]` }

func TestBrowserFormAtTheTable(t *testing.T) {
	onEach(t, func(b *tab) {
		b.shows("#answer", "71.31%")
		const more = `[id="f-group-#1:more"]`
		b.click(more + " > summary")
		for _, want := range []string{"1", "2", "3"} {
			b.click(plus("group.#1.modifier"))
			b.holds("#yaml", "modifier: "+want)
		}
		b.click(more + " > summary")
		b.expect(element(more)+".innerText", "Modifier 3")

		b.click(plus("group.#1.pool"))
		b.holds("#yaml", "pool: 7")
		b.shows("#form", "overridden, since Mara rolls a pool")
		b.click(".overrides [data-edit]")
		b.shows("#result", "Stamina 3, Firearms 3")

		b.choose(field("action.tactic"), "corral")
		b.shows("#answer", "For the odds, fill in Mara's Manipulation")
		b.retype(field("group.#1.traits.manipulation"), "3")
		b.shows("#answer", "For the odds, fill in Jo's")
		b.expect("document.activeElement.id", "f-group-#1-traits-manipulation")
	})
}

func TestBrowserFormFitsAPhone(t *testing.T) {
	onEach(t, func(b *tab) {
		b.do(chromedp.EmulateViewport(360, 800))
		const sticksOut = `[...document.querySelectorAll("#form :is(input, select, button, p, label)")]
		.filter((e) => e.getBoundingClientRect().right > 360).map((e) => e.outerHTML).join() || "nothing"`
		for example, title := range map[string]string{
			"nights-hunt": "night's hunt", "blades-group-action": "Blades", "home-made-tactic": "own Tactic",
			"house-rules": "house rule",
		} {
			b.choose("#example", example)
			b.holds(field("title"), title)
			b.eval(`document.querySelectorAll("#form details").forEach((box) => (box.open = true))`)
			b.expect(sticksOut, "nothing")
		}
	})
}
