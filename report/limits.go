package report

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Limits shows what each participant adds.
var Limits = View[study.LimitsOptions, *study.Limits]{
	Question: study.LimitsQuestion,
	LayOut:   (*Layout).limits,
	Draw:     drawLimits,
	JSON:     limitsJSON,
}

func bandText(r *study.Limits) string {
	return amount(r.Band.Low.Value, r.Goal.Measure) + " to " + amount(r.Band.High.Value, r.Goal.Measure)
}

// largestGroup is the most participants that were tried.
func largestGroup(r *study.Limits) int { return len(r.Rows[0].Results) }

// groupSizes names each number of participants that was tried.
func groupSizes(r *study.Limits) []string {
	sizes := make([]string, largestGroup(r))
	for i := range sizes {
		sizes[i] = count(i + 1)
	}
	return sizes
}

// rowsName says what the rows stand for.
func rowsName(r *study.Limits) string {
	switch {
	case r.SideBySide != "":
		return r.SideBySide
	case r.Rows[0].Opponent == "":
		return "Helpers"
	}
	return "Helpers v opponent"
}

func (l *Layout) limits(r *study.Limits) {
	if r.SideBySide != "" {
		l.Answer = sideBySideAnswer(r)
	} else {
		l.Answer = limitsAnswer(r, r.Rows[r.Typical])
		l.gains(r, r.Rows[r.Typical])
	}
	if len(r.Rows) > 1 {
		l.participantsGrid(r, r.Goal.Name+" by participants", r.Goal.Name)
		if risk := helpersRisk(r); risk != nil {
			l.participantsGrid(r, "The chance that "+risk.Label, risk.Name)
		}
	}
	l.Add(advice(r))
	l.limitsNotes(r)
}

// helpersRisk returns the helpers' mishap, from the first result that has one, or nil.
func helpersRisk(r *study.Limits) *study.Figure {
	for i := range r.Results {
		if risk := r.Results[i].Risk(model.HelpersRisk); risk != nil {
			return risk
		}
	}
	return nil
}

func (l *Layout) limitsNotes(r *study.Limits) {
	flat := strings.TrimSuffix(amount(r.Flat, r.Goal.Measure), "%") + points(r.Goal)
	l.Note("Returns flatten where no further participant adds " + flat + ".")
	if r.Limit > 0 && r.Band != nil {
		note := "The cap is the largest group inside the band."
		if r.Limit < largestGroup(r) {
			note += fmt.Sprintf(" The crowd penalty is the least that keeps every group of %d to %d inside it.",
				r.Limit+1, largestGroup(r))
		}
		l.Note(note)
	}
	if r.SideBySide == "" {
		atLimit := min(max(r.Limit, 1), largestGroup(r))
		l.Note(r.Rows[r.Typical].Results[atLimit-1].Notes...)
	}
}

func limitsAnswer(r *study.Limits, row study.LimitsRow) string {
	answer := subject(r.Goal)
	if row.Helpers != "" {
		answer = "with helpers of " + strings.Replace(row.Name(), " v ", " against ", 1) + ", " + answer
	}
	switch {
	case r.Band == nil:
	case row.From == 0:
		answer += " is never inside " + bandText(r) + ", and"
	case row.From == row.To:
		answer += fmt.Sprintf(" is inside %s only for a group of %d, and", bandText(r), row.To)
	default:
		answer += fmt.Sprintf(" stays inside %s for %d to %d participants, and", bandText(r), row.From, row.To)
	}
	if row.Peak > 0 {
		return capital(answer) + fmt.Sprintf(" is best with %d: a larger group does worse.", row.Peak)
	}
	if row.Flattens == 0 {
		return capital(answer) + fmt.Sprintf(" is still gaining at %d.", len(row.Results))
	}
	return capital(answer) + fmt.Sprintf(" gains little after %d.", row.Flattens)
}

func sideBySideAnswer(r *study.Limits) string {
	at := min(r.Limit, largestGroup(r))
	atLimit := &study.Report{Goal: r.Goal}
	inside := 0
	for _, row := range r.Rows {
		result := row.Results[at-1]
		result.Label = row.Name()
		atLimit.Results = append(atLimit.Results, result)
		if r.Band.Holds(result.Figure(r.Goal.Name)) {
			inside++
		}
	}
	low, high := extremes(atLimit)
	if low == nil {
		return fmt.Sprintf("No %s has any %s with %d participants.", r.SideBySide, r.Goal.Name, at)
	}
	answer := fmt.Sprintf("With %d participants, %s runs from %s (%s) to %s (%s)", at, r.Goal.Name,
		brief(low.Figure(r.Goal.Name)), low.Label, brief(high.Figure(r.Goal.Name)), high.Label)
	if r.Band != nil {
		answer += fmt.Sprintf(", and %d of the %d %ss are inside %s", inside, len(r.Rows), r.SideBySide, bandText(r))
	}
	return answer + "."
}

