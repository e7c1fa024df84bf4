package scenarios_test

import (
	"slices"
	"strings"
	"testing"
)

func TestRegrouping(t *testing.T) {
	s := parse(`group:
  - {name: Jo, pool: 1, role: primary}
  - {name: Al, pool: 2, count: 3}
  - {name: Extra Jo, pool: 3}
action: hunter.teamwork`)
	smaller := must(must(s.Without("Al 3", "Extra Jo")).Members())
	if want := []string{"Jo", "Al 1", "Al 2"}; !slices.Equal(smaller, want) {
		t.Errorf("got %q, want %q", smaller, want)
	}
	larger := must(s.WithCopies("Jo", "Al 1", "Jo"))
	want := []string{"Jo", "Al 1", "Al 2", "Al 3", "Al 4", "Extra Jo", "Extra Extra Jo 1", "Extra Extra Jo 2"}
	if got := must(larger.Members()); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := larger.Build(); err != nil {
		t.Error(err)
	}
}

func TestCopiesJoinTheSameSteps(t *testing.T) {
	s := parse(`group: [{name: Jo, pool: 1}, {name: Al, pool: 2}]
steps:
  - {name: a, group: [Jo], action: hunter.teamwork}
  - {name: b, group: [Jo, Al], action: hunter.teamwork}
  - {name: c, group: [{name: Al, role: primary, pool: 5}], action: hunter.teamwork}`)
	got := must(must(s.WithCopies("Al")).YAML())
	for _, want := range []string{"[Jo]", "[Jo, Al, Extra Al]", "pool: 5}, {name: Extra Al, pool: 5}]"} {
		if !strings.Contains(got, want) {
			t.Errorf("there is no %s in\n%s", want, got)
		}
	}
}
