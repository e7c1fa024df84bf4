package report_test

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios/study"
)

// slack is more than two exact figures differ by when they are equal.
const slack = 1e-10

// sideOf says where all of a figure's interval lies. It is empty if there is no figure.
func sideOf(l *study.Limits, f *study.Figure) string {
	switch {
	case !f.Exists() || l.Band == nil:
		return ""
	case f.High < l.Band.Low.Value-slack:
		return "below"
	case f.Low > l.Band.High.Value+slack:
		return "above"
	case f.Low >= l.Band.Low.Value-slack && f.High <= l.Band.High.Value+slack:
		return "inside"
	}
	return "unsure"
}

// A headlineReader holds the words of a headline to the figures of the scenario's own row.
type headlineReader struct {
	*study.Limits
	row study.LimitsRow
}

func whole(text string) int {
	n, _ := strconv.Atoi(text) // the patterns match only digits
	return n
}

func (h headlineReader) at(size int) *study.Figure { return h.row.Results[size-1].Figure(h.Goal.Name) }

// on lists the sizes on one side of the band or, for no side, all that have a figure.
func (h headlineReader) on(side string) []int {
	var sizes []int
	for size := 1; size <= len(h.row.Results); size++ {
		if h.at(size).Exists() && (side == "" || sideOf(h.Limits, h.at(size)) == side) {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// sizesIn reads a list like "1, 3 to 5 or 7".
func sizesIn(text string) []int {
	var sizes []int
	for _, run := range regexp.MustCompile(`(\d+)(?: to (\d+))?`).FindAllStringSubmatch(text, -1) {
		for size := whole(run[1]); size <= max(whole(run[1]), whole(run[2])); size++ {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// writes reports whether some text is a value, as far as its digits go.
func (h headlineReader) writes(text string, value float64) bool {
	if !h.Goal.Measure {
		value *= 100
	}
	digits := strings.Trim(strings.ReplaceAll(text, "−", "-"), "%+≈")
	bound, err := strconv.ParseFloat(strings.NewReplacer("<", "", ">", "").Replace(digits), 64)
	_, decimals, _ := strings.Cut(digits, ".")
	switch {
	case strings.HasPrefix(text, "≈"):
		return h.Method == study.Simulate || math.Abs(value) < 1e-6
	case strings.Contains(text, "<"):
		return err == nil && math.Abs(value) <= math.Abs(bound)
	case strings.Contains(text, ">"):
		return err == nil && value >= bound
	}
	return err == nil && math.Abs(value-bound) <= math.Pow10(-len(decimals))/2+1e-6
}

// gains lists the change for each participant after one size of group and up to another, with its noise.
func (h headlineReader) gains(from, to int) (gains, noise []float64) {
	for size := from + 1; size <= to; size++ {
		gains = append(gains, h.at(size).Value-h.at(size-1).Value)
		noise = append(noise, noiseBetween(h.at(size), h.at(size-1)))
	}
	return gains, noise
}

// noiseBetween is the least that the error of a difference can be, whichever way it goes.
func noiseBetween(a, b *study.Figure) float64 {
	return math.Hypot(min(a.High-a.Value, a.Value-a.Low), min(b.High-b.Value, b.Value-b.Low))
}

// spans reports whether text like "+1.2 to +3.4" gives the least and the most of some changes.
func (h headlineReader) spans(text string, gains []float64) bool {
	first, last, isRange := strings.Cut(text, " to ")
	if !isRange {
		last = first
	}
	if slices.Max(gains) < 0 {
		first, last = last, first
	}
	return h.writes(first, slices.Min(gains)) && h.writes(last, slices.Max(gains))
}

func (h headlineReader) bendsAt(size int, before, after string) bool {
	sizes := h.on("")
	early, earlyNoise := h.gains(sizes[0], size)
	late, lateNoise := h.gains(size, sizes[len(sizes)-1])
	most := math.Inf(-1)
	for i, gain := range late {
		most = max(most, h.Goal.Merit(gain)+lateNoise[i])
	}
	twiceAsMuch := 0
	for i, gain := range early {
		if h.Goal.Merit(gain)-earlyNoise[i] >= 2*most-slack {
			twiceAsMuch++
		}
	}
	sharp := h.Goal.Merit(early[len(early)-1]) >= 2*most-slack
	return sharp && most < h.Flat && 2*twiceAsMuch > len(early) && h.spans(before, early) && h.spans(after, late)
}

func (h headlineReader) isBestWith(size int) bool {
	lead := func(other int) float64 {
		return h.Goal.Merit(h.at(size).Value-h.at(other).Value) - noiseBetween(h.at(size), h.at(other))
	}
	sizes := h.on("")
	mayBeBetter := func(other int) bool { return other != size && lead(other) < -slack }
	return !slices.ContainsFunc(sizes, mayBeBetter) && lead(sizes[len(sizes)-1]) > 0
}

// A claim is a form of words, and whether the figures bear out its parts.
type claim struct {
	pattern string
	holds   func(h headlineReader, parts []string) bool
}

const (
	bandWords  = `\S+ to \S*[\d%]`
	sizeWords  = `(?:a group of |groups of )?(\d+(?:(?: to | or |, )\d+)*)`
	rangeWords = `(\S+(?: to \S+)?)(?: points)?`
)

var claims = []claim{
	{`^With (this|a) group of (\d+), .*? is (\S+)\.(?: |$)`, func(h headlineReader, p []string) bool {
		return (p[1] == "this") == (whole(p[2]) == h.Size) && h.writes(p[3], h.at(whole(p[2])).Value)
	}},
	{`^It is inside ` + bandWords + ` for ` + sizeWords, func(h headlineReader, p []string) bool {
		return slices.Equal(sizesIn(p[1]), h.on("inside"))
	}},
	{`^(?:Whether it is inside ` + bandWords + ` is|,| and) too close to call for ` + sizeWords,
		func(h headlineReader, p []string) bool { return slices.Equal(sizesIn(p[1]), h.on("unsure")) }},
	{`^It is (above|below) ` + bandWords + ` for ` + sizeWords, func(h headlineReader, p []string) bool {
		return slices.Equal(h.on(p[1]), h.on("")) && slices.Equal(sizesIn(p[2]), h.on(""))
	}},
	{`^It is never inside ` + bandWords, func(h headlineReader, _ []string) bool {
		return len(h.on("inside"))+len(h.on("unsure")) == 0
	}},
	{`^ and (above|below) it for (\d+), so cap the group at (\d+) \((\S+)\)`, func(h headlineReader, p []string) bool {
		inside := h.on("inside")
		run := whole(p[3]) - inside[0] + 1
		endsFirstRun := run <= len(inside) && inside[run-1] == whole(p[3]) && !slices.Contains(inside, whole(p[3])+1)
		leaves := whole(p[2]) > whole(p[3]) && slices.Contains(h.on(p[1]), whole(p[2]))
		return endsFirstRun && leaves && h.writes(p[4], h.at(whole(p[3])).Value)
	}},
	{`^, so no cap is needed up to (\d+)`, func(h headlineReader, p []string) bool {
		inside := h.on("inside")
		return len(inside) == whole(p[1])-inside[0]+1 && whole(p[1]) == len(h.row.Results)
	}},
	{`^It levels off after (\d+): each participant changes it by ` + rangeWords + ` until then, and by ` +
		rangeWords + ` later`, func(h headlineReader, p []string) bool { return h.bendsAt(whole(p[1]), p[2], p[3]) }},
	{`^Each extra participant changes it by ([^ ,]*\d(?: to [^ ,]*\d)?)(?: points)?`,
		func(h headlineReader, p []string) bool {
			gains, noise := h.gains(slices.Min(h.on("")), slices.Max(h.on("")))
			for i, gain := range gains {
				if math.Abs(gain) < noise[i] {
					return false
				}
			}
			return h.spans(p[1], gains)
		}},
	{`^From (\d+) to (\d+), the size of the group makes no difference`, func(h headlineReader, p []string) bool {
		gains, noise := h.gains(whole(p[1]), whole(p[2]))
		return slices.Max(gains) < slack && slices.Min(gains) > -slack && slices.Max(noise) == 0
	}},
	{`^It is (\S+) with (\d+) and (\S+) with (\d+)`, func(h headlineReader, p []string) bool {
		return h.writes(p[1], h.at(whole(p[2])).Value) && h.writes(p[3], h.at(whole(p[4])).Value)
	}},
	{`^, and it is best with (\d+)`, func(h headlineReader, p []string) bool { return h.isBestWith(whole(p[1])) }},
	{`^With (\d+) participants(?: \(.*?\))?, success runs from (\S+)(?: \((.*?)\))? to (\S*[\d%])(?: \((.*?)\))?`,
		func(h headlineReader, p []string) bool {
			return h.isExtreme(whole(p[1]), p[2], p[3], -1) && h.isExtreme(whole(p[1]), p[4], p[5], 1)
		}},
	{`^Of the 14 Tactics, (?:(none|\d+) (?:is|are) inside ` + bandWords + `)?(?:, | and )?` +
		`(?:(\d+) (?:is|are) too close to an end of the band to call)?(?: and )?(?:(\d+) cannot be fielded)?`,
		func(h headlineReader, p []string) bool {
			sides := map[string]int{}
			for _, row := range h.Rows {
				sides[sideOf(h.Limits, row.Results[min(h.Size, len(row.Results))-1].Figure("success"))]++
			}
			return sides["inside"] == whole(p[1]) && sides["unsure"] == whole(p[2]) && sides[""] == whole(p[3])
		}},
	{`^\.(?: |$)`, func(headlineReader, []string) bool { return true }},
}

// isExtreme reports whether a figure is the highest of the rows at a size, or for a sign of −1 the lowest, and
// whether those that are named are clearly so.
func (h headlineReader) isExtreme(size int, figure, names string, sign float64) bool {
	var best *study.Figure
	for _, row := range h.Rows {
		if f := row.Results[size-1].Figure("success"); f != nil && (best == nil || sign*(f.Value-best.Value) > 0) {
			best = f
		}
	}
	var level []string
	for _, row := range h.Rows {
		f := row.Results[size-1].Figure("success")
		if f != nil && sign*(best.Value-f.Value) <= noiseBetween(best, f)+slack {
			level = append(level, row.Name())
		}
	}
	isRight := names == strings.Join(level, " and ") || names == strconv.Itoa(len(level))+" Tactics"
	if h.Method == study.Simulate {
		isRight = names == "" || isRight && len(level) == 1
	}
	return isRight && h.writes(figure, best.Value)
}

// Every word of a headline must belong to a claim that is checked, and every kind of claim must come up.
func TestLimitsHeadlinesFollowFromTheFigures(t *testing.T) {
	patterns := make([]*regexp.Regexp, len(claims))
	for i, c := range claims {
		patterns[i] = regexp.MustCompile(c.pattern)
	}
	made := make([]bool, len(claims))
	for n, c := range limitsCases(t) {
		if !c.own.AllTactics && strings.HasPrefix(c.name, "cell") {
			// The headline is about the first row alone, and fewer others save time.
			c.own.Helpers = []int{1}
			c.own.Opponents = []int{1}
		}
		trials := []int64{300, 1000, 3000, 300}[n%4]
		for _, opts := range []study.Options{{Method: study.Exact}, {Method: study.Simulate, Trials: trials}} {
			l := c.limits(t, opts)
			headline := report.Limits.Of(l).Answer()
			for rest := headline; rest != ""; {
				i := slices.IndexFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(rest) })
				if i < 0 {
					t.Errorf("%s: nothing checks %q in %q", c.name, rest, headline)
					break
				}
				parts := patterns[i].FindStringSubmatch(rest)
				if !claims[i].holds(headlineReader{l, l.Rows[l.Typical]}, parts) {
					t.Errorf("%s: the figures deny %q in %q", c.name, parts[0], headline)
				}
				made[i] = true
				rest = rest[len(parts[0]):]
			}
		}
	}
	for i, c := range claims {
		if !made[i] {
			t.Errorf("no headline has %s", c.pattern)
		}
	}
}

func TestLimitsSayWhenNoGroupIsPlayable(t *testing.T) {
	const corral = "action: {type: hunter.tactic, tactic: corral, opponent: {pool: 5}}\n"
	for want, c := range map[string]limitsCase{
		"No group of 1 to 2 like this one is playable.": {
			yaml: corral + "group: [{name: Jo, pool: 3, count: 3}]", own: study.LimitsOptions{Most: 2},
		},
		"With 1 participant, no Tactic can be fielded.": {
			yaml: corral + "group: [{name: Jo, pool: 3}]", own: study.LimitsOptions{AllTactics: true},
		},
	} {
		if got := report.Limits.Of(c.limits(t, study.Options{})).Answer(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
