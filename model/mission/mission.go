// Package mission chains actions into a mission, with state that carries from one
// to the next.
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
	Outcomes []Outcome `keyed:"name" short:"is" most:"100" help:"Results of your own: a name, and an expression for it."`
}

// An Outcome is a result that the scenario defines.
type Outcome struct {
	Name string
	Is   Expression `required:"yes" help:"A yes-or-no expression gives a chance, and a number a measure."`
}

// Build makes the sheet of a mission.
func (m *Mission) Build() *model.Sheet {
	sheet := &model.Sheet{}
	whole := sheet.Table(model.Place{})
	// Every action is built before any expression, which may read state that
	// only a later step carries.
	built, size := make([]*builtStep, len(m.Steps)), 0
	for i := range m.Steps {
		built[i] = m.Steps[i].build(sheet, i+1)
		if size += built[i].size(); size > maxRules || len(sheet.Results) > maxResults {
			whole.Forbid("steps", "this mission is too long: the limits are %d rules to run, counting repeats, and %d results", maxRules, maxResults)
			return sheet
		}
		if slices.ContainsFunc(m.Steps[:i], func(s Step) bool { return model.Fold(s.Name) == model.Fold(m.Steps[i].Name) }) {
			built[i].table.Invalid("name", "there is a step called %q already", m.Steps[i].Name)
		}
	}
	names := newScope(sheet, m.Steps)
	for _, step := range built {
		if i := slices.IndexFunc(step.results, func(r model.Result) bool { return names.values[model.Fold(r.Name)].carried }); i >= 0 {
			step.table.Invalid("name", "%s could mean this step's result or someone's own; give the step another name", step.results[i].Name)
		}
	}
	var failures []sim.Var
	for _, step := range built {
		sheet.Plan.Parts = append(sheet.Plan.Parts, step.assemble(names)...)
		if step.failed != sim.None {
			failures = append(failures, step.failed)
		}
	}
	whole.Use("outcomes")
	first := len(sheet.Results)
	for _, o := range m.Outcomes {
		sheet.Plan.Parts = append(sheet.Plan.Parts, o.define(whole, names, "")...)
	}
	if _, taken := names.values["no_step_fails"]; len(failures) > 0 && !taken {
		noneFail(sheet, whole, failures)
	}
	candidates := slices.Clone(sheet.Results[first:])
	if len(candidates) == 0 {
		candidates = built[len(built)-1].headlines()
	}
	reportLeft(sheet)
	sheet.Close(candidates)
	return sheet
}

// define adds an outcome to a table and to the names that later expressions can use.
func (o Outcome) define(t *model.Table, names *scope, step string) []sim.Part {
	path := "outcomes." + o.Name
	if known, taken := names.values[model.Fold(qualified(step, o.Name))]; taken && !known.carried {
		t.Invalid(path, "there is a result called %q already", qualified(step, o.Name))
		return nil
	}
	value := names.compile(t, path, o.Is, step)
	if !value.truth && !value.whole {
		t.Invalid(path, "a measure is a whole number, and this may not be; put floor(), ceil() or round() around it")
	}
	declare := t.Measure
	if value.truth {
		declare = t.Chance
	}
	v := declare(o.Name, "", model.As(model.Outcome))
	names.add(names.sheet.Results[len(names.sheet.Results)-1], min(value.bound, maxValue))
	return value.into(v, names.about)
}

func qualified(step, name string) string {
	if step == "" {
		return name
	}
	return step + "." + name
}

func noneFail(sheet *model.Sheet, t *model.Table, failures []sim.Var) {
	clean := t.Holds("no_step_fails", "no step fails", model.As(model.Outcome), model.Not("some step fails"))
	for _, failed := range failures {
		sheet.Plan.Parts = append(sheet.Plan.Parts, sim.Block{If: failed, Is: 1, Parts: []sim.Part{sim.Set{Var: clean, To: 0}}})
	}
}

// reportLeft reports the carried state, unless an outcome has taken its name.
func reportLeft(sheet *model.Sheet) {
	taken := map[string]bool{}
	for _, r := range sheet.Results {
		taken[model.Fold(r.Name)] = true
	}
	for _, c := range sheet.Carried() {
		if c.Label == "" || taken[model.Fold(c.Name())] {
			continue
		}
		sheet.Results = append(sheet.Results, c.Result())
	}
}
