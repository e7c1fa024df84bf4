package report

import (
	"slices"

	"github.com/teamodds/teamodds/scenarios/study"
)

// besidePrinted lays out the odds under the house rules in full, and those under the printed rules beside
// them. It reports whether it could, which it cannot if the house rules give no figure.
func (l *Layout) besidePrinted(r *study.Report) bool {
	house := r.OfVariant(study.HouseRules)
	house.BesidePrinted = false
	ours := &house.Results[0]
	printed := &r.OfVariant(study.PrintedRules).Results[0]
	goal := ours.Figure(r.Goal.Name)
	if !goal.Exists() {
		return false
	}
	house.Goal.Result = goal.Result
	l.Unused = unusedIn(house)
	l.odds(house)
	switch theirs := printed.Figure(r.Goal.Name); {
	case printed.NotPlayable != "":
		l.Answer += " The printed rules do not allow it."
		l.Note("By the printed rules, " + printed.NotPlayable + ".")
	case theirs.Exists():
		l.Answer += " By the printed rules it is " + value(theirs) + "."
	}
	t := Table{Columns: []Column{
		text("Outcome"), number(study.HouseRules), number(study.PrintedRules), number("Change"),
	}}
	for _, f := range withGoal(goal, leading(ours, r.AllSteps)) {
		if theirs := printed.Figure(f.Name); f.Exists() && theirs.Exists() {
			t.Add(f.Title(), value(f), value(theirs), change(study.Difference(f, theirs), f.Measure))
		}
	}
	if len(t.Rows) > 0 {
		l.Tables = slices.Insert(l.Tables, 0, t)
	}
	return true
}
