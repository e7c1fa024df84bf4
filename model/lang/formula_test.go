package lang_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/sim"
)

var helpTerms = lang.Terms{Known: map[string]int{"skill": 3}, Pool: "successes", Later: []string{"botches"}}

func ExampleFormula() {
	table := new(model.Sheet).Table(model.Place{})
	bonus := lang.Formula("sum(highest(successes, 2)) - botches").Compile(table, "rules.bonus_dice", helpTerms)
	var tally lang.Tally
	for _, successes := range []int{1, 4, 0, 2} {
		tally = bonus.Add(tally, successes)
	}
	fmt.Println(bonus.Value(tally, 1))
	// Output: 5 <nil>
}

func countOf(items []int, test func(int) bool) int {
	return len(slices.DeleteFunc(slices.Clone(items), func(item int) bool { return !test(item) }))
}

func sumOf(items []int) int {
	sum := 0
	for _, item := range items {
		sum += item
	}
	return sum
}

// Each formula is tried on every order of four items from 0 to 3, with 2 botches.
func TestFormulas(t *testing.T) {
	for _, c := range []struct {
		formula lang.Formula
		// want gets the items from the lowest.
		want    func(items []int) int
		tallies int
	}{
		{"sum(successes) - 4 * botches", func(p []int) int { return sumOf(p) - 8 }, 13},
		{"max(successes)", func(p []int) int { return p[3] }, 4},
		{"min(sum(successes), skill)", func(p []int) int { return min(sumOf(p), 3) }, 4},
		{"count(successes > 0)", func(p []int) int { return countOf(p, func(n int) bool { return n > 0 }) }, 5},
		{"sum(highest(successes, 2))", func(p []int) int { return p[3] + p[2] }, 10},
		{"sum(lowest(successes, 1)) + size(successes)", func(p []int) int { return p[0] + 4 }, 4},
		{"successes[2]", func(p []int) int { return p[2] }, 10},
		{"any(successes >= skill)", func(p []int) int { return sim.Bit(p[3] == 3) }, 2},
		{"count(successes >= botches)", func(p []int) int { return countOf(p, func(n int) bool { return n > 1 }) }, 35},
		{"sum(highest([successes, 2], 1))", func(p []int) int { return max(p[3], 2) }, 35},
		{"count(successes, count(successes == #) == 4)", func(p []int) int { return 4 * sim.Bit(p[0] == p[3]) }, 35},
		{"skill - 1", func([]int) int { return 2 }, 1},
	} {
		var sheet model.Sheet
		f := c.formula.Compile(sheet.Table(model.Place{}), "formula", helpTerms)
		tallies := map[lang.Tally]bool{}
		for code := range 256 {
			items := []int{code % 4, code / 4 % 4, code / 16 % 4, code / 64}
			var tally lang.Tally
			for _, item := range items {
				tally = f.Add(tally, item)
			}
			tallies[tally] = true
			got, err := f.Value(tally, 2)
			if want := c.want(slices.Sorted(slices.Values(items))); got != want || err != nil {
				t.Fatalf("%s of %v is %d (%v, %v), want %d", c.formula, items, got, err, sheet.Faults, want)
			}
		}
		if len(tallies) != c.tallies {
			t.Errorf("%s has %d different tallies, want %d", c.formula, len(tallies), c.tallies)
		}
		if got, want := f.Reads(0), strings.Contains(string(c.formula), "botches"); got != want {
			t.Errorf("%s says that it reads botches: %v", c.formula, got)
		}
	}
}

func TestFormulaFaults(t *testing.T) {
	for formula, words := range map[lang.Formula]string{
		"sum(sucesses)": `did you mean "successes"`, "d6": "cannot roll dice", "skill / 2": "whole number",
	} {
		var sheet model.Sheet
		formula.Compile(sheet.Table(model.Place{}), "formula", helpTerms)
		if len(sheet.Faults) != 1 || !strings.Contains(sheet.Faults[0].Message, words) {
			t.Errorf("%s has the faults %v, want %q", formula, sheet.Faults, words)
		}
	}
}
