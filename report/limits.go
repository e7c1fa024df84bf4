package report

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Limits shows what each participant adds.
var Limits = View[study.LimitsOptions, *study.Limits]{
	Question: study.LimitsQuestion,
	LayOut:   (*Layout).limits,
	Draw:     drawLimits,
	JSON:     limitsJSON,
}

func band(l *study.Limits) string {
	return amount(l.Band.Low.Value, l.Goal.Measure) + " to " + amount(l.Band.High.Value, l.Goal.Measure)
}

func (v *Layout) limits(l *study.Limits) {
	sideBySide := l.SideBySide
	if sideBySide != "" {
		v.Answer = sideBySideAnswer(l)
	} else {
		v.Answer = limitsAnswer(l, l.Rows[l.Typical])
		v.Add(v.gains(l, l.Rows[l.Typical]))
	}
	first := "Helpers v opponent"
	if sideBySide != "" {
		first = sideBySide
	} else if l.Rows[0].Opponent == "" {
		first = "Helpers"
	}
	if len(l.Rows) > 1 {
		v.participantsGrid(l, l.Goal.Name+" by participants", first, l.Goal.Name)
		for i := range l.Results {
			if risk := l.Results[i].Risk(model.HelpersRisk); risk != nil {
				v.participantsGrid(l, "The chance that "+risk.Label, first, risk.Name)
				break
			}
		}
	}
	v.Add(advice(l, first))
	v.Note("Returns flatten where no further participant adds " + strings.TrimSuffix(amount(l.Flat, l.Goal.Measure), "%") + points(l.Goal) + ".")
	if l.Limit > 0 && l.Band != nil {
		v.Note(fmt.Sprintf("The cap is the largest group inside the band. The crowd penalty is the least that keeps every group of %d to %d inside it.", l.Limit+1, len(l.Rows[0].Results)))
	}
	if sideBySide == "" {
		v.Note(l.Rows[l.Typical].Results[min(max(l.Limit, 1), len(l.Rows[0].Results))-1].Notes...)
	}
}

func limitsAnswer(l *study.Limits, row study.LimitsRow) string {
	answer := subject(l.Goal)
	if row.Helpers != "" {
		answer = "with helpers of " + strings.Replace(row.Name(), " v ", " against ", 1) + ", " + answer
	}
	switch {
	case l.Band == nil:
	case row.From == 0:
		answer += " is never inside " + band(l) + ", and"
	case row.From == row.To:
		answer += fmt.Sprintf(" is inside %s only for a group of %d, and", band(l), row.To)
	default:
		answer += fmt.Sprintf(" stays inside %s for %d to %d participants, and", band(l), row.From, row.To)
	}
	if row.Peak > 0 {
		return capital(answer) + fmt.Sprintf(" is best with %d: a larger group does worse.", row.Peak)
	}
	if row.Flattens == 0 {
		return capital(answer) + fmt.Sprintf(" is still gaining at %d.", len(row.Results))
	}
	return capital(answer) + fmt.Sprintf(" gains little after %d.", row.Flattens)
}

func sideBySideAnswer(l *study.Limits) string {
	at := min(l.Limit, len(l.Rows[0].Results))
	atLimit := &study.Report{Goal: l.Goal}
	inside := 0
	for _, row := range l.Rows {
		result := row.Results[at-1]
		result.Label = row.Name()
		if atLimit.Results = append(atLimit.Results, result); l.Band.Holds(result.Figure(l.Goal.Name)) {
			inside++
		}
	}
	low, high := extremes(atLimit)
	if low == nil {
		return fmt.Sprintf("No %s has any %s with %d participants.", l.SideBySide, l.Goal.Name, at)
	}
	answer := fmt.Sprintf("With %d participants, %s runs from %s (%s) to %s (%s)", at, l.Goal.Name,
		brief(low.Figure(l.Goal.Name)), low.Label, brief(high.Figure(l.Goal.Name)), high.Label)
	if l.Band != nil {
		answer += fmt.Sprintf(", and %d of the %d %ss are inside %s", inside, len(l.Rows), l.SideBySide, band(l))
	}
	return answer + "."
}

// gains shows what each participant adds to the goal, and to the risk.
func (v *Layout) gains(l *study.Limits, row study.LimitsRow) Table {
	t := Table{Heading: "What each participant adds", Columns: []Column{number("Group"), number(l.Goal.Name), number("Change"),
		number(""), number("Change"), bars("")}}
	goalBar := goalBars(l.Report)
	var before *study.Figure
	for i := range row.Results {
		result := &row.Results[i]
		risk, riskText := result.Risk(model.LeadersRisk), ""
		if risk != nil && risk.Name == l.Goal.Name {
			risk = nil
		} else if risk != nil {
			t.Columns[3].Name, riskText = risk.Name, value(risk)
		}
		t.Add(count(i+1), v.cell(l.Report, result, value), change(result.Difference, l.Goal.Measure),
			riskText, change(study.Difference(risk, before), false), goalBar(result.Figure(l.Goal.Name)))
		before = risk
	}
	return t
}

