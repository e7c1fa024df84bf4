package report

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Sensitivity shows what one more and one less of each input is worth.
var Sensitivity = View[study.NoOptions, *study.Sensitivity]{
	Question: study.WorthQuestion,
	LayOut:   (*Layout).worth,
	Draw:     drawWorth,
	JSON:     worthJSON,
}

// movers returns the levers that change the goal by more than the noise.
func movers(r *study.Sensitivity) []study.Lever {
	return slices.DeleteFunc(slices.Clone(r.Levers), func(l study.Lever) bool { return !moves(l.Less) && !moves(l.More) })
}

func moves(side *study.Result) bool {
	return side != nil && side.Difference != nil && math.Abs(side.Difference.Value) >= 1e-6 && !study.TooClose(side.Difference)
}

func (v *Layout) worth(r *study.Sensitivity) {
	base, levers := &r.Results[0], movers(r)
	stands := value(base.Figure(r.Goal.Name))
	v.Answer = "No single step in any input moves " + subject(r.Goal) + " from " + stands + "."
	if len(levers) > 0 {
		// Someone who asks what a dot is worth is seldom about to change the rules.
		at := max(slices.IndexFunc(levers, func(l study.Lever) bool { return !strings.HasPrefix(l.Path, "rules.") }), 0)
		top, side := levers[at], levers[at].More
		if less := top.Less; !moves(side) || moves(less) && max(less.Difference.Value, -less.Difference.Value) == top.Swing() {
			side = less
		}
		v.Answer = fmt.Sprintf("%s matters most: going from %s to %s moves %s from %s to %s.", shortPath(top.Path), top.Value,
			side.Params[0].Value, subject(r.Goal), stands, value(side.Figure(r.Goal.Name)))
		if at > 0 {
			v.Answer = "House rules aside, " + v.Answer
		}
	}
	t := Table{Heading: "Change in " + r.Goal.Name + strings.Replace(points(r.Goal), " ", ", in ", 1),
		Columns: []Column{text("Input"), number("Now"), number("One less"), number("One more")}}
	write := func(side *study.Result) string {
		if side == nil {
			return "–"
		}
		return v.cell(r.Report, side, func(*study.Figure) string {
			if side.Difference != nil && side.Difference.Value == 0 {
				return "0"
			}
			return change(side.Difference, r.Goal.Measure) + margin(side.Difference, r.Goal.Measure)
		})
	}
	for _, l := range levers {
		t.Add(shortPath(l.Path), l.Value, write(l.Less), write(l.More))
	}
	v.Add(t)
	var unclear []string
	for _, l := range r.Levers {
		if l.Swing() >= 1e-6 && !moves(l.Less) && !moves(l.More) {
			unclear = append(unclear, shortPath(l.Path))
		}
	}
	if len(unclear) > 0 {
		v.Note(capital(tooClose) + ": " + strings.Join(unclear, ", ") + ".")
	}
	v.Note(count(len(r.Levers)-len(levers)-len(unclear)) + " other inputs change nothing in one playable step.")
	if slices.ContainsFunc(levers, func(l study.Lever) bool { return strings.Contains(l.Value, ".") }) {
		v.Note("One more of an input that is a chance is 5 points.")
	}
	v.workings("How the rolls are made now", base)
}

// drawWorth draws a tornado: the inputs that matter most are the widest, at the top.
func drawWorth(c *chart.Chart, r *study.Sensitivity) {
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

func worthJSON(r *study.Sensitivity) ([]byte, error) {
	type side struct {
		Value       json.RawMessage `json:"value"`
		NotPlayable string          `json:"not_playable,omitempty"`
		Difference  *jsonDifference `json:"difference,omitempty"`
	}
	type lever struct {
		Path  string          `json:"path"`
		Value json.RawMessage `json:"value"`
		Less  *side           `json:"less"`
		More  *side           `json:"more"`
	}
	sideJSON := func(result *study.Result) *side {
		if result == nil {
			return nil
		}
		return &side{valueJSON(result.Params[0].Value), result.NotPlayable, differenceJSON(result.Difference)}
	}
	levers := make([]lever, len(r.Levers))
	for i, l := range r.Levers {
		levers[i] = lever{l.Path, valueJSON(l.Value), sideJSON(l.Less), sideJSON(l.More)}
	}
	return json.Marshal(map[string][]lever{"levers": levers})
}
