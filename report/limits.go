package report

import (
	"fmt"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
)

func rowName(row study.LimitsRow) string {
	switch {
	case row.Tactic != "":
		return row.Tactic
	case row.Opponent != "":
		return row.Helpers + " v " + row.Opponent
	case row.Helpers != "":
		return row.Helpers
	}
	return "the group"
}

func band(r *study.Report) string {
	return amount(r.Limits.Band.Low.Value, r.Goal.Measure) + " to " + amount(r.Limits.Band.High.Value, r.Goal.Measure)
}

func (v *view) limits(r *study.Report) {
	l := r.Limits
	if l.AllTactics {
		v.Answer = allTacticsAnswer(r)
	} else {
		v.Answer = limitsAnswer(r, l.Rows[l.Typical])
		v.add(v.gains(r, l.Rows[l.Typical]))
	}
	first := "Helpers v opponent"
	if l.AllTactics {
		first = "Tactic"
	} else if l.Rows[0].Opponent == "" {
		first = "Helpers"
	}
	if len(l.Rows) > 1 {
		v.participantsGrid(r, r.Goal.Name+" by participants", first, r.Goal.Name)
		for i := range r.Results {
			if risk := r.Results[i].Risk(model.HelpersRisk); risk != nil {
				v.participantsGrid(r, "The chance that "+risk.Label, first, risk.Name)
				break
			}
		}
	}
	v.add(advice(r, first))
	v.note("Returns flatten where no further participant adds " + strings.TrimSuffix(amount(l.Flat, r.Goal.Measure), "%") + points(r.Goal) + ".")
	if l.Limit > 0 && l.Band != nil {
		v.note(fmt.Sprintf("The cap is the largest group inside the band. The crowd penalty is the least that keeps every group of %d to %d inside it.", l.Limit+1, len(l.Rows[0].Results)))
	}
	if !l.AllTactics {
		v.note(l.Rows[l.Typical].Results[min(max(l.Limit, 1), len(l.Rows[0].Results))-1].Notes...)
	}
}

func limitsAnswer(r *study.Report, row study.LimitsRow) string {
	answer := subject(r.Goal)
	if row.Helpers != "" {
		answer = "with helpers of " + strings.Replace(rowName(row), " v ", " against ", 1) + ", " + answer
	}
	switch {
	case r.Limits.Band == nil:
	case row.From == 0:
		answer += " is never inside " + band(r) + ", and"
	case row.From == row.To:
		answer += fmt.Sprintf(" is inside %s only for a group of %d, and", band(r), row.To)
	default:
		answer += fmt.Sprintf(" stays inside %s for %d to %d participants, and", band(r), row.From, row.To)
	}
	if row.Peak > 0 {
		return capital(answer) + fmt.Sprintf(" is best with %d: a larger group does worse.", row.Peak)
	}
	if row.Flattens == 0 {
		return capital(answer) + fmt.Sprintf(" is still gaining at %d.", len(row.Results))
	}
	return capital(answer) + fmt.Sprintf(" gains little after %d.", row.Flattens)
}

func allTacticsAnswer(r *study.Report) string {
	l := r.Limits
	at := min(l.Limit, len(l.Rows[0].Results))
	atLimit := &study.Report{Goal: r.Goal}
	inside := 0
	for _, row := range l.Rows {
		result := row.Results[at-1]
		result.Label = row.Tactic
		if atLimit.Results = append(atLimit.Results, result); l.Band.Holds(result.Figure(r.Goal.Name)) {
			inside++
		}
	}
	low, high := extremes(atLimit)
	if low == nil {
		return fmt.Sprintf("No Tactic has any %s with %d participants.", r.Goal.Name, at)
	}
	answer := fmt.Sprintf("With %d participants, %s runs from %s (%s) to %s (%s)", at, r.Goal.Name,
		brief(low.Figure(r.Goal.Name)), low.Label, brief(high.Figure(r.Goal.Name)), high.Label)
	if l.Band != nil {
		answer += fmt.Sprintf(", and %d of the %d Tactics are inside %s", inside, len(l.Rows), band(r))
	}
	return answer + "."
}

// gains shows what each participant adds to the goal, and to the risk.
func (v *view) gains(r *study.Report, row study.LimitsRow) table {
	t := table{Heading: "What each participant adds", Columns: []column{number("Group"), number(r.Goal.Name), number("Change"),
		number(""), number("Change"), bars("")}}
	goalBar := goalBars(r)
	var before *study.Figure
	for i := range row.Results {
		result := &row.Results[i]
		risk, riskText := result.Risk(model.LeadersRisk), ""
		if risk != nil && risk.Name == r.Goal.Name {
			risk = nil
		} else if risk != nil {
			t.Columns[3].Name, riskText = risk.Name, value(risk)
		}
		t.add(count(i+1), v.cell(r, result, value), change(result.Difference, r.Goal.Measure),
			riskText, change(study.Difference(risk, before), false), goalBar(result.Figure(r.Goal.Name)))
		before = risk
	}
	return t
}

func (v *view) participantsGrid(r *study.Report, heading, first, name string) {
	t := table{Heading: heading, Columns: []column{text(first)}, Frozen: 1}
	for n := range r.Limits.Rows[0].Results {
		t.Columns = append(t.Columns, number(count(n+1)))
	}
	shown := &study.Report{Goal: r.Goal}
	shown.Goal.Name = name
	for _, row := range r.Limits.Rows {
		cells := []string{rowName(row)}
		for i := range row.Results {
			if result := &row.Results[i]; result.NotPlayable != "" && r.Limits.AllTactics {
				v.note("× marks a group too small to fill the Tactic's required roles.")
				cells = append(cells, "×")
			} else {
				cells = append(cells, v.cell(shown, result, rough))
			}
		}
		t.add(cells...)
	}
	v.add(t)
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

func advice(r *study.Report, first string) table {
	l := r.Limits
	t := table{Heading: "Where to set the limit", Columns: []column{text(first), number("Flattens after"), number("In band"), number("Cap"), number("Or crowd penalty")}}
	if l.Band != nil {
		t.Heading += ", for " + band(r)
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
		case row.To == len(row.Results):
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
		t.add(rowName(row), flattens, inside, limit, penalty)
	}
	return t
}
