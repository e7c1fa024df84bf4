// Package mission chains actions into a mission, with state that carries from one
// to the next. Package lang compiles its expressions.
package mission

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Limits on a whole mission.
const (
	maxRules   = 200_000
	maxResults = 30_000
)

// A Mission is several actions in a row.
type Mission struct {
	Steps    []Step    `most:"200" help:"In place of action: several actions in a row."`
	Outcomes []Outcome `keyed:"name" short:"value" most:"100" help:"Results of your own: a name, with an expression or with value and label."`
}

// Build makes the sheet of a mission.
func (m *Mission) Build() *model.Sheet { return m.buildWith(&recordings{}) }

func (m *Mission) buildWith(known *recordings) *model.Sheet {
	// An action is built once for each modifier that it can have, and before any expression.
	// So a first build finds out what a formula for a modifier can come to.
	reaches := make([]span, len(m.Steps))
	sheet := m.build(known, reaches)
	if len(sheet.Faults) == 0 && slices.ContainsFunc(m.Steps, Step.hasFormula) {
		return m.build(known, reaches)
	}
	return sheet
}

// build takes, for each step, what its adjustments were found to come to. It leaves what it finds in their place.
func (m *Mission) build(known *recordings, reaches []span) *model.Sheet {
	sheet := known.newSheet()
	whole := sheet.Table(model.Place{})
	steps, ok := m.buildActions(sheet, known, reaches)
	if !ok || sheet.Unfinished {
		return sheet
	}
	names := newScope(sheet, m.Steps)
	for _, step := range steps {
		step.checkNames(names)
	}
	var failures []sim.Var
	for i, step := range steps {
		sheet.Plan.Parts = append(sheet.Plan.Parts, step.assemble(names)...)
		reaches[i] = step.reach
		if step.failed != sim.None {
			failures = append(failures, step.failed)
		}
	}
	candidates := defineAll(m.Outcomes, whole, names)
	if _, taken := names.find("no_step_fails"); len(failures) > 0 && !taken {
		candidates = append(candidates, noneFail(sheet, whole, failures))
	}
	if len(candidates) == 0 {
		candidates = steps[len(steps)-1].headlines()
	}
	reportLeft(sheet)
	sheet.Close(candidates)
	return sheet
}

// buildActions builds every action before any expression, which may read state that
// only a later step carries. It reports whether the mission is within its limits.
func (m *Mission) buildActions(sheet *model.Sheet, known *recordings, reaches []span) ([]*builtStep, bool) {
	var steps []*builtStep
	size := 0
	for i := range m.Steps {
		step := m.Steps[i].build(sheet, known, i+1, reaches[i])
		size += step.size()
		if size > maxRules || len(sheet.Results) > maxResults {
			whole := sheet.Table(model.Place{})
			whole.Forbid("steps", "this mission is too long: the limits are %d rules to run, counting repeats, "+
				"and %d results", maxRules, maxResults)
			return nil, false
		}
		isNamesake := func(earlier *builtStep) bool { return model.SameName(earlier.Name, step.Name) }
		if slices.ContainsFunc(steps, isNamesake) {
			step.table.Invalid("name", "there is a step called %q already", step.Name)
		}
		steps = append(steps, step)
	}
	return steps, true
}

// noneFail adds the result that no step fails.
func noneFail(sheet *model.Sheet, t *model.Table, failures []sim.Var) model.Result {
	clean := t.Holds("no_step_fails", "no step fails", model.As(model.Outcome), model.Not("some step fails"))
	spoil := []sim.Part{sim.Set{Var: clean, To: 0}}
	for _, failed := range failures {
		sheet.Plan.Parts = append(sheet.Plan.Parts, sim.Block{If: failed, Is: 1, Parts: spoil})
	}
	return sheet.Results[len(sheet.Results)-1]
}

// reportLeft reports the carried state, unless an outcome has taken its name.
func reportLeft(sheet *model.Sheet) {
	taken := map[string]bool{}
	for _, r := range sheet.Results {
		taken[model.Fold(r.Name)] = true
	}
	for _, c := range sheet.Carried() {
		if c.Label != "" && !taken[model.Fold(c.Name())] {
			sheet.Results = append(sheet.Results, c.Result())
		}
	}
}
