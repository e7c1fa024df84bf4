package mission

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/sim"
)

// An Outcome is a result that the scenario defines.
type Outcome struct {
	Name  string
	Value lang.Expression `help:"A yes-or-no expression gives a chance, and a number a measure."`
	Is    lang.Expression `rare:"yes" help:"Another word for value."`
	Label string          `help:"What people read in place of its name: a clause for a chance, or a noun phrase for a measure."`
}

// define adds an outcome to a table and to the names that later expressions can use.
func (o Outcome) define(t *model.Table, names view) []sim.Part {
	path := "outcomes." + o.Name
	if known, taken := names.find(qualified(names.step, o.Name)); taken && !known.carried {
		t.Invalid(path, "there is a result called %q already", qualified(names.step, o.Name))
		return nil
	}
	if (o.Value == "") == (o.Is == "") {
		t.Invalid(path, "write the outcome %s as an expression, or as {value: EXPRESSION, label: TEXT}", o.Name)
		return nil
	}
	key := ".value"
	if o.Is != "" {
		key = ".is"
	}
	value := cmp.Or(o.Value, o.Is).Compile(t, path+key, names)
	if !value.Whole {
		t.Invalid(path, "a measure is a whole number, and this may not be; put floor(), ceil() or round() around it")
	}
	declare := t.Measure
	if value.Truth {
		declare = t.Chance
	}
	v := declare(o.Name, o.Label, model.As(model.Outcome))
	names.addLatest()
	return value.Into(v)
}

// defineAll adds the outcomes of a whole scenario to its sheet, and returns their results.
func defineAll(outcomes []Outcome, whole *model.Table, names *scope) []model.Result {
	sheet := names.sheet
	whole.Use("outcomes")
	first := len(sheet.Results)
	for _, o := range outcomes {
		sheet.Plan.Parts = append(sheet.Plan.Parts, o.define(whole, names.from(""))...)
	}
	return slices.Clone(sheet.Results[first:])
}

// BuildAction makes the sheet of a single action, with any outcomes beside it. They read its
// results by their plain names, and the first that is a chance is the headline.
func BuildAction(move model.Move, outcomes []Outcome) *model.Sheet {
	sheet := model.Build(move)
	if len(outcomes) == 0 || len(sheet.Faults) > 0 {
		return sheet
	}
	names := newScope(sheet, nil)
	for _, r := range sheet.Results {
		names.add(r)
	}
	defined := defineAll(outcomes, sheet.Table(model.Place{}), names)
	sheet.Close(slices.DeleteFunc(defined, func(r model.Result) bool { return r.Measure }))
	return sheet
}
