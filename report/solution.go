package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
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

func (v *Layout) solution(s *study.Solution) {
	best := &s.Results[0]
	target := amount(s.Target, s.Goal.Measure)
	found := shortPath(s.Path) + " = " + best.Params[0].Value
	switch f := best.Figure(s.Goal.Name); {
	case isFlat(s.Report) && len(s.Results) > 1:
		v.Answer = fmt.Sprintf("%s makes no difference: %s is %s at every value.", shortPath(s.Path), subject(s.Goal), value(f))
	case s.OutOfReach:
		side := map[bool]string{true: "over", false: "under"}[f.Value > s.Target]
		v.Answer = fmt.Sprintf("Every value gives %s %s; the nearest is %s, where %s is %s.", side, target, found, subject(s.Goal), value(f))
	default:
		v.Answer = fmt.Sprintf("With %s, %s is %s, the nearest to %s.", found, subject(s.Goal), value(f), target)
	}
	t := Table{Columns: []Column{number(shortPath(s.Path)), number(s.Goal.Name), number("95% interval"), number("From the target"), text("")}}
	aim := &study.Figure{}
	aim.Value, aim.Low, aim.High = s.Target, s.Target, s.Target
	miss := func(result *study.Result) *study.Figure {
		d := study.Difference(result.Figure(s.Goal.Name), aim)
		if d == nil {
			return nil
		}
		if d.Value < 0 {
			d.Value, d.Low, d.High = -d.Value, -d.High, -d.Low
		}
		return &study.Figure{Estimate: *d}
	}
	for _, i := range s.Near {
		result, remark := &s.Results[i], ""
		if i == 0 {
			remark = "← nearest"
		} else if study.TooClose(study.Difference(miss(result), miss(best))) {
			remark = tooClose
		}
		f := result.Figure(s.Goal.Name)
		t.Add(result.Params[0].Value, v.cell(s.Report, result, value), interval(f), change(study.Difference(f, aim), s.Goal.Measure), remark)
	}
	v.Add(t)
	v.workings("How the rolls are made at "+found, best)
	if len(s.Crossings) > 0 {
		v.Note("The target is also passed on the way to " + strings.Join(s.Crossings[:min(len(s.Crossings), 10)], ", ") + ".")
	}
	v.noteFresh(s.Report)
}

func drawSolution(c *chart.Chart, s *study.Solution) {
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
	c.Panels = append(c.Panels, chart.Lines{
		X: clean(shortPath(s.Path)), Y: goalAxis(s.Goal), Names: names, Scale: scale,
		Series: []chart.Series{line(chart.SeriesKey("", 0), xs, func(i int) *study.Figure { return s.Results[shown[i]].Figure(s.Goal.Name) })},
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
