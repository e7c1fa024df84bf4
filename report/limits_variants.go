package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
)

// limitsOfVariants sets the variants' curves and caps side by side.
func (l *Layout) limitsOfVariants(r *study.Limits) {
	if r.SideBySide != "" {
		l.Answer = variantsSideBySideAnswer(r)
		l.actionsByVariant(r)
	} else {
		l.Answer = variantCapsAnswer(r)
		l.participantsGrids(r)
		l.Add(advice(r))
		l.Note(findingsNote(r))
	}
	if r.Band != nil {
		l.Note(capNote)
	}
	var own []study.Result
	for _, v := range r.Variants {
		hasCrowds := v.Limit > 0 && v.Limit < largestGroup(v)
		if hasCrowds && r.Band != nil && r.SideBySide == "" {
			l.Note("The penalty is the least crowd penalty that keeps every group over " +
				"the variant's participant limit inside the band.")
		}
		if hasCrowds && v.Penalty > 0 {
			l.Note(fmt.Sprintf("In %s, groups of more than %d have a crowd penalty of %s already.",
				v.Variant, v.Limit, count(-v.Penalty)))
		}
		own = append(own, v.Rows[v.Typical].Results[ownSize(v)-1])
	}
	if r.SideBySide == "" {
		l.cellNotes(slices.DeleteFunc(own, func(result study.Result) bool { return !isPlayable(result) }))
	}
}

// ownSize is the scenario's own number of participants, or else the most that were tried.
func ownSize(r *study.Limits) int { return min(r.Size, largestGroup(r)) }

// variantCapsAnswer gives each variant's cap or, with no band, its figure for the scenario's own group.
func variantCapsAnswer(r *study.Limits) string {
	var clauses []string
	for _, v := range r.Variants[:min(len(r.Variants), mostVariantsNamed)] {
		clauses = append(clauses, "in "+v.Variant+", "+newCurve(v, v.Typical).verdict())
	}
	answer := model.Capital(subject(r.Goal)) + ", by variant: "
	if r.Band != nil {
		answer = "To keep " + subject(r.Goal) + " inside " + bandText(r) + ": "
	}
	answer += strings.Join(clauses, "; ") + "."
	if more := len(r.Variants) - len(clauses); more > 0 {
		answer += " The tables have " + model.Plural(more, "more variant", "more variants") + "."
	}
	return answer
}

// verdict is a curve's advice in one clause.
func (c curve) verdict() string {
	switch {
	case len(c.sizes) == 0 && !slices.ContainsFunc(c.Results, isPlayable):
		return "no group is playable"
	case len(c.sizes) == 0:
		return "no group has a figure"
	case c.limits.Band == nil && len(c.sizes) == 1:
		return fmt.Sprintf("%s with %d", value(c.at(c.smallest())), c.smallest())
	case c.limits.Band == nil:
		return fmt.Sprintf("%s with %d and %s with %d",
			value(c.at(c.smallest())), c.smallest(), value(c.at(c.largest())), c.largest())
	case c.Cap() > 0:
		return fmt.Sprintf("cap the group at %d (%s)", c.Cap(), value(c.at(c.Cap())))
	case c.To == len(c.Results):
		if c.From == c.smallest() {
			return fmt.Sprintf("no cap is needed up to %d", c.To)
		}
		return fmt.Sprintf("it takes a group of %d, and no cap is needed up to %d", c.From, c.To)
	}
	return lowerFirst(c.bandSentence())
}

// variantsSideBySideAnswer compares the actions in each of the first few variants.
func variantsSideBySideAnswer(r *study.Limits) string {
	var sentences []string
	for _, v := range r.Variants[:min(len(r.Variants), mostListed)] {
		sentences = append(sentences, "In "+v.Variant+", "+lowerFirst(sideBySideAnswer(v)))
	}
	if more := len(r.Variants) - len(sentences); more > 0 {
		sentences = append(sentences, "The tables have "+model.Plural(more, "more variant", "more variants")+".")
	}
	return strings.Join(sentences, " ")
}

// actionsByVariant adds a table of each action's cap in each variant, and then each variant's curves.
func (l *Layout) actionsByVariant(r *study.Limits) {
	if r.Band != nil {
		l.Add(capsByVariant(r))
		l.Note(`A cap of "–" means that none keeps the odds inside the band, and × that no group has a figure.`)
	}
	for _, v := range r.Variants {
		l.participantsGrid(v, model.Capital(r.Goal.Noun())+" by participants, in "+v.Variant, r.Goal.Name)
	}
}

func capsByVariant(r *study.Limits) Table {
	t := Table{Heading: "The cap in each variant, for " + bandText(r), Columns: []Column{text(r.SideBySide)}, Frozen: 1}
	for column, v := range r.Variants {
		t.Columns = append(t.Columns, number(v.Variant))
		for i := range v.Rows {
			c := newCurve(v, i)
			// A variant may have an action of its own.
			at := slices.IndexFunc(t.Rows, func(row []string) bool { return row[0] == c.Name() })
			if at < 0 {
				at = len(t.Rows)
				t.Add(append([]string{c.Name()}, make([]string, len(r.Variants))...)...)
			}
			limit := "×"
			if len(c.sizes) > 0 {
				_, limit = c.bandCells()
			}
			t.Rows[at][1+column] = limit
		}
	}
	return t
}

// drawVariantLimits has a line for each variant, in a panel for each kind of group. Actions side by
// side, or more variants than lines can be told apart, make heat maps.
func drawVariantLimits(c *chart.Chart, r *study.Limits) {
	if r.SideBySide != "" {
		for _, v := range first(c, r.Variants, mostPanels) {
			drawSideBySide(c, v)
		}
		return
	}
	if len(r.Variants) > chart.MaxSeries {
		drawSideBySide(c, r)
		return
	}
	blank := chart.Lines{X: "participants", Y: goalAxis(r.Goal), Scale: goalScale(r.Report), Guides: limitsGuides(r)}
	xs, _ := places(groupSizes(r))
	var panels []chart.Lines
	c.LegendTitle = "Variant"
	for i, v := range r.Variants {
		key := chart.SeriesKey(clean(v.Variant), i)
		c.Legend = append(c.Legend, key)
		for k, row := range v.Rows {
			title := ""
			if len(r.Rows) > len(r.Variants) {
				title = clean(newCurve(v, k).kindName())
			}
			at := slices.IndexFunc(panels, func(panel chart.Lines) bool { return panel.Title == title })
			if at < 0 {
				at = len(panels)
				panels = append(panels, blank)
				panels[at].Title = title
			}
			goalAt := func(i int) *study.Figure { return row.Results[i].Figure(r.Goal.Name) }
			panels[at].Series = append(panels[at].Series, line(key, xs, goalAt))
		}
	}
	c.Columns = columnsFor(len(panels))
	for _, panel := range first(c, panels, mostPanels) {
		c.Panels = append(c.Panels, panel)
	}
}

// sharedLimit is the participant limit in the rules, or 0 if the variants have different ones.
func sharedLimit(r *study.Limits) int {
	if slices.ContainsFunc(r.Variants, func(v *study.Limits) bool { return v.Limit != r.Limit }) {
		return 0
	}
	return r.Limit
}
