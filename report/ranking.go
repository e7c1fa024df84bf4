package report

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Ranking shows line-ups, best first.
var Ranking = View[study.BestOptions, *study.Ranking]{
	Question: study.BestQuestion,
	LayOut:   (*Layout).ranking,
	Draw:     drawRanking,
	Advise:   rankingAdvice,
	JSON:     rankingJSON,
}

const tooClose = "too close to call"

// The most plans with equal odds that a row spells out: in a table, and in JSON.
const (
	mostInRow     = 3
	mostInJSONRow = 20
)

// behind writes a result's difference from the one it is compared with.
func behind(result *study.Result, goal study.Goal) string {
	if study.TooClose(result.Difference) {
		return tooClose
	}
	return change(result.Difference, goal.Measure)
}

func plansSteps(r *study.Ranking) bool { return len(r.Steps) > 1 }

// planNoun is what is being ranked.
func planNoun(r *study.Ranking) string {
	if plansSteps(r) {
		return "plan"
	}
	return "line-up"
}

func rankingAnswer(r *study.Ranking) string {
	best := r.Rows[0][0]
	goal := r.Results[0].Figure(r.Goal.Name)
	figure := value(goal) + " chance " + chanceOf(r.Goal.Result)
	if r.Goal.Measure {
		figure = "a mean of " + value(goal) + " for " + r.Goal.Title()
	}
	if r.Goal.Lowest {
		figure += " (less is better)"
	}
	var forStep string
	if len(r.Steps) == 1 {
		forStep = " for " + model.Spaced(r.Steps[0])
	}
	noun := planNoun(r)
	doubtful := slices.ContainsFunc(r.Results, func(other study.Result) bool {
		return study.TooClose(other.Difference)
	})

	var answer string
	switch {
	case !best.IsWritten():
		answer = "Best " + noun
		if !r.Complete {
			answer += " found"
		}
		answer += forStep
		if len(r.Beyond) > 0 {
			answer += " within " + model.JoinWords(r.Beyond, "and")
		}
		answer += ": " + figure + againstWritten(r, goal)
	case r.Complete && !doubtful:
		answer = "The scenario has the best " + noun + forStep + " already: " + figure
	default:
		answer = "No " + noun + " tried" + forStep + " clearly beats the scenario's own: " + figure
	}
	switch {
	case plansSteps(r) && !best.IsWritten():
		answer += ". It changes " + changedSteps(best)
	case !plansSteps(r) && best.Label != model.AsWritten:
		answer += ". The line-up: " + best.Label
	}
	answer += "."
	if len(r.Beyond) > 0 && r.AsWritten.Exists() {
		answer += " As written, which goes past that, it is " + value(r.AsWritten) + "."
	}
	if doubtful && !best.IsWritten() {
		answer += " Another " + noun + " is " + tooClose + "."
	}
	return answer
}

// againstWritten gives the figure of the scenario as it stands, if it has one and keeps to the limits.
func againstWritten(r *study.Ranking, goal *study.Figure) string {
	if !r.AsWritten.Exists() || len(r.Beyond) > 0 {
		return ""
	}
	against := ", against " + value(r.AsWritten) + " as written"
	if study.TooClose(study.Difference(goal, r.AsWritten)) {
		against += ", which is " + tooClose
	}
	return against
}

func changedSteps(plan study.Plan) string {
	const mostNamed = 5
	var steps []string
	for _, l := range plan.Changes() {
		steps = append(steps, model.Spaced(l.Step))
	}
	if len(steps) > mostNamed {
		return count(len(steps)) + " of the " + count(len(plan.LineUps)) + " steps"
	}
	if len(steps) == 1 {
		return "the step " + steps[0]
	}
	return "the steps " + model.JoinWords(steps, "and")
}

func (l *Layout) ranking(r *study.Ranking) {
	l.Answer = rankingAnswer(r)
	t := Table{Columns: []Column{
		number(""), text(model.Capital(planNoun(r))), number(r.Goal.Title()), number("From the best"),
	}}
	if plansSteps(r) {
		l.Add(stepsTable(r.Rows[0][0]))
		t.Heading = "How other plans compare"
	}
	for i, plans := range r.Rows {
		result := &r.Results[i]
		t.Add(count(i+1), planWords(r, plans[0]), l.cell(r.Report, result, value), behind(result, r.Goal))
		for _, equal := range plans[1:min(len(plans), mostInRow)] {
			t.Add("", "or "+planWords(r, equal), "", "")
		}
		if len(plans) > mostInRow {
			t.Add("", "or "+count(len(plans)-mostInRow)+" more with the same odds", "", "")
		}
	}
	l.Add(t)
	l.workings("How the best one's rolls are made", &r.Results[0])
	l.Note(searchNote(r))
	l.noteFresh(r.Report)
}

