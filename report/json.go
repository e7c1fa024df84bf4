package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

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
}

type jsonResult struct {
	Params      object[json.RawMessage] `json:"params"`
	Label       string                  `json:"label,omitempty"`
	NotPlayable string                  `json:"not_playable,omitempty"`
	Spread      *jsonSpread             `json:"cells,omitempty"`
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

func chanceJSON(e stats.Estimate) jsonChance { return jsonChance{e.Value, e.Low, e.High} }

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
		out = fmt.Appendf(out, "%s:%s", key, value)
	}
	return append(out, '}'), nil
}

func writeJSON(out *bytes.Buffer, docs []*Document) error {
	for _, d := range docs {
		common, err := json.Marshal(commonJSON(d))
		if err != nil {
			return err
		}
		findings, err := d.findings()
		if err != nil {
			return err
		}
		out.Write(joinObjects(common, findings))
		out.WriteString("\n")
	}
	return nil
}

func commonJSON(d *Document) jsonReport {
	doc := jsonReport{
		Format:   jsonFormat,
		Title:    d.Title,
		Scenario: d.Name,
		Method:   d.Method,
		Seed:     d.Seed,
		Partial:  d.Partial,
		Goal:     d.Goal.Name,
		Lowest:   d.Goal.Lowest,
		Answer:   d.Answer(),
		Results:  []jsonResult{},
		Notes:    append(skippedNotes(d.Report), d.Notes...),
	}
	for i := range d.Results {
		result := &d.Results[i]
		if !d.Partial || len(result.Figures) > 0 || result.NotPlayable != "" {
			doc.Results = append(doc.Results, resultJSON(result))
		}
	}
	return doc
}

// joinObjects returns one JSON object with the fields of two. Only the second may be empty.
func joinObjects(a, b []byte) []byte {
	if string(b) == "{}" {
		return a
	}
	return slices.Concat(bytes.TrimSuffix(a, []byte("}")), []byte(","), bytes.TrimPrefix(b, []byte("{")))
}

var plainValue = regexp.MustCompile(`^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$`)

// valueJSON writes an input's value as a number or a boolean, if it is one.
func valueJSON(text string) json.RawMessage {
	value := json.RawMessage(study.Param{Value: text}.Plain())
	if !plainValue.Match(value) {
		value, _ = json.Marshal(text) // a string always encodes
	}
	return value
}

func valuesJSON(texts []string) []json.RawMessage {
	values := make([]json.RawMessage, len(texts))
	for i, text := range texts {
		values[i] = valueJSON(text)
	}
	return values
}

// paramJSON is valueJSON, but a variant's name is always text.
func paramJSON(p study.Param) json.RawMessage {
	if !p.IsVariant() {
		return valueJSON(p.Value)
	}
	name, _ := json.Marshal(p.Value) // a string always encodes
	return name
}

func paramsJSON(params []study.Param) object[json.RawMessage] {
	var o object[json.RawMessage]
	for _, p := range params {
		o = append(o, member[json.RawMessage]{p.Path, paramJSON(p)})
	}
	return o
}

// A jsonEstimate is a chance or a mean, with its interval.
type jsonEstimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func estimateJSON(f *study.Figure) *jsonEstimate {
	if !f.Exists() {
		return nil
	}
	return &jsonEstimate{f.Value, f.Low, f.High}
}

func differenceJSON(d *stats.Estimate) *jsonDifference {
	if d == nil {
		return nil
	}
	return &jsonDifference{d.Value, d.Low, d.High, study.TooClose(d)}
}

func resultJSON(result *study.Result) jsonResult {
	out := jsonResult{Params: paramsJSON(result.Params), Label: result.Label, NotPlayable: result.NotPlayable}
	out.Spread = spreadJSON(result.Spread)
	if result.NotPlayable != "" {
		return out
	}
	// Empty lists are written as [], not null.
	out.jsonOdds = &jsonOdds{Trials: result.Trials, Notes: append([]string{}, result.Notes...), Unused: []string{}}
	for _, u := range result.Unused {
		out.Unused = append(out.Unused, u.Path)
	}
	for i := range result.Figures {
		f := &result.Figures[i]
		if f.Measure {
			out.Measures = append(out.Measures, member[jsonMeasure]{f.Name, measureJSON(f)})
		} else {
			out.Chances = append(out.Chances, member[jsonChance]{f.Name, chanceJSON(f.Estimate)})
		}
	}
	for _, w := range result.Workings {
		out.Rolls = append(out.Rolls, jsonRoll(w))
	}
	out.Difference = differenceJSON(result.Difference)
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
		m.jsonSummary = &jsonSummary{Mean: f.Value, Low: f.Low, High: f.High, SD: d.SD(), Median: d.Quantile(0.5)}
		m.P5, m.P95 = usualRange(f)
	}
	return m
}
