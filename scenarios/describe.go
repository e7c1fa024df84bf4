package scenarios

import (
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A Description is one input, in words for a manual.
type Description struct {
	Path, Values, Default, Help string
}

// Summary gives the values and the default on one line.
func (d Description) Summary() string {
	switch d.Default {
	case "":
		return d.Values
	case "required":
		return d.Values + "; required"
	}
	return d.Values + "; default " + d.Default
}

// Describe lists inputs, and those under them.
func Describe(fields []*model.Field) []Description {
	var all []Description
	for _, f := range fields {
		all = append(all, describeField(f))
		inner := f.Fields
		prefix := f.Key + "."
		if f.Item != nil && f.Item.Short == "" {
			inner = f.Item.Fields
			prefix += "*."
		}
		for _, d := range Describe(inner) {
			d.Path = prefix + d.Path
			all = append(all, d)
		}
	}
	return all
}

func describeField(f *model.Field) Description {
	d := Description{Path: f.Key, Values: allowedValues(f), Help: f.Help}
	d.Default = strings.ReplaceAll(f.Default, ",", ", ")
	if f.Required {
		d.Default = "required"
	}
	return d
}

func allowedValues(f *model.Field) string {
	switch f.Type {
	case model.Whole:
		if f.Formula {
			return model.Number(f.Min) + " to " + model.Number(f.Max) + ", or a formula"
		}
		return model.Number(f.Min) + " to " + model.Number(f.Max)
	case model.Probability:
		return "0 to 1, or a percentage"
	case model.Flag:
		return "yes or no"
	case model.Word:
		return model.JoinWords(f.Choices(), "or")
	case model.Text:
		return "text"
	case model.Map:
		return "names, each " + allowedValues(f.Item)
	case model.List, model.Group:
		if f.Item.Type == model.Section {
			return "a list"
		}
		return "a list of " + allowedValues(f.Item)
	case model.Keyed:
		return "names, each with its definition"
	case model.Custom:
		return "as described"
	}
	if f.File {
		return "keys, or a file"
	}
	return "keys"
}
