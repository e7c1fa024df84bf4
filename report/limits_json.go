package report

import (
	"encoding/json"

	"github.com/teamodds/teamodds/scenarios/study"
)

type jsonBand struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

func limitsJSON(r *study.Limits) ([]byte, error) {
	if r.Cells != nil {
		return cellsJSON(r)
	}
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
		StandIns     bool                    `json:"stand_ins,omitempty"`
		Leaves       int                     `json:"leaves_band_at,omitempty"`
		Gain         *float64                `json:"average_change,omitempty"`
		Joins        []string                `json:"joins,omitempty"`
		// These two are given for a variant's row, since variants may differ in them.
		Limit int `json:"participant_limit,omitempty"`
		Size  int `json:"own_participants,omitempty"`
	}
	findings := struct {
		Rows  []jsonRow `json:"limits"`
		Band  *jsonBand `json:"band,omitempty"`
		Flat  float64   `json:"flat"`
		Limit int       `json:"participant_limit,omitempty"`
		Size  int       `json:"own_participants"`
	}{Flat: r.Flat, Limit: sharedLimit(r), Size: r.Size}
	if r.Band != nil {
		findings.Band = &jsonBand{r.Band.Low.Value, r.Band.High.Value}
	}
	for i, row := range r.Rows {
		c := newCurve(r, i)
		out := jsonRow{
			Params:   paramsJSON(row.Results[0].Params[1:]), // without the number of participants
			Flattens: row.Flattens,
			From:     row.From,
			To:       row.To,
			Label:    row.Name(),
			Typical:  c.isOwn(),
			Peak:     row.Peak,
			Cap:      row.Cap(),
			StandIns: row.StandIns,
			Leaves:   row.Leaves(),
		}
		if r.Variants != nil {
			out.Label = rowName(r, i)
			out.Limit = c.limits.Limit
			out.Size = c.limits.Size
		}
		if out.Typical {
			out.Joins = row.Joins[:len(row.Results)]
		}
		if gain := c.averageChange(); gain != nil {
			out.Gain = &gain.Value
		}
		if row.CrowdPenalty >= 0 {
			out.CrowdPenalty = &row.CrowdPenalty
		}
		findings.Rows = append(findings.Rows, out)
	}
	return json.Marshal(findings)
}