// gains adds a table of what each participant adds to the goal, and to the leader's risk.
func (l *Layout) gains(r *study.Limits, row study.LimitsRow) {
	const riskColumn = 3
	t := Table{
		Heading: "What each participant adds",
		Columns: []Column{
			number("Group"), number(r.Goal.Name), number("Change"), number(""), number("Change"), bars(""),
		},
	}
	goalBar := goalBars(r.Report)
	var before *study.Figure
	for i := range row.Results {
		result := &row.Results[i]
		var riskText, riskChange string
		risk := result.Risk(model.LeadersRisk)
		if risk != nil && risk.Name != r.Goal.Name {
			t.Columns[riskColumn].Name = risk.Name
			riskText = value(risk)
			riskChange = change(study.Difference(risk, before), false)
		}
		goalText := l.cell(r.Report, result, value)
		goalChange := change(result.Difference, r.Goal.Measure)
		t.Add(count(i+1), goalText, goalChange, riskText, riskChange, goalBar(result.Figure(r.Goal.Name)))
		before = risk
	}
	l.Add(t)
}

// participantsGrid adds a table of the figure with this name, by row and number of participants.
func (l *Layout) participantsGrid(r *study.Limits, heading, name string) {
	t := Table{Heading: heading, Columns: []Column{text(rowsName(r))}, Frozen: 1}
	for _, size := range groupSizes(r) {
		t.Columns = append(t.Columns, number(size))
	}
	shown := &study.Report{Goal: r.Goal}
	shown.Goal.Name = name
	for _, row := range r.Rows {
		cells := []string{row.Name()}
		for i := range row.Results {
			result := &row.Results[i]
			if result.NotPlayable != "" && r.SideBySide != "" {
				l.Note("× marks a group too small to fill the " + r.SideBySide + "'s required roles.")
				cells = append(cells, "×")
			} else {
				cells = append(cells, l.cell(shown, result, rough))
			}
		}
		t.Add(cells...)
	}
	l.Add(t)
}

func advice(r *study.Limits) Table {
	t := Table{
		Heading: "Where to set the limit",
		Columns: []Column{
			text(rowsName(r)), number("Flattens after"), number("In band"), number("Cap"), number("Or crowd penalty"),
		},
	}
	if r.Band != nil {
		t.Heading += ", for " + bandText(r)
	}
	if len(r.Rows) == 1 {
		t.Columns[0].Name = ""
	}
	for _, row := range r.Rows {
		var inside, limit, penalty string
		if r.Band != nil {
			inside, limit = bandCells(row)
			penalty = penaltyCell(row, r.Limit)
		}
		t.Add(row.Name(), flattensCell(row), inside, limit, penalty)
	}
	return t
}

func flattensCell(row study.LimitsRow) string {
	switch {
	case row.Peak > 0:
		return "worse after " + count(row.Peak)
	case row.Flattens > 0:
		return count(row.Flattens)
	}
	return "not yet"
}

// bandCells says which groups are inside the band, and the cap that keeps them so.
func bandCells(row study.LimitsRow) (inside, limit string) {
	switch {
	case row.From == 0:
		return "never", "–"
	case row.Cap() == 0:
		return count(row.From) + " or more", "none needed"
	case row.From == row.To:
		return count(row.To), count(row.To)
	}
	return count(row.From) + " to " + count(row.To), count(row.To)
}

// penaltyCell is empty if no group over the rules' limit was tried.
func penaltyCell(row study.LimitsRow, limit int) string {
	switch {
	case limit == 0 || limit >= len(row.Results):
		return ""
	case row.CrowdPenalty == 0:
		return "none needed"
	case row.CrowdPenalty < 0:
		return "none works"
	}
	return count(-row.CrowdPenalty)
}

func limitsJSON(r *study.Limits) ([]byte, error) {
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
	}{Flat: r.Flat, Limit: r.Limit}
	if r.Band != nil {
		findings.Band = &jsonBand{r.Band.Low.Value, r.Band.High.Value}
	}
	for i, row := range r.Rows {
		out := jsonRow{
			Params:   paramsJSON(row.Results[0].Params[1:]), // without the number of participants
			Flattens: row.Flattens,
			From:     row.From,
			To:       row.To,
			Label:    row.Name(),
			Typical:  i == r.Typical && r.SideBySide == "",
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
