package report

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// mostListed is the most values of a sweep over words that its headline gives one by one.
const mostListed = 4

func sweepAnswer(r *study.Report) string {
	if r.HasVariants() {
		return variantsAnswer(r) + besideAnswer(r)
	}
	return rangeAnswer(r) + besideAnswer(r)
}

// rangeAnswer claims only what the cells show. Where they show no difference, it gives the figures.
func rangeAnswer(r *study.Report) string {
	low, high := extremes(r)
	if low == nil {
		return "No cell has a figure for " + r.Goal.Noun() + "."
	}
	lacksGoal := func(result study.Result) bool { return !result.Figure(r.Goal.Name).Exists() }
	cells := slices.DeleteFunc(slices.Clone(r.Results), lacksGoal)
	goal := model.Capital(subject(r.Goal))
	least, most := low.Figure(r.Goal.Name), high.Figure(r.Goal.Name)
	lowAt, highAt := r.ParamsLabel(low.Params...), r.ParamsLabel(high.Params...)
	spread := study.Difference(most, least)
	unknown := func(result study.Result) bool { return result.NotPlayable == "" && lacksGoal(result) }
	switch {
	case len(cells) == 1:
		return fmt.Sprintf("%s is %s (%s), and no other cell has a figure.", goal, value(least), lowAt)
	case r.Method == study.Exact && isFlat(r) && !slices.ContainsFunc(r.Results, unknown):
		if r.HasVariants() {
			return fmt.Sprintf("%s is %s in every variant that is playable.", goal, value(least))
		}
		return fmt.Sprintf("%s is %s wherever it is playable: the sweep does not change it.", goal, value(least))
	case len(r.Axes) == 1 && !r.Axes[0].Ordered() && len(cells) <= mostListed:
		return fmt.Sprintf("By %s, %s is %s.", r.InputLabel(r.Axes[0].Path), subject(r.Goal), eachFigure(r, cells))
	case value(least) == value(most):
		return fmt.Sprintf("%s comes to %s in every cell that has a figure.", goal, value(least))
	case study.TooClose(spread):
		return fmt.Sprintf("%s is between %s and %s, which is %s.", goal, value(least), value(most), tooClose)
	case !standsOut(spread, len(cells)):
		return fmt.Sprintf("%s is between %s and %s.", goal, value(least), value(most))
	}
	return fmt.Sprintf("%s runs from %s (%s) to %s (%s)%s.",
		goal, value(least), lowAt, value(most), highAt, averageStep(r, cells, spread))
}

// eachFigure lists the cells of a sweep over one input: "51% for Corral and 70% for Lure".
func eachFigure(r *study.Report, cells []study.Result) string {
	parts := make([]string, len(cells))
	for i, cell := range cells {
		parts[i] = value(cell.Figure(r.Goal.Name)) + " for " + r.ValueLabel(cell.Params[0])
	}
	return model.JoinWords(parts, "and")
}

// standsOut reports whether the gap between the highest and the lowest of some cells is more than noise.
// Among many cells some pair is far apart by luck, so the interval is widened for the number of pairs (Bonferroni).
func standsOut(spread *stats.Estimate, cells int) bool {
	pairs := float64(cells * (cells - 1) / 2)
	tail := (1 - stats.Confidence) / 2
	widening := mathext.NormalQuantile(tail/pairs) / mathext.NormalQuantile(tail)
	return spread.Value > (spread.Value-spread.Low)*widening
}

// averageStep says what one more of a whole number is worth, where the sweep's two ends are its extremes.
func averageStep(r *study.Report, cells []study.Result, spread *stats.Estimate) string {
	if len(r.Axes) > 1 || r.HasVariants() || len(cells) < 3 {
		return ""
	}
	first, last := cells[0], cells[len(cells)-1]
	from, err := scenarios.ParseWhole(first.Params[0].Value)
	if err != nil {
		return ""
	}
	for i, cell := range cells {
		if n, err := scenarios.ParseWhole(cell.Params[0].Value); err != nil || n != from+i {
			return ""
		}
	}
	whole := study.Difference(last.Figure(r.Goal.Name), first.Figure(r.Goal.Name))
	if whole.Value != spread.Value && whole.Value != -spread.Value {
		return ""
	}
	steps := float64(len(cells) - 1)
	each := stats.Estimate{Value: whole.Value / steps, Low: whole.Low / steps, High: whole.High / steps}
	return ": on average " + change(&each, r.Goal.Measure) + points(r.Goal) + " for each one more"
}
