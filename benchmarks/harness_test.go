package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/cmd/site/sitetest"
)

func TestMain(m *testing.M) { sitetest.Main(m) }

// wanted reports whether -only picks a benchmark under b. Unlike -bench, it matches anywhere in the whole name.
func wanted(b *testing.B, name string) bool {
	return only.MatchString(shortName(b.Name()) + "/" + name)
}

// mayBeWanted is false if -only rules out every name that starts so. That keeps needless set-up out of a profile.
func mayBeWanted(b *testing.B, start string) bool {
	start = shortName(b.Name()) + "/" + start
	literal, _ := only.LiteralPrefix()
	namesSuite := slices.ContainsFunc(suites, func(s suite) bool { return strings.HasPrefix(literal, s.prefix) })
	return !namesSuite || strings.HasPrefix(literal, start) || strings.HasPrefix(start, literal)
}

// begin starts a top-level benchmark, or skips it if -only rules it out.
func begin(b *testing.B) {
	if !mayBeWanted(b, "") {
		b.SkipNow()
	}
	b.Run("none", (*testing.B).SkipNow) // with no sub-benchmark picked, it would be timed itself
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
