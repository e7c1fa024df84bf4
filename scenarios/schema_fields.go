package scenarios

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode"

	"github.com/teamodds/teamodds/model"
)

func sectionSchema(fields []*model.Field) *schema {
	s := &schema{Type: "object", Properties: map[string]*schema{}, Others: noOthers}
	for _, f := range fields {
		s.Properties[f.Key] = fieldSchema(f)
		if f.Required {
			s.Required = append(s.Required, f.Key)
		}
	}
	return s
}

func wordSchema(words []string) *schema {
	s := &schema{}
	for _, word := range words {
		s.Enum = append(s.Enum, json.RawMessage(strconv.Quote(word)))
		if _, err := strconv.Atoi(word); err == nil {
			s.Enum = append(s.Enum, json.RawMessage(word))
		}
	}
	return s
}

func fieldSchema(f *model.Field) *schema {
	s := &schema{Description: f.Help, AnyOf: forms(f)}
	if f.Default != "" {
		s.Description += " Default: " + f.Default + "."
	}
	return s
}

// forms lists the ways in which an input may be written. With none, anything goes.
func forms(f *model.Field) []*schema {
	number := &schema{Type: "number"}
	boolean := &schema{Type: "boolean"}
	flag := []*schema{boolean, wordSchema([]string{"yes", "no"})}
	switch f.Type {
	case model.Whole:
		whole := []*schema{
			{Type: "integer", Minimum: &f.Min, Maximum: &f.Max},
			{Type: "string", Pattern: `^(none|[$+−-]?[0-9][0-9_e]*%?)$`},
		}
		if f.YesIsOne {
			return append(whole, flag...)
		}
		return whole
	case model.Probability:
		return []*schema{{Type: "number", Minimum: new(0), Maximum: new(1)}, anyText}
	case model.Flag:
		return flag
	case model.Word:
		return []*schema{wordSchema(f.Choices())}
	case model.Text:
		return []*schema{anyText, number, boolean}
	case model.List:
		return []*schema{{Type: "array", Items: fieldSchema(f.Item)}, fieldSchema(f.Item)}
	case model.Keyed, model.Map:
		return []*schema{mapSchema(f)}
	case model.Section:
		section := []*schema{sectionSchema(f.Fields)}
		if f.Library != "" {
			section = append(section, wordSchema(LibraryNames(f)))
		}
		if f.Short != "" || f.Library != "" {
			section = append(section, anyText, number)
		}
		return section
	case model.Typed:
		return []*schema{ref("action")}
	}
	return nil
}

func mapSchema(f *model.Field) *schema {
	s := &schema{Type: "object", Properties: map[string]*schema{}, Others: noOthers}
	if f.Open || f.Type == model.Keyed {
		s.Others, _ = json.Marshal(fieldSchema(f.Item)) // a schema always encodes
	}
	rating := &schema{Type: "integer", Minimum: &f.Item.Min, Maximum: &f.Item.Max}
	for _, word := range f.Choices() {
		s.Properties[word] = rating
	}
	// Character sheets abbreviate and capitalise. A pattern allows that, and is not offered as a completion.
	if !f.Open && len(f.Words) > 0 {
		s.Patterns = map[string]*schema{anyCase(f.Words): rating}
	}
	return s
}

// anyCase returns a pattern for words in any letter case, with any sign between their parts.
func anyCase(words []string) string {
	var pattern strings.Builder
	for _, r := range strings.Join(words, "|") {
		switch {
		case r == '_':
			pattern.WriteString("[ _-]")
		case unicode.IsLetter(r):
			pattern.WriteString("[" + string(r) + string(unicode.ToUpper(r)) + "]")
		default:
			pattern.WriteRune(r)
		}
	}
	return "^(" + pattern.String() + ")$"
}
