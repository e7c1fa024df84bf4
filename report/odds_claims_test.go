package report_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// shownFigure matches a figure in a headline, with any sign that makes it a bound.
const shownFigure = `([<>]?−?[\d.,]*\d%?)`

// An oddsClaim is one form of headline, and what must be true of the goal's figures for it to be made.
type oddsClaim struct {
	name, pattern string
	holds         func(c cells, parts []string) bool
}

// cells is the results of a document that have its goal.
type cells struct {
	*report.Document
	figures []*study.Figure
	names   []string
}

func cellsOf(d *report.Document) cells {
	c := cells{Document: d}
	for _, result := range d.Results {
		if f := result.Figure(d.Goal.Name); f.Exists() {
			c.figures = append(c.figures, f)
			c.names = append(c.names, d.ParamsLabel(result.Params...))
		}
	}
	return c
}

func (c cells) named(name string) *study.Figure { return c.figures[slices.Index(c.names, name)] }

// pair returns the figures of "A and B", where a name may have an "and" of its own.
func (c cells) pair(names string) (a, b *study.Figure) {
	first := slices.IndexFunc(c.names, func(name string) bool { return strings.HasPrefix(names, name+" and ") })
	return c.figures[first], c.named(strings.TrimPrefix(names, c.names[first]+" and "))
}

// noneBeyond reports whether no figure is above f or, with a direction of −1, below it.
func (c cells) noneBeyond(f *study.Figure, direction float64) bool {
	beyond := func(other *study.Figure) bool { return (other.Value-f.Value)*direction > 1e-9 }
	return !slices.ContainsFunc(c.figures, beyond)
}

func (c cells) extreme(direction float64) *study.Figure {
	return c.figures[slices.IndexFunc(c.figures, func(f *study.Figure) bool { return c.noneBeyond(f, direction) })]
}

func (c cells) allShow(text string) bool {
	return !slices.ContainsFunc(c.figures, func(f *study.Figure) bool { return !shows(text, f) })
}

// readFigure returns a figure as it is shown, and one in its last place.
func readFigure(text string) (x, unit float64) {
	digits := strings.NewReplacer("−", "-", ",", "").Replace(strings.Trim(text, "<>+%"))
	x, _ = strconv.ParseFloat(digits, 64) // the patterns match only numbers
	_, decimals, _ := strings.Cut(digits, ".")
	return x, math.Pow10(-len(decimals))
}

func inPoints(f *study.Figure) float64 {
	if f.Measure {
		return f.Value
	}
	return 100 * f.Value
}

// shows reports whether some text is a figure rounded, or a true bound on it.
func shows(text string, f *study.Figure) bool {
	x, unit := readFigure(text)
	switch text[0] {
	case '<':
		return inPoints(f) <= x
	case '>':
		return inPoints(f) >= x
	}
	return math.Abs(inPoints(f)-x) <= 0.501*unit
}

// apart reports whether two figures differ by more than their 95% errors, added in quadrature.
func apart(a, b *study.Figure) bool {
	if a.Value < b.Value {
		a, b = b, a
	}
	return a.Value-b.Value > max(math.Hypot(a.Value-a.Low, b.High-b.Value), 1e-11)
}

var runClaims = []oddsClaim{
	{"chance", `^# chance `, func(c cells, p []string) bool { return shows(p[1], c.figures[0]) }},
	{"mean", `: # on average, and (?:from )?#(?: to #)? at least nine times in ten`, func(c cells, p []string) bool {
		low, _ := readFigure(p[2])
		high, _ := readFigure(cmp.Or(p[3], p[2]))
		d := c.figures[0].Distribution
		var inside, all float64
		for i, value := range d.Values {
			all += d.Weights[i]
			if float64(value) >= low && float64(value) <= high {
				inside += d.Weights[i]
			}
		}
		saysWhen := strings.Contains(c.Answer(), "in the cases that have it")
		return shows(p[1], c.figures[0]) && inside/all >= 0.9-1e-9 && saysWhen == (d.Missing > 0)
	}},
	{"", `^No (trial gave|cell has) a figure`, func(c cells, _ []string) bool { return len(c.figures) == 0 }},
}

var sweepClaims = []oddsClaim{
	{"runs from", ` runs from # \((.*)\) to # \((.*)\)(?:: on average (\S+))?`, func(c cells, p []string) bool {
		low, high := c.named(p[2]), c.named(p[4])
		if p[5] != "" {
			last := len(c.figures) - 1
			each := (inPoints(c.figures[last]) - inPoints(c.figures[0])) / float64(last)
			if x, unit := readFigure(p[5]); math.Abs(x-each) > unit {
				return false
			}
		}
		return shows(p[1], low) && shows(p[3], high) && c.noneBeyond(low, -1) && c.noneBeyond(high, 1) &&
			apart(low, high)
	}},
	{"no change", ` is # wherever it is playable: the sweep does not change it`, func(c cells, p []string) bool {
		return c.Method == study.Exact && c.allShow(p[1]) && !apart(c.extreme(1), c.extreme(-1))
	}},
	{"alike", ` comes to # in every cell that has`, func(c cells, p []string) bool { return c.allShow(p[1]) }},
	{"between", ` is between # and #(, which is too close)?`, func(c cells, p []string) bool {
		low, high := c.extreme(-1), c.extreme(1)
		return shows(p[1], low) && shows(p[2], high) && (p[3] == "" || !apart(low, high))
	}},
	{"each", `^By .* is (#.* for .*)\.$`, func(c cells, p []string) bool {
		shown := regexp.MustCompile(shownFigure+" for ").FindAllStringSubmatch(p[1], -1)
		return slices.EqualFunc(shown, c.figures, func(s []string, f *study.Figure) bool { return shows(s[1], f) })
	}},
	{"", ` is # \(.*\), and no other cell has`, func(c cells, p []string) bool {
		return len(c.figures) == 1 && c.allShow(p[1])
	}},
	{"", `^No cell has a figure`, func(c cells, _ []string) bool { return len(c.figures) == 0 }},
}

