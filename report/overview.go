package report

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Overview shows on one page what a party can do.
var Overview = View[study.OverviewOptions, *study.Overview]{
	Question: study.OverviewQuestion,
	LayOut:   (*Layout).overview,
	Draw:     drawOverview,
	Footer:   overviewMethod,
	JSON:     overviewJSON,
}

func (l *Layout) overview(o *study.Overview) {
	words, unused := o.Words(brief, rough)
	l.OnePage = true
	l.Answer = words.Headline
	l.Unused = unusedLine(named(o.Report, unused))
	for _, given := range words.Tables {
		t := Table{Heading: given.Heading, Rows: given.Rows}
		for _, c := range given.Columns {
			t.Columns = append(t.Columns, Column{Name: c.Name, Number: c.Number, Clipped: c.Clipped})
		}
		t.Advice = attemptsAdvice(o, t)
		l.Add(t)
	}
	l.Key = words.Key
	if o.Origin != "" {
		l.Key = slices.Insert(l.Key, 0, o.Origin)
	}
	l.Note(words.Notes...)
}

// overviewMethod names the attempts that were simulated, if the others were solved.
func overviewMethod(o *study.Overview) string {
	var labels []string
	var trials int64
	for i, result := range o.Results {
		if label := o.Tried[i].Label; result.Trials > 0 && !slices.Contains(labels, label) {
			labels = append(labels, label)
			trials = max(trials, result.Trials)
		}
	}
	if o.Method == study.Simulate || trials == 0 {
		return method(o.Report, o.Results)
	}
	const format = "Solved exactly, but for %s: simulated, %s trials, seed %d."
	return fmt.Sprintf(format, model.JoinWords(labels, "and"), count(trials), o.Seed)
}

// drawOverview has a bar for each attempt's chance, and a heat map for those that make a grid.
func drawOverview(c *chart.Chart, o *study.Overview) {
	list := chart.Bars{Axis: "chance", Scale: wholeChance}
	grid := chart.Heat{Scale: wholeChance}
	cells := map[[2]string]*study.Figure{}
	for i, t := range o.Tried {
		f := o.Results[i].Figure(t.Goal.Name)
		if t.Label == "" || f.Exists() && f.Measure {
			continue
		}
		row := clean(model.Capital(t.Label))
		column := clean(t.Column)
		if column != "" {
			grid.Rows = appendNew(grid.Rows, row)
			grid.Columns = appendNew(grid.Columns, column)
			cells[[2]string{row, column}] = f
		} else if f.Exists() {
			fill := chart.Good
			if !t.Ranked && o.Tried[0].Ranked {
				fill = chart.Neutral
			}
			list.Rows = append(list.Rows, chart.Row{Name: row, Bars: figureBar(f, fill)})
		}
	}
	for _, row := range grid.Rows {
		for _, column := range grid.Columns {
			cell := chart.Cell{Value: math.NaN()}
			if f := cells[[2]string{row, column}]; f.Exists() {
				cell = chart.Cell{Value: f.Value, Text: rough(f)}
			}
			grid.Cells = append(grid.Cells, cell)
		}
	}
	if len(grid.Cells) > 0 {
		c.Panels = append(c.Panels, grid)
	}
	if len(list.Rows) > 0 || len(c.Panels) == 0 {
		c.Panels = append(c.Panels, list)
	}
}

func appendNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

func overviewJSON(o *study.Overview) ([]byte, error) {
	type table struct {
		Heading string     `json:"heading"`
		Columns []string   `json:"columns"`
		Rows    [][]string `json:"rows"`
	}
	type sheet struct {
		Game   string   `json:"game"`
		Tables []table  `json:"tables"`
		Notes  []string `json:"notes"`
		Unused []string `json:"unused"`
	}
	var l Layout
	l.overview(o)
	out := sheet{Game: o.Game.Name, Notes: append([]string{}, slices.Concat(l.Key, l.Notes)...), Unused: []string{}}
	for _, t := range l.Tables {
		out.Tables = append(out.Tables, table{t.Heading, t.header(), t.Rows})
	}
	_, unused := o.Words(brief, rough)
	for _, u := range unused {
		out.Unused = append(out.Unused, u.Path)
	}
	return json.Marshal(map[string]sheet{"sheet": out})
}
