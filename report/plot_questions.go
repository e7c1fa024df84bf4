package report

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

func drawLimits(c *chart.Chart, r *study.Report) {
	l, scale := r.Limits, goalScale(r)
	var groups []string
	for n := range l.Rows[0].Results {
		groups = append(groups, count(n+1))
	}
	if l.AllTactics {
		scale = heatScale(r)
		panel := chart.Heat{X: "participants", Columns: groups, Scale: scale}
		for _, row := range l.Rows {
			panel.Rows = append(panel.Rows, row.Tactic)
			for i := range row.Results {
				panel.Cells = append(panel.Cells, heatCell(&row.Results[i], r.Goal))
			}
		}
		c.LegendTitle, c.Legend, c.Panels = goalAxis(r.Goal), scale.Steps(), []chart.Panel{panel}
		return
	}
	var guides []chart.Guide
	if l.Band != nil {
		guides = append(guides, chart.Guide{Name: "band", From: l.Band.Low.Value, To: l.Band.High.Value})
	}
	if l.Limit > 0 {
		guides = append(guides, chart.Guide{Name: "limit", From: float64(l.Limit), Upright: true})
	}
	xs, _ := places(groups)
	var panels []chart.Lines
	for i, row := range l.Rows {
		if i == 0 || row.Opponent != l.Rows[i-1].Opponent {
			panels = append(panels, chart.Lines{X: "participants", Y: goalAxis(r.Goal), Scale: scale, Guides: guides})
		}
		p := &panels[len(panels)-1]
		key := chart.SeriesKey(row.Helpers, len(p.Series))
		if row.Opponent != "" {
			p.Title = "against " + row.Opponent
		}
		if len(panels) == 1 && row.Helpers != "" {
			c.LegendTitle, c.Legend = "helpers of", append(c.Legend, key)
		}
		p.Series = append(p.Series, line(key, xs, func(i int) *study.Figure { return row.Results[i].Figure(r.Goal.Name) }))
	}
	c.Columns = columnsFor(len(panels))
	for _, p := range first(c, panels, mostPanels) {
		c.Panels = append(c.Panels, p)
	}
}

func drawCandidates(c *chart.Chart, r *study.Report) {
	panel := chart.Bars{Axis: goalAxis(r.Goal), Scale: goalScale(r)}
	for i := range first(c, r.Results, mostRows) {
		result, fill := &r.Results[i], chart.Good
		if i > 0 && r.Ranking != nil {
			fill = chart.Tint(fill, 0.5)
		}
		panel.Rows = append(panel.Rows, chart.Row{Name: clean(contender(result)), Bars: figureBar(result.Figure(r.Goal.Name), fill)})
	}
	if r.Ranking != nil && r.Ranking.AsWritten.Exists() {
		panel.Rows = append(panel.Rows, chart.Row{Name: "as written", Bars: figureBar(r.Ranking.AsWritten, chart.Neutral)})
	}
	c.Panels = append(c.Panels, panel)
}

func drawSolution(c *chart.Chart, r *study.Report) {
	const reach = 12
	s := r.Solution
	at := slices.Index(s.Order, 0)
	from := max(at-reach, 0)
	shown := s.Order[from:min(at+reach+1, len(s.Order))]
	var values []string
	for _, i := range shown {
		values = append(values, r.Results[i].Params[0].Value)
	}
	xs, names := places(values)
	scale := chart.Scale{}
	if !r.Goal.Measure {
		scale = goalScale(r)
	}
	c.Panels = append(c.Panels, chart.Lines{
		X: clean(shortPath(s.Path)), Y: goalAxis(r.Goal), Names: names, Scale: scale,
		Series: []chart.Series{line(chart.SeriesKey("", 0), xs, func(i int) *study.Figure { return r.Results[shown[i]].Figure(r.Goal.Name) })},
		Guides: []chart.Guide{{Name: "target " + amount(s.Target, r.Goal.Measure), From: s.Target, To: s.Target}},
		Ring:   new(point(xs[at-from], r.Results[0].Figure(r.Goal.Name))),
	})
}

// drawWorth draws a tornado: the inputs that matter most are the widest, at the top.
func drawWorth(c *chart.Chart, r *study.Report) {
	c.Legend = []chart.Key{{Name: "one less", Color: chart.Bad}, {Name: "one more", Color: chart.Good}}
	panel := chart.Bars{Axis: "change in " + clean(r.Goal.Name) + strings.Replace(points(r.Goal), " ", ", in ", 1), Scale: chart.Scale{Signed: true}}
	scale := scaleOf(r.Goal.Measure)
	for _, l := range first(c, movers(r), mostRows) {
		row := chart.Row{Name: clean(shortPath(l.Path) + " (" + l.Value + ")")}
		for i, side := range []*study.Result{l.Less, l.More} {
			if moves(side) {
				d := side.Difference
				row.Bars = append(row.Bars, chart.Bar{Value: d.Value * scale, Low: d.Low * scale, High: d.High * scale, Text: change(d, r.Goal.Measure), Color: c.Legend[i].Color})
			}
		}
		row.Split = len(row.Bars) == 2 && math.Signbit(row.Bars[0].Value) == math.Signbit(row.Bars[1].Value)
		panel.Rows = append(panel.Rows, row)
	}
	if len(panel.Rows) > 0 {
		c.Panels = append(c.Panels, panel)
	}
}

func drawStory(c *chart.Chart, r *study.Report) {
	c.Legend = []chart.Key{{Name: "a die", Color: chart.Tint(chart.Good, 0.2)}, {Name: "the die before it, rolled again", Color: chart.Tint(chart.Bad, 0.3)}}
	var rolls []chart.Roll
	for _, s := range r.Story.Scenes {
		roll := chart.Roll{Who: clean(roller(s)), Outcome: s.Outcome}
		for _, face := range s.Faces {
			roll.Faces = append(roll.Faces, chart.Face{Text: count(face.Value), Again: face.Again})
		}
		if s.Heading != "" {
			rolls = append(rolls, chart.Roll{Outcome: "— " + clean(s.Heading) + " —"})
		} else if s.Dice != "" {
			rolls = append(rolls, roll)
		}
	}
	if len(rolls) > 0 {
		c.Panels = append(c.Panels, chart.Dice{Rolls: first(c, rolls, 2*mostRows)})
	}
}

func drawChecks(c *chart.Chart, r *study.Report) {
	c.Legend = []chart.Key{{Name: "holds", Color: chart.Good}, {Name: "does not", Color: chart.Bad}}
	panels := map[bool]*chart.Bars{false: {Scale: chart.Scale{Max: 1, Percent: true}}, true: {}}
	checks := slices.Clone(r.Checks)
	slices.SortStableFunc(checks, func(a, b study.Check) int { return strings.Compare(string(a.Verdict), string(b.Verdict)) })
	for _, check := range first(c, checks, mostRows) {
		fill := map[bool]color.Color{true: chart.Good, false: chart.Bad}[check.Verdict == study.Pass]
		panel := panels[check.Found != nil && check.Found.Measure]
		panel.Rows = append(panel.Rows, chart.Row{Name: clean(check.Name + " " + settings(check.Params) + " (expected " + check.Text + ")"), Bars: figureBar(check.Found, fill)})
	}
	for _, measures := range []bool{false, true} {
		if len(panels[measures].Rows) > 0 {
			c.Panels = append(c.Panels, *panels[measures])
		}
	}
}
