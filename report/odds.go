package report

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// Odds shows a scenario's odds, or its sweep.
var Odds = View[study.RunOptions, *study.Report]{
	Question: study.RunQuestion,
	LayOut:   (*Layout).odds,
	Draw:     drawOdds,
	JSON:     sweepJSON,
}

// Varied shows the odds over the values of one or two inputs.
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

// isMembersOwn reports whether a figure is about one member, and not about a step or a moment in a series.
func isMembersOwn(f *study.Figure) bool { return f.Member != "" && f.Step == "" && f.Series == "" }

// leading returns the figures that a report leads with: an action's own, or a
// mission's outcomes. With allSteps, those of every step follow.
func leading(result *study.Result, allSteps bool) figures {
	oneStep := len(stepsOf(result)) == 1
	shown := pick(result, func(f *study.Figure) bool {
		switch {
		case f.Series != "" || f.Role == study.Progress || f.Role == study.Left || isMembersOwn(f):
			return false // these have tables of their own
		case allSteps || f.Role == study.Outcome:
			return true
		}
		return f.Role == study.OfAction && (f.Step == "" || oneStep)
	})
	overall := shown.where(func(f *study.Figure) bool { return f.Step == "" })
	ofSteps := shown.where(func(f *study.Figure) bool { return f.Step != "" })
	return append(overall, ofSteps...)
}

func (l *Layout) odds(r *study.Report) {
	l.Brief = true
	if r.BesidePrinted && len(r.Axes) == 1 && l.besidePrinted(r) {
		return
	}
	if len(r.Axes) > 0 {
		l.sweep(r)
		// A long sweep would push the other scenarios off a prep sheet.
		const mostRows = 24
		for i := range l.Tables {
			l.Tables[i].Detail = len(l.Tables[i].Rows) > mostRows && !l.Tables[i].Rolls
		}
		return
	}
	result := &r.Results[0]
	goal := result.Figure(r.Goal.Name)
	l.Answer = headline(goal) + besideAnswer(r)
	if len(r.Beside) > 0 {
		l.Add(shownTable(r))
	}
	l.workings("How the rolls are made", result)
	shown := leading(result, r.AllSteps)
	l.Add(chanceTable("", shown.where(isChance)))
	if r.Goal.Measure {
		l.measures("", shown.where(isMeasure))
	} else {
		l.addDetail(func() { l.measures("", shown.where(isMeasure)) })
	}
	l.steps(result)
	l.members(pick(result, func(f *study.Figure) bool { return isMembersOwn(f) && f.Role == study.OfAction }))
	l.addDetail(func() { l.oddsDetail(r, result) })
}

func (l *Layout) oddsDetail(r *study.Report, result *study.Result) {
	l.series(result)
	// What never changed is not worth a line.
	left := pick(result, func(f *study.Figure) bool {
		return f.Role == study.Left && !slices.Equal(f.Distribution.Values, []int{f.Start})
	})
	l.measures("Left at the end", left.where(isMeasure))
	l.Add(chanceTable("State at the end", left.where(isChance)))
	for _, g := range r.Shown() {
		if f := result.Figure(g.Name); f.Exists() && f.Measure {
			l.Add(distributionTable(f))
		}
	}
}

func headline(f *study.Figure) string {
	switch {
	case !f.Exists():
		return "No trial gave a figure for " + f.Title() + "."
	case !f.Measure:
		return value(f) + " chance " + chanceOf(f.Result) + "."
	}
	name := model.Capital(measureName(f.Result))
	if f.Distribution.Missing > 0 {
		name += ", in the cases that have it"
	}
	low, high := usualRange(f)
	if low == high {
		return fmt.Sprintf("%s: %s on average, and %s at least nine times in ten.", name, value(f), count(low))
	}
	return fmt.Sprintf("%s: %s on average, and from %s to %s at least nine times in ten.",
		name, value(f), count(low), count(high))
}

// usualRange returns the values that a measure is between at least nine times in ten.
func usualRange(f *study.Figure) (low, high int) {
	return f.Distribution.Quantile(0.05), f.Distribution.Quantile(0.95)
}