func stepsTable(plan study.Plan) Table {
	t := Table{Columns: []Column{text("Step"), text("Line-up"), text("")}}
	for _, l := range plan.LineUps {
		changed := ""
		if l.Changed {
			changed = "changed"
		}
		t.Add(model.Spaced(l.Step), l.Label, changed)
	}
	return t
}

// planWords names a plan. One for several steps is told by how it differs from the best.
func planWords(r *study.Ranking, plan study.Plan) string {
	if !plansSteps(r) {
		if plan.IsWritten() && plan.Label != model.AsWritten {
			return plan.Label + " (as written)"
		}
		return plan.Label
	}
	var differences []study.LineUp
	for i, l := range plan.LineUps {
		if l.Label != r.Rows[0][0].LineUps[i].Label {
			differences = append(differences, l)
		}
	}
	switch {
	case plan.IsWritten():
		return "the plan as written"
	case len(differences) == 0:
		return "the best plan"
	}
	return stepByStep(differences)
}

func stepByStep(lineUps []study.LineUp) string {
	clauses := make([]string, len(lineUps))
	for i, l := range lineUps {
		clauses[i] = "in " + model.Spaced(l.Step) + ", " + l.Label
	}
	return strings.Join(clauses, "; and ")
}

func searchNote(r *study.Ranking) string {
	noun := planNoun(r)
	switch {
	case !r.Complete:
		return "Not every " + noun + " was tried, since there are too many. " + count(r.Considered) +
			" were, by making one change at a time for as long as that helped."
	case len(r.Steps) > 0:
		return "Chosen from " + count(r.Considered) + "."
	}
	return "Chosen from " + count(r.Considered) + ". Line-ups that come to the same dice may be listed once."
}

func (l *Layout) noteFresh(r *study.Report) {
	if r.Method == study.Simulate {
		l.Note("These figures come from fresh trials, not from those that made the choice.")
	}
}

func drawRanking(c *chart.Chart, r *study.Ranking) {
	panel := candidateBars(c, r.Report, chart.Tint(chart.Good, 0.5))
	shown := false
	for i := range panel.Rows {
		plan := r.Rows[i][0]
		panel.Rows[i].Name = clean(planWords(r, plan))
		shown = shown || plan.IsWritten()
	}
	// The other plans are told by how they differ from the best, so that one is spelt out.
	if plansSteps(r) && !r.Rows[0][0].IsWritten() {
		panel.Rows[0].Name = clean("best: " + stepByStep(r.Rows[0][0].Changes()))
	}
	if r.AsWritten.Exists() && !shown {
		panel.Rows = append(panel.Rows, chart.Row{Name: "as written", Bars: figureBar(r.AsWritten, chart.Neutral)})
	}
	c.Panels = append(c.Panels, panel)
}

type jsonRanking struct {
	AsWritten  *jsonEstimate `json:"as_written"`
	Considered int           `json:"considered"`
	Complete   bool          `json:"complete"`
	Step       string        `json:"step,omitempty"`
	Steps      []string      `json:"steps,omitempty"`
	Beyond     []string      `json:"beyond,omitempty"`
	Rows       []jsonRow     `json:"rows"`
}

type jsonRow struct {
	Count int        `json:"count"`
	Plans []jsonPlan `json:"plans"`
}

type jsonPlan struct {
	Params  object[json.RawMessage] `json:"params"`
	LineUps []jsonLineUp            `json:"line_ups"`
}

type jsonLineUp struct {
	Step    string `json:"step,omitempty"`
	Label   string `json:"label"`
	Changed bool   `json:"changed"`
}

func rankingJSON(r *study.Ranking) ([]byte, error) {
	best := jsonRanking{
		AsWritten:  estimateJSON(r.AsWritten),
		Considered: r.Considered,
		Complete:   r.Complete,
		Steps:      r.Steps,
		Beyond:     r.Beyond,
	}
	if len(r.Steps) == 1 {
		best.Step = r.Steps[0]
	}
	for _, plans := range r.Rows {
		row := jsonRow{Count: len(plans)}
		for _, plan := range plans[:min(len(plans), mostInJSONRow)] {
			written := jsonPlan{Params: paramsJSON(plan.Params)}
			for _, l := range plan.LineUps {
				written.LineUps = append(written.LineUps, jsonLineUp(l))
			}
			row.Plans = append(row.Plans, written)
		}
		best.Rows = append(best.Rows, row)
	}
	return json.Marshal(map[string]jsonRanking{"best": best})
}
