package study_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func TestAnErrorThatTheDiceBringAboutHasItsPlace(t *testing.T) {
	// A rule's first line is line 4, and its first column is 7.
	rule := func(lines ...string) string {
		return "mechanics:\n  own:\n    play: |\n      " + strings.Join(lines, "\n      ") +
			"\n    results: {x: it}\naction: own\n"
	}
	for _, c := range []struct {
		yaml, words  string
		line, column int
	}{
		{rule("n = d2 * 600", "x = d6", "x += count((n)d6 >= 5)"), "at most 1000 dice", 6, 18},
		{rule("n = d2 * 600", "a = (n // 600)d6", "b = (n)d6", "x = wins(a, b)"), "at most 1000 dice", 6, 11},
		{rule("n = d2 - 1", "x = d(n) + 1"), "sides", 5, 11},
		{rule("x = d6", "while x < 3 { x += 1 }", "while x > 0 { x = d6 }"), "for ever", 6, 7},
		{rule("x = 1", "y = 0", "while d10 > 1 {", "  y += 1", "  x = x * 1000", "}", "x += y"), "too large", 8, 13},
		{rule("y = d20", "x = floor(y ** 20.5)"), "too large", 5, 11},
		{"steps:\n- {name: a, action: {type: dice, roll: d2}}\n- name: b\n  action:\n    type: dice\n" +
			"    roll: 1 + (a.total * 600)d6\n", "in the step b: too many dice", 6, 15},
	} {
		s := parse(t, c.yaml)
		_, solved := study.Run(t.Context(), s, study.Options{Method: study.Exact})
		_, simulated := study.Run(t.Context(), s, study.Options{Method: study.Simulate, Trials: 100})
		for _, err := range []error{solved, simulated} {
			problems, _ := errors.AsType[scenarios.Problems](err)
			if len(problems) != 1 || problems[0].Line != c.line || problems[0].Column != c.column ||
				!strings.Contains(err.Error(), c.words) {
				t.Errorf("got %v, want %q at %d:%d in\n%s", err, c.words, c.line, c.column, c.yaml)
			}
		}
	}
}
