package report

import (
	"fmt"
	"strings"

	"github.com/teamodds/teamodds/scenarios/study"
)

func (v *view) solution(r *study.Report) {
	s, best := r.Solution, &r.Results[0]
	target := amount(s.Target, r.Goal.Measure)
	found := shortPath(s.Path) + " = " + best.Params[0].Value
	switch f := best.Figure(r.Goal.Name); {
	case isFlat(r) && len(r.Results) > 1:
		v.Answer = fmt.Sprintf("%s makes no difference: %s is %s at every value.", shortPath(s.Path), subject(r.Goal), value(f))
	case s.OutOfReach:
		side := map[bool]string{true: "over", false: "under"}[f.Value > s.Target]
		v.Answer = fmt.Sprintf("Every value gives %s %s; the nearest is %s, where %s is %s.", side, target, found, subject(r.Goal), value(f))
	default:
		v.Answer = fmt.Sprintf("With %s, %s is %s, the nearest to %s.", found, subject(r.Goal), value(f), target)
	}
	t := table{Columns: []column{number(shortPath(s.Path)), number(r.Goal.Name), number("95% interval"), number("From the target"), text("")}}
	aim := &study.Figure{}
	aim.Value, aim.Low, aim.High = s.Target, s.Target, s.Target
	miss := func(result *study.Result) *study.Figure {
		d := study.Difference(result.Figure(r.Goal.Name), aim)
		if d == nil {
			return nil
		}
		if d.Value < 0 {
			d.Value, d.Low, d.High = -d.Value, -d.High, -d.Low
		}
		return &study.Figure{Estimate: *d}
	}
	for _, i := range s.Near {
		result, remark := &r.Results[i], ""
		if i == 0 {
			remark = "← nearest"
		} else if study.TooClose(study.Difference(miss(result), miss(best))) {
			remark = tooClose
		}
		f := result.Figure(r.Goal.Name)
		t.add(result.Params[0].Value, v.cell(r, result, value), interval(f), change(study.Difference(f, aim), r.Goal.Measure), remark)
	}
	v.add(t)
	v.workings("How the rolls are made at "+found, best)
	if len(s.Crossings) > 0 {
		v.note("The target is also passed on the way to " + strings.Join(s.Crossings[:min(len(s.Crossings), 10)], ", ") + ".")
	}
	v.noteFresh(r)
}
