package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// Rolls shows plain dice: one roll as [Odds] does, or several side by side.
var Rolls = View[study.NoOptions, *study.Report]{
	Question: study.RollQuestion,
	LayOut:   (*Layout).rolls,
	Draw:     drawRolls,
	JSON:     func(*study.Report) ([]byte, error) { return []byte("{}"), nil },
}

// A rolled is one roll as it was typed, with its total or its chance.
type rolled struct {
	*study.Figure
	notation string
}

// rollsOf returns the rolls that give a total, and those that give a chance.
func rollsOf(r *study.Report) (totals, chances []rolled) {
	for i := range r.Results {
		roll := rolled{&r.Results[i].Figures[0], r.Results[i].Label}
		if !roll.Measure {
			chances = append(chances, roll)
		} else if roll.Exists() {
			totals = append(totals, roll)
		}
	}
	return totals, chances
}

func (l *Layout) rolls(r *study.Report) {
	if len(r.Results) == 1 {
		l.odds(r)
		return
	}
	totals, chances := rollsOf(r)
	l.Answer = rollsAnswer(totals, chances)
	readings := Table{Heading: "How the rolls are read", Columns: []Column{text(""), text("")}}
	t := Table{Columns: []Column{
		text("Roll"), number("Chance"), number("Mean"), intervals(), number("Median"), number("Nine in ten"),
	}}
	for i := range r.Results {
		result := &r.Results[i]
		for _, w := range result.Workings {
			readings.Add(result.Label, w.Text)
		}
		l.Note(result.Notes...)
		switch f := &result.Figures[0]; {
		case !f.Exists():
			t.Add(result.Label, "", "never", "", "", "")
		case f.Measure:
			low, high := usualRange(f)
			t.Add(result.Label, "", value(f), interval(f), count(f.Distribution.Quantile(0.5)),
				count(low)+" to "+count(high))
			l.noteConditional(f)
		default:
			t.Add(result.Label, value(f), "", interval(f), "", "")
		}
	}
	l.Add(readings)
	l.Add(t)
	l.Add(atLeastTable(totals))
}

// rollsAnswer gives each roll's figure, or for many rolls only the two ends.
func rollsAnswer(totals, chances []rolled) string {
	var clauses []string
	if len(totals) > 0 {
		clauses = append(clauses, "the mean "+figuresOfRolls(totals))
	}
	if len(chances) > 0 {
		clauses = append(clauses, "the chance "+figuresOfRolls(chances))
	}
	switch len(clauses) {
	case 0:
		return "None of the rolls ever gives a total."
	case 1:
		return model.Capital(clauses[0]) + "."
	}
	return model.Capital(clauses[0]) + "; " + clauses[1] + "."
}

func figuresOfRolls(rolls []rolled) string {
	const mostListed = 4
	var each []string
	lowest, highest := 0, 0
	for i, roll := range rolls {
		each = append(each, value(roll.Figure)+" for "+roll.notation)
		if roll.Value < rolls[lowest].Value {
			lowest = i
		}
		if roll.Value > rolls[highest].Value {
			highest = i
		}
	}
	if len(rolls) <= mostListed {
		return "is " + model.JoinWords(each, "and")
	}
	return fmt.Sprintf("is between %s and %s", each[lowest], each[highest])
}

// sharedTotals returns at most so many evenly spaced totals, which span all but the rolls' rare tails.
// complete is set if no total in that span is passed over.
func sharedTotals(rolls []rolled, most int) (totals []int, complete bool) {
	low, high := math.MaxInt, math.MinInt
	var all []int
	for _, roll := range rolls {
		tail := 0.0
		if len(roll.Distribution.Values) > fewValues {
			tail = rareTail
		}
		low = min(low, roll.Distribution.Quantile(tail))
		high = max(high, roll.Distribution.Quantile(1-tail))
		all = append(all, roll.Distribution.Values...)
	}
	slices.Sort(all)
	gap := spacing(all)
	step := gap * ((high-low)/gap/most + 1)
	for total := low; total <= high; total += step {
		totals = append(totals, total)
	}
	return totals, step == gap
}

// chanceBetween estimates the chance that a roll's total is from low to high.
func (r rolled) chanceBetween(low, high int) stats.Estimate {
	weight := 0.0
	for i, total := range r.Distribution.Values {
		if total >= low && total <= high {
			weight += r.Distribution.Weights[i]
		}
	}
	return share(r.Distribution, weight)
}

func atLeastTable(rolls []rolled) Table {
	const mostTotals = 30
	t := Table{Heading: "The chance of each total or more", Columns: []Column{number("Total")}, Frozen: 1}
	if len(rolls) == 0 {
		return t
	}
	for _, roll := range rolls {
		t.Columns = append(t.Columns, number(roll.notation))
	}
	totals, _ := sharedTotals(rolls, mostTotals)
	for _, total := range totals {
		row := []string{count(total)}
		for _, roll := range rolls {
			if total <= roll.Distribution.Values[0] {
				row = append(row, "all")
			} else {
				row = append(row, percent(roll.chanceBetween(total, math.MaxInt)))
			}
		}
		t.Add(row...)
	}
	return t
}

func drawRolls(c *chart.Chart, r *study.Report) {
	totals, chances := rollsOf(r)
	if len(r.Results) == 1 || len(totals)+len(chances) == 0 {
		drawOdds(c, r)
		return
	}
	if len(totals) > 0 {
		drawTotals(c, first(c, totals, chart.MaxSeries))
	}
	if len(chances) > 0 {
		panel := chart.Bars{Axis: "chance", Scale: wholeChance}
		for _, roll := range first(c, chances, mostRows) {
			row := chart.Row{Name: clean(roll.notation), Bars: figureBar(roll.Figure, chart.Good)}
			panel.Rows = append(panel.Rows, row)
		}
		c.Panels = append(c.Panels, panel)
	}
}

// drawTotals has a line for each roll: the chance of each total or, if they are too many, of each or more.
func drawTotals(c *chart.Chart, rolls []rolled) {
	const mostPoints = 100
	totals, complete := sharedTotals(rolls, mostPoints)
	panel := chart.Lines{X: "total", Y: "chance of that total", Scale: chart.Scale{Percent: true}}
	if !complete {
		panel.Y += " or more"
	}
	for i, roll := range rolls {
		series := chart.Series{Key: chart.SeriesKey(clean(roll.notation), i)}
		for _, total := range totals {
			upTo := math.MaxInt
			if complete {
				upTo = total
			}
			e := roll.chanceBetween(total, upTo)
			series.Points = append(series.Points, chart.Point{X: float64(total), Y: e.Value, Low: e.Low, High: e.High})
			panel.Scale.Cover(e.High)
		}
		c.Legend = append(c.Legend, series.Key)
		panel.Series = append(panel.Series, series)
	}
	c.Panels = append(c.Panels, panel)
}
