package main

import (
	"testing"

	"github.com/teamodds/teamodds/cmd/site/sitetest"
)

func TestMain(m *testing.M) { sitetest.Main(m) }

// wanted reports whether -only picks a benchmark under b. Unlike -bench, it matches anywhere in the whole name.
func wanted(b *testing.B, name string) bool {
	return only.MatchString(shortName(b.Name()) + "/" + name)
}

// run is b.Run, if the benchmark is wanted.
func run(b *testing.B, name string, f func(b *testing.B)) {
	if wanted(b, name) {
		b.Run(name, f)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
