package report

import (
	"github.com/teamodds/teamodds/scenarios/study"
)

const tooClose = "too close to call"

// behind writes a result's difference from the one it is compared with.
func behind(result *study.Result, goal study.Goal) string {
	if study.TooClose(result.Difference) {
		return tooClose
	}
	return change(result.Difference, goal.Measure)
}

func (v *view) ranking(r *study.Report) {
	best, ranking := &r.Results[0], r.Ranking
	v.Answer = "Best"
	if ranking.Step != "" {
		v.Answer += " for " + ranking.Step
	}
	v.Answer += ", with " + value(best.Figure(r.Goal.Name)) + " " + r.Goal.Name
	if r.Goal.Lowest {
		v.Answer += " (the lowest)"
	}
	if d := study.Difference(best.Figure(r.Goal.Name), ranking.AsWritten); d != nil && d.Value == 0 {
		v.Answer += ", which is what the scenario has already"
	} else if d != nil && len(best.Params) > 0 {
		v.Answer += " against " + value(ranking.AsWritten) + " as written"
	}
	if len(best.Params) > 0 || r.Method == study.Simulate {
		v.Answer += ": " + best.Label
	}
	if len(r.Results) > 1 && study.TooClose(r.Results[1].Difference) {
		v.Answer += ", though the next is " + tooClose
	}
	v.Answer += "."
	t := table{Columns: []column{number(""), text("Line-up"), number(r.Goal.Name), number("From the best")}}
	for i := range r.Results {
		result := &r.Results[i]
		t.add(count(i+1), result.Label, v.cell(r, result, value), behind(result, r.Goal))
	}
	v.add(t)
	v.workings("How the best one's rolls are made", best)
	v.note("Chosen from " + count(ranking.Considered) + ". Line-ups that come to the same dice may be listed once.")
	v.noteFresh(r)
}

func (v *view) noteFresh(r *study.Report) {
	if r.Method == study.Simulate {
		v.note("These figures come from fresh trials, not from those that made the choice.")
	}
}
