package server_test

import "testing"

func TestBrowserAsks(t *testing.T) {
	onEach(t, func(b *tab) {
		// A pool of n succeeds 1 − 0.7ⁿ of the time: 51% for 2, 65.7% for 3, 83.19% for 5.
		b.follow("group: [{name: Jo, pool: 2}] # all alone\naction: {type: hunter.teamwork}\n")
		b.shows("#answer", "51.00%")
		b.eval(element(`#form [data-asks*="group.Jo.pool"]`) + ".click()")
		b.shows("#answer", "Jo's dice")
		b.retype(`[data-ask="to.group.Jo.pool"]`, "3")
		b.shows("#answer", "65.70%")

		b.click("#ask-solve")
		b.shows("#answer", "modifier")
		b.retype("#target", "83")
		b.shows("#result .take", "83.19%")
		b.click("#result .take")
		b.shows("#answer", "83.19% chance")
		b.shows(`.questions [aria-pressed="true"]`, "Odds")
		b.holds("#yaml", "# all alone")

		b.click("#undo")
		b.shows(`.questions [aria-pressed="true"]`, "Fair monster")
		b.expect(element("#yaml")+`.value.includes("modifier")`, "false")
	})
}
