package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// Solution shows the value of an input that comes nearest to a target, among its neighbours.
var Solution = View[study.SolveOptions, *study.Solution]{
	Question: study.SolveQuestion,
	LayOut:   (*Layout).solution,
	Draw:     drawSolution,
	JSON:     solutionJSON,
	Footer: func(s *study.Solution) string {
		var near []study.Result
		for _, i := range s.Near {
			near = append(near, s.Results[i])
		}
		return method(s.Report, near)
	},
}

// nearestSetting writes the input with the value that comes nearest.
func nearestSetting(s *study.Solution) string {
	return shortPath(s.Path) + " = " + s.Results[0].Params[0].Value
}

func solutionAnswer(s *study.Solution) string {
	nearest := s.Results[0].Figure(s.Goal.Name)
	outcome := subject(s.Goal) + " is " + value(nearest)
	target := amount(s.Target, s.Goal.Measure)
	switch {
	case isFlat(s.Report) && len(s.Results) > 1:
		return fmt.Sprintf("%s makes no difference: %s at every value.", shortPath(s.Path), outcome)
	case s.OutOfReach:
		side := "under"
		if nearest.Value > s.Target {
			side = "over"
		}
		return fmt.Sprintf("Every value gives %s %s; the nearest is %s, where %s.",
			side, target, nearestSetting(s), outcome)
	}
	return fmt.Sprintf("With %s, %s, the nearest to %s.", nearestSetting(s), outcome, target)
}

// fromTarget returns a result's goal less the target, or nil if it has no goal.
func fromTarget(s *study.Solution, result *study.Result) *stats.Estimate {
	target := &study.Figure{Estimate: stats.Estimate{Value: s.Target, Low: s.Target, High: s.Target}}
	return study.Difference(result.Figure(s.Goal.Name), target)
}

// distance is fromTarget without its sign, as a figure so that two can be compared.
func distance(s *study.Solution, result *study.Result) *study.Figure {
	d := fromTarget(s, result)
	switch {
	case d == nil:
		return nil
	case d.Value < 0:
		return &study.Figure{Estimate: stats.Estimate{Value: -d.Value, Low: -d.High, High: -d.Low}}
	}
	return &study.Figure{Estimate: *d}
}

func (l *Layout) solution(s *study.Solution) {
	const mostCrossings = 10
	l.Answer = solutionAnswer(s)
	l.neighbours(s)
	l.workings("How the rolls are made at "+nearestSetting(s), &s.Results[0])
	if len(s.Crossings) > 0 {
		shown := s.Crossings[:min(len(s.Crossings), mostCrossings)]
		l.Note("The target is also passed on the way to " + strings.Join(shown, ", ") + ".")
	}
	l.noteFresh(s.Report)
}

// neighbours adds a table of the nearest value and those on each side of it.
func (l *Layout) neighbours(s *study.Solution) {
	t := Table{Columns: []Column{
		number(shortPath(s.Path)), number(s.Goal.Name), number("95% interval"), number("From the target"), text(""),
	}}
	least := distance(s, &s.Results[0])
	for _, i := range s.Near {
		result := &s.Results[i]
		remark := ""
		if i == 0 {
			remark = "← nearest"
		} else if study.TooClose(study.Difference(distance(s, result), least)) {
			remark = tooClose
		}
		goal := l.cell(s.Report, result, value)
		off := change(fromTarget(s, result), s.Goal.Measure)
		t.Add(result.Params[0].Value, goal, interval(result.Figure(s.Goal.Name)), off, remark)
	}
	l.Add(t)
}

func drawSolution(c *chart.Chart, s *study.Solution) {
	// reach is how many values are drawn on each side of the nearest.
	const reach = 12
	at := slices.Index(s.Order, 0)
	from := max(at-reach, 0)
	shown := s.Order[from:min(at+reach+1, len(s.Order))]
	var values []string
	for _, i := range shown {
		values = append(values, s.Results[i].Params[0].Value)
	}
	xs, names := places(values)
	scale := chart.Scale{}
	if !s.Goal.Measure {
		scale = goalScale(s.Report)
	}
	goalAt := func(i int) *study.Figure { return s.Results[shown[i]].Figure(s.Goal.Name) }
	c.Panels = append(c.Panels, chart.Lines{
		X:      clean(shortPath(s.Path)),
		Y:      goalAxis(s.Goal),
		Names:  names,
		Scale:  scale,
		Series: []chart.Series{line(chart.SeriesKey("", 0), xs, goalAt)},
		Guides: []chart.Guide{{Name: "target " + amount(s.Target, s.Goal.Measure), From: s.Target, To: s.Target}},
		Ring:   new(point(xs[at-from], s.Results[0].Figure(s.Goal.Name))),
	})
}

func solutionJSON(s *study.Solution) ([]byte, error) {
	type solve struct {
		Path       string            `json:"path"`
		Target     float64           `json:"target"`
		Nearest    json.RawMessage   `json:"nearest"`
		Crossings  []json.RawMessage `json:"crossings"`
		OutOfReach bool              `json:"out_of_reach"`
	}
	nearest := valueJSON(s.Results[0].Params[0].Value)
	return json.Marshal(map[string]solve{"solve": {s.Path, s.Target, nearest, valuesJSON(s.Crossings), s.OutOfReach}})
}
