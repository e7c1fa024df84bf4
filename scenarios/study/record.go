package study

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim/stats"
)

// A Record holds every result of some scenarios, for a later version of them to be compared with.
type Record struct {
	// Scenarios holds each scenario's cells, by its [File.Key].
	Scenarios map[string][]RecordedCell `json:"scenarios"`
}

// A RecordedCell is one cell of a sweep, or a scenario that has no sweep.
type RecordedCell struct {
	// Params holds the value of each swept input, by its full path.
	Params      map[string]string `json:"params"`
	NotPlayable string            `json:"not_playable"`
	// Trials is 0 for an exact answer.
	Trials  int64                     `json:"trials"`
	Results map[string]RecordedResult `json:"results"`
}

// A RecordedResult is a chance, or else a measure.
type RecordedResult struct {
	Chance *float64 `json:"chance,omitempty"`
	// Mean and SD are nil for a measure that never exists.
	Mean *float64 `json:"mean,omitempty"`
	SD   *float64 `json:"sd,omitempty"`
	// Present is the chance that a measure exists, or nil if it always does.
	Present *float64 `json:"present,omitempty"`
}

func (r RecordedResult) isMeasure() bool { return r.Chance == nil }

func (r RecordedResult) present() float64 { return *cmp.Or(r.Present, new(1.0)) }

// Cells counts the cells of all the scenarios.
func (r *Record) Cells() int {
	n := 0
	for _, cells := range r.Scenarios {
		n += len(cells)
	}
	return n
}

// recordedParams writes a cell's params in one way, however the sweep spells them.
func recordedParams(s *scenarios.Scenario, params []Param) map[string]string {
	recorded := make(map[string]string, len(params))
	for _, p := range params {
		recorded[recordedPath(s, p.Path)] = p.Plain()
	}
	return recorded
}

func recordedPath(s *scenarios.Scenario, path string) string {
	if path == scenarios.VariantPath {
		return path
	}
	return fullPath(s, path)
}

func fullPath(s *scenarios.Scenario, path string) string {
	return scenarios.JoinPath(s.FullPath(scenarios.SplitPath(path)))
}

// params lists the cell's params in the order of their paths.
func (c RecordedCell) params() []Param {
	var params []Param
	for _, path := range slices.Sorted(maps.Keys(c.Params)) {
		params = append(params, Param{path, c.Params[path]})
	}
	return params
}

// key is the same for the same cell in two records.
func (c RecordedCell) key() string {
	var parts []string
	for path, value := range c.Params {
		parts = append(parts, model.FoldPath(path)+"="+strconv.Quote(value))
	}
	slices.Sort(parts)
	return strings.Join(parts, ",")
}

// sortCells puts cells in an order that does not depend on the sweep's, and drops any that it repeats.
func sortCells(cells []RecordedCell) []RecordedCell {
	slices.SortFunc(cells, func(a, b RecordedCell) int { return slices.CompareFunc(a.params(), b.params(), byValue) })
	return slices.CompactFunc(cells, func(a, b RecordedCell) bool { return maps.Equal(a.Params, b.Params) })
}

// byValue puts numbers in order, and then words.
func byValue(a, b Param) int {
	asNumber := func(p Param) float64 {
		if x, err := strconv.ParseFloat(p.Value, 64); err == nil {
			return x
		}
		return math.Inf(1)
	}
	return cmp.Or(cmp.Compare(asNumber(a), asNumber(b)), cmp.Compare(a.Value, b.Value))
}

func recordedResults(figures []Figure) map[string]RecordedResult {
	results := make(map[string]RecordedResult, len(figures))
	for i := range figures {
		results[figures[i].Name] = recordedResult(&figures[i])
	}
	return results
}

func recordedResult(f *Figure) RecordedResult {
	if !f.Measure {
		return RecordedResult{Chance: new(roundedChance(f.Value))}
	}
	var r RecordedResult
	if present := f.Distribution.Present(stats.Confidence).Value; present < 1 {
		r.Present = new(roundedChance(present))
	}
	if f.Exists() {
		r.Mean = new(rounded(f.Value))
		r.SD = new(rounded(f.Distribution.SD()))
	}
	return r
}

// recordedPlaces is the decimals that a record keeps: far fewer than the solver gets right.
const recordedPlaces = 8

// rounded drops the digits in which two machines, or two ways to write one rule, may differ.
func rounded(x float64) float64 {
	// Dice give many exact halves, like 2⁻⁹, which a last bit would otherwise round either way.
	size := math.Abs(x) + rounding*max(1, math.Abs(x))
	text := strconv.FormatFloat(size, 'f', recordedPlaces, 64)
	if size >= 1 {
		text = strconv.FormatFloat(size, 'e', recordedPlaces, 64)
	}
	size, _ = strconv.ParseFloat(text, 64) // it was just written
	if size == 0 {
		return 0 // not −0
	}
	return math.Copysign(size, x)
}

// roundedChance keeps 0 and 1 for what is impossible or certain.
func roundedChance(p float64) float64 {
	if p == 0 || p == 1 {
		return p
	}
	least := math.Pow10(-recordedPlaces)
	return rounded(min(max(p, least), 1-least))
}
