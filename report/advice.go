package report

import (
	"html/template"
	"maps"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// Advice is a change to the scenario that an answer speaks for.
type Advice struct {
	// Does says what taking it does: "Cap the group at 3".
	Does string
	// Scenario has it taken. If that is nil, Withheld says why.
	Scenario *scenarios.Scenario
	Withheld string
	// Goal is the result that it is judged by, and Promise what that then comes to, if there is one figure.
	Goal    study.Goal
	Promise string
	// InRow is set if it stands in a table.
	InRow bool
	// Button is what a [Fragment] shows for it, if the caller sets that.
	Button template.HTML
}

// Advice lists all that the document advises, under its opening sentence and in its tables.
func (d *Document) Advice() []*Advice {
	l := d.layout()
	all := slices.Clone(l.Advice)
	for _, t := range l.Tables {
		for _, row := range slices.Sorted(maps.Keys(t.Advice)) {
			all = append(all, t.Advice[row])
		}
	}
	return all
}

// adviceOf returns a report's own advice, which leads to a result. That is nil if there is no one result.
func adviceOf(r *study.Report, does string, result *study.Result) *Advice {
	a := &Advice{Does: clean(does), Scenario: r.Advised, Withheld: r.Withheld, Goal: r.Goal}
	if result != nil && result.Figure(r.Goal.Name).Exists() {
		a.Promise = value(result.Figure(r.Goal.Name))
	}
	return a
}

func rankingAdvice(r *study.Ranking) []*Advice {
	if r.Rows[0][0].IsWritten() {
		return nil
	}
	return []*Advice{adviceOf(r.Report, "Use this "+planNoun(r), &r.Results[0])}
}

func solutionAdvice(s *study.Solution) []*Advice {
	if s.IsWritten {
		return nil
	}
	return []*Advice{adviceOf(s.Report, "Play it with "+nearestInWords(s), &s.Results[0])}
}

func limitsAdvice(r *study.Limits) []*Advice {
	switch {
	case r.Advised == nil && r.Withheld == "":
		return nil
	case r.Cells != nil:
		return cellsAdvice(r)
	case r.Variants != nil:
		return []*Advice{adviceOf(r.Report, "Give each variant its cap", nil)}
	}
	row := &r.Rows[r.Typical]
	does := "Cap the group at " + count(row.Cap())
	if row.Cap() > r.Size {
		does = "Bring the group up to a cap of " + count(row.Cap())
	}
	return []*Advice{adviceOf(r.Report, does, &row.Results[row.Cap()-1])}
}

// cellsAdvice promises no figure, since the cells' odds are not those of the scenario's own group.
func cellsAdvice(r *study.Limits) []*Advice {
	sets := r.Cells.Sets
	if !slices.ContainsFunc(sets, study.CellSet.MovesLimit) {
		return nil
	}
	does := "Make the participant limit " + count(sets[0].Advice.Cap)
	if len(sets) > 1 {
		does = "Give each variant its participant limit"
	}
	return []*Advice{adviceOf(r.Report, does, nil)}
}

// worthAdvice has the purchases that the opening sentence names.
func worthAdvice(r *study.Sensitivity) []*Advice {
	best, found := r.BestBuy()
	if !found {
		return nil
	}
	buys := []study.Buy{best}
	if cheap, found := r.BestValue(); found && cheap.Unbeaten && cheap.Lever != best.Lever {
		buys = append(buys, cheap)
	}
	var all []*Advice
	for _, buy := range buys {
		a := adviceOf(r.Report, "Buy "+buy.Purchase.What, buy.Bought())
		a.Scenario, a.Withheld = r.Taking(buy)
		all = append(all, a)
	}
	return all
}

// attemptsAdvice offers to play each ranked attempt that a row of a sheet's table is about.
func attemptsAdvice(o *study.Overview, t Table) map[int]*Advice {
	advice := map[int]*Advice{}
	for i, tried := range o.Tried {
		f := o.Results[i].Figure(tried.Goal.Name)
		row := slices.IndexFunc(t.Rows, func(row []string) bool { return strings.EqualFold(row[0], tried.Label) })
		if row >= 0 && tried.Ranked && tried.Best && f.Exists() {
			advice[row] = &Advice{
				Does:     clean("Play " + model.Capital(tried.Label) + " with this line-up"),
				Scenario: tried.Scenario,
				Goal:     tried.Goal,
				Promise:  value(f),
				InRow:    true,
			}
		}
	}
	return advice
}
