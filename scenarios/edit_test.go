package scenarios_test

import (
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
)

func TestEditsAreWrittenBack(t *testing.T) {
	const text = "title: Tonight\ngroup: [{name: Jo, pool: 3}] # for now\naction: hunter.roll\n"
	for _, c := range []struct {
		edit     scenarios.Edit
		old, new string
	}{
		{scenarios.Put("4", "Jo", "pool"), "pool: 3", "pool: 4"},
		{scenarios.Put("", "title"), "title: Tonight\n", ""},
		{scenarios.Put("null", "title"), "Tonight", `"null"`},
		{scenarios.Put("“Ace”", "title"), "Tonight", `"“Ace”"`},
		{scenarios.PutList([]string{"a", "b"}, "Jo", "benefits"), "pool: 3", "pool: 3, benefits: [a, b]"},
		{scenarios.Put("2", "modifier"), "hunter.roll", "{type: hunter.roll, modifier: 2}"},
	} {
		got := must(must(parse(text).With(c.edit)).YAML())
		if want := strings.Replace(text, c.old, c.new, 1); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestAnEditNeedsAPath(t *testing.T) {
	for _, edit := range []scenarios.Edit{scenarios.Put("1"), scenarios.Put("1", "group", "", "pool")} {
		_, err := parse(justJo).With(edit)
		wantError(t, err, "this is not a path")
	}
}
