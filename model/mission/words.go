package mission

import (
	"regexp"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
)

var (
	// namePattern matches a name in an expression, with any ! before it.
	namePattern   = regexp.MustCompile(`!?\pL[\pL\pN_.]*`)
	operatorWords = strings.NewReplacer(
		"&&", "and", "||", "or", ">=", "≥", "<=", "≤", "==", "=", "!=", "≠", "!", "not ")
)

// inWords writes an expression for people to read, with labels for the names that a sheet has so far.
func inWords(e lang.Expression, sheet *model.Sheet) string {
	known := slices.Clone(sheet.Results)
	for _, c := range sheet.Carried() {
		known = append(known, c.Result())
	}
	return operatorWords.Replace(namePattern.ReplaceAllStringFunc(string(e), func(term string) string {
		name, denied := strings.CutPrefix(term, "!")
		i := slices.IndexFunc(known, func(r model.Result) bool { return model.Fold(r.Name) == model.Fold(name) })
		if i < 0 || known[i].Label == "" {
			return model.Spaced(strings.ReplaceAll(term, ".", " "))
		}
		r := known[i]
		words := r.Happens()
		if r.Measure {
			words = r.TitleInStep()
		} else if denied {
			words = r.DoesNotHappen()
		}
		if r.Step != "" {
			words += " (" + model.Spaced(r.Step) + ")"
		}
		return words
	}))
}
