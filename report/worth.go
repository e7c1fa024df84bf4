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

// leastChange is the smallest change in a goal that is worth a line.
const leastChange = 1e-6

// moves reports whether one side of a lever changes the goal by more than the noise.
func moves(side *study.Result) bool {
	if side == nil || side.Difference == nil {
		return false
	}
	return math.Abs(side.Difference.Value) >= leastChange && !study.TooClose(side.Difference)
}

func isIdle(lever study.Lever) bool { return !moves(lever.Less) && !moves(lever.More) }

// movers returns the levers that change the goal by more than the noise.
func movers(r *study.Sensitivity) []study.Lever {
	return slices.DeleteFunc(slices.Clone(r.Levers), isIdle)
}

// strongerSide returns the side of a lever that moves the goal more, or Less if they tie.
func strongerSide(lever study.Lever) *study.Result {
	if !moves(lever.More) || moves(lever.Less) && math.Abs(lever.Less.Difference.Value) == lever.Swing() {
		return lever.Less
	}
	return lever.More
}

func worthAnswer(r *study.Sensitivity) string {
	now := value(r.Results[0].Figure(r.Goal.Name))
	levers := movers(r)
	if len(levers) == 0 {
		return "No single step in any input moves " + subject(r.Goal) + " from " + now + "."
	}
	// Someone who asks what a dot is worth is seldom about to change the rules.
	notARule := func(lever study.Lever) bool { return !strings.HasPrefix(lever.Path, "rules.") }
	at := max(slices.IndexFunc(levers, notARule), 0)
	top := levers[at]
	side := strongerSide(top)
	answer := fmt.Sprintf("%s matters most: going from %s to %s moves %s from %s to %s.",
		shortPath(top.Path), top.Value, side.Params[0].Value, subject(r.Goal), now, value(side.Figure(r.Goal.Name)))
	if at > 0 {
		return "House rules aside, " + answer
	}
	return answer
}

// inPoints gives the unit of a change in a goal, after the goal's name.
func inPoints(g study.Goal) string {
	if g.Measure {
		return ""
	}
	return ", in points"
}

func (l *Layout) worth(r *study.Sensitivity) {
	l.Answer = worthAnswer(r)
	t := Table{
		Heading: "Change in " + r.Goal.Name + inPoints(r.Goal),
		Columns: []Column{text("Input"), number("Now"), number("One less"), number("One more")},
	}
	for _, lever := range movers(r) {
		t.Add(shortPath(lever.Path), lever.Value, l.sideCell(r, lever.Less), l.sideCell(r, lever.More))
	}
	l.Add(t)
	l.worthNotes(r)
	l.workings("How the rolls are made now", &r.Results[0])
}

// sideCell writes what one less, or one more, of an input does to the goal.
func (l *Layout) sideCell(r *study.Sensitivity, side *study.Result) string {
	if side == nil {
		return "–"
	}
	return l.cell(r.Report, side, func(*study.Figure) string {
		if side.Difference != nil && side.Difference.Value == 0 {
			return "0"
		}
		return change(side.Difference, r.Goal.Measure) + margin(side.Difference, r.Goal.Measure)
	})
}

// worthNotes accounts for the inputs that the table leaves out.
func (l *Layout) worthNotes(r *study.Sensitivity) {
	var unclear []string
	unchanged := 0
	hasChance := false
	for _, lever := range r.Levers {
		switch {
		case !isIdle(lever):
			hasChance = hasChance || strings.Contains(lever.Value, ".")
		case lever.Swing() >= leastChange:
			unclear = append(unclear, shortPath(lever.Path))
		default:
			unchanged++
		}
	}
	if len(unclear) > 0 {
		l.Note(capital(tooClose) + ": " + strings.Join(unclear, ", ") + ".")
	}
	l.Note(count(unchanged) + " other inputs change nothing in one playable step.")
	if hasChance {
		l.Note("One more of an input that is a chance is 5 points.")
	}
}

// drawWorth draws a tornado: the inputs that matter most are the widest, at the top.
func drawWorth(c *chart.Chart, r *study.Sensitivity) {
	c.Legend = []chart.Key{{Name: "one less", Color: chart.Bad}, {Name: "one more", Color: chart.Good}}
	panel := chart.Bars{Axis: "change in " + clean(r.Goal.Name) + inPoints(r.Goal), Scale: chart.Scale{Signed: true}}
	scale := scaleOf(r.Goal.Measure)
	for _, lever := range first(c, movers(r), mostRows) {
		row := chart.Row{Name: clean(shortPath(lever.Path) + " (" + lever.Value + ")")}
		for i, side := range []*study.Result{lever.Less, lever.More} {
			if moves(side) {
				d := side.Difference
				row.Bars = append(row.Bars, chart.Bar{
					Value: d.Value * scale,
					Low:   d.Low * scale,
					High:  d.High * scale,
					Text:  change(d, r.Goal.Measure),
					Color: c.Legend[i].Color,
				})
			}
		}
		// Two bars that point the same way would hide each other.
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
	type jsonLever struct {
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
	levers := make([]jsonLever, len(r.Levers))
	for i, lever := range r.Levers {
		levers[i] = jsonLever{lever.Path, valueJSON(lever.Value), sideJSON(lever.Less), sideJSON(lever.More)}
	}
	return json.Marshal(map[string][]jsonLever{"levers": levers})
}
