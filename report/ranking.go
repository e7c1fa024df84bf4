package report

import (
	"encoding/json"

	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Ranking shows line-ups, best first.
var Ranking = View[study.BestOptions, *study.Ranking]{
	Question: study.BestQuestion,
	LayOut:   (*Layout).ranking,
	Draw:     drawRanking,
	JSON:     rankingJSON,
}

const tooClose = "too close to call"

// behind writes a result's difference from the one it is compared with.
func behind(result *study.Result, goal study.Goal) string {
	if study.TooClose(result.Difference) {
		return tooClose
	}
	return change(result.Difference, goal.Measure)
}

func rankingAnswer(r *study.Ranking) string {
	best := &r.Results[0]
	goal := best.Figure(r.Goal.Name)
	answer := "Best"
	if r.Step != "" {
		answer += " for " + r.Step
	}
	answer += ", with " + value(goal) + " " + r.Goal.Name
	if r.Goal.Lowest {
		answer += " (the lowest)"
	}
	gain := study.Difference(goal, r.AsWritten)
	switch {
	case gain == nil:
	case gain.Value == 0:
		answer += ", which is what the scenario has already"
	case len(best.Params) > 0:
		answer += " against " + value(r.AsWritten) + " as written"
	}
	if len(best.Params) > 0 || r.Method == study.Simulate {
		answer += ": " + best.Label
	}
	if len(r.Results) > 1 && study.TooClose(r.Results[1].Difference) {
		answer += ", though the next is " + tooClose
	}
	return answer + "."
}

func (l *Layout) ranking(r *study.Ranking) {
	l.Answer = rankingAnswer(r)
	t := Table{Columns: []Column{number(""), text("Line-up"), number(r.Goal.Name), number("From the best")}}
	for i := range r.Results {
		result := &r.Results[i]
		t.Add(count(i+1), result.Label, l.cell(r.Report, result, value), behind(result, r.Goal))
	}
	l.Add(t)
	l.workings("How the best one's rolls are made", &r.Results[0])
	l.Note("Chosen from " + count(r.Considered) + ". Line-ups that come to the same dice may be listed once.")
	l.noteFresh(r.Report)
}

func (l *Layout) noteFresh(r *study.Report) {
	if r.Method == study.Simulate {
		l.Note("These figures come from fresh trials, not from those that made the choice.")
	}
}

func drawRanking(c *chart.Chart, r *study.Ranking) {
	panel := candidateBars(c, r.Report, chart.Tint(chart.Good, 0.5))
	if r.AsWritten.Exists() {
		panel.Rows = append(panel.Rows, chart.Row{Name: "as written", Bars: figureBar(r.AsWritten, chart.Neutral)})
	}
	c.Panels = append(c.Panels, panel)
}

func rankingJSON(r *study.Ranking) ([]byte, error) {
	type best struct {
		AsWritten  *jsonEstimate `json:"as_written"`
		Considered int           `json:"considered"`
		Step       string        `json:"step,omitempty"`
	}
	return json.Marshal(map[string]best{"best": {estimateJSON(r.AsWritten), r.Considered, r.Step}})
}
