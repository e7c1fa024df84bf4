package report

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/scenarios/study"
)

type jsonSpread struct {
	Fielded     int        `json:"fielded"`
	P10         *float64   `json:"p10,omitempty"`
	P90         *float64   `json:"p90,omitempty"`
	InBand      jsonChance `json:"in_band"`
	CannotField jsonChance `json:"cannot_field"`
	Reason      string     `json:"reason,omitempty"`
}

func spreadJSON(s *study.Spread) *jsonSpread {
	if s == nil {
		return nil
	}
	out := &jsonSpread{
		Fielded:     s.Fielded,
		InBand:      chanceJSON(s.InBand),
		CannotField: chanceJSON(s.CannotField),
		Reason:      s.Reason,
	}
	if s.Fielded > 0 {
		out.P10 = &s.P10
		out.P90 = &s.P90
	}
	return out
}

type jsonCellAdvice struct {
	Verdict      string          `json:"verdict"`
	InBand       []jsonChance    `json:"in_band"`
	Cap          int             `json:"cap,omitempty"`
	AsGood       []int           `json:"as_good,omitempty"`
	Gain         *jsonDifference `json:"cap_gain,omitempty"`
	Crowds       []jsonChance    `json:"in_band_by_penalty,omitempty"`
	CrowdPenalty int             `json:"crowd_penalty"`
	CrowdGain    *jsonDifference `json:"penalty_gain,omitempty"`
}

func cellAdviceJSON(a study.CellAdvice, limit int) jsonCellAdvice {
	out := jsonCellAdvice{
		Verdict:      verdictWord(a, limit),
		Cap:          a.Cap,
		AsGood:       a.AsGood,
		Gain:         differenceJSON(a.Gain),
		CrowdPenalty: a.CrowdPenalty,
		CrowdGain:    differenceJSON(a.CrowdGain),
	}
	for _, share := range a.InBand {
		out.InBand = append(out.InBand, chanceJSON(share))
	}
	for _, share := range a.Crowds {
		out.Crowds = append(out.Crowds, chanceJSON(share))
	}
	return out
}

func cellsJSON(r *study.Limits) ([]byte, error) {
	type jsonRow struct {
		Params      object[json.RawMessage] `json:"params"`
		Label       string                  `json:"label"`
		OutOfLine   string                  `json:"out_of_line,omitempty"`
		HardToField bool                    `json:"hard_to_field,omitempty"`
		jsonCellAdvice
	}
	type jsonVerdict struct {
		Params object[json.RawMessage] `json:"params"`
		Limit  int                     `json:"participant_limit"`
		Median *float64                `json:"median,omitempty"`
		jsonCellAdvice
	}
	type jsonCells struct {
		Count    int           `json:"count"`
		Roster   string        `json:"roster,omitempty"`
		Verdicts []jsonVerdict `json:"verdicts"`
	}
	findings := struct {
		Rows  []jsonRow `json:"limits"`
		Band  jsonBand  `json:"band"`
		Limit int       `json:"participant_limit"`
		Cells jsonCells `json:"cells"`
	}{
		Band:  jsonBand{r.Band.Low.Value, r.Band.High.Value},
		Limit: r.Limit,
		Cells: jsonCells{Count: r.Cells.Count, Roster: r.Cells.Roster},
	}
	for i := range r.Cells.Sets {
		set := &r.Cells.Sets[i]
		verdict := jsonVerdict{
			Params:         paramsJSON(set.Params),
			Limit:          set.Limit,
			jsonCellAdvice: cellAdviceJSON(set.Advice, set.Limit),
		}
		if r.SideBySide != "" {
			verdict.Median = &set.Median
		}
		findings.Cells.Verdicts = append(findings.Cells.Verdicts, verdict)
		for _, row := range set.Rows {
			findings.Rows = append(findings.Rows, jsonRow{
				Params:         paramsJSON(row.Results[0].Params[1:]), // without the number of participants
				Label:          strings.Trim(row.Action+", "+setName(set), ", "),
				OutOfLine:      outOfLineWords[row.OutOfLine],
				HardToField:    row.HardToField,
				jsonCellAdvice: cellAdviceJSON(row.Advice, set.Limit),
			})
		}
	}
	return json.Marshal(findings)
}

// limitsCSV has the usual columns and then, in the goal's rows, any spread between drawn cells.
func limitsCSV(r *study.Limits, paths []string) [][]string {
	columns := []string{"cells", "fielded", "p10", "p90", "in_band", "cannot_field", "reason"}
	rows := figureRows(r.Report, paths)
	if r.Cells == nil {
		return rows
	}
	rows[0] = append(rows[0], columns...)
	next := 1
	for i := range r.Results {
		result := &r.Results[i]
		s := result.Spread
		percentiles := make([]string, 2)
		if s.Fielded > 0 {
			percentiles = []string{decimal(s.P10), decimal(s.P90)}
		}
		// The goal comes first. A result that is not playable has one row too.
		rows[next] = slices.Concat(rows[next], []string{strconv.Itoa(r.Cells.Count), strconv.Itoa(s.Fielded)},
			percentiles, []string{decimal(s.InBand.Value), decimal(s.CannotField.Value), s.Reason})
		next++
		for range len(result.Figures) - 1 {
			rows[next] = append(rows[next], make([]string, len(columns))...)
			next++
		}
	}
	return rows
}
