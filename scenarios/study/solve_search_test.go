package study_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func solveFor(t *testing.T, text string, target float64, method study.Method) *study.Solution {
	t.Helper()
	aim := study.SolveOptions{Path: "action.n", Target: &scenarios.Number{Value: target}}
	found, err := study.Solve(t.Context(), parse(t, text), study.Options{Method: method}, aim)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestASparseSearchFindsWhatEveryValueWould(t *testing.T) {
	const text = `mechanics:
  again:
    inputs: {n: {default: %d, range: 1..100}}
    play: |-
      first = (n)d6
      costly = false
      if none(first == 6) {
        stuck = count(first == 1)
        second = (n - stuck)d6
        costly = any(second == 6) && stuck + count(second == 1) > 0
      }
    results: {costly: costly}
action: again`
	// No 6 at first, less no 6 later, less no 1 at all, plus neither. It peaks at 6 dice.
	chance := func(dice int) float64 {
		n := float64(dice)
		return math.Pow(30.0/36, n) - math.Pow(26.0/36, n) - math.Pow(20.0/36, n) + math.Pow(16.0/36, n)
	}
	for start, target := range map[int]float64{3: 0.01, 30: 0.65, 25: 0.1} {
		want := 1
		for n := 1; n <= 100; n++ {
			if math.Abs(chance(n)-target) < math.Abs(chance(want)-target) {
				want = n
			}
		}
		found := solveFor(t, fmt.Sprintf(text, start), target, study.Exact)
		if found.Values[0] != strconv.Itoa(want) || len(found.Near) != 5 {
			t.Errorf("from %d to %v: got %s among %v, want %d", start, target, found.Values[0], found.Values, want)
		}
		saysSo := func(note string) bool {
			return strings.Contains(note, fmt.Sprintf("only %d values", len(found.Values)))
		}
		if !found.Sparse || len(found.Values) > 40 || !slices.ContainsFunc(found.Notes, saysSo) {
			t.Errorf("from %d, tried %v with the notes %q", start, found.Values, found.Notes)
		}
	}
}

func TestEveryCheapValueIsTried(t *testing.T) {
	const text = "mechanics: {spike: {inputs: {n: 0}, play: 'hit = n == 77 || d4 == 1', results: {hit: hit}}}\n" +
		"action: spike"
	if found := solveFor(t, text, 0.9, study.Auto); found.Values[0] != "77" || found.Sparse {
		t.Errorf("got %s among %v", found.Values[0], found.Values)
	}
}

func TestALevelStretchGivesItsNearEnd(t *testing.T) {
	const text = "mechanics: {capped: {inputs: {n: 0}, play: 'hit = %s', results: {hit: hit}}}\naction: capped"
	for _, c := range []struct {
		hit    string
		method study.Method
		want   string
	}{
		{"d20 <= min(n, 11)", study.Exact, "11"},
		{"d20 <= min(n, 11)", study.Simulate, "11"},
		// The chance is (1 − 2⁻ⁿ) ÷ 2, which from 14 is within 0.005 points of a half.
		{"d2 == 1 && any((max(n, 0))d2 == 1)", study.Exact, "14"},
	} {
		if found := solveFor(t, fmt.Sprintf(text, c.hit), 0.9, c.method); found.Values[0] != c.want {
			t.Errorf("%s by %v: got %s, want %s", c.hit, c.method, found.Values[0], c.want)
		}
	}
}
