package mission

import (
	"regexp"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
)

var (
	// namePattern matches a name in an expression, with any ! or "not" before it.
	namePattern   = regexp.MustCompile(`(!|\bnot +)?\pL[\pL\pN_.]*`)
	operatorWords = strings.NewReplacer(
		"&&", "and", "||", "or", ">=", "≥", "<=", "≤", "==", "=", "!=", "≠", "!", "not ")
)

// inWords writes an expression for people to read, with labels for the names that a sheet has so far.
func inWords(e lang.Expression, sheet *model.Sheet) string {
	return operatorWords.Replace(namePattern.ReplaceAllStringFunc(string(e), func(term string) string {
		name := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(term, "!"), "not "))
		denied := name != term
		r := resultCalled(name, sheet)
		if r.Label == "" {
			return model.Spaced(strings.ReplaceAll(term, ".", " "))
		}
		words := r.Happens()
		if r.Measure {
			words = strings.TrimSuffix(term, name) + r.TitleInStep()
		} else if denied {
			words = r.DoesNotHappen()
		}
		if r.Step != "" {
			words += " (" + model.Spaced(r.Step) + ")"
		}
		return words
	}))
}

// resultCalled returns the result or the carried state that has a name, or else the zero result.
func resultCalled(name string, sheet *model.Sheet) model.Result {
	for i := range sheet.Results {
		if model.SameName(sheet.Results[i].Name, name) {
			return sheet.Results[i]
		}
	}
	for _, c := range sheet.Carried() {
		if model.SameName(c.Name(), name) {
			return c.Result()
		}
	}
	return model.Result{}
}