// indented shows that one chance is part of another.
func indented(f *study.Figure, name string) string {
	if f.PartOf != "" {
		return "└ of which " + name
	}
	return name
}

func chanceTable(heading string, chances figures) Table {
	t := Table{
		Heading: heading,
		Columns: []Column{text("Outcome"), number("Chance"), intervals(), bars("")},
	}
	var wholes figures
	for _, f := range chances {
		if !slices.ContainsFunc(chances, func(whole *study.Figure) bool { return partOf(f, whole) }) {
			wholes = append(wholes, f)
		}
	}
	for _, whole := range wholes {
		t.Add(whole.Title(), value(whole), interval(whole), bar(whole.Value))
		for _, f := range chances.where(func(f *study.Figure) bool { return partOf(f, whole) }) {
			t.Add(indented(f, f.OwnTitle()), value(f), interval(f), bar(f.Value))
		}
	}
	return t
}

func partOf(f, whole *study.Figure) bool {
	return f.PartOf == whole.Key && f.Step == whole.Step && f.Member == whole.Member
}

func (l *Layout) measures(heading string, measures figures) {
	t := Table{
		Heading: heading,
		Columns: []Column{text("Measure"), number("Mean"), intervals(), number("Median"), bars("Spread")},
	}
	for _, f := range measures {
		if !f.Exists() {
			t.Add(f.Title(), "never", "", "", "")
			continue
		}
		t.Add(f.Title(), value(f), interval(f), count(f.Distribution.Quantile(0.5)), sparkline(f.Distribution))
		l.noteConditional(f)
	}
	l.Add(t)
}

// noteConditional warns of a mean that leaves out the cases in which the measure has no value.
func (l *Layout) noteConditional(f *study.Figure) {
	if f.Distribution.Missing > 0 {
		present := percent(f.Distribution.Present(stats.Confidence))
		l.Note("The figures for " + f.Title() + " are over only the " + present + " of cases that have any.")
	}
}

// share estimates the chance of a weight of a distribution, among the cases that have a value.
func share(d stats.Distribution, weight float64) stats.Estimate {
	// An exact chance that is short of certain must stay so after rounding.
	const leastRest = 1e-15
	total := floats.Sum(d.Weights)
	rest := max(total-weight, 0)
	if d.Trials == 0 && weight < total {
		rest = max(rest, leastRest)
	}
	yesOrNo := stats.Distribution{Values: []int{0, 1}, Weights: []float64{rest, weight}, Trials: d.Trials}
	return yesOrNo.Chance(stats.Confidence)
}

// fewValues is the most that a distribution can have and still be shown with its rare tails.
const fewValues = 20

func distributionTable(f *study.Figure) Table {
	const mostBins = 30
	d := f.Distribution
	t := Table{
		Heading: "Distribution of " + f.Title(),
		Columns: []Column{number("Value"), number("Chance"), number("Or more"), bars("")},
	}
	tail := 0.0
	if len(d.Values) > fewValues {
		tail = rareTail
	}
	bins := binned(d, mostBins, tail)
	tallest := tallestShare(bins)
	// From the top down, so that the weight of "or more" is a running sum.
	atLeast := 0.0
	// Past the first row something is left out, even where it is too small to show in the sum.
	nearlyAll := math.Nextafter(floats.Sum(d.Weights), 0)
	for i, b := range slices.Backward(bins) {
		if b.weight == 0 {
			continue
		}
		atLeast += b.weight
		orMore := percent(share(d, min(atLeast, nearlyAll)))
		if i == 0 {
			orMore = "all"
		}
		t.Add(binName(d, bins, i), percent(share(d, b.weight)), orMore, bar(b.share/tallest))
	}
	slices.Reverse(t.Rows)
	return t
}

// binName says which values a bin holds. Those at the ends may hold a tail too.
func binName(d stats.Distribution, bins []bin, i int) string {
	b := bins[i]
	switch {
	case i == 0 && d.Values[0] < b.low:
		return count(b.high) + " or less"
	case i == len(bins)-1 && d.Values[len(d.Values)-1] > b.high:
		return count(b.low) + " or more"
	case b.high > b.low:
		return count(b.low) + " to " + count(b.high)
	}
	return count(b.low)
}