var compareClaims = []oddsClaim{
	{"extreme", ` is (highest|lowest) for (.*): #, against # for (.*)\.$`, func(c cells, p []string) bool {
		direction := 1.0
		if p[1] == "lowest" {
			direction = -1
		}
		best, next := c.named(p[2]), c.named(p[5])
		c.figures = slices.DeleteFunc(slices.Clone(c.figures), func(f *study.Figure) bool { return f == best })
		return shows(p[3], best) && shows(p[4], next) && p[3] != p[4] && apart(best, next) &&
			c.noneBeyond(best, direction) && c.noneBeyond(next, direction)
	}},
	{"too close", `^It is too close to call: .* is # for (.*), and # for (.*)\.$`, func(c cells, p []string) bool {
		a, b := c.named(p[2]), c.named(p[4])
		return c.Method == study.Simulate && shows(p[1], a) && shows(p[3], b) && !apart(a, b)
	}},
	{"equal", `^There is nothing between (.*): the (?:chance|mean) .* is # in`, func(c cells, p []string) bool {
		a, b := c.pair(p[1])
		return c.Method == study.Exact && shows(p[2], a) && !apart(a, b)
	}},
	{"", `^To the digits shown, .* is # for both (.*)\.$`, func(c cells, p []string) bool {
		a, b := c.pair(p[2])
		return shows(p[1], a) && shows(p[1], b)
	}},
}

// drawAxis sweeps one of a scenario's inputs over a few values near its own.
func drawAxis(r *rand.Rand, s *scenarios.Scenario) scenarios.Edit {
	given := slices.DeleteFunc(s.Settings(), func(setting scenarios.Setting) bool { return setting.Unlisted })
	setting := oneOf(r, given)
	var values []string
	switch f := setting.Field; f.Type {
	case model.Word:
		values = f.Choices()[:min(len(f.Words), 5)]
	case model.Flag:
		values = []string{"no", "yes"}
	case model.Probability:
		values = []string{"0.1", "0.5"}
	default:
		now, _ := strconv.Atoi(setting.Value) // one that is left out counts as 0
		low := max(min(now, f.Max-2), f.Min)
		values = []string{strconv.Itoa(low) + ".." + strconv.Itoa(min(low+2, f.Max))}
	}
	return scenarios.PutList(values, "sweep", setting.Path)
}

func TestEveryClaimOfAHeadlineFollowsFromTheFigures(t *testing.T) {
	r := rand.New(rand.NewPCG(12, 2))
	made := map[string]int{}
	judge := func(q report.Question, s *scenarios.Scenario, opts study.Options, claims []oddsClaim) {
		d, err := ask(t.Context(), q, s, opts)
		if err != nil {
			return // a drawn sweep may well be refused
		}
		for _, c := range claims {
			pattern := regexp.MustCompile(strings.ReplaceAll(c.pattern, "#", shownFigure))
			if parts := pattern.FindStringSubmatch(d.Answer()); parts != nil {
				made[c.name]++
				if !c.holds(cellsOf(d), parts) {
					t.Errorf("the figures do not bear out the headline:\n%s", written(t, d, "table"))
				}
				return
			}
		}
		t.Errorf("%s: no rule here judges the headline %q", s.Name, d.Answer())
	}
	for _, name := range scenarios.Examples() {
		example, err := scenarios.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		if example.Has("variants") {
			continue // their headlines have tests of their own
		}
		for range 6 {
			s, err := example.With(scenarios.Put("", "sweep"))
			if err != nil {
				t.Fatal(err)
			}
			opts := study.Options{
				Method: oneOf(r, []study.Method{study.Auto, study.Simulate}),
				Trials: oneOf(r, []int64{30, 300, 3000}),
				Seed:   new(r.Uint64N(1000)),
				Hurry:  true,
			}
			if goals := study.NewSubject(s).Goals(); r.IntN(2) == 0 {
				opts.Goal = oneOf(r, goals).Name
			}
			judge(report.Odds, s, opts, runClaims)
			for range 1 + r.IntN(2) {
				if s, err = s.With(drawAxis(r, example)); err != nil {
					t.Fatal(err)
				}
			}
			judge(report.Odds, s, opts, sweepClaims)
			judge(report.Comparison, s, opts, compareClaims)
		}
	}
	for _, c := range slices.Concat(runClaims, sweepClaims, compareClaims) {
		if c.name != "" && made[c.name] < 3 {
			t.Errorf("the claim %q was made only %d times", c.name, made[c.name])
		}
	}
}
