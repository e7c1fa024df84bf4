package report

import (
	"bytes"
	"encoding/json"
	"regexp"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// jsonFormat is raised by a change that a reader of the documents would notice.
const jsonFormat = 1

type jsonReport struct {
	Format   int          `json:"format"`
	Title    string       `json:"title"`
	Scenario string       `json:"scenario"`
	Method   study.Method `json:"method"`
	Seed     uint64       `json:"seed"`
	Partial  bool         `json:"partial,omitempty"`
	Goal     string       `json:"goal"`
	Lowest   bool         `json:"lowest,omitempty"`
	Answer   string       `json:"answer"`
	Results  []jsonResult `json:"results"`
	Notes    []string     `json:"notes,omitempty"`
	Limits   []jsonLimits `json:"limits,omitempty"`
	Story    []jsonScene  `json:"story,omitempty"`
	Checks   []jsonCheck  `json:"checks,omitempty"`
}

type jsonResult struct {
	Params      object[json.RawMessage] `json:"params"`
	Label       string                  `json:"label,omitempty"`
	NotPlayable string                  `json:"not_playable,omitempty"`
	*jsonOdds
}

type jsonOdds struct {
	Trials     int64               `json:"trials"`
	Chances    object[jsonChance]  `json:"chances"`
	Measures   object[jsonMeasure] `json:"measures"`
	Difference *jsonDifference     `json:"difference,omitempty"`
	Rolls      []jsonRoll          `json:"rolls,omitempty"`
	Notes      []string            `json:"notes"`
	Unused     []string            `json:"unused"`
}

type jsonChance struct {
	P    float64 `json:"p"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

type jsonMeasure struct {
	*jsonSummary
	// Present is the chance that the measure exists at all.
	Present      float64     `json:"present"`
	Distribution []jsonValue `json:"distribution"`
}

type jsonSummary struct {
	Mean   float64 `json:"mean"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
	SD     float64 `json:"sd"`
	P5     int     `json:"p5"`
	Median int     `json:"median"`
	P95    int     `json:"p95"`
}

type jsonValue struct {
	Value int     `json:"value"`
	P     float64 `json:"p"`
}

type jsonDifference struct {
	Value    float64 `json:"value"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	TooClose bool    `json:"too_close_to_call"`
}

type jsonRoll struct {
	Step string `json:"step,omitempty"`
	Who  string `json:"who"`
	Text string `json:"roll"`
}

type jsonLimits struct {
	Params       object[json.RawMessage] `json:"params"`
	Flattens     int                     `json:"flattens_after,omitempty"`
	From         int                     `json:"in_band_from,omitempty"`
	To           int                     `json:"in_band_to,omitempty"`
	CrowdPenalty *int                    `json:"crowd_penalty"`
}

type jsonScene struct {
	Heading string   `json:"heading,omitempty"`
	Who     string   `json:"who,omitempty"`
	Dice    string   `json:"dice,omitempty"`
	Faces   [][]int  `json:"faces,omitempty"`
	Outcome string   `json:"outcome,omitempty"`
	Events  []string `json:"events,omitempty"`
}

type jsonCheck struct {
	Name     string                  `json:"name"`
	Params   object[json.RawMessage] `json:"params"`
	Expected string                  `json:"expected"`
	Found    *float64                `json:"found"`
	Verdict  study.Verdict           `json:"verdict"`
	Reason   string                  `json:"reason,omitempty"`
}

// An object is a JSON object that keeps its order.
type object[T any] []member[T]

type member[T any] struct {
	key   string
	value T
}

func (o object[T]) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, m := range o {
		key, _ := json.Marshal(m.key) // a string always encodes
		value, err := json.Marshal(m.value)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(append(out, key...), ':'), value...)
	}
	return append(out, '}'), nil
}

func writeJSON(out *bytes.Buffer, reports []*study.Report) error {
	for _, r := range reports {
		doc := jsonReport{Format: jsonFormat, Title: r.Title, Scenario: r.Name, Method: r.Method, Seed: r.Seed, Partial: r.Partial,
			Goal: r.Goal.Name, Lowest: r.Goal.Lowest, Answer: Answer(r), Notes: append(skippedNotes(r), r.Notes...)}
		for i := range r.Results {
			if result := &r.Results[i]; !r.Partial || len(result.Figures) > 0 || result.NotPlayable != "" {
				doc.Results = append(doc.Results, resultJSON(result))
			}
		}
		doc.addFindings(r)
		if err := json.NewEncoder(out).Encode(doc); err != nil {
			return err
		}
	}
	return nil
}

var plainValue = regexp.MustCompile(`^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$`)

func paramsJSON(params []study.Param) (o object[json.RawMessage]) {
	for _, p := range params {
		value := json.RawMessage(p.Plain())
		if !plainValue.Match(value) {
			value, _ = json.Marshal(p.Value) // a string always encodes
		}
		o = append(o, member[json.RawMessage]{p.Path, value})
	}
	return o
}

func resultJSON(result *study.Result) jsonResult {
	out := jsonResult{Params: paramsJSON(result.Params), Label: result.Label, NotPlayable: result.NotPlayable}
	if result.NotPlayable != "" {
		return out
	}
	out.jsonOdds = &jsonOdds{Trials: result.Trials, Notes: append([]string{}, result.Notes...), Unused: []string{}}
	for _, u := range result.Unused {
		out.Unused = append(out.Unused, u.Path)
	}
	for i := range result.Figures {
		if f := &result.Figures[i]; f.Measure {
			out.Measures = append(out.Measures, member[jsonMeasure]{f.Name, measureJSON(f)})
		} else {
			out.Chances = append(out.Chances, member[jsonChance]{f.Name, jsonChance{f.Value, f.Low, f.High}})
		}
	}
	for _, w := range result.Workings {
		out.Rolls = append(out.Rolls, jsonRoll(w))
	}
	if d := result.Difference; d != nil {
		out.Difference = &jsonDifference{d.Value, d.Low, d.High, study.TooClose(d)}
	}
	return out
}

func measureJSON(f *study.Figure) jsonMeasure {
	d := f.Distribution
	m := jsonMeasure{Present: d.Present(stats.Confidence).Value, Distribution: make([]jsonValue, len(d.Values))}
	total := floats.Sum(d.Weights)
	for i, v := range d.Values {
		m.Distribution[i] = jsonValue{v, d.Weights[i] / total}
	}
	if f.Exists() {
		m.jsonSummary = &jsonSummary{f.Value, f.Low, f.High, d.SD(), d.Quantile(0.05), d.Quantile(0.5), d.Quantile(0.95)}
	}
	return m
}

func (doc *jsonReport) addFindings(r *study.Report) {
	for i := 0; r.Limits != nil && i < len(r.Limits.Rows); i++ {
		row := &r.Limits.Rows[i]
		l := jsonLimits{Params: paramsJSON(row.Results[0].Params[1:]), Flattens: row.Flattens, From: row.From, To: row.To}
		if row.CrowdPenalty >= 0 {
			l.CrowdPenalty = &row.CrowdPenalty
		}
		doc.Limits = append(doc.Limits, l)
	}
	for i := 0; r.Story != nil && i < len(r.Story.Scenes); i++ {
		s := r.Story.Scenes[i]
		scene := jsonScene{Heading: s.Heading, Who: roller(s), Dice: s.Dice, Outcome: s.Outcome, Events: s.Events}
		for _, face := range s.Faces {
			if !face.Again {
				scene.Faces = append(scene.Faces, nil)
			}
			scene.Faces[len(scene.Faces)-1] = append(scene.Faces[len(scene.Faces)-1], face.Value)
		}
		doc.Story = append(doc.Story, scene)
	}
	for _, c := range r.Checks {
		check := jsonCheck{Name: c.Name, Params: paramsJSON(c.Params), Expected: c.Text, Verdict: c.Verdict, Reason: c.Forbidden}
		if c.Found.Exists() {
			check.Found = &c.Found.Value
		}
		doc.Checks = append(doc.Checks, check)
	}
}
