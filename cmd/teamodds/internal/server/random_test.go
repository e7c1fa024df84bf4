package server_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

var (
	editSeed   = flag.Uint64("edit-seed", 1, "the seed of TestBrowserRandomEdits")
	editRounds = flag.Int("edit-rounds", 20, "how many rounds of changes TestBrowserRandomEdits makes")
)

// After each round of random changes, the form, the YAML, the link and the odds must describe
// the same scenario, which holds what was entered. Undo must restore the one before, and Redo this one.
func TestBrowserRandomEdits(t *testing.T) {
	user, err := os.ReadFile("testdata/random.js")
	if err != nil {
		t.Fatal(err)
	}
	onEach(t, func(b *tab) {
		random := rand.New(rand.NewPCG(*editSeed, 0))
		b.eval(string(user))
		// The page holds back its address when changes come this fast. With a quicker clock, it need not.
		b.eval("(real => performance.now = () => 20 * real())(performance.now.bind(performance))")
		b.click("#ask-odds") // so that the address holds the scenario
		before := b.agreed()
		for round := range *editRounds {
			count := []int{1, 1, 2, 4}[random.IntN(4)]
			changes := b.eval(fmt.Sprintf("user.act(%d, %s)", count, b.json(random.Perm(1000)[:50])))
			b.Logf("round %d: %s", round, changes)
			b.link()
			if lost := b.eval("user.lost()"); lost != "" {
				b.Fatalf("lost %s, in\n%s", lost, b.link().Get("yaml"))
			}
			after := b.agreed()
			if after != before {
				b.undoAndRedo(count, before, after)
			}
			before = after
		}
	})
}

// undoAndRedo goes back to one link, in no more steps than there were changes, and then forward to the other.
func (b *tab) undoAndRedo(changes int, before, after string) {
	b.Helper()
	steps := 0
	for ; b.link().Encode() != before; steps++ {
		if steps == changes {
			b.Fatalf("%d steps back give\n%s\nwant\n%s", steps, b.link().Encode(), before)
		}
		b.click("#undo")
	}
	b.agreed()
	for range steps {
		b.click("#redo")
	}
	if got := b.agreed(); got != after {
		b.Fatalf("%d steps forward give\n%s\nwant\n%s", steps, got, after)
	}
}

// link waits until the page is at rest with the YAML tab's text in its address, and returns what that holds.
func (b *tab) link() url.Values {
	b.Helper()
	const inAddress = `new URLSearchParams(location.hash.slice(1))`
	b.expect(inAddress+`.get("yaml") === `+element("#yaml")+".value && !"+inAddress+`.has("pending")`, "true")
	values, err := url.ParseQuery(b.eval("location.hash.slice(1)"))
	if err != nil {
		b.Fatal(err)
	}
	return values
}

// agreed holds the screen to the view that Go gives of the link, and returns the link.
func (b *tab) agreed() string {
	b.Helper()
	link := b.link()
	req := page.Request{YAML: link.Get("yaml"), Ask: page.Ask{}}
	for key := range link {
		if key != "yaml" {
			req.Ask[key] = link.Get(key)
		}
	}
	p := page.Page{Format: scenarios.BuiltIn(), Questions: report.Questions()}
	view, err := p.View(b.ctx, req)
	if err != nil {
		b.Fatal(err)
	}
	if strings.Contains(view.Answer, "not valid YAML") {
		b.Fatalf("the edits have left invalid YAML:\n%s", view.YAML)
	}
	if differences := b.eval("user.differences(" + b.json(view) + ")"); differences != "" {
		b.Fatalf("%s\nin\n%s", differences, view.YAML)
	}
	return link.Encode()
}

func (b *tab) json(value any) string {
	b.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		b.Fatal(err)
	}
	return string(data)
}
