package study

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/stats"
)

// A Report is what the answers to all questions have in common.
type Report struct {
	// Name is the scenario's file or example, and Source its text, standing on its own.
	Name, Title, Source string
	// Method is the one that was used, and so never Auto.
	Method Method
	Seed   uint64
	// Trials is how many were asked for.
	Trials int64
	// Partial is set if the run was stopped early.
	Partial bool
	// AllSteps is set if every result of a mission's steps is wanted.
	AllSteps bool
	// BesidePrinted is set if its variants are just [PrintedRules] and [HouseRules].
	BesidePrinted bool
	// Terms is what the question's options are called where it was asked.
	Terms model.Terms
	// Goal is the result that the report is about.
	Goal Goal
	// Beside holds further results that are shown with it.
	Beside []Goal
	// Axes holds the variants, if any, and a sweep's paths.
	// Results then has each cell, the last axis varying fastest.
	Axes    []Axis
	Results []Result
	Notes   []string
	// Skipped lists the changes that were asked for, and do not apply to this scenario.
	Skipped []string
	// Advised is the scenario with the answer's advice taken, for a question that [About.Advises].
	// It is nil if there is no advice to take.
	Advised *scenarios.Scenario
	// Withheld is why there is none, if the answer does have advice.
	Withheld string

	// scenario is the one that was asked about, which gives the inputs their labels.
	scenario *scenarios.Scenario
	// takenVariant names the variant that stands for it, if it cannot stand without one.
	takenVariant string
}

// Common returns the report itself, which makes any struct that embeds it an [Answer].
func (r *Report) Common() *Report { return r }

// An Axis is one input that a sweep varies.
type Axis struct {
	Path   string
	Values []string
}

// A Result is the odds of one scenario, sweep cell or candidate.
type Result struct {
	Params []Param
	// Label names a candidate in words.
	Label string
	// Changes holds what a variant in a comparison sets.
	Changes []Param
	// NotPlayable is why the rules forbid it, if they do.
	NotPlayable string
	// Trials is 0 for an exact answer.
	Trials int64
	// Figures is empty if it is not playable, or if the run stopped before it.
	Figures  []Figure
	Workings []model.Working
	Notes    []string
	// Unused lists the inputs that are set and do nothing here.
	Unused []model.Unused
	// Difference is in the goal, from the result that the question compares it with.
	Difference *stats.Estimate
	// Spread is set if the figures are means over drawn cells.
	Spread *Spread

	// work is what it took to build and solve exactly, in rough nanoseconds that are counted and never timed.
	work int
}

// A Param is the value that a sweep or a question gave one input.
type Param struct{ Path, Value string }

// IsVariant reports whether the value is the name of one of the scenario's variants.
func (p Param) IsVariant() bool { return p.Path == scenarios.VariantPath }

// Plain writes a value that is a number or a yes or no in its usual form, such
// as 2 for "+2". Any other is left as it is, and so is a variant's name.
func (p Param) Plain() string {
	if p.IsVariant() {
		return p.Value
	}
	if n, err := scenarios.ParseNumber(p.Value); err == nil {
		return strconv.FormatFloat(n.Value, 'f', -1, 64)
	}
	if word, ok := model.Spell(model.Fold(p.Value), []string{"true|yes", "false|no"}); ok {
		return word
	}
	return p.Value
}

// A Figure is one chance or measure. The estimate is the chance, or the mean.
type Figure struct {
	model.Result
	stats.Estimate
	Distribution stats.Distribution
}

// The roles of figures, for those who know results but not models.
const (
	OfAction = model.OfAction
	Outcome  = model.Outcome
	Progress = model.Progress
	Left     = model.Left
)

// Exists is false for a measure that no trial had.
func (f *Figure) Exists() bool { return f != nil && (!f.Measure || len(f.Distribution.Values) > 0) }

// Figure returns the figure with this exact name, or nil.
func (r *Result) Figure(name string) *Figure {
	if i := slices.IndexFunc(r.Figures, func(f Figure) bool { return f.Name == name }); i >= 0 {
		return &r.Figures[i]
	}
	return nil
}

// Caption names a result by its label or else its params.
func (r *Result) Caption() string {
	if r.Label != "" {
		return r.Label
	}
	parts := make([]string, len(r.Params))
	for i, p := range r.Params {
		parts[i] = p.Path + " = " + p.Value
	}
	return strings.Join(parts, ", ")
}

func figure(r model.Result, results *sim.Results, confidence float64) Figure {
	f := Figure{Result: r, Distribution: results.Of(r.Var)}
	switch {
	case r.Sure:
		f.Estimate = stats.Estimate{Value: 1, Low: 1, High: 1}
	case !r.Measure:
		f.Estimate = f.Distribution.Chance(confidence)
	case f.Exists():
		f.Estimate = f.Distribution.Mean(confidence)
	}
	return f
}

// rounding is the most by which two exact answers differ when they are equal.
const rounding = 1e-11

// Difference returns a − b for independent figures, or nil if either is missing.
// Its interval adds their errors in quadrature on each side (Newcombe's method).
func Difference(a, b *Figure) *stats.Estimate {
	if !a.Exists() || !b.Exists() {
		return nil
	}
	return new(differenceOf(a.Estimate, b.Estimate))
}

func differenceOf(a, b stats.Estimate) stats.Estimate {
	d := a.Value - b.Value
	if math.Abs(d) < rounding*max(1, math.Abs(a.Value)) {
		d = 0
	}
	below := math.Hypot(a.Value-a.Low, b.High-b.Value)
	above := math.Hypot(a.High-a.Value, b.Value-b.Low)
	return stats.Estimate{Value: d, Low: d - below, High: d + above}
}

// TooClose reports whether a simulated difference is within the noise.
func TooClose(d *stats.Estimate) bool { return d != nil && d.Low < d.High && d.Low <= 0 && d.High >= 0 }

// Unused lists the inputs that do nothing in any of the playable results. One
// whose reason differs between them has none.
func (r *Report) Unused() []model.Unused {
	var everywhere []model.Unused
	first := true
	for i := range r.Results {
		result := &r.Results[i]
		if result.NotPlayable != "" || r.Partial && len(result.Figures) == 0 {
			continue
		}
		if first {
			everywhere = result.Unused
			first = false
		}
		everywhere = unusedInBoth(everywhere, result.Unused)
	}
	return everywhere
}

func unusedInBoth(a, b []model.Unused) []model.Unused {
	var both []model.Unused
	for _, u := range a {
		i := slices.IndexFunc(b, func(other model.Unused) bool { return other.Path == u.Path })
		if i < 0 {
			continue
		}
		if b[i].Why != u.Why {
			u.Why = ""
		}
		both = append(both, u)
	}
	return both
}
