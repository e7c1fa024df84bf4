package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Limits shows what each participant adds.
var Limits = View[study.LimitsOptions, *study.Limits]{
	Question: study.LimitsQuestion,
	Advise:   limitsAdvice,
	LayOut:   (*Layout).limits,
	Draw:     drawLimits,
	JSON:     limitsJSON,
	CSV:      limitsCSV,
	Footer:   limitsFooter,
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
	case r.Variants != nil:
		return "Variant"
	case r.SideBySide != "":
		return r.SideBySide
	case r.Rows[0].Opponent == "":
		return "Helpers"
	}
	return "Helpers v opponent"
}

func (l *Layout) limits(r *study.Limits) {
	if r.Cells != nil {
		l.cells(r)
		return
	}
	if r.Variants != nil {
		l.limitsOfVariants(r)
		return
	}
	own := newCurve(r, r.Typical)
	if r.SideBySide != "" {
		l.Answer = sideBySideAnswer(r)
	} else {
		l.Answer = own.answer()
		l.gains(own)
	}
	if len(r.Rows) > 1 {
		l.participantsGrids(r)
	}
	l.Add(advice(r))
	l.limitsNotes(own)
}

// participantsGrids adds tables of the goal and of the helpers' risk, by row and number of participants.
func (l *Layout) participantsGrids(r *study.Limits) {
	l.participantsGrid(r, model.Capital(r.Goal.Noun())+" by participants", r.Goal.Name)
	if risk := helpersRisk(r); risk != nil {
		l.participantsGrid(r, "The chance that "+risk.Label, risk.Name)
	}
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

const capNote = "The cap is the last group before the odds first leave the band."

func findingsNote(r *study.Limits) string {
	flat := strings.TrimSuffix(amount(r.Flat, r.Goal.Measure), "%") + points(r.Goal)
	return `"Each adds" is an average. After a bend, each participant adds under ` + flat +
		", and at most half of what the last and most earlier ones do."
}

func (l *Layout) limitsNotes(own curve) {
	r := own.limits
	l.Note(findingsNote(r))
	if r.Band != nil {
		note := capNote
		if r.Limit > 0 && r.Limit < largestGroup(r) {
			crowds := groupsText([]study.Sizes{{From: r.Limit + 1, To: largestGroup(r)}})
			note += " The penalty is the least crowd penalty that keeps " + crowds + " inside it."
		}
		l.Note(note)
	}
	if r.Penalty > 0 && r.Limit < largestGroup(r) {
		l.Note(fmt.Sprintf("Groups of more than %d have the scenario's crowd penalty of %s already.",
			r.Limit, count(-r.Penalty)))
	}
	switch {
	case r.SideBySide == "":
		l.Note(own.Results[ownSize(r)-1].Notes...)
	case own.Cap() > 0:
		l.Note(fmt.Sprintf("The scenario's own %s is %s, whose cap is %d (%s).",
			r.SideBySide, own.Name(), own.Cap(), value(own.at(own.Cap()))))
	}
}

// gains adds a table of what each participant adds to the goal, and to the leader's risk.
func (l *Layout) gains(c curve) {
	const riskColumn = 4
	r := c.limits
	t := Table{
		Heading: "What each participant adds",
		Columns: []Column{
			number("Group"), text("Who joins"), number(r.Goal.Title()), number("Change"), number(""),
			number("Change"), bars(""),
		},
	}
	goalBar := goalBars(r.Report)
	var before *study.Figure
	for i := range c.Results {
		result := &c.Results[i]
		var riskText, riskChange string
		risk := result.Risk(model.LeadersRisk)
		if risk != nil && risk.Name != r.Goal.Name {
			t.Columns[riskColumn].Name = risk.Title()
			riskText = value(risk)
			riskChange = change(study.Difference(risk, before), false)
		}
		goalText := l.cell(r.Report, result, value)
		goalChange := change(result.Difference, r.Goal.Measure)
		t.Add(count(i+1), c.Joins[i], goalText, goalChange, riskText, riskChange, goalBar(c.at(i+1)))
		before = risk
	}
	l.Add(t)
}

// participantsGrid adds a table of the figure with this name, by row and number of participants.
func (l *Layout) participantsGrid(r *study.Limits, heading, name string) {
	t := bySizes(heading, rowsName(r), largestGroup(r))
	shown := &study.Report{Goal: r.Goal}
	shown.Goal.Name = name
	for i := range r.Rows {
		c := newCurve(r, i)
		hasFigure := func(result study.Result) bool { return result.Figure(name) != nil }
		if name != r.Goal.Name && !slices.ContainsFunc(c.Results, hasFigure) {
			continue
		}
		cells := []string{rowName(r, i)}
		for size := 1; size <= len(c.Results); size++ {
			result := &c.Results[size-1]
			if result.NotPlayable != "" && r.SideBySide != "" {
				l.Note(c.whyNotFielded(size))
				cells = append(cells, "×")
			} else {
				cells = append(cells, l.cell(shown, result, rough))
			}
		}
		t.Add(cells...)
	}
	l.Add(t)
}

// rowName names a row, with its variant if the rows are of several.
func rowName(r *study.Limits, row int) string {
	c := newCurve(r, row)
	switch {
	case r.Variants == nil:
		return c.kindName()
	case len(r.Rows) == len(r.Variants):
		return c.limits.Variant
	}
	return c.limits.Variant + ": " + c.kindName()
}

// isOwn reports whether the curve is that of the scenario's own group and action, and not one of several actions.
func (c curve) isOwn() bool {
	return c.LimitsRow == &c.limits.Rows[c.limits.Typical] && c.limits.SideBySide == ""
}

// kindName marks the scenario's own row among the extra ones.
func (c curve) kindName() string {
	if c.isOwn() && len(c.limits.Rows) > 1 {
		return "this scenario"
	}
	return c.Name()
}

// whyNotFielded explains a group that is not playable, in a row for one of several actions.
func (c curve) whyNotFielded(size int) string {
	switch {
	case slices.ContainsFunc(c.Results[size:], isPlayable):
		return "Unless another note says why, × marks a group too small to fill the required roles."
	case !slices.ContainsFunc(c.Results, isPlayable):
		reason := c.Results[min(c.limits.Size, len(c.Results))-1].NotPlayable
		return c.Name() + " cannot be fielded: " + reason + "."
	}
	for !isPlayable(c.Results[size-2]) {
		size--
	}
	return fmt.Sprintf("%s cannot be fielded by %d or more: %s.", c.Name(), size, c.Results[size-1].NotPlayable)
}

func advice(r *study.Limits) Table {
	t := Table{
		Heading: "Where to set the limit",
		Columns: []Column{
			text(rowsName(r)), number("Each adds"), number("Bend"), number("In band"), number("Cap"),
			number("Or penalty"),
		},
	}
	if r.Band != nil {
		t.Heading += ", for " + bandText(r)
	}
	if len(r.Rows) == 1 && r.Variants == nil {
		t.Columns[0].Name = ""
	}
	for i := range r.Rows {
		c := newCurve(r, i)
		if len(c.sizes) == 0 {
			continue
		}
		var inside, limit, penalty string
		if r.Band != nil {
			inside, limit = c.bandCells()
			penalty = c.penaltyCell()
		}
		t.Add(rowName(r, i), c.averageCell(), c.bendCell(), inside, limit, penalty)
	}
	return t
}

// averageCell gives no average for a curve that rises and then falls.
func (c curve) averageCell() string {
	if c.Peak > c.smallest() {
		return "varies"
	}
	return change(c.averageChange(), c.limits.Goal.Measure)
}

func (c curve) bendCell() string {
	switch {
	case c.Peak > 0:
		return "peak " + count(c.Peak)
	case c.Flattens > 0:
		return "at " + count(c.Flattens)
	}
	return "none"
}

// bandCells says which groups are inside the band, and the cap that keeps them so.
func (c curve) bandCells() (inside, limit string) {
	runs := c.Runs(study.Inside)
	inside = sizesText(runs)
	if len(runs) > 1 {
		inside = strings.NewReplacer(" to ", "–", " or ", ", ").Replace(inside) // to keep the column narrow
	}
	mayBeInside := len(c.Runs(study.OnEdge)) > 0
	switch {
	case c.Cap() > 0:
		return inside, count(c.Cap())
	case c.To == len(c.Results):
		return inside, "no need"
	case mayBeInside:
		return cmp.Or(inside, "unsure"), "unsure"
	}
	return cmp.Or(inside, "never"), "–"
}

// penaltyCell is empty if no group over the rules' limit was tried.
func (c curve) penaltyCell() string {
	r := c.limits
	switch {
	case r.Limit == 0 || r.Limit >= len(c.Results):
		return ""
	case c.CrowdPenalty < 0:
		return "none works"
	case c.CrowdPenalty > 0:
		return count(-c.CrowdPenalty)
	case slices.Contains(c.Sides[r.Limit:], study.OnEdge):
		return "unsure"
	case r.Penalty > 0:
		return "no more"
	}
	return "no need"
}