func (v *Layout) participantsGrid(l *study.Limits, heading, first, name string) {
	t := Table{Heading: heading, Columns: []Column{text(first)}, Frozen: 1}
	for n := range l.Rows[0].Results {
		t.Columns = append(t.Columns, number(count(n+1)))
	}
	shown := &study.Report{Goal: l.Goal}
	shown.Goal.Name = name
	for _, row := range l.Rows {
		cells := []string{row.Name()}
		for i := range row.Results {
			if result := &row.Results[i]; result.NotPlayable != "" && l.SideBySide != "" {
				v.Note("× marks a group too small to fill the " + l.SideBySide + "'s required roles.")
				cells = append(cells, "×")
			} else {
				cells = append(cells, v.cell(shown, result, rough))
			}
		}
		t.Add(cells...)
	}
	v.Add(t)
}

// rough is a whole percentage, so that eight groups fit across a screen.
func rough(f *study.Figure) string {
	if !f.Exists() || f.Measure {
		return brief(f)
	}
	if text := percentTo(f.Estimate, 0); text[0] != '<' && text[0] != '>' {
		return text
	} else if f.Value < 0.5 {
		return "<1%"
	}
	return ">99%"
}

func advice(l *study.Limits, first string) Table {
	t := Table{Heading: "Where to set the limit", Columns: []Column{text(first), number("Flattens after"), number("In band"), number("Cap"), number("Or crowd penalty")}}
	if l.Band != nil {
		t.Heading += ", for " + band(l)
	}
	if len(l.Rows) == 1 {
		t.Columns[0].Name = ""
	}
	for _, row := range l.Rows {
		flattens, inside, limit, penalty := "not yet", "", "", ""
		if row.Peak > 0 {
			flattens = "worse after " + count(row.Peak)
		} else if row.Flattens > 0 {
			flattens = count(row.Flattens)
		}
		switch {
		case l.Band == nil:
		case row.From == 0:
			inside, limit = "never", "–"
		case row.Cap() == 0:
			inside, limit = count(row.From)+" or more", "none needed"
		case row.From == row.To:
			inside, limit = count(row.To), count(row.To)
		default:
			inside, limit = count(row.From)+" to "+count(row.To), count(row.To)
		}
		switch {
		case l.Band == nil || l.Limit == 0 || l.Limit >= len(row.Results):
		case row.CrowdPenalty == 0:
			penalty = "none needed"
		case row.CrowdPenalty < 0:
			penalty = "none works"
		default:
			penalty = count(-row.CrowdPenalty)
		}
		t.Add(row.Name(), flattens, inside, limit, penalty)
	}
	return t
}

func drawLimits(c *chart.Chart, l *study.Limits) {
	scale := goalScale(l.Report)
	var groups []string
	for n := range l.Rows[0].Results {
		groups = append(groups, count(n+1))
	}
	if l.SideBySide != "" {
		scale = heatScale(l.Report)
		panel := chart.Heat{X: "participants", Columns: groups, Scale: scale}
		for _, row := range l.Rows {
			panel.Rows = append(panel.Rows, row.Name())
			for i := range row.Results {
				panel.Cells = append(panel.Cells, heatCell(&row.Results[i], l.Goal))
			}
		}
		c.LegendTitle, c.Legend, c.Panels = goalAxis(l.Goal), scale.Steps(), []chart.Panel{panel}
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
			panels = append(panels, chart.Lines{X: "participants", Y: goalAxis(l.Goal), Scale: scale, Guides: guides})
		}
		p := &panels[len(panels)-1]
		key := chart.SeriesKey(row.Helpers, len(p.Series))
		if row.Opponent != "" {
			p.Title = "against " + row.Opponent
		}
		if len(panels) == 1 && row.Helpers != "" {
			c.LegendTitle, c.Legend = "helpers of", append(c.Legend, key)
		}
		p.Series = append(p.Series, line(key, xs, func(i int) *study.Figure { return row.Results[i].Figure(l.Goal.Name) }))
	}
	c.Columns = columnsFor(len(panels))
	for _, p := range first(c, panels, mostPanels) {
		c.Panels = append(c.Panels, p)
	}
}

func limitsJSON(l *study.Limits) ([]byte, error) {
	type jsonRow struct {
		Params       object[json.RawMessage] `json:"params"`
		Flattens     int                     `json:"flattens_after,omitempty"`
		From         int                     `json:"in_band_from,omitempty"`
		To           int                     `json:"in_band_to,omitempty"`
		CrowdPenalty *int                    `json:"crowd_penalty"`
		Label        string                  `json:"label"`
		Typical      bool                    `json:"typical,omitempty"`
		Peak         int                     `json:"peak,omitempty"`
		Cap          int                     `json:"cap,omitempty"`
	}
	type jsonBand struct {
		Low  float64 `json:"low"`
		High float64 `json:"high"`
	}
	findings := struct {
		Rows  []jsonRow `json:"limits"`
		Band  *jsonBand `json:"band,omitempty"`
		Flat  float64   `json:"flat"`
		Limit int       `json:"participant_limit,omitempty"`
	}{Flat: l.Flat, Limit: l.Limit}
	if l.Band != nil {
		findings.Band = &jsonBand{l.Band.Low.Value, l.Band.High.Value}
	}
	for i, row := range l.Rows {
		out := jsonRow{
			Params:   paramsJSON(row.Results[0].Params[1:]), // without the number of participants
			Flattens: row.Flattens,
			From:     row.From,
			To:       row.To,
			Label:    row.Name(),
			Typical:  i == l.Typical && l.SideBySide == "",
			Peak:     row.Peak,
			Cap:      row.Cap(),
		}
		if row.CrowdPenalty >= 0 {
			out.CrowdPenalty = &row.CrowdPenalty
		}
		findings.Rows = append(findings.Rows, out)
	}
	return json.Marshal(findings)
}
