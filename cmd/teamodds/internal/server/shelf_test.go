package server_test

import "testing"

func TestBrowserKeepsWhatWasSetAside(t *testing.T) {
	onEach(t, func(b *tab) {
		inYAML := func(text, want string) {
			b.Helper()
			b.expect(`String(document.getElementById("yaml").value.includes("`+text+`"))`, want)
		}
		b.retype("#f-title", "Tonight")
		inYAML("title: Tonight", "true")
		b.choose("#game", "gurps")
		inYAML("Mara", "false")
		b.choose("#game", "hunter")
		inYAML("title: Tonight", "true")
		inYAML("Mara", "true")

		b.choose("#example", "nights-hunt")
		inYAML("name: research", "true")
		b.openFile("net.yaml", "name: Net\nprimary: wits + resolve\nopposed_by: strength\n")
		b.shows("#offer-1", "Use this Tactic in the step burn")
		b.click("#offer-1")
		inYAML("name: Net", "true")
	})
}
