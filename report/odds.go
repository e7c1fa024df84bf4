package report

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/stats"
)

// Odds shows a scenario's odds, or its sweep.
var Odds = View[study.RunOptions, *study.Report]{
	Question: study.RunQuestion,
	LayOut:   (*Layout).odds,
	Draw:     drawOdds,
	JSON:     sweepJSON,
}

// Varied shows the odds over the values of one input.
var Varied = View[study.VaryOptions, *study.Report]{
	Question: study.VaryQuestion,
	LayOut:   (*Layout).odds,
	Draw:     drawOdds,
	JSON:     sweepJSON,
}

type figures []*study.Figure

// pick returns the figures of a result that keep accepts.
func pick(result *study.Result, keep func(*study.Figure) bool) figures {
	var picked figures
	for i := range result.Figures {
		if f := &result.Figures[i]; keep(f) {
			picked = append(picked, f)
		}
	}
	return picked
}

func (fs figures) where(keep func(*study.Figure) bool) figures {
	return slices.DeleteFunc(slices.Clone(fs), func(f *study.Figure) bool { return !keep(f) })
}

func isChance(f *study.Figure) bool  { return !f.Measure }
func isMeasure(f *study.Figure) bool { return f.Measure }

func isMission(result *study.Result) bool {
	return slices.ContainsFunc(result.Figures, func(f study.Figure) bool { return f.Role == study.Progress })
}

// leading returns the figures that a report leads with: an action's own, or a mission's outcomes.
func leading(result *study.Result, all bool) figures {
	oneStep := len(stepsOf(result)) == 1
	fs := pick(result, func(f *study.Figure) bool {
		if f.Series != "" || f.Role == study.Progress || f.Role == study.Left || f.Member != "" && f.Step == "" {
			return false
		}
		return all || f.Role == study.Outcome || f.Role == study.OfAction && (f.Step == "" || oneStep)
	})
	slices.SortStableFunc(fs, func(a, b *study.Figure) int { return sim.Bit(a.Step != "") - sim.Bit(b.Step != "") })
	return fs
}

func (v *Layout) odds(r *study.Report) {
	if len(r.Axes) > 0 {
		v.sweep(r)
		return
	}
	result := &r.Results[0]
	goal := result.Figure(r.Goal.Name)
	v.Answer = headline(goal)
	v.workings("How the rolls are made", result)
	shown := leading(result, r.AllSteps)
	v.Add(chanceTable("", shown.where(isChance)))
	v.measures("", shown.where(isMeasure))
	v.steps(result)
	v.members(pick(result, func(f *study.Figure) bool {
		return f.Member != "" && f.Step == "" && f.Role == study.OfAction && f.Series == ""
	}))
	v.series(result)
	// What never changed is not worth a line.
	left := pick(result, func(f *study.Figure) bool {
		return f.Role == study.Left && !slices.Equal(f.Distribution.Values, []int{f.Start})
	})
	v.measures("Left at the end", left.where(isMeasure))
	v.Add(chanceTable("State at the end", left.where(isChance)))
	if goal.Measure && goal.Exists() {
		v.Add(distributionTable(goal))
	}
}

func headline(f *study.Figure) string {
	switch {
	case !f.Exists():
		return "No trial had any " + f.Name + "."
	case f.Measure:
		return capital(cmp.Or(f.Label, f.Name)) + ": " + value(f) + " on average, and from " +
			count(f.Distribution.Quantile(0.05)) + " to " + count(f.Distribution.Quantile(0.95)) + " at least nine times in ten."
	case f.Label == "":
		return value(f) + " chance of " + f.Name + "."
	}
	return value(f) + " chance that " + f.Label + "."
}

// indented shows that one chance is part of another.
func indented(f *study.Figure, name string) string {
	if f.PartOf != "" {
		return "└ of which " + name
	}
	return name
}

func chanceTable(heading string, chances figures) Table {
	t := Table{Heading: heading, Columns: []Column{text("Outcome"), number("Chance"), number("95% interval"), bars("")}}
	var wholes figures
	for _, f := range chances {
		if !slices.ContainsFunc(chances, func(whole *study.Figure) bool { return partOf(f, whole) }) {
			wholes = append(wholes, f)
		}
	}
	for _, whole := range wholes {
		t.Add(whole.Name, value(whole), interval(whole), bar(whole.Value))
		for _, f := range chances.where(func(f *study.Figure) bool { return partOf(f, whole) }) {
			t.Add(indented(f, f.Key), value(f), interval(f), bar(f.Value))
		}
	}
	return t
}

func partOf(f, whole *study.Figure) bool {
	return f.PartOf == whole.Key && f.Step == whole.Step && f.Member == whole.Member
}

func (v *Layout) measures(heading string, measures figures) {
	t := Table{Heading: heading, Columns: []Column{text("Measure"), number("Mean"), number("95% interval"), number("Median"), bars("Spread")}}
	for _, f := range measures {
		if !f.Exists() {
			t.Add(f.Name, "never", "", "", "")
			continue
		}
		t.Add(f.Name, value(f), interval(f), count(f.Distribution.Quantile(0.5)), sparkline(f.Distribution))
		v.noteConditional(f)
	}
	v.Add(t)
}

func (v *Layout) noteConditional(f *study.Figure) {
	if f.Exists() && f.Measure && f.Distribution.Missing > 0 {
		v.Note(f.Name + " is over only the " + percent(f.Distribution.Present(stats.Confidence)) + " of cases that have it.")
	}
}

// share estimates the chance of a weight of a distribution, among the cases that have a value.
func share(d stats.Distribution, weight float64) stats.Estimate {
	rest := max(floats.Sum(d.Weights)-weight, 0)
	if d.Trials == 0 && rest < 1e-15 && weight < floats.Sum(d.Weights) {
		rest = 1e-15
	}
	return stats.Distribution{Values: []int{0, 1}, Weights: []float64{rest, weight}, Trials: d.Trials}.Chance(stats.Confidence)
}

func distributionTable(f *study.Figure) Table {
	d := f.Distribution
	t := Table{Heading: "Distribution of " + f.Name, Columns: []Column{number("Value"), number("Chance"), number("Or more"), bars("")}}
	tail := 0.0
	if len(d.Values) > 20 {
		tail = 0.0005
	}
	bins, tallest, atLeast := binned(d, 30, tail), 0.0, 0.0
	for _, b := range bins {
		tallest = max(tallest, b.share)
	}
	for i, b := range slices.Backward(bins) {
		name := count(b.low)
		switch {
		case i == 0 && d.Values[0] < b.low:
			name = count(b.high) + " or less"
		case i == len(bins)-1 && d.Values[len(d.Values)-1] > b.high:
			name += " or more"
		case b.high > b.low:
			name += " to " + count(b.high)
		}
		if atLeast += b.weight; b.weight > 0 {
			orMore := percent(share(d, atLeast))
			if i == 0 {
				orMore = "all"
			}
			t.Add(name, percent(share(d, b.weight)), orMore, bar(b.share/tallest))
		}
	}
	slices.Reverse(t.Rows)
	return t
}
